format: 1
description: Chinese, in Simplified or Traditional characters.

fold:
  variant_files: [simplified.tsv]
  variants: {「: “, 」: ”, 『: ‘, 』: ’, ‧: ·, ・: ·, •: ·}

tokens:
  spaces_count: false
  sentence_ends: 。!?

words:
  files: [words.tsv]
  name_tags: [nr, nrt, nrfg, ns, nt]

parts:
  ORG: [LOC]

tagger:
  epochs: 6
  cutoff: 2
  word_dropout: 0.1
  list_dropout: 0.1
  features:
    - style word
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
    - tag_from
    - tag_to
    - word_over
    - tag_to@-1
    - tag_from@1
    - pair_count@-1 pair_count
    - pair_class
    - pair_class@-1
    - lexicons
    - labels
    - longest
    - cue_ends@-1
    - cue_starts@1
    - cue_ends

scorer:
  folds: 4
  folds_used: 2
  features:
    - size
    - chance
    - string
    - word@first size
    - word@last
    - word@inside
    - word@before
    - word@after
    - word@before2 word@before
    - word@after word@after2
    - cue_ends@before backing
    - cue_starts@after
    - tag_to@before
    - tag_from@after
    - pair_count@before
    - pair_count@last
    - longest@first longest@last
