rules:
  - name: first-and-family-name
    label: PER
    description: Listed names, the first of them no ordinary word. The last may be a nisba.
    pattern:
      - list: [isms, first-names, foreign-first-names]
        not:
          word: علي
        capture: first
      - list: [isms, first-names, foreign-first-names]
        repeat: 0-2
        not:
          word: علي
        capture: middle
      - list: name-particles
        repeat: 0-2
      - one_of:
          - - list: [isms, family-names, foreign-family-names]
              not:
                word: علي
          - - regex: 'ال[ء-ي]{3,}ي'
              not:
                list: [never-names, nationalities, occupations]
        capture: family
    not_preceded_by:
      - list: [institution-heads, place-kinds, name-openers]
    examples:
      - text: التقى محمود درويش الصحفيين
        finds: [محمود درويش]
      - text: زار محمود المدينة
        finds: []

  - name: first-name-and-next-word
    label: PER
    action: propose
    pattern:
      - list: [isms, word-like-names, word-like-modern-names, first-names, foreign-first-names]
        repeat: 1-3
        capture: first
      - list: name-particles
        repeat: 0-2
      # A word with و is more often the next person.
      - regex: '(?!و)[ء-ي]{2,}'
        not:
          list: [never-names, name-particles]
        capture: family
    examples:
      - text: وقال مايكل زورباخ إن الخطة جاهزة
        finds: [مايكل زورباخ]
      - text: وقال مايكل إن الخطة جاهزة
        finds: []

  - name: family-name-alone
    label: PER
    action: propose
    pattern:
      - list: [family-names, foreign-family-names]
    examples:
      - text: وأضاف شيراك أن الوقت يضيق
        finds: [شيراك]
      - text: وأضاف المصدر أن الوقت يضيق
        finds: []

  - name: titled-name
    label: PER
    description: A title or an office, perhaps a nationality, then listed names.
    preceded_by:
      - list: [titles, occupations]
      - list: nationalities
        optional: true
    pattern:
      - list: word-like-modern-names
        optional: true
      - list: [isms, first-names, foreign-first-names, foreign-family-names]
        not:
          word: علي
    examples:
      - text: وصل الرئيس الفرنسي شيراك أمس
        finds: [شيراك]
      - text: قال السيناتور الأمريكي بات روبرتس
        finds: [بات روبرتس]
      - text: وصل الرئيس الفرنسي أمس
        finds: []

  - name: office-holder
    label: PER
    action: propose
    description: The two words after an office and a nationality, listed or not.
    preceded_by:
      - list: occupations
      - list: nationalities
    pattern:
      - regex: '(?!ال)[ء-ي]{2,}'
        not:
          list: never-names
        capture: first
      - list: name-particles
        optional: true
      - regex: '[ء-ي]{2,}'
        not:
          list: never-names
        capture: family
    examples:
      - text: سجل المهاجم النرويجي إرلينغ براوت هدفين
        finds: [إرلينغ براوت]
      - text: سجل المهاجم النرويجي في المباراة
        finds: []
