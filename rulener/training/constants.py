"""The gold tags of tokens that are only partly labelled."""

# Any tag may be right; or only O, and the tags of labels that the corpus does not have.
UNKNOWN, OUTSIDE_OR_UNLABELLED = -1, -2
