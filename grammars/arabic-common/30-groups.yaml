rules:
  - name: unlisted-clan
    label: ORG
    action: propose
    description: In modern text آل and a name is as often one person's family name.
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
