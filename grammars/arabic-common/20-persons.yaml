# The traditional name: [kunya] ism [nasab] [nisba or laqab], as in
# أبو الحسن | علي | بن محمد بن عقبة | الشيباني
rules:
  - name: kunya
    description: أبو or أم with a known name.
    pattern:
      - list: father-of
      - list: [isms, word-like-names, kunya-names]
    examples:
      - text: لقيت أبا هريرة في السوق
        finds: [أبا هريرة]
      - text: حدثني أبي عن جده
        finds: []

  - name: ancestor
    description: One link of a genealogy. After بن, any word that can be a name is one.
    pattern:
      - list: son-of
        # ابن with its alif more often opens another name, and ابنة folds like "his son".
        regex: بن|بنت
      - one_of:
          - - list: [isms, word-like-names, laqabs]
          - - list: name-openers
              repeat: 0-2
            - regex: '[ء-ي]{2,}'
              not:
                list: [never-names, name-openers, son-of]
    examples:
      - text: هو عمرو بن أبي ربيعة
        finds: [بن أبي ربيعة]
      - text: هي بنت عمه
        finds: []

  - name: name-with-genealogy
    label: PER
    description: A known name and its ancestors.
    pattern:
      - one_of:
          - - rule: kunya
              capture: kunya
              optional: true
            - list: [isms, word-like-names, laqabs]
              capture: ism
          - - rule: kunya
              capture: kunya
      - rule: ancestor
        repeat: 1-20
        capture: nasab
      - list: nisbas
        repeat: 0-3
        capture: nisba
    not_preceded_by:
      - list: [sons-of, son-of, name-openers, place-heads]
    examples:
      - text: قال أبو الحسن علي بن محمد بن عقبة الشيباني لأصحابه
        finds: [أبو الحسن علي بن محمد بن عقبة الشيباني]
      - text: جاءت فاطمة بنت قيس
        finds: [فاطمة بنت قيس]
      - text: رجل من بني عامر بن لؤي
        finds: []

  - name: any-name-with-genealogy
    label: PER
    action: propose
    description: The same with any first word, and with a kunya or a laqab at the end.
    pattern:
      - rule: kunya
        optional: true
        capture: kunya
      - one_of:
          - - list: [isms, word-like-names, laqabs]
          - - list: name-openers
              optional: true
            - regex: '[ء-ي]{2,}'
              not:
                list: [never-names, son-of]
        capture: ism
      - rule: ancestor
        repeat: 1-20
        capture: nasab
      - rule: kunya
        optional: true
        capture: kunya
      - list: nisbas
        repeat: 0-3
        capture: nisba
      - one_of:
          - - list: laqabs
          - - word: ثم
              optional: true
            - regex: 'ال[ء-ي]{3,}'
              not:
                list: never-names
        optional: true
        capture: laqab
    examples:
      - text: خرج زنباع بن روح أبو روح الجذامي
        finds: [زنباع بن روح أبو روح الجذامي]
      - text: قال ابن إسحاق
        finds: []

  - name: known-by-kunya
    label: PER
    pattern:
      - rule: kunya
        capture: kunya
      - list: nisbas
        repeat: 0-2
        capture: nisba
    not_preceded_by:
      - list: [sons-of, son-of, place-heads]
    examples:
      - text: عن أبي موسى الأشعري قال
        finds: [أبي موسى الأشعري]
      - text: نزل دير أبي موسى
        finds: []

  - name: known-by-father
    label: PER
    action: propose
    pattern:
      - word: ابن
        regex: ابن
      - list: name-openers
        optional: true
      - regex: '[ء-ي]{2,}'
        not:
          list: [never-names, name-openers]
        capture: father
      - rule: ancestor
        repeat: 0-10
        capture: nasab
      - list: nisbas
        repeat: 0-2
        capture: nisba
    examples:
      - text: قال ابن شهاب الزهري
        finds: [ابن شهاب الزهري]
      - text: وهو ابن ثلاثين سنة
        finds: []

  - name: name-with-byname
    label: PER
    action: propose
    pattern:
      - list: [isms, word-like-names]
        capture: ism
      - one_of:
          - - list: nisbas
              repeat: 1-2
              capture: nisba
          - - list: laqabs
              capture: laqab
    examples:
      - text: عن جابر الجعفي قال
        finds: [جابر الجعفي]
      - text: تولى هارون الرشيد الخلافة
        finds: [هارون الرشيد]
      - text: سأل جابر الناس
        finds: []

  - name: servant-of
    label: PER
    action: propose
    description: عبد and an epithet that no lexicon has.
    pattern:
      - word: عبد
      - regex: 'ال[ء-ي]{2,}'
    examples:
      - text: جاء عبد المقتدر
        finds: [عبد المقتدر]
      - text: هو عبد مملوك
        finds: []

  - name: long-line
    description: Five or more links. Editors write ابن for بن at the start of a printed line.
    pattern:
      - rule: ancestor
        repeat: 3
      - repeat: 2-24
        one_of:
          - - rule: ancestor
          - - word: ابن
            - regex: '[ء-ي]{2,}'
              not:
                list: [never-names, name-openers, son-of]
    examples:
      - text: هو زيد بن حصن بن يربوع بن عمرو ابن خرشة بن سعد
        finds: [بن حصن بن يربوع بن عمرو ابن خرشة بن سعد]
      - text: هو زيد بن حصن
        finds: []

  - name: long-genealogy
    label: PER
    description: So many links make a name of any first word, however unsure its end is.
    pattern:
      - rule: kunya
        optional: true
        capture: kunya
      - regex: '[ء-ي]{2,}'
        not:
          list: [never-names, name-openers, son-of]
        capture: ism
      - rule: long-line
        capture: nasab
    not_preceded_by:
      - list: [son-of, name-openers]
    examples:
      - text: ومنهم كناز بن حصن بن يربوع بن عمرو ابن خرشة بن سعد بن طريف
        finds: [كناز بن حصن بن يربوع بن عمرو ابن خرشة بن سعد بن طريف]
      - text: ومنهم كناز بن حصن
        finds: []
