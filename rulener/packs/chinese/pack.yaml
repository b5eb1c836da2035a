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

min_score: 0.4

parts:
  ORG: [LOC]

tagger:
  epochs: 2
  silver_epochs: 1
  silver_share: 0.15
  rate: 0.06
  dropout: 0.1
  word_dropout: 0.1
  list_dropout: 0.05
  cutoff: 2
  most_features: 500000
  beam: 5
  local: 0.2
  features: [
    word, word@-1, word@1, word@-2, word@2, fine, fine@-1, fine@1, coarse, kind, kind@-1,
    kind@1, word@-2 word@-1, word@-1 word, word word@1, word@1 word@2, tag_from, tag_to,
    pair_role@-1 pair_role, pair_class, pair_class@-1, longest, cue_ends@-1, cue_starts@1,
    style word,
  ]

# No feature reads the lexicons, so `segment` skips them. Doing without the word list too would be
# a third faster, and cost half a point of F1 and three of the recall of unseen words.
segmenter:
  epochs: 2
  rate: 0.15
  dropout: 0
  list_dropout: 0.1
  cutoff: 3
  most_features: 500000
  features: [
    word@-2, word@-1, word, word@1, word@2, fine@-1, fine, fine@1, finest@-1, finest, finest@1,
    word@-2 word@-1, word@-1 word, word word@1, word@1 word@2, word@-1 word word@1,
    word_from word_to word_over, word_to@-1 word_from, word_to word_from@1, tag_from, tag_to,
  ]

pos:
  epochs: 4
  cutoff: 2
  most_features: 120000

scorer:
  folds: 4
  folds_used: 1
  floor: 0.03
  features: [
    size, chance, string, prior, prior chance, word@first size, word@last, word@before,
    word@after, echo size, style@first chance,
  ]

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
