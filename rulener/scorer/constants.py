"""The small numbers that describe sources and the scorer's evidence."""

# What a source is. The first two are also bits of a proposal's `backing`.
FROM_LEXICON, FROM_RULE, FROM_TAGGER, FROM_WINDOW, FROM_DOCUMENT, FROM_CORRECTION = (
    1,
    2,
    4,
    8,
    16,
    32,
)

# The columns of the table of sources. The lower DEPTH is, the nearer a source is to the user.
KIND, DEPTH, BUILT_IN, LABEL, ACTION, PRIORITY, CAPTURES, VALUED = range(8)

# Where a template looks: at a token in or beside the span, or at one of the span's own columns.
FIRST, LAST, BEFORE, AFTER, BEFORE2, AFTER2, INSIDE, SPAN = range(8)
SIZE, STRING, CHANCE, BACKING, ECHO, PRIOR = range(6)

# The features that every scorer has, before those of its templates.
OF_LABEL, OF_SOURCE, OF_SOURCE_KIND, OF_ELSEWHERE, OF_NAME_END, FIXED_FEATURES = range(6)

# The evidence that comes as numbers.
ODDS, START_ODDS, END_ODDS, INSIDE_ODDS, RIVAL, ELSEWHERE, OTHER_LABEL, MEASURES = range(8)

SLOT_BITS = 22
# Scores are whole numbers of one in this many.
SCORE_STEPS = 10_000
