# The dates and times of the news. Calendar dates come from arabic-common.
lists:
  last-or-next: [الماضي, الماضية, المنصرم, المنصرمة, الفائت, الفائتة, الجاري, الجارية, الحالي, الحالية,
    المقبل, المقبلة, القادم, القادمة]
  parts-of-day: [صباح, صباحا, فجر, فجرا, ظهر, ظهرا, عصر, عصرا, بعد الظهر, بعد ظهر, مساء, ليل, ليلا]

rules:
  - name: near-day
    label: DATE
    value: date
    pattern:
      - one_of:
          - - {word: يوم, optional: true}
            - {word: [أمس, أول أمس, أول من أمس, أمس الأول, البارحة, غدا, بعد غد], capture: relative}
            - {list: weekdays, capture: weekday, optional: true}
          - - word: يوم
            - {word: غد, capture: relative}
            - {list: weekdays, capture: weekday, optional: true}
          - - {word: [اليوم, غد], capture: relative}
            - {list: weekdays, capture: weekday}
    examples:
      - {text: وصل أمس الثلاثاء, finds: [أمس الثلاثاء]}
      - {text: في اليوم التالي, finds: []}

  - name: today
    label: DATE
    value: date
    not_preceded_by:
      - word: [في, هذا, ذلك, نفس, ذات, طوال, خلال, مدار, صحيفة, جريدة, روسيا, عالم, «, '"']
    pattern:
      - {word: اليوم, capture: relative}
    not_followed_by:
      - regex: 'ال...+|الذي|نفسه|ذاته'
    examples:
      - {text: يصل اليوم إلى الرياض, finds: [اليوم]}
      - {text: احتفل بمناسبة اليوم الوطني, finds: []}

  - name: last-or-next-weekday
    label: DATE
    value: date
    pattern:
      - {word: يوم, optional: true}
      - {list: weekdays, capture: weekday}
      - list: last-or-next
    examples:
      - {text: يصل الخميس المقبل, finds: [الخميس المقبل]}
      - {text: بعد صلاة الجمعة, finds: []}

  - name: weekday-alone
    label: DATE
    value: date
    pattern:
      - {word: [السبت, الأحد, الثلاثاء, الأربعاء, الخميس], capture: weekday}
    not_preceded_by:
      - word: [آل, بن]
    examples:
      - {text: قال الوزير الثلاثاء إنه راض, finds: [الثلاثاء]}
      - {text: الفرق بين الاثنين كبير, finds: []}

  - name: last-or-next-period
    label: DATE
    value: date
    pattern:
      - one_of:
          - - {word: [الأسبوع, الشهر, العام, السنة], capture: unit}
            - {list: last-or-next, capture: relative}
          - - {word: [هذا, هذه], capture: relative}
            - {word: [الأسبوع, الشهر, العام, السنة], capture: unit}
    not_preceded_by:
      - word: [الأمين, المدير, النائب, الرأي]
    examples:
      - {text: زارها العام الماضي, finds: [العام الماضي]}
      - {text: قال الأمين العام الحالي, finds: []}

  - name: year-after-preposition
    label: DATE
    value: date
    preceded_by:
      - word: [في, منذ, حتى, خلال, بحلول, نهاية, بداية, مطلع, منتصف, أواخر, أوائل, صيف, شتاء, عامي]
    pattern:
      - {regex: '19\d\d|20[0-4]\d', capture: year}
    not_followed_by:
      - list: counted
    examples:
      - {text: يعمل منذ 2011 في دبي, finds: ["2011"]}
      - {text: يدفع حتى 2000 ريال, finds: []}

  - name: clock
    pattern:
      - one_of:
          - - capture: clock
              one_of:
                - - regex: '[0-2]?\d'
                  - one_of:
                      - - word: ":"
                        - regex: '[0-5]\d'
                    repeat: 1-2
                - - regex: '[0-2]?\d[.,][0-5]\d'
          - - capture: hour
              one_of:
                - - regex: '[0-2]?\d'
                - - list: feminine-ordinals
                    not: {word: الأولى}
                  - {word: [عشرة, عشر], optional: true}
            - optional: true
              one_of:
                - - word: و
                  - {word: [النصف, الربع, الثلث, نصف, ربع], capture: minute}
                - - word: إلا
                  - {word: [الربع, الثلث, ربع, ربعا, ثلث, ثلثا], capture: minutes-to}
                - - word: و
                  - capture: minute
                    one_of:
                      - - regex: '\d\d?'
                      - - rule: number-in-words
                  - word: [دقيقة, دقائق]
    examples:
      - {text: الثامنة والنصف, finds: [الثامنة والنصف]}
      - {text: نصف ساعة, finds: []}

  - name: clock-time
    label: TIME
    value: time
    pattern:
      - one_of:
          - - word: الساعة
            - rule: clock
            - optional: true
              one_of:
                - - {word: من, optional: true}
                  - {list: parts-of-day, capture: period}
                - - {word: [ص, م], capture: period}
          - - rule: clock
            - {word: [صباحا, فجرا, ظهرا, عصرا, مساء, ليلا, بعد الظهر], capture: period}
      - {rule: [near-day, today, weekday, weekday-alone], optional: true}
    not_preceded_by:
      - word: [الجولة, المرحلة, المرة, الدورة, الحلقة]
    examples:
      - {text: يبدأ الساعة الثامنة والنصف مساء, finds: [الساعة الثامنة والنصف مساء]}
      - {text: يبدأ 9:30 صباحا, finds: ["9:30 صباحا"]}
      - {text: يعمل على مدار الساعة, finds: []}

  - name: part-of-a-day
    label: TIME
    value: time
    pattern:
      - {list: parts-of-day, capture: period}
      - one_of:
          - - rule: [near-day, weekday, last-or-next-weekday]
          - - {word: [اليوم, غد], capture: relative}
          - - {list: weekdays, capture: weekday}
    examples:
      - {text: وصل مساء أمس, finds: [مساء أمس]}
      - {text: صباح الخير, finds: []}
