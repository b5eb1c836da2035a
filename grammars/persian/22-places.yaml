rules:
  - name: region-and-its-name
    description: The head belongs to the name.
    label: LOC
    pattern:
      - list: region-heads
      - list: [places, cities]
        not:
          word: ایران
        capture: name
      - list: place-qualifiers
        optional: true
    not_preceded_by:
      - word: [شورای, اسلامی]
    examples:
      - text: در استان خراسان رضوی باران آمد
        finds: [استان خراسان رضوی]
      - text: مردم این استان کشاورزند
        finds: []

  - name: street-or-building-named-after
    description: Streets and buildings take the names of people and of other places.
    label: LOC
    action: propose
    pattern:
      - list: [street-heads, building-heads, nature-heads]
      - word: [بین‌المللی, ملی, جامع]
        optional: true
      - list: [titles, name-openers]
        optional: true
      - list: [places, cities, countries, people, first-names, family-names]
        repeat: 1-2
    examples:
      - text: خانه‌اش در خیابان شهید بهشتی است
        finds: [خیابان شهید بهشتی]
      - text: خیابان خلوت بود
        finds: []

  - name: street-of-a-listed-name
    label: LOC
    pattern:
      - word: [خیابان, خیابون, بلوار, بزرگراه, اتوبان, چهارراه, ورزشگاه, فرودگاه]
      - word: [شهید, دکتر, آیت‌الله]
        optional: true
      - one_of:
          - - list: [places, people, family-names]
          - - word: [آزادی, انقلاب, ولیعصر, جمهوری, پاسداران, همت, رسالت, کارگر, حافظ]
    examples:
      - text: از خیابان ولیعصر گذشتیم
        finds: [خیابان ولیعصر]
      - text: از خیابان اصلی گذشتیم
        finds: []

  - name: place-head-and-next-word
    description: Offers the scorer a name that no list has.
    label: LOC
    action: propose
    pattern:
      - list: [region-heads, street-heads, nature-heads, building-heads]
      - not:
          list: [function-words, common-verbs, speech-verbs]
        regex: '\p{L}{2,20}'
        repeat: 1-2
    examples:
      - text: به روستای کلیشم رفت
        finds: [روستای کلیشم]
      - text: این روستا را دیدم
        finds: []

  - name: place-with-an-ending
    label: LOC
    action: propose
    preceded_by:
      - one_of:
          - - word: [در, به, از, تا, تو]
          - - list: before-a-place
    pattern:
      - regex: '\p{L}{2,12}(اباد|ستان|شهر|رود|کلا|دشت)'
        not:
          word: [استان, داستان, دوستان, تابستان, زمستان, بیمارستان, دبیرستان, دبستان, شهرستان]
    examples:
      - text: او در مهدی‌آباد زندگی می‌کند
        finds: [مهدی‌آباد]
      - text: او در زمستان سفر می‌کند
        finds: []

  - name: small-place
    label: LOC
    action: propose
    preceded_by:
      - one_of:
          - - word: [در, به, از, تا, تو]
          - - list: before-a-place
    pattern:
      - list: small-places
    examples:
      - text: او اهل چابکسر است
        finds: [چابکسر]
      - text: او اهل مطالعه است
        finds: []

  - name: side-of-a-place
    label: LOC
    action: propose
    pattern:
      - list: directions
      - entity: LOC
    examples:
      - text: در شمال غرب ایران برف آمد
        finds: [شمال غرب ایران]
      - text: باد از شمال می‌وزد
        finds: []
