"""Scores of results against gold corpora."""
