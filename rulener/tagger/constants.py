"""The columns that a template may name, and the tags of spans."""

# Columns that depend on the word alone. The last four take a size.
WORD, STEM, SPELLING, NUMBER, CLITIC, KIND, SHAPE, LENGTH, COARSE, FINE = range(10)
STEM_CLASS, FREQUENCY, LISTED, ENTRY, FINEST, ROLE = range(10, 16)
PREFIX, SUFFIX, STEM_PREFIX, TRIGRAM = range(16, 20)

# Columns that depend on a token's place: on the matches over it, the word list, and its neighbour.
GAP, STYLE, LEXICONS, LEXICON, LABELS, LONGEST, CUE, CUE_STARTS, CUE_ENDS = range(9)
WORD_FROM, WORD_TO, WORD_OVER, TAG_FROM, TAG_TO, PAIR_COUNT = range(9, 15)
PAIR_CLASS, COHESION, VARIETY, PAIR_ROLE = range(15, 19)
PLACE_COLUMNS = 19

# The most lexicons, labels or lists that a model tells apart.
MOST_CHANNELS = 63

# Tag 0 is O. Label n has the four tags from 1 + 4n.
SINGLE, BEGIN, INSIDE, END = range(4)

# Weights are added this many at a time, for this many tokens at a time.
LANES, BLOCK = 8, 128
