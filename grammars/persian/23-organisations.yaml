rules:
  - name: body-of-a-place
    label: ORG
    pattern:
      - list: local-body-heads
      - list: [places, cities, countries]
        capture: place
    examples:
      - text: شهرداری رشت پاسخ داد
        finds: [شهرداری رشت]
      - text: شهرداری پاسخ داد
        finds: []

  - name: outlet-or-bank-by-name
    label: ORG
    pattern:
      - word: [خبرگزاری, روزنامه, بانک, بیمه, هواپیمایی, باشگاه, انتشارات]
      - list: [brand-words, organisations]
    examples:
      - text: روزنامه رسالت چنین نوشت
        finds: [روزنامه رسالت]
      - text: روزنامه صبح را خریدم
        finds: []

  - name: institution-chain
    description: A head, its ezafe chain of field words, and the place that it serves.
    label: ORG
    action: propose
    pattern:
      - list: [institution-heads, local-body-heads, brand-heads]
      - list: institution-words
      - one_of:
          - - list: institution-words
          - - word: [و, "،"]
            - list: institution-words
        repeat: 1-5
        optional: true
      - entity: LOC
        optional: true
    examples:
      - text: اداره کل ورزش و جوانان گیلان اعلام کرد
        finds: [اداره کل ورزش و جوانان گیلان]
      - text: به اداره نرفتم
        finds: []

  - name: ministry-or-agency
    description: With two field words, these heads hardly ever open a common phrase.
    label: ORG
    pattern:
      - word: [وزارت, سازمان, اداره کل, فدراسیون, کمیسیون, پژوهشگاه]
      - list: institution-words
      - one_of:
          - - list: institution-words
          - - word: و
            - list: institution-words
        repeat: 1-4
    examples:
      - text: سازمان مدیریت بحران هشدار داد
        finds: [سازمان مدیریت بحران]
      - text: این سازمان هشدار داد
        finds: []

  - name: company-by-name
    label: ORG
    action: propose
    pattern:
      - list: [brand-heads, media-heads]
      - list: nationalities
        optional: true
      - list: [company-names, brand-words, organisations]
      - entity: LOC
        optional: true
    examples:
      - text: سهام شرکت سایپا دیزل رشد کرد
        finds: [شرکت سایپا دیزل]
      - text: در جلسه شرکت کرد
        finds: []

  - name: brand-head-and-next-word
    description: Offers the scorer a name that no list has.
    label: ORG
    action: propose
    pattern:
      - list: [brand-heads, media-heads]
      - not:
          list: [function-words, common-verbs, speech-verbs]
        regex: '\p{L}{2,20}'
        repeat: 1-2
    examples:
      - text: او در شرکت نوآوران است
        finds: [شرکت نوآوران]
      - text: او در مسابقه شرکت کرد
        finds: []

  - name: news-source
    description: مهر and فارس are agencies after these words, not a month and a province.
    label: ORG
    preceded_by:
      - word: [به گزارش, به گزارش خبرنگار, در گفتگو با خبرنگار]
    pattern:
      - word: [مهر, فارس, میزان, برنا, آنا, انتخاب, شرق, همشهری, کیهان]
    examples:
      - text: به گزارش فارس، جاده باز شد
        finds: [فارس]
      - text: در فارس جاده باز شد
        finds: []

  - name: foreign-minister
    description: خارجه is an adjective of the office, and no body's name starts with it.
    label: ORG
    action: block
    preceded_by:
      - word: &ministers [وزیر, وزیران, وزرای]
    pattern:
      - word: خارجه
    examples:
      - text: وزیر خارجه عراق آمد
        finds: [خارجه]
      - text: وزارت خارجه عراق اعلام کرد
        finds: []

  - name: foreign-ministers-country
    label: LOC
    preceded_by:
      - word: *ministers
      - word: خارجه
    pattern:
      - list: countries
    examples:
      - text: وزیر خارجه عراق آمد
        finds: [عراق]
      - text: وزارت خارجه عراق اعلام کرد
        finds: []
