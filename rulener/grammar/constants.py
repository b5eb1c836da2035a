"""The kinds of node in a rules' program."""

LOOKUP, SUPPLIED, TOKEN, FILTER, SEQUENCE, ONE_OF, REPEAT, CAPTURE = range(8)
# These only test a span.
NOT, PREFIX, SUFFIX, REGEX = range(8, 12)

# A match may cross the start of a sentence only at its origin. These stand for no position.
NO_ORIGIN, ANY_ORIGIN = -1, -2

# The bit of a token's screen that is always set.
UNSCREENED = 63
