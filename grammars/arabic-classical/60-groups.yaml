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

  - name: people-of-a-place
    label: ORG
    pattern:
      - list: people-of
      - entity: LOC
        capture: place
    examples:
      - text: قدم أهل الكوفة
        finds: [أهل الكوفة]
      - text: هو أهل للثقة
        finds: []

  - name: people-of-an-unlisted-place
    label: ORG
    action: propose
    pattern:
      - list: people-of
      - list: place-heads
        optional: true
      - regex: '[ء-ي]{3,}'
        not:
          list: [never-names, not-places]
        capture: place
    examples:
      - text: فصالحه أهل بهرسير
        finds: [أهل بهرسير]
      - text: سأل أهل العلم
        finds: []

  - name: tribe-of-origin
    label: ORG
    action: propose
    description: After these words a man's name stands for the tribe that descends from him.
    preceded_by:
      - one_of:
          - - list: group-kinds
          - - word: [رجل من, رجلا من, امرأة من, ناس من, نفر من, قوم من, حي من, بطن من]
    pattern:
      - list: [clan-names, tribes]
      - rule: ancestor
        repeat: 0-4
        capture: nasab
    examples:
      - text: فقام رجل من أسد
        finds: [أسد]
      - text: فر من أسد
        finds: []
