rules:
  - name: person-of-listed-names
    description: A common first name and one or two common family names.
    label: PER
    pattern:
      - word: [سید, سیده]
        optional: true
      - list: [first-names, foreign-first-names]
        capture: first
      - list: [family-names, foreign-family-names]
        repeat: 1-2
        capture: family
      - list: family-name-endings
        optional: true
    not_preceded_by:
      - list: [street-heads, building-heads]
    examples:
      - text: نامه را سید محمد حسینی نوشت
        finds: [سید محمد حسینی]
      - text: با مریم احمدی نژاد آشنا شدم
        finds: [مریم احمدی نژاد]
      - text: مریم دیر رسید
        finds: []

  - name: person-with-a-family-ending
    description: A first name and any word with an ending that only family names have.
    label: PER
    pattern:
      - word: [سید, سیده]
        optional: true
      - list: first-names
        capture: first
      - capture: family
        one_of:
          - - regex: '\p{L}{2,12}(زاده|پور|نژاد|نیا)'
              not:
                word: [امامزاده, شاهزاده, اسپانیا, بریتانیا, کالیفرنیا, سنگاپور]
          - - not:
                list: [function-words, common-verbs]
              regex: '\p{L}{2,12}'
            - word: پور
    not_preceded_by:
      - list: [street-heads, building-heads]
    examples:
      - text: کتاب را سارا گلچین‌پور ترجمه کرد
        finds: [سارا گلچین‌پور]
      - text: کتاب را سارا گلچین پور ترجمه کرد
        finds: [سارا گلچین پور]
      - text: سارا اسپانیا را دوست دارد
        finds: []

  - name: person-after-a-title
    description: The title stays outside the name.
    label: PER
    preceded_by:
      - word: [آقای, خانم, دکتر, مهندس, پروفسور, آیت‌الله, حجت‌الاسلام, سرهنگ, سرلشکر, ژنرال]
    pattern:
      - list: [family-names, foreign-family-names]
        repeat: 1-2
      - list: family-name-endings
        optional: true
    examples:
      - text: آقای کریمی نیامد
        finds: [کریمی]
      - text: دکتر گفت استراحت کن
        finds: []

  - name: first-name-after-a-title
    label: PER
    preceded_by:
      - word: [عمو, دایی, خاله, عمه, داداش, آبجی, ننه, حاج, مش, اوستا]
    pattern:
      - list: first-names
    examples:
      - text: خاله مهین زنگ زد
        finds: [مهین]
      - text: خاله زنگ زد
        finds: []

  - name: first-name-addressed
    label: PER
    pattern:
      - list: first-names
    followed_by:
      - word: [جان, جون, خانم, خانوم, اینا]
    not_followed_by:
      - word: [جان باخت, جان داد, جان سپرد, جان خود]
    examples:
      - text: مرسی الهام جون
        finds: [الهام]
      - text: از تو الهام گرفتم
        finds: []

  - name: person-with-an-ambiguous-ending
    description: یان also ends plurals (دانشجویان), so the scorer decides.
    label: PER
    action: propose
    pattern:
      - list: first-names
      - suffix: [یان, وند, لو, فر]
    examples:
      - text: آرش ملکیان سخنرانی کرد
        finds: [آرش ملکیان]
      - text: آرش دیر کرد
        finds: []

  - name: first-name-and-next-word
    description: Offers the scorer a family name that no list has.
    label: PER
    action: propose
    pattern:
      - list: [first-names, foreign-first-names]
      - not:
          list: [function-words, common-verbs, speech-verbs, after-a-first-name, spoken-words]
        regex: '\p{L}{3,20}'
      - list: family-name-endings
        optional: true
    examples:
      - text: با هومن دادگر حرف زدم
        finds: [هومن دادگر]
      - text: با هومن در خانه ماندم
        finds: []

  - name: word-after-a-title
    label: PER
    action: propose
    preceded_by:
      - list: [titles, kin]
    pattern:
      - not:
          list: [function-words, common-verbs, speech-verbs, titles, occupations]
        regex: '\p{L}{3,20}'
      - list: family-name-endings
        optional: true
    examples:
      - text: سروان امجدی رسید
        finds: [امجدی]
      - text: خانم دکتر گفت
        finds: []

  - name: lone-name
    description: Chats and stories use a first name alone, and news a family name alone.
    label: PER
    action: propose
    pattern:
      - list: [first-names, family-names, foreign-first-names]
    examples:
      - text: دیروز سمیرا زنگ زد
        finds: [سمیرا]
      - text: دیروز کسی زنگ نزد
        finds: []

  - name: one-of-a-kind
    description: After "a" or "every", a family name such as روحانی is the plain word.
    label: PER
    action: block
    preceded_by:
      - word: [یک, هر, هیچ, چند]
    pattern:
      - word: [روحانی, کشاورز, نجار, خیاط, عطار, قاضی, معمار, صراف, تهرانی, اصفهانی, شیرازی]
    examples:
      - text: او یک کشاورز ساده بود
        finds: [کشاورز]
      - text: کشاورز در این فیلم بازی کرد
        finds: []

  - name: king-or-khan
    description: شاه, خان and میرزا after a first name belong to it.
    label: PER
    pattern:
      - list: first-names
        repeat: 1-2
      - word: [شاه, خان, میرزا]
    not_preceded_by:
      - list: [street-heads, building-heads]
    examples:
      - text: فرمان را ناصرالدین شاه امضا کرد
        finds: [ناصرالدین شاه]
      - text: فرمان را شاه امضا کرد
        finds: []

  - name: son-of
    label: PER
    action: propose
    pattern:
      - list: [first-names, rare-first-names]
      - word: [بن, ابن, بنت]
      - word: [ابی, ابو]
        optional: true
      - regex: '\p{L}{2,20}'
    examples:
      - text: مسلم بن عقیل به کوفه رفت
        finds: [مسلم بن عقیل]
      - text: بن کتاب را گرفتم
        finds: []
