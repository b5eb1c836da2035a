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
  - before: [ف]
    share: 1
  - before: [ب, ل]
    share: 2
  - before: [وب, ول, فب, فل]
    share: 0.3
  - before: [ك, وك]
    share: 0.02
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

chunks:
  NP: <NOUN|PROPN|X|PRON>+ <ADJ>*
  VP: <AUX>* <VERB>
  PP: <ADP>

min_score: 0.4

tagger:
  epochs: 8
