rules:
  - name: clan
    label: ORG
    description: بنو or آل with an ancestor and his genealogy.
    pattern:
      - list: sons-of
      - one_of:
          - - list: [tribes, clan-names, isms, word-like-names]
          - - rule: kunya
        capture: ancestor
      - rule: ancestor
        repeat: 0-10
        capture: nasab
    not_preceded_by:
      - list: place-heads
    examples:
      - text: رجل من بني الحارث بن كعب
        finds: [بني الحارث بن كعب]
      - text: يا بني لا تفعل
        finds: []

  - name: unlisted-clan
    label: ORG
    action: propose
    pattern:
      - list: sons-of
      - list: name-openers
        optional: true
      - regex: '[ء-ي]{2,}'
        not:
          list: never-names
        capture: ancestor
      - rule: ancestor
        repeat: 0-10
        capture: nasab
    examples:
      - text: نزل في بني زعوراء
        finds: [بني زعوراء]
      - text: جاء بنو عمه
        finds: []
