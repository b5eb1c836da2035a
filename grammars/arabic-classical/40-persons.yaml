lists:
  transmission:
    - حدثنا
    - حدثني
    - حدثه
    - حدثناه
    - أخبرنا
    - أخبرني
    - أخبره
    - أنبأنا
    - أنبأني
    - ثنا
    - سمعت
    - سمع
    - رواه
    - روى
    - رواية
    - أنشدني
    - أنشدنا
rules:
  - name: narrator
    label: PER
    action: propose
    description: Whatever stands between two terms of a chain of transmission.
    preceded_by:
      - one_of:
          - - list: transmission
          - - word: عن
    pattern:
      - list: name-openers
        optional: true
      - regex: '[ء-ي]{2,}'
        not:
          list: [never-names, kin, transmission]
        repeat: 1-2
    followed_by:
      - word: ['،', ',']
        optional: true
      - one_of:
          - - list: transmission
          - - word: [عن, قال, قالت, يقول, أنه]
    examples:
      - text: حدثنا غندر عن شعبة عن أبيه قال
        finds: [غندر, شعبة]
      - text: سكت عن ذلك قال
        finds: []

  - name: head-of-a-chain
    label: PER
    description: A compiler's name may open a chain of transmission with no verb after it.
    not_preceded_by:
      - regex: '[ء-ي]+'
    pattern:
      - list: word-like-names
    followed_by:
      - one_of:
          - - word: عن
            - entity: PER
          - - rule: name-with-genealogy
            - word: [عن, بإسناده]
    examples:
      - text: مالك عن الزهري عن أنس
        finds: [مالك]
      - text: أسلم عمر بن الخطاب بمكة
        finds: []

  - name: ali
    label: PER
    description: Unvocalised, علي is also "upon me", which no preposition or noun can govern.
    exact: true
    preceded_by:
      - word: [في, من, عن, مع, إلى, على, عند, بين, يا, أصحاب, أتباع, شيعة, عسكر, حديث, قول, عهد]
    pattern:
      - word: علي
    examples:
      - text: كان من أصحاب علي
        finds: [علي]
      - text: دخل علي رجل
        finds: []
      - text: نزل من على المنبر
        finds: []

  - name: addressed
    label: PER
    action: propose
    preceded_by:
      - word: [يا, أيا, يقال له, اسمه, اسمها]
    pattern:
      - list: [word-like-names, laqabs]
    examples:
      - text: قال يا جميل أقبل
        finds: [جميل]
      - text: فصبر جميل
        finds: []

  - name: blessed-name
    label: PER
    pattern:
      - list: [isms, word-like-names, laqabs]
        capture: ism
    not_preceded_by:
      - list: [son-of, name-openers]
    followed_by:
      - list: blessings
    examples:
      - text: قال صالح عليه السلام
        finds: [صالح]
      - text: قال النبي عليه السلام
        finds: []
