format: 1
extends: arabic-common
description: Modern Standard Arabic, as in news and on the web.

# Most names in news are new ones, so the tagger is often made to do without what it knows.
tagger:
  word_dropout: 0.35
  list_dropout: 0.25

# The words of a hashtag are read as words.
fold:
  letters:
    _: ' '
  ignore:
    - '#(?=[ء-ي])'
