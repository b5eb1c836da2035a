"""Lexicons: read, compiled to keys, matched by Aho-Corasick, and judged for ambiguity."""
