rules:
  - name: town-called
    label: LOC
    action: propose
    preceded_by:
      - word: [مدينة, بلدة, قرية, محافظة, ولاية, إقليم, مقاطعة, جزيرة, مخيم, ضاحية]
    pattern:
      - list: [place-heads, name-openers]
        optional: true
      - regex: '[ء-ي]{3,}'
        not:
          list: [never-names, place-heads]
    examples:
      - text: وصلوا إلى بلدة كفر رمان صباحا
        finds: [كفر رمان]
      - text: هي بلدة في الجنوب
        finds: []

  - name: head-and-place
    label: LOC
    action: propose
    pattern:
      - list: place-heads
        capture: head
      - entity: LOC
    examples:
      - text: عبرت السفينة خليج تونس
        finds: [خليج تونس]
      - text: عبرت السفينة خليج صغير
        finds: []
