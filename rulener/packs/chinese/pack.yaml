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

min_score: 0.3

parts:
  ORG: [LOC]

tagger:
  epochs: 8
  cutoff: 2
  rate: 0.13
  word_dropout: 0.1
  list_dropout: 0.05
  most_features: 150000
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
    - coarse
    - coarse@-1
    - coarse@1
    - kind@-1 kind kind@1
    - word@-2 word@-1
    - word@-1 word
    - word word@1
    - word@1 word@2
    - tag_from
    - tag_to
    - pair_count@-1 pair_count
    - lexicons lexicons@1
    - longest
    - cue_ends@-1
    - cue_starts@1

segmenter:
  epochs: 8
  cutoff: 1
  list_dropout: 0.25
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
    - longest
    - lexicons@-1 lexicons
    - lexicons lexicons@1
    - word word_from
    - word word_to
    - word word_over
    - pair_class
    - pair_class@-1
    - coarse@-1 coarse coarse@1
    - word_from word_to word_over

pos:
  epochs: 4
  cutoff: 2
  most_features: 120000

scorer:
  folds: 4
  folds_used: 2
  features:
    - size
    - chance
    - string
    - style@first string
    - style@first chance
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
    - word@before word@after
    - kind@first kind@last word@before
    - fine@first fine@last
    - fine@inside
    - cue_ends@last chance
    - tag_from@first size

# The HNC class of a word that no lexicon gives one, by its part of speech.
concepts: {
  n: abstract, vn: abstract, an: abstract, Ng: abstract,
  nr: specific, ns: specific, nt: specific, nz: specific, nx: specific, j: specific,
  v: dynamic, Vg: dynamic,
  a: attribute, b: attribute, z: attribute, Ag: attribute, m: attribute,
  d: adverb, ad: adverb, vd: adverb, Dg: adverb,
  q: measure, t: time, Tg: time, f: space, s: space,
  p: logic-link, c: logic-other, u: logic-other, r: logic-other,
  y: idiom, e: idiom, o: idiom, i: idiom, l: idiom,
}

chunks:
  NP: >-
    <r>? <m>{0,3} <q>? <a|b|n|nr|ns|nt|nz|nx|j|vn|an|Ng>{0,8}
    (?<head><n|nr|ns|nt|nz|nx|j|vn|an|Ng>) <k>?
    | (?<head><r>)
  VP: <d|ad|vd|Dg>{0,3} <v|Vg>{0,2} (?<head><v|Vg>)
  PP: <p>
