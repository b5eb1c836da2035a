"""Normalised dates, times and amounts, read from the captures of a rule."""

from rulener.values.reader import CAPTURES, ValueReader

__all__ = ["CAPTURES", "ValueReader"]
