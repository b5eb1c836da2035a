# Every pack extends this one, so its settings are the defaults.
format: 1
description: Any script, with no model. Only the user's lexicons and rules find names.
labels: [PER, LOC, ORG, DATE, TIME, MONEY, PERCENT]

fold:
  # Arabic vowel marks, Quranic signs and tatweel.
  marks: '[\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u08d3-\u08ff]'

tokens:
  characters: '[\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]'
  closers: '”’»」』》)]'
  number_marks: .٫٬

names:
  short: 3
  shortest_echo: 3
  given_name: 2

tagger:
  epochs: 12
  features:
    - style
    - word
    - stem
    - spelling
    - number
    - clitic
    - shape
    - prefix2
    - prefix3
    - suffix1
    - suffix2
    - suffix3
    - suffix4
    - stem_prefix2
    - stem_prefix3
    - stem_prefix4
    - trigram1
    - trigram2
    - trigram3
    - trigram4
    - coarse
    - fine
    - frequency
    - listed
    - word@-1
    - stem@-1
    - kind@-1
    - coarse@-1
    - fine@-1
    - listed@-1
    - word@1
    - clitic@1
    - kind@1
    - prefix2@1
    - suffix2@1
    - coarse@1
    - fine@1
    - listed@1
    - stem@-2
    - coarse@-2
    - word@2
    - coarse@2
    - stem@-1 word
    - stem word@1
    - coarse@-1 coarse
    - coarse coarse@1
    - lexicons
    - lexicon
    - lexicon@-1
    - lexicon@1
    - lexicon@-1 lexicon
    - labels
    - labels@-1
    - labels@1
    - longest
    - cue
    - cue_starts
    - cue_ends@-1
    - cue_starts@1
    - cue@-2
    - cue@-1 lexicon

segmenter:
  epochs: 6
  word_dropout: 0
  list_dropout: 0.15
  cutoff: 2
  features:
    - word
    - word@-1
    - word@1
    - word@-2
    - word@2
    - fine
    - fine@-1
    - fine@1
    - word@-2 word@-1
    - word@-1 word
    - word word@1
    - word@1 word@2
    - word@-1 word@1
    - kind@-1 kind kind@1
    - word_from
    - word_to
    - word_over
    - word_to@-1 word_from
    - pair_count@-1 pair_count
    - tag_from
    - tag_to
    - cohesion@-1 cohesion
    - variety
    - variety@-1

pos:
  epochs: 10
  features:
    - word
    - spelling
    - shape
    - prefix1
    - prefix2
    - prefix3
    - suffix1
    - suffix2
    - suffix3
    - coarse
    - fine
    - entry
    - word@-1
    - suffix1@-1
    - coarse@-1
    - word@1
    - prefix2@1
    - suffix1@1
    - coarse@1
    - fine@1
    - word@-2
    - word@2
    - word@-1 word
    - word word@1

scorer:
  features:
    - size
    - chance
    - string
    - stem@first
    - stem@last
    - stem@inside
    - fine@first
    - fine@last
    - suffix2@last
    - stem@before
    - word@after
    - coarse@before
    - coarse@after
    - lexicon@first lexicon@last size
    - cue@first size
    - cue@before backing
    - cue@after
    - lexicon@before
    - lexicon@after
