"""Grammars: their typed definition, their compilation to steps, and the matcher."""
