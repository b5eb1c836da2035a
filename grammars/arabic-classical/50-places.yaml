lists:
  # In the old books these too make a name with the next word: سوق عكاظ.
  landmark-heads:
    - باب
    - سوق
    - درب
    - مسجد
    - حمام
    - ثنية
    - بطن
    - ذات
    - دار
    - قطيعة
    - سكة
    - ربض
    - حرة
    - شعب
    - روضة
    - برقة
    - دارة
    - عقبة
    - قلعة
    - ديار
    - مربعة
rules:
  - name: named-after
    label: LOC
    action: propose
    description: A river, fort or gate that is called after a person, a clan or another place.
    pattern:
      - list: [place-heads, landmark-heads]
        capture: head
      - one_of:
          - - entity: [PER, LOC, ORG]
          - - rule: kunya
          - - list: [isms, word-like-names]
    examples:
      - text: ثم أتى نهر معقل
        finds: [نهر معقل]
      - text: شرب من نهر جار
        finds: []

  - name: head-and-epithet
    label: LOC
    action: propose
    pattern:
      - list: place-heads
        capture: head
      - regex: '[ء-ي]{3,}'
        not:
          list: [never-names, name-openers]
    examples:
      - text: نزلوا وادي السباع
        finds: [وادي السباع]
      - text: صعد على جبل ثم نزل
        finds: []

  - name: town-called
    label: LOC
    action: propose
    preceded_by:
      - word: [مدينة, كورة, رستاق, قرية يقال لها, مدينة يقال لها, موضع يقال له, ماء يقال له]
    pattern:
      - regex: '[ء-ي]{3,}'
        not:
          list: [never-names, place-heads]
    examples:
      - text: ثم صار إلى مدينة زرنج
        finds: [زرنج]
      - text: وهي مدينة على البحر
        finds: []

  - name: destination
    label: LOC
    action: propose
    preceded_by:
      - word: [سار إلى, صار إلى, توجه إلى, شخص إلى, حتى نزل, حتى قدم, غزا, افتتح]
    pattern:
      - regex: '[ء-ي]{3,}'
        not:
          list: [never-names, isms, name-openers, place-heads, place-kinds, people-of, sons-of]
    examples:
      - text: ثم سار إلى بهرسير فحاصرها
        finds: [بهرسير]
      - text: ثم سار إلى معاوية
        finds: []
