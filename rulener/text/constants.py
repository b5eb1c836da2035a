"""The small numbers that describe letters and their edges."""

# What a code point is. Those from BLANK on are not letters.
UNSEEN, LETTER, LATIN, DIGIT, CHARACTER, SIGN, EXPANDS, COMBINES = range(8)
BLANK, NEWLINE, BREAK, MARK, INVISIBLE = range(8, 13)

# A letter's traits, as bits. A JOINED one belongs to the same grapheme as the letter before it.
CAPITAL, PICTOGRAPH, REGIONAL, JOINED, ENDER, CLOSER, IN_NUMBER = (1 << bit for bit in range(7))

# What stood before a letter.
NO_GAP, SPACE_GAP, LINE_GAP, PARAGRAPH_GAP, TEXT_GAP = range(5)

# How likely it is that a word starts or ends at a position: at a clitic, or at a token's edge.
DOUBTFUL, PLAUSIBLE, WHOLE = 1, 2, 3

# The columns of the alphabet. For a code point that EXPANDS, the first two are a range of its pool.
FOLDED_CODE, SPELT_CODE, KIND_AND_TRAITS, MARKUP = range(4)

# The columns of the vocabulary's table of words.
COUNT, MAGNITUDE, COARSE_CLASS, FINE_CLASS, FINEST_CLASS, LISTED_IN, ROLE, PAIR_BOND = range(8)
