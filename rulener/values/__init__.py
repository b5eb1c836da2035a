"""Normalised dates, times and amounts.

`words` cuts a span into words with meanings, and `numbers` reads their numbers. `amounts` makes a
sum of them. For a date, `phrases` finds the captures, `written` reads them, `ranges` and `context`
add what the span leaves out, and `dates` makes the value. `reader` does this for a document.
"""

from rulener.values.reader import CAPTURES, KINDS, ValueReader
from rulener.values.reference import reference_day

__all__ = ["CAPTURES", "KINDS", "ValueReader", "reference_day"]
