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

min_score: 0.38

tagger:
  epochs: 10
  rate: 0.07
  dropout: 0.05
  # Much hiding, because other genres have few of the names that the training text has.
  word_dropout: 0.4
  list_dropout: 0.1
  features: [
    word, stem, number, clitic, shape, prefix1, prefix2, prefix3, prefix4,
    suffix1, suffix2, suffix3, suffix4, trigram1, trigram2, trigram3, trigram4,
    coarse, fine, frequency, suffix2 frequency,
    word@-1, stem@-1, kind@-1, coarse@-1, fine@-1, frequency@-1,
    word@1, kind@1, prefix2@1, suffix2@1, coarse@1, fine@1, frequency@1,
    stem@-2, coarse@-2, fine@-2, word@2, coarse@2, fine@2,
    stem@-1 word, stem word@1, word@-2 word@-1, coarse@-1 coarse,
    lexicons, lexicons@1, lexicons@-1 lexicons, frequency lexicons,
    labels, labels@-1, labels@1, longest,
    cue_starts, cue_starts@1, cue_ends@-1, cue_ends@-1 frequency, cue@-1 lexicon,
    style, style word, style labels,
  ]

scorer:
  folds: 3
  strength: 0.15
  features: [
    size, chance, string, stem@first, stem@last, stem@inside, fine@first, fine@last, suffix2@last,
    stem@before, word@after, coarse@before, coarse@after,
    lexicon@first lexicon@last size, frequency@last size, cue@first size,
    cue@before backing, cue@after, lexicon@before, lexicon@after,
    echo, echo size, style@first, style@first string,
  ]
