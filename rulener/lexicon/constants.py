"""The small numbers that describe lexicon entries and their matches."""

# What is done with a match. A DROP is too doubtful to stand, and no model can judge it.
UNSET, ACCEPT, PROPOSE, BLOCK, DROP = range(5)

# Why a match may be something else.
SURE, COMMON, CUT, FOLDED, CONTRADICTED = range(5)
DOUBTS = (
    "",
    "it is a common word",
    "it cuts a known word",
    "it is another word before folding",
    "the pack knows the word, and reads it as something else here",
)

# The columns of the table of senses, and of their hashes.
SOURCE, ENTRY, LABEL, ACTION, PRIORITY, EXACT, SKIP, WORDS = range(8)
FOLDED_HASH, SPELT_HASH = range(2)

# The columns of the automaton's states and keys.
PARENT, CODE, FAILURE, OUTPUT = range(4)
DEPTH_SHIFT = 21
CODE_BITS = (1 << DEPTH_SHIFT) - 1
LENGTH, NEXT_KEY = range(2)

# The columns of the word list.
WORD_COUNT, WORD_TAG, WORD_MAGNITUDE = range(3)
