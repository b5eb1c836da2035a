"""The records in which a passage's entities are kept."""

# What a record is. An ENTRY or a CAPTURE belongs to the last ENTITY or PART before it.
ENTITY, PART, ENTRY, CAPTURE = range(4)

# Its numbers. An ENTRY has its entry as LABEL, and a CAPTURE its name.
KIND, START, END, LABEL, SOURCE, SCORE, RECORD = range(7)
