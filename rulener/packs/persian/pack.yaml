format: 1
description: Persian, in news and in informal writing.

fold:
  letters:
    ي: ی
    ى: ی
    ك: ک
    ۀ: ه
    ە: ه
    ة: ه
    ھ: ه
    ٪: '%'
    _: ' '
  variants:
    آ: ا
    أ: ا
    إ: ا
    ئ: ی
    ؤ: و

tokens:
  spaces_count: false
  compounds: true
  # Joined to their word when a space parts them from it.
  suffixes: [
    ها, های, هایی, هایش, هایشان, هایم, هایمان, هایت, هایتان, ی, ای, اش, ام, تر, ترین,
    نژاد, الدین, الدوله, السلطنه, اللهی, اوغلو,
  ]
  prefixes: [می, نمی, عبد, ابو]

clitics:
  # The ezafe and the indefinite ی. After a consonant, ی mostly makes an adjective (تهرانی).
  - after: [ی]
    share: 0.01
    trim: false
    use: names
  - after: [ی]
    stem: ا
    share: 0.6
    use: names
  - after: [ی]
    stem: و
    share: 0.2
    use: names
  - after: [ی]
    stem: ه
    share: 0.01
    use: names
  # در and و end in letters that never join, so typists often leave out the space after them.
  - before: [در]
    share: 0.06
    use: names
  - before: [و]
    share: 0.03
    trim: false
    use: names
  # Attached pronouns, and the spoken forms of را and است (تهرانو، تهرانه).
  - after: [ش, شان, مان, تان, اش, ام, ات, م, ت, یش, یشان, یمان, یتان, شون, مون, تون, و, رو, ه]
    share: 0.01
    trim: false
    use: names
  # Attached pronouns as words of their own. A pronoun takes no ending, so آرایش, which does, stays.
  - {after: [ش, شان], share: 0.25, use: words, unless_takes: &endings [ی, ها, های]}
  - {after: [اش, ام, ات], stem: ه, share: 0.6, use: words, unless_takes: *endings}
  - {after: [اش, ام], stem: ی, share: 0.6, use: words, unless_takes: *endings}
  - {after: &glides [یش, یشان, یم, یت, یمان, یتان], stem: ا, use: words, unless_takes: *endings}
  - {after: *glides, stem: و, share: 0.1, use: words, unless_takes: *endings}
  - {after: [م, مان, تان], share: 0.25, use: words, unless_takes: *endings}
  - {after: [ت], share: 0.004, use: words, unless_takes: *endings}
no_clitics_after: [VERB, AUX, NUM, PROPN]
commonest_clitics: [ش, اش, یش]

chunks:
  NP: >-
    <DET|NUM>* (?<head><NOUN|PROPN|PRON>)
    (?: (?<=<Ezafe=Yes>) <DET|NUM>* <NOUN|PROPN|ADJ|PRON|NUM>
      | (?<=<PROPN>) <PROPN>
      | <Clitic=Yes> )*

min_score: 0.33

tagger:
  epochs: 5
  silver_epochs: 2
  silver_share: 0.15
  rate: 0.06
  dropout: 0.2
  word_dropout: 0.2
  list_dropout: 0.05
  cutoff: 2
  most_features: 500000
  beam: 5
  local: 0.2
  features: [
    word, stem, number, clitic, shape, prefix2, prefix3, suffix1, suffix2, suffix3, trigram1,
    trigram2, coarse, fine, finest, frequency, role, word@-1, coarse@-1, fine@-1, finest@-1,
    role@-1, word@1, suffix2@1, coarse@1, fine@1, finest@1, role@1, stem@-2, fine@-2, word@2,
    fine@2, stem@-1 word, stem word@1, word@-2 word@-1, coarse@-1 coarse, role@-1 role,
    role role@1, lexicons, longest, cue_ends@-1, cue_starts, style, style word,
  ]

scorer:
  folds: 4
  folds_used: 1
  floor: 0.03
  features: [
    size, chance, string, prior, prior chance, stem@first, stem@last, stem@before, word@after,
    role@first role@last size, echo size,
  ]
