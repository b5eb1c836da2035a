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
  - after: [ش, شان, اش, یش, یشان]
    share: 0.5
    use: words
  - after: [م, ت, مان, تان, ام, یم, یت, یمان, یتان]
    share: 0.03
    use: words

chunks:
  NP: <DET|NUM>* (?<head><NOUN|PRON>) (?:(?<=<Ezafe=Yes>) <NOUN|ADJ|PRON|NUM>)*
