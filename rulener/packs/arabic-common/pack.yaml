format: 1
description: What the Classical and the modern Arabic pack share.

fold:
  letters:
    ٱ: ا
    ک: ك
    ی: ي
    ھ: ه
    ٪: '%'
  variants:
    أ: ا
    إ: ا
    آ: ا
    ى: ي
    ة: ه
    ؤ: ء
    ئ: ء

tokens:
  equivalents:
    - [أبو, أبا, أبي]
    - [بن, ابن]
    - [بنو, بني]
    - [ذو, ذا, ذي]
  joins: [عبد, أبو]

clitics:
  - before: [و]
    share: 3
  # Far more names start with ف or ك than follow them (فابريس), so only a lexicon cuts one off.
  - before: [ف]
    trim: false
    use: names
  - before: [ك, وك]
    share: 0.02
    trim: false
    use: names
  - before: [ف]
    use: words
  - before: [ب, ل]
    share: 2
  - before: [وب, ول, فب, فل]
    share: 0.3
  - before: [ك, وك]
    share: 0.02
    use: words
  - before: [و, ف, ب, ك, وب, فب, وك]
    stem: ال
    share: 10
  - before: [ل, ول, فل]
    stem: ال
    written: ل
    share: 10
  - before: [ل, ول, فل]
    stem: الل
    written: ل
    use: names
  - after: [ه, ها, هم, هما, هن, كم, نا]
    share: 0.7
    use: words
  - after: [ه, ها, هم, هما, هن, كم, نا]
    stem: ة
    written: ت
    use: words

# The accusative of a one-word name without the article: سعدًا.
inflections:
  - {ending: ا, of: '(?!ال)[ء-ي]{2,}[^\W\dاىةء]'}

chunks:
  NP: <NOUN|PROPN|X|PRON>+ <ADJ>*
  VP: <AUX>* <VERB>
  PP: <ADP>

min_score: 0.4

tagger:
  epochs: 5
  silver_epochs: 2
  silver_share: 0.15
  rate: 0.06
  dropout: 0.2
  word_dropout: 0.1
  list_dropout: 0.05
  cutoff: 2
  most_features: 500000
  beam: 5
  local: 0.2
  features: [
    word, stem, spelling, clitic, shape, suffix1, suffix2, suffix3, stem_prefix2, stem_prefix3,
    trigram1, trigram2, trigram3, coarse, fine, finest, frequency, listed, role, word@-1,
    stem@-1, coarse@-1, fine@-1, finest@-1, role@-1, word@1, clitic@1, coarse@1, fine@1,
    finest@1, role@1, stem@-2, fine@-2, word@2, coarse@2, stem@-1 word, stem word@1,
    coarse@-1 coarse, role@-1 role, role role@1, lexicons, longest, cue_ends@-1, cue_starts@1,
    style,
  ]

scorer:
  folds: 4
  folds_used: 1
  floor: 0.03
  features: [
    size, chance, string, prior, prior chance, stem@first, stem@last, stem@before, word@after,
    role@first role@last size, echo size,
  ]
