# The dates and times of the news. Calendar dates come from arabic-common.
lists:
  last-or-next: [الماضي, الماضية, المنصرم, المنصرمة, الفائت, الفائتة, الجاري, الجارية, الحالي, الحالية,
    المقبل, المقبلة, القادم, القادمة]
  parts-of-day: [صباح, صباحا, فجر, فجرا, ظهر, ظهرا, عصر, عصرا, بعد الظهر, بعد ظهر, مساء, مساءا, ليل, ليلا]

rules:
  - name: near-day
    label: DATE
    pattern:
      - one_of:
          - - {word: يوم, optional: true}
            - {word: [أمس, أول أمس, أول من أمس, أمس الأول, قبل أمس, البارحة, أول البارحة, غدا, بعد غد, بعد الغد],
               capture: relative}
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
    not_preceded_by:
      - word: [في, هذا, ذلك, ذاك, باقي, بقية, نفس, ذات, طوال, خلال, مدار, صحيفة, جريدة, روسيا, عالم, «, '"']
    pattern:
      - {word: اليوم, capture: relative}
    not_followed_by:
      - regex: 'ال...+|الذي|نفسه|ذاته'
    examples:
      - {text: يصل اليوم إلى الرياض, finds: [اليوم]}
      - {text: احتفل بمناسبة اليوم الوطني, finds: []}

  - name: last-or-next-weekday
    label: DATE
    pattern:
      - {word: يوم, optional: true}
      - {list: weekdays, capture: weekday}
      - optional: true
        one_of:
          - - {word: من, optional: true}
            - {word: الأسبوع, capture: unit}
      - {list: last-or-next, capture: relative}
    examples:
      - {text: يصل الخميس المقبل, finds: [الخميس المقبل]}
      - {text: بعد صلاة الجمعة, finds: []}

  - name: weekday-alone
    label: DATE
    pattern:
      - {word: [السبت, الأحد, الثلاثاء, الأربعاء, الخميس], capture: weekday}
    not_preceded_by:
      - word: [آل, بن]
    examples:
      - {text: قال الوزير الثلاثاء إنه راض, finds: [الثلاثاء]}
      - {text: الفرق بين الاثنين كبير, finds: []}

  - name: last-or-next-period
    label: DATE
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

  - name: day-of-a-near-month
    label: DATE
    pattern:
      - capture: day
        one_of:
          - - regex: '[0-3]?\d'
          - - list: ordinals
            - {word: [عشر, والعشرين], optional: true}
      - word: من
      - {word: الشهر, capture: unit}
      - {list: last-or-next, capture: relative}
    not_preceded_by:
      - word: [الأسبوع, النصف, الثلث]
    examples:
      - {text: يصل في 14 من الشهر المقبل, finds: [14 من الشهر المقبل]}
      - {text: في الأسبوع الأول من الشهر المقبل, finds: []}

  - name: time-ago
    label: DATE
    description: With من or على after it, the count is from an event and not from today.
    pattern:
      - {word: [قبل, منذ, بعد], capture: relative}
      - one_of:
          - - capture: count
              one_of:
                - - regex: '\d{1,3}'
                - - rule: number-in-words
            - {word: [ألف, آلاف, مليون, ملايين], optional: true}
            - capture: unit
              word: [يوم, يوما, أيام, أسبوع, أسبوعا, أسابيع, شهر, شهرا, أشهر, شهور, عام, عاما, أعوام, سنة,
                سنوات, سنين]
          - - word: [يومين, أسبوعين, شهرين, عامين, سنتين, أسبوع, يوم واحد, أسبوع واحد, شهر واحد, عام واحد,
                سنة واحدة]
    not_followed_by:
      - word: [من, على, ونصف, و نصف, فقط من]
    examples:
      - {text: سافر قبل 5 أيام, finds: [قبل 5 أيام]}
      - {text: سافر قبل يومين من العيد, finds: []}

  - name: one-unit-ago
    label: DATE
    description: Before a name or a number, قبل شهر is "before the month of".
    pattern:
      - {word: [قبل, منذ], capture: relative}
      - {word: [شهر, عام, سنة], capture: unit}
    not_followed_by:
      - one_of:
          - - regex: 'ال..+|\d+'
          - - list: [months, number-words, scale-words]
          - - word: [من, على, ونصف, و نصف]
    examples:
      - {text: سافر قبل شهر, finds: [قبل شهر]}
      - {text: سافر قبل شهر رمضان, finds: []}

  - name: days-of-a-month
    label: DATE
    preceded_by:
      - word: [من, بين, يومي, الفترة]
    pattern:
      - one_of:
          - - regex: '[0-3]?\d'
          - - list: ordinals
            - {word: [عشر, والعشرين], optional: true}
      - word: [إلى, حتى, "-", –, و, وحتى]
      - rule: day-and-month
    not_followed_by:
      - list: counted
    examples:
      - {text: يقام من 3 إلى 5 مايو 2020, finds: [3 إلى 5 مايو 2020]}
      - {text: من 3 إلى 5 أيام, finds: []}

  - name: year-after-preposition
    label: DATE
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
                  - {word: [النصف, الربع, الثلث, نصف, نص, ربع, ثلث], capture: minute}
                - - word: إلا
                  - {word: [الربع, الثلث, ربع, ربعا, ثلث, ثلثا], capture: minutes-to}
                - - word: إلا
                  - capture: minutes-to
                    one_of:
                      - - regex: '\d\d?'
                      - - rule: number-in-words
                  - {word: [دقيقة, دقائق], optional: true}
                - - word: [ودقيقتين, و دقيقتين, إلا دقيقتين]
                - - word: و
                  - capture: minute
                    one_of:
                      - - regex: '\d\d?'
                      - - rule: number-in-words
                  - word: [دقيقة, دقائق]
    examples:
      - {text: الثامنة والنصف, finds: [الثامنة والنصف]}
      - {text: نصف ساعة, finds: []}

  - name: part-of-a-day
    label: TIME
    pattern:
      - {list: parts-of-day, capture: period}
      - one_of:
          - - rule: [near-day, weekday, last-or-next-weekday]
          - - {word: [اليوم, غد], capture: relative}
          - - {list: weekdays, capture: weekday}
    examples:
      - {text: وصل مساء أمس, finds: [مساء أمس]}
      - {text: صباح الخير, finds: []}

  - name: clock-period
    description: What follows a clock time to say its part of the day.
    pattern:
      - one_of:
          - - {word: [من, في], optional: true}
            - capture: period
              one_of:
                - - list: parts-of-day
                - - word: [الصباح, الصبح, الفجر, الظهر, العصر, المساء, الليل, بالليل, قبل الظهر,
                      منتصف الليل, بعد منتصف الليل, بعد الزوال]
          - - {word: [ص, م, AM, PM, am, pm], capture: period}
    examples:
      - {text: في المساء, finds: [في المساء]}
      - {text: في البيت, finds: []}

  - name: clock-time
    label: TIME
    pattern:
      - one_of:
          - - word: الساعة
            - rule: clock
            - {rule: clock-period, optional: true}
          - - rule: clock
            - {word: [صباحا, فجرا, ظهرا, عصرا, مساء, مساءا, ليلا, بعد الظهر, AM, PM, am, pm], capture: period}
          - - capture: clock
              one_of:
                - - regex: '[01]?\d'
                  - {one_of: [[{word: ":"}, {regex: '[0-5]\d'}]], repeat: 1-2}
            - rule: clock-period
      - optional: true
        one_of:
          - - rule: [near-day, today, weekday, weekday-alone, last-or-next-weekday]
          - - {word: غد, capture: relative}
    not_preceded_by:
      - word: [الجولة, المرحلة, المرة, الدورة, الحلقة]
    examples:
      - {text: يبدأ الساعة الثامنة والنصف مساء, finds: [الساعة الثامنة والنصف مساء]}
      - {text: يبدأ 9:30 صباحا, finds: ["9:30 صباحا"]}
      - {text: يعمل على مدار الساعة, finds: []}

  - name: part-of-a-day-and-clock-time
    label: TIME
    pattern:
      - one_of:
          - - rule: part-of-a-day
          - - {word: [ليلة, عشية], capture: period}
            - rule: [near-day, today, weekday-alone, last-or-next-weekday]
          - - {word: [ليلة, عشية], capture: period}
            - {list: weekdays, capture: weekday}
          - - {word: [صباحا, مساء, ليلا, ظهرا, عصرا, فجرا, المساء, الصباح], capture: period}
      - {word: [في, عند, في تمام], optional: true}
      - rule: clock-time
    examples:
      - {text: تبدأ مساء غد الساعة 9:30, finds: ["مساء غد الساعة 9:30"]}
      - {text: تبدأ مساء غد, finds: []}

  - name: bare-clock-time
    label: TIME
    description: After a word for a score, or a verse, 21:18 is left alone.
    pattern:
      - capture: clock
        one_of:
          - - regex: '[01]?\d|2[0-3]'
            - one_of:
                - - word: ":"
                  - regex: '[0-5]\d'
              repeat: 1-2
    not_preceded_by:
      - word: [نتيجة, النتيجة, بواقع, فاز, خسر, نسبة, زمن, الآية, آية, سورة, ":", (, "["]
    not_followed_by:
      - one_of:
          - - list: counted
          - - word: [دقيقة, دقائق, ثانية, ساعة, ساعات, ":"]
    examples:
      - {text: الموعد في 16:45, finds: ["16:45"]}
      - {text: فاز بنتيجة 21:18, finds: []}

  - name: start-of-a-time-range
    label: TIME
    preceded_by:
      - word: [من, بين]
    pattern:
      - rule: clock
    followed_by:
      - word: [إلى, حتى, وحتى, و, "-"]
      - rule: clock-time
    examples:
      - {text: من الثالثة إلى الخامسة مساء, finds: [الثالثة]}
      - {text: من 3 إلى 5 أيام, finds: []}
