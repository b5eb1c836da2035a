"""The tagger sees two tokens to each side, so it cannot pair a name's brackets and quotes."""

import cython
from cython.cimports.rulener.text.constants import SIGN
from cython.cimports.rulener.text.tokens import TokenRows


@cython.cfunc
@cython.nogil
def balance(tokens: TokenRows, first: cython.p_int, last: cython.p_int) -> cython.bint:
    """A lone bracket at an edge comes off, and one inside takes its partner from beside the span.

    Returns whether the span is more than a sign.
    """
    opened: cython.int = -1
    unopened: cython.int = -1
    for token in range(first[0], last[0] + 1):
        side = side_of(tokens, token)
        if side < 0 and opened < 0:
            unopened = token
        if side:
            opened = token if side > 0 else -1
    sentence = tokens.sentence[first[0]]
    if unopened == last[0] or opened == last[0]:
        last[0] -= 1
    elif opened > first[0] and last[0] + 1 < tokens.sentences[sentence + 1]:
        last[0] += side_of(tokens, last[0] + 1) < 0
    if unopened == first[0] or opened == first[0]:
        first[0] += 1
    elif 0 <= unopened <= last[0] and first[0] > tokens.sentences[sentence]:
        first[0] -= side_of(tokens, first[0] - 1) > 0
    return first[0] < last[0] or (first[0] == last[0] and tokens.kinds[first[0]] != SIGN)


@cython.cfunc
@cython.inline
@cython.nogil
def side_of(tokens: TokenRows, token: cython.int) -> cython.int:
    """1 for a sign that opens, -1 for one that closes, and 0 for any other token."""
    if tokens.kinds[token] != SIGN:
        return 0
    letter = cython.cast(cython.Py_UCS4, tokens.passage.codes[tokens.bounds[token]])
    return (letter in "([«“「『《〈【") - (letter in ")]»”」』》〉】")
