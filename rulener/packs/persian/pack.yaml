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
  # Attached pronouns, and the spoken forms of را and است (تهرانو، تهرانه).
  - after: [ش, شان, مان, تان, اش, ام, ات, م, ت, یش, یشان, یمان, یتان, شون, مون, تون, و, رو, ه]
    share: 0.01
    trim: false
    use: names
  # Attached pronouns as words of their own. A pronoun takes no ending, so آرایش, which does, stays.
  - {after: [ش, شان], share: 0.6, use: words, unless_takes: &endings [ی, ها, های]}
  - {after: [اش, ام, ات], stem: ه, share: 0.6, use: words, unless_takes: *endings}
  - {after: [اش, ام], stem: ی, share: 0.6, use: words, unless_takes: *endings}
  - {after: &glides [یش, یشان, یم, یت, یمان, یتان], stem: ا, use: words, unless_takes: *endings}
  - {after: *glides, stem: و, share: 0.1, use: words, unless_takes: *endings}
  - {after: [م, مان, تان], share: 0.25, use: words, unless_takes: *endings}
  - {after: [ت], share: 0.003, use: words, unless_takes: *endings}
no_clitics_after: [VERB, AUX, NUM, PROPN]

chunks:
  NP: >-
    <DET|NUM>* (?<head><NOUN|PROPN|PRON>)
    (?: (?<=<Ezafe=Yes>) <DET|NUM>* <NOUN|PROPN|ADJ|PRON|NUM>
      | (?<=<PROPN>) <PROPN>
      | <Clitic=Yes> )*
