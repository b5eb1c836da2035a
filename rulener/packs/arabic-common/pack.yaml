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
  epochs: 8
  # Fewer than the default: the others cost time and gained nothing on held-out text.
  features:
    - style
    - word
    - stem
    - spelling
    - clitic
    - suffix1
    - suffix2
    - suffix3
    - stem_prefix2
    - stem_prefix3
    - trigram1
    - trigram2
    - trigram3
    - coarse
    - fine
    - frequency
    - listed
    - word@-1
    - stem@-1
    - coarse@-1
    - fine@-1
    - word@1
    - clitic@1
    - coarse@1
    - fine@1
    - stem@-2
    - word@2
    - coarse@2
    - stem@-1 word
    - stem word@1
    - coarse@-1 coarse
    - lexicons
    - lexicon@-1
    - lexicon@1
    - lexicon@-1 lexicon
    - labels
    - longest
    - cue_starts
    - cue_ends@-1
    - cue_starts@1
    - cue@-1 lexicon
