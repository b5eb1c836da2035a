format: 1
extends: arabic-common
description: Modern Standard Arabic, as in news and on the web.

# The words of a hashtag are read as words.
fold:
  letters:
    _: ' '
  ignore:
    - '#(?=[ء-ي])'
