# Dates as both Classical and modern texts write them. What each word means is in values.yaml.
lists:
  number-words: [واحد, واحدة, أحد, إحدى, اثنان, اثنين, اثنتان, اثنتين, اثنا, اثني, اثنتا, اثنتي, ثنتين, ثنتي,
    ثلاث, ثلاثة, ثلث, ثلثة, أربع, أربعة, خمس, خمسة, ست, ستة, سبع, سبعة, ثمان, ثماني, ثمانية, تسع, تسعة, عشر,
    عشرة, مائتا, مائتي, مئتا, مئتي, مايتي, عشرون, عشرين, ثلاثون, ثلاثين, ثلثون, ثلثين, أربعون, أربعين, خمسون,
    خمسين, ستون, ستين, سبعون, سبعين, ثمانون, ثمانين, ثمنين, تسعون, تسعين, مائة, مئة, ماية, مائتان, مائتين,
    مئتان, مئتين, مايتان, مايتين, ماتين, ثلاثمائة, ثلاثمئة, ثلاثماية, ثلثمائة, ثلثمئة, ثلثماية, أربعمائة,
    أربعمئة, أربعماية, خمسمائة, خمسمئة, خمسماية, ستمائة, ستمئة, ستماية, سبعمائة, سبعمئة, سبعماية, ثمانمائة,
    ثمانمئة, ثمانماية, ثمانيمائة, ثمانيمئة, ثمانيماية, تسعمائة, تسعمئة, تسعماية, ثمنمائة,
    # These so seldom stand without و that the word counts may not cut it off.
    وعشرون, وعشرين, وثلاثون, وثلاثين, وثلثون, وثلثين, وأربعون, وأربعين, وخمسون, وخمسين, وستون, وستين,
    وسبعون, وسبعين, وثمانون, وثمانين, وثمنين, وتسعون, وتسعين, ومائة, ومئة, وماية, ومائتان, ومائتين, ومئتان,
    ومئتين, ومايتان, ومايتين, وماتين, وثلاثمائة, وثلاثمئة, وثلاثماية, وثلثمائة, وثلثمئة, وثلثماية,
    وأربعمائة, وأربعمئة, وأربعماية, وخمسمائة, وخمسمئة, وخمسماية, وستمائة, وستمئة, وستماية, وسبعمائة,
    وسبعمئة, وسبعماية, وثمانمائة, وثمانمئة, وثمانماية, وثمانيمائة, وثمانيمئة, وثمانيماية, وتسعمائة, وتسعمئة,
    وتسعماية, وثمنمائة]
  ordinals: [الأول, الحادي, الثاني, الثالث, الرابع, الخامس, السادس, السابع, الثامن, التاسع, العاشر,
    العشرين, الثلاثين, أول, حادي, ثاني, ثالث, رابع, خامس, سادس, سابع, ثامن, تاسع, عاشر]
  feminine-ordinals: [الأولى, الواحدة, الحادية, الثانية, الثالثة, الرابعة, الخامسة, السادسة, السابعة,
    الثامنة, التاسعة, العاشرة]
  months: [محرم, المحرم, صفر, ربيع الأول, ربيع الآخر, ربيع الثاني, جمادى الأولى, جمادى الأول, جمادى الآخرة,
    جمادى الآخر, جمادى الثانية, جمادى الثاني, رجب, شعبان, رمضان, شوال, ذو القعدة, ذي القعدة, ذا القعدة,
    ذو الحجة, ذي الحجة, ذا الحجة, يناير, فبراير, مارس, أبريل, مايو, يونيو, يونيه, يوليو, يوليه, أغسطس,
    سبتمبر, أكتوبر, نوفمبر, ديسمبر, كانون الثاني, شباط, آذار, نيسان, أيار, حزيران, تموز, آب, أيلول,
    تشرين الأول, تشرين الثاني, كانون الأول, جانفي, فيفري, أفريل, ماي, جوان, جويلية, يوليوز, غشت, أوت,
    شتنبر, شتمبر, نونبر, دجنبر, دجمبر, أغشت, نوار, تشرين أول, تشرين ثاني, كانون أول, كانون ثاني, تشرين 1, تشرين 2,
    كانون 1, كانون 2, ربيع أول, ربيع آخر, ربيع ثاني, جماد الأول, جماد أول, جماد الآخر, جماد الثاني,
    جمادى الأخرى, جمادى الأخيرة, ربيع الأخير]
  weekdays: [السبت, الأحد, الاثنين, الثلاثاء, الثلثاء, الأربعاء, الخميس, الجمعة]
  eras: [هـ, هجري, هجرية, الهجري, للهجرة, من الهجرة, بعد الهجرة, قبل الهجرة, م, ميلادي, ميلادية, الميلادي,
    للميلاد, بعد الميلاد, ق.م, قبل الميلاد]
  # After one of these, a number is a count and not a year.
  counted: [ألف, ألفا, آلاف, مليون, ملايين, مليار, مليارات, درهم, درهما, دراهم, دينار, دينارا, دنانير, ريال,
    دولار, مرة, مرات, يوما, أيام, أشهر, شهرا, سنة, سنين, سنوات, عاما, رجل, رجلا, شخص, شخصا, حلة, رأس, طن,
    في المائة, في المئة, "%", ٪]

rules:
  - name: number-in-words
    pattern:
      - list: number-words
      - optional: true
        repeat: 1-5
        one_of:
          - - word: و
            - list: number-words
          - - {list: number-words, prefix: و, not: {word: [واحد, واحدة]}}
          - - word: [عشر, عشرة, مائة, مئة, ماية, مية]
    examples:
      - {text: مات ابن ست وثلاثين, finds: [ست وثلاثين]}
      - {text: مات صغيرا, finds: []}

  - name: year
    label: DATE
    pattern:
      - one_of:
          - - word: [سنة, عام]
            - capture: year
              one_of:
                - - regex: '1?\d{1,3}|20\d\d'
                - - optional: true
                    one_of:
                      - - word: [ألف, ألفين]
                        - {word: و, optional: true}
                  - rule: number-in-words
                    not: {word: [واحد, واحدة, أحد]}
                  - {word: [وألف, و ألف, وألفين], optional: true}
            - optional: true
              one_of:
                - - word: أو
                  - rule: number-in-words
                # The hundreds, as an editor supplies them.
                - - word: "["
                  - rule: number-in-words
                  - word: "]"
            - {list: eras, capture: era, optional: true}
          - - word: [العام, السنة]
            - {regex: '1[3-9]\d\d|20\d\d', capture: year}
            - {list: eras, capture: era, optional: true}
          - - word: السنة
            - capture: year
              one_of:
                - - list: feminine-ordinals
                  - {word: [عشرة, والعشرين, والثلاثين], optional: true}
            - {word: [من الهجرة, للهجرة], capture: era}
    not_preceded_by:
      - word: كل
    not_followed_by:
      - one_of:
          - - list: counted
          - - word: [مائة, مئة, عشر, عشرة]
    examples:
      - {text: ثم دخلت سنة ست وثلاثين ومائة, finds: [سنة ست وثلاثين ومائة]}
      - {text: ولد عام 1436هـ في مكة, finds: [عام 1436هـ]}
      - {text: يؤدون في كل سنة مائة دينار, finds: []}
      - {text: أقام سنة واحدة, finds: []}

  - name: which-year
    description: What follows a month to say its year.
    pattern:
      - one_of:
          - - {word: [من, في, ل, ،], optional: true}
            - rule: year
          - - {word: [",", ،, /, "-"], optional: true}
            - {regex: '1\d{3}|20\d\d', capture: year}
            - {list: eras, capture: era, optional: true}
          - - {regex: '\d{1,3}', capture: year}
            - {word: [هـ, للهجرة, م], capture: era}
          - - {word: [الماضي, المنصرم, الفائت, الجاري, الحالي, المقبل, القادم], capture: relative}
          - - {word: من, optional: true}
            - {word: [العام, السنة], capture: unit}
            - capture: relative
              word: [الماضي, الجاري, الحالي, المقبل, القادم, الماضية, الجارية, الحالية, المقبلة, القادمة]
          - - word: من
            - {word: [هذا, هذه], capture: relative}
            - {word: [العام, السنة], capture: unit}
    not_followed_by:
      - list: counted
    examples:
      - {text: من سنة تسع, finds: [من سنة تسع]}
      - {text: 2000 دينار, finds: []}

  - name: month
    description: A month, perhaps under both its names, and its year.
    pattern:
      - {word: شهر, optional: true}
      - {list: months, capture: month}
      - optional: true
        one_of:
          - - {word: /, optional: true}
            - list: months
          - - word: (
            - list: months
            - word: )
          - - word: [المبارك, الحرام, المعظم, المكرم]
      - {rule: which-year, optional: true}
    examples:
      - {text: أيار (مايو) 2015, finds: [أيار (مايو) 2015]}
      - {text: مضى شهر, finds: []}

  - name: day-and-month
    label: DATE
    pattern:
      - optional: true
        one_of:
          - - {word: [يوم, ليلة], optional: true}
            - {list: weekdays, capture: weekday}
            - {word: [الموافق, في, ل, ،], optional: true}
          - - word: [يوم, اليوم, ليلة]
      - one_of:
          - - capture: day
              one_of:
                - - regex: '[0-3]?\d'
                - - list: ordinals
                  - {word: [عشر, والعشرين, والثلاثين, وعشرين, عشرين, عشري, والعشرون], optional: true}
                - - word: [غرة, مستهل, هلال, الفاتح, النصف, سلخ, انسلاخ, منسلخ, آخر يوم, آخر ليلة,
                      عشرين, عشري]
            - {word: [من, يوم من, ليلة من], optional: true}
          - - {rule: number-in-words, capture: day}
            - word: من
      - rule: month
    examples:
      - {text: وصل في الخامس والعشرين من يناير 2011, finds: [الخامس والعشرين من يناير 2011]}
      - {text: خرج غرة رجب سنة تسع, finds: [غرة رجب سنة تسع]}
      - {text: قدم في سادس عشرين شعبان, finds: [سادس عشرين شعبان]}
      - {text: جاء الثالث من القوم, finds: []}

  - name: part-of-a-month
    label: DATE
    pattern:
      - word: [العشر, النصف, الأسبوع]
      - word: [الأول, الأولى, الأوائل, الأوسط, الوسطى, الثاني, الثالث, الآخر, الأخير, الأواخر]
      - word: من
      - rule: month
    examples:
      - {text: في العشر الأول من شوال, finds: [العشر الأول من شوال]}
      - {text: في العشر الأول منها, finds: []}

  - name: month-and-day
    label: DATE
    pattern:
      - {list: months, capture: month}
      - {regex: '[0-3]?\d', capture: day}
      - word: [",", ،]
      - {regex: '1[3-9]\d\d|20\d\d', capture: year}
    examples:
      - {text: "صدر في أغسطس 17, 2019", finds: ["أغسطس 17, 2019"]}
      - {text: مارس 3 رياضات, finds: []}

  - name: nights-gone-or-left
    label: DATE
    description: The Classical count of the nights that have passed in a month, or that remain.
    pattern:
      - optional: true
        one_of:
          - - word: [يوم, ليلة]
            - {list: weekdays, capture: weekday}
            - word: [ل, في]
      - one_of:
          - - capture: day
              one_of:
                - - rule: number-in-words
                - - word: [ليلة, ليلتين, يومين]
            - {word: [ليلة, ليال, ليالي, يوما, أيام], optional: true}
            - word: [خلون, خلت, خلتا, خلوا, مضين, مضت, مضتا, مضيا]
          - - capture: remaining
              one_of:
                - - rule: number-in-words
                - - word: [ليلة, ليلتين, يومين]
            - {word: [ليلة, ليال, ليالي, يوما, أيام], optional: true}
            - word: [بقين, بقيت, بقيتا, بقيا]
      - word: من
      - rule: month
    examples:
      - {text: قدم لثلاث خلون من رجب سنة ست وثلاثين, finds: [ثلاث خلون من رجب سنة ست وثلاثين]}
      - {text: خرج يوم السبت لخمس ليال بقين من ذي القعدة, finds: [يوم السبت لخمس ليال بقين من ذي القعدة]}
      - {text: ثلاث بقين من الإبل, finds: []}

  - name: month-and-year
    label: DATE
    description: A month's name alone may be a man (رجب) or a verb (مارس); شهر or a year settles it.
    pattern:
      - rule: month
        not: {list: months}
    examples:
      - {text: توفي في شوال سنة عشر, finds: [شوال سنة عشر]}
      - {text: صام شهر رمضان, finds: [شهر رمضان]}
      - {text: قال رجب إنه مارس الرياضة, finds: []}

  - name: month-after-preposition
    label: DATE
    preceded_by:
      - word: [في, وفي, منذ, خلال, حتى, إلى, قبل, بعد, أوائل, أواخر, آخر, نهاية, بداية, مطلع, منتصف, صوم, صيام]
    pattern:
      - list: months
        not: {word: [صفر, محرم, آب, ماي, جوان, أوت, نيسان, نوار]}
        capture: month
    not_followed_by:
      - word: [بن, طيب]
    examples:
      - {text: اعتمر في رجب, finds: [رجب]}
      - {text: كتب إلى رجب بن أحمد, finds: []}

  - name: year-with-era
    label: DATE
    pattern:
      - one_of:
          - - {regex: '1?\d{2,3}', capture: year}
            - {word: [هـ, هجري, هجرية, للهجرة, ميلادي, ميلادية, للميلاد, ق.م, قبل الميلاد], capture: era}
          - - {regex: '19\d[1-9]|19[1-9]0|20[0-4][1-9]|20[1-4]0', capture: year}
            - {word: [م, ميلادي, ميلادية], capture: era}
    examples:
      - {text: الطبري (ت 310 هـ), finds: [310 هـ]}
      - {text: سباق 1500 م, finds: []}

  - name: date-in-digits
    label: DATE
    pattern:
      - capture: date
        one_of:
          - - regex: '(1[3-9]|20)\d\d'
            - word: [/, "-"]
            - regex: '[01]?\d'
            - word: [/, "-"]
            - regex: '[0-3]?\d'
          - - regex: '[0-3]?\d'
            - word: [/, "-"]
            - regex: '[0-3]?\d'
            - word: [/, "-"]
            - regex: '(1[3-9]|20)\d\d'
          - - regex: '[0-3]?\d\.[0-3]?\d\.(1[3-9]|20)\d\d'
      - {list: eras, capture: era, optional: true}
    examples:
      - {text: صدر في 12/5/1436هـ, finds: [12/5/1436هـ]}
      - {text: لعب بخطة 4-4-2, finds: []}

  - name: weekday
    label: DATE
    pattern:
      - word: [يوم, ليلة]
      - {list: weekdays, capture: weekday}
    examples:
      - {text: خطب يوم الجمعة, finds: [يوم الجمعة]}
      - {text: صلى الجمعة, finds: []}

  - name: feast-day
    label: DATE
    pattern:
      - word: [يوم, ليلة, عيد, يوم عيد]
      - {word: [عاشوراء, الفطر, التروية, عرفة, النحر, الأضحى, الغدير, غدير خم], capture: name}
      - {rule: which-year, optional: true}
    examples:
      - {text: قتل يوم عاشوراء سنة إحدى وستين, finds: [يوم عاشوراء سنة إحدى وستين]}
      - {text: وقف بعرفة, finds: []}
