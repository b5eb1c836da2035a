# Dates and times. What each word means is in the pack's values.yaml.
lists:
  number-words: [یک, یه, دو, سه, چهار, پنج, شش, شیش, هفت, هشت, نه, ده, یازده, دوازده, سیزده, چهارده,
    پانزده, پونزده, شانزده, شونزده, هفده, هیفده, هجده, هیجده, نوزده, بیست, سی, چهل, پنجاه, شصت, هفتاد, هشتاد, نود,
    صد, یکصد, دویست, سیصد, چهارصد, پانصد, پونصد, ششصد, هفتصد, هشتصد, نهصد]
  scale-words: [هزار, میلیون, ملیون, میلیارد, ملیارد, بیلیون, تریلیون,
    یک‌هزار, دوهزار, سه‌هزار, چهارهزار, پنج‌هزار, ده‌هزار, صدهزار, یک‌میلیون, دومیلیون, سه‌میلیون, پنج‌میلیون,
    ده‌میلیون, صدمیلیون, یک‌میلیارد, دومیلیارد, سه‌میلیارد, هزارمیلیارد]
  ordinals: [اول, نخست, یکم, دوم, سوم, چهارم, پنجم, ششم, هفتم, هشتم, نهم, دهم, یازدهم, دوازدهم, سیزدهم,
    چهاردهم, پانزدهم, شانزدهم, هفدهم, هجدهم, هیجدهم, نوزدهم, بیستم, سی‌ام, بیست و یکم, بیست و دوم, بیست و سوم,
    بیست و چهارم, بیست و پنجم, بیست و ششم, بیست و هفتم, بیست و هشتم, بیست و نهم, سی و یکم]
  months: [فروردین, اردیبهشت, خرداد, تیر, مرداد, امرداد, شهریور, مهر, آبان, آذر, دی, بهمن, اسفند,
    فروردین‌ماه, اردیبهشت‌ماه, خردادماه, تیرماه, مردادماه, شهریورماه, مهرماه, آبان‌ماه, آذرماه, دی‌ماه,
    بهمن‌ماه, اسفندماه, ژانویه, فوریه, مارس, آوریل, آپریل, مه, ماه می, ژوئن, ژوئیه, جولای, اوت, آگوست,
    سپتامبر, اکتبر, نوامبر, دسامبر, جنوری, فبروری, سپتمبر, اکتوبر, نومبر, دسمبر,
    محرم, محرم‌الحرام, صفر, ربیع‌الاول, ربیع‌الثانی, ربیع‌الآخر, جمادی‌الاول,
    جمادی‌الاولی, جمادی‌الثانی, جمادی‌الآخر, رجب, شعبان, رمضان, شوال, ذی‌القعده, ذیقعده, ذوالقعده,
    ذی‌الحجه, ذیحجه, ذوالحجه]
  weekdays: [شنبه, یک شنبه, دو شنبه, سه شنبه, چهار شنبه, پنج شنبه, پنچشنبه, جمعه]
  near-days: [امروز, دیروز, پریروز, پس پریروز, فردا, پس‌فردا, پس پس فردا, پسون‌فردا, پسان‌فردا]
  calendar-units: [روز, هفته, ماه, سال]
  last-or-next: [گذشته, پیش, قبل, جاری, آینده, آتی, بعد, اخیر, دیگر, پیشین]
  parts-of-period: [ابتدای, آغاز, اوایل, اواسط, اواخر, پایان, انتهای, آخر, نیمه, نیمه اول, نیمه نخست,
    نیمه دوم, هفته اول, هفته دوم, هفته سوم, هفته آخر, دهه اول, دهه دوم, دهه آخر, فصل بهار, بهار,
    تابستان, پاییز, زمستان]
  parts-of-day: [صبح, بامداد, سحر, سحرگاه, صبحگاه, پیش از ظهر, قبل از ظهر, ظهر, بعد از ظهر, عصر, غروب,
    شامگاه, شب, نیمه‌شب]
  # After one of these, a number is a count and not a year.
  counted: [درصد, درصدی, نفر, تن, تومان, ریال, دلار, یورو, هزار, میلیون, میلیارد, مورد, بار, واحد, دستگاه,
    فقره, کیلومتر, متر, دقیقه, ساله, "%", ٪]

rules:
  - name: number-in-words
    pattern:
      - list: number-words
      - one_of:
          - - word: و
            - list: number-words
        optional: true
        repeat: 1-2
    examples:
      - {text: صد و بیست و سه کتاب, finds: [صد و بیست و سه]}
      - {text: کتاب و دفتر, finds: []}

  - name: month-name
    description: Spaces do not count inside a listed word, so «به من» would pass for بهمن.
    pattern:
      - list: months
        not:
          one_of:
            - - word: به
              - word: من
    examples:
      - {text: در بهمن آمد, finds: [بهمن]}
      - {text: ساعت ۱۰ به من زنگ زد, finds: []}

  - name: day-of-month
    pattern:
      - capture: day
        one_of:
          - - regex: '[0-3]?\d'
            - {word: [ام, م], optional: true}
          - - list: ordinals
          - - word: [بیست و, سی و]
            - list: number-words
    examples:
      - {text: بیست و دوم, finds: [بیست و دوم]}
      - {text: ۹۵ نفر, finds: []}

  - name: year-number
    pattern:
      - capture: year
        one_of:
          - - regex: '[3-9]\d|1\d{3}|20\d\d'
          - - {word: [یک, دو], optional: true}
            - word: [هزار و, یک هزار و]
            - rule: number-in-words
      - capture: era
        word: [شمسی, خورشیدی, هجری, هجری شمسی, هجری خورشیدی, ه.ش, ه ش, ش, قمری, هجری قمری, ه.ق, ه ق, ق,
          میلادی, م]
        optional: true
    not_followed_by:
      - list: counted
    examples:
      - {text: ۱۴۳۸ هجری قمری, finds: [۱۴۳۸ هجری قمری]}
      - {text: ۱۴۰۰ نفر, finds: []}

  - name: which-year
    description: What follows a month or a season to say its year.
    pattern:
      - one_of:
          - - {word: سال, optional: true}
            - rule: year-number
          - - {word: [امسال, پارسال], capture: relative}
          - - {word: سال, capture: unit}
            - {word: میلادی, capture: era, optional: true}
            - {list: last-or-next, capture: relative}
            - {word: میلادی, capture: era, optional: true}
          - - word: همان سال
    examples:
      - {text: سال گذشته میلادی, finds: [سال گذشته میلادی]}
      - {text: سال خوبی بود, finds: []}

  - name: day-and-month
    label: DATE
    pattern:
      - optional: true
        one_of:
          - - {list: near-days, capture: relative}
          - - {word: روز, capture: unit}
            - {word: گذشته, capture: relative}
      - {word: روز, optional: true}
      - optional: true
        one_of:
          - - {list: weekdays, capture: weekday}
            - {word: ،, optional: true}
      - rule: day-of-month
      - {word: [ماه, ماه مبارک], optional: true}
      - one_of:
          - - {rule: month-name, capture: month}
            - optional: true
              one_of:
                - - rule: which-year
                - - {word: [گذشته, جاری, آینده], capture: relative}
          # The Afghan months, and May, are common words too.
          - - capture: month
              word: &afghan-months [حمل, ثور, جوزا, سرطان, اسد, سنبله, میزان, عقرب, قوس, جدی, دلو, حوت, می, مارچ, جون, اگست,
                جنو, جول, دسم]
            - rule: which-year
          - - {word: [ثور, جوزا, سنبله, حوت, دلو], capture: month}
    not_preceded_by:
      - word: [دهه, نیمه, هفته]
    examples:
      - {text: جلسه در ۳۱ اردیبهشت ۱۴۰۲ برگزار شد, finds: [۳۱ اردیبهشت ۱۴۰۲]}
      - {text: بیست و دوم بهمن‌ماه امسال آمد, finds: [بیست و دوم بهمن‌ماه امسال]}
      - {text: جمع آن ۲۰ می‌شود, finds: []}

  - name: spelt-day-and-month
    label: DATE
    description: A day as a plain number word needs its year, since «دو تیر» is also two shots.
    pattern:
      - {list: number-words, capture: day}
      - {rule: month-name, capture: month}
      - rule: which-year
    examples:
      - {text: پانزده خرداد ۱۳۴۲ بود, finds: [پانزده خرداد ۱۳۴۲]}
      - {text: دو تیر شلیک شد, finds: []}

  - name: month-and-year
    label: DATE
    pattern:
      - {word: [ماه, ماه مبارک], optional: true}
      - {rule: month-name, capture: month}
      - rule: which-year
    examples:
      - {text: در آذرماه ۱۳۹۲ آمد, finds: [آذرماه ۱۳۹۲]}
      - {text: با مهر ۵۰ نفر را پذیرفت, finds: []}

  - name: afghan-month-and-year
    label: DATE
    pattern:
      - one_of:
          - - word: [ماه, برج]
            - {word: *afghan-months, capture: month}
          - - {word: [ثور, جوزا, سنبله, عقرب, قوس, دلو, حوت], capture: month}
      - rule: which-year
    examples:
      - {text: در ماه حمل ۱۴۰۲ آمد, finds: [ماه حمل ۱۴۰۲]}
      - {text: حمل ۱۴۰۲ کیسه, finds: []}

  - name: date-in-digits
    label: DATE
    pattern:
      - capture: date
        one_of:
          - - regex: '(1[2-9]|20)?\d\d'
            - word: [/, "-"]
            - regex: '[01]?\d'
            - word: [/, "-"]
            - regex: '[0-3]?\d'
          - - regex: '[0-3]?\d'
            - word: [/, "-"]
            - regex: '[0-3]?\d'
            - word: [/, "-"]
            - regex: '(1[2-9]|20)\d\d|[4-9]\d'
          - - regex: '[0-3]?\d'
            - word: .
            - regex: '[01]?\d'
            - word: .
            - regex: '(1[2-9]|20)\d\d'
          - - regex: '(1[2-9]|20)\d\d'
            - word: .
            - regex: '[01]?\d'
            - word: .
            - regex: '[0-3]?\d'
          - - regex: '(1[2-9]|20)?\d\d\.[01]?\d\.[0-3]?\d|[0-3]?\d\.[0-3]?\d\.(1[2-9]|20)\d\d'
    not_preceded_by:
      - word: /
    not_followed_by:
      - word: /
    examples:
      - {text: مهلت ثبت نام ۱۴۰۳/۱۲/۳۰ است, finds: [۱۴۰۳/۱۲/۳۰]}
      - {text: با آرایش ۴-۴-۲ بازی کرد, finds: []}

  - name: year
    label: DATE
    pattern:
      - word: سال
      - one_of:
          - - {word: مالی, optional: true}
            - rule: year-number
          - - {regex: '\d{1,3}', capture: year}
            - capture: era
              word: [هجری, هجری قمری, قمری, هجری شمسی, میلادی, پیش از میلاد, قبل از میلاد]
    examples:
      - {text: در سال ۲۰۱۴ میلادی ساخته شد, finds: [سال ۲۰۱۴ میلادی]}
      - {text: هر سال ۵۰ نفر می‌آیند, finds: []}

  - name: weekday
    label: DATE
    pattern:
      - {word: روز, optional: true}
      - {list: weekdays, capture: weekday}
      - optional: true
        one_of:
          - - {word: [گذشته, آینده, آتی], capture: relative}
          - - {word: هفته, capture: unit}
            - {word: [گذشته, پیش, قبل, جاری, آینده, آتی, بعد], capture: relative}
          - - {word: [این, همین], capture: relative}
            - {word: هفته, capture: unit}
    not_preceded_by:
      - word: [نماز, امام, ائمه, امامان, امامت, نمازهای, خطیب, موقت, سیاسی]
    examples:
      - {text: روز سه‌شنبه آمد, finds: [روز سه‌شنبه]}
      - {text: امام جمعه آمد, finds: []}

  - name: near-day
    label: DATE
    pattern:
      - capture: relative
        word: [دیروز, پریروز, پس پریروز, فردا, پس‌فردا, پس پس فردا, پسون‌فردا, پسان‌فردا, امسال, پارسال, پیارسال]
    examples:
      - {text: دیروز باران آمد, finds: [دیروز]}
      - {text: هر روز باران آمد, finds: []}

  - name: today
    label: DATE
    action: propose
    description: امروز is often "nowadays".
    pattern:
      - one_of:
          - - {list: near-days, capture: relative}
            - {list: weekdays, capture: weekday, optional: true}
          - - {word: روز, capture: unit}
            - {word: گذشته, capture: relative}
            - {list: weekdays, capture: weekday}
    examples:
      - {text: امروز شنبه است, finds: [امروز شنبه]}
      - {text: امروزه چنین نیست, finds: []}

  - name: last-or-next-period
    label: DATE
    pattern:
      - {list: calendar-units, capture: unit}
      - {word: [گذشته, جاری, آینده], capture: relative}
      - {word: میلادی, capture: era, optional: true}
    not_preceded_by:
      - one_of:
          - - list: number-words
          - - regex: '\d{1,3}(\.\d)?'
          - - word: [چند, چندین]
    examples:
      - {text: سال گذشته باران آمد, finds: [سال گذشته]}
      - {text: در سه سال گذشته باران آمد, finds: []}

  - name: time-ago
    label: DATE
    pattern:
      - capture: count
        one_of:
          - - regex: '\d[\d,٬]*'
            - {list: scale-words, optional: true}
          - - {rule: number-in-words, optional: true}
            - list: scale-words
            - optional: true
              one_of:
                - - word: و
                  - rule: number-in-words
          - - rule: number-in-words
      - {list: calendar-units, capture: unit}
      - {word: [پیش, قبل, دیگر, دیگه], capture: relative}
    not_followed_by:
      - word: از
    examples:
      - {text: سه روز پیش رفت, finds: [سه روز پیش]}
      - {text: سه روز پیش از عید رفت, finds: []}

  - name: this-or-previous-period
    label: DATE
    action: propose
    pattern:
      - one_of:
          - - {word: [این, همین], capture: relative}
            - {word: [هفته, ماه], capture: unit}
          - - {list: calendar-units, capture: unit}
            - {word: [پیش, قبل, آتی, دیگه, بعد, پیشین], capture: relative}
            - {word: میلادی, capture: era, optional: true}
          - - word: طی
            - rule: last-or-next-period
          - - {word: [شبانه روز, قرن, دهه, سال میلادی], capture: unit}
            - {list: last-or-next, capture: relative}
    examples:
      - {text: هفته پیش رفت, finds: [هفته پیش]}
      - {text: پیش او رفت, finds: []}

  - name: recent-stretch
    label: DATE
    action: propose
    pattern:
      - {word: [طی, ظرف], optional: true}
      - one_of:
          - - one_of:
                - - regex: '\d[\d.]*'
                - - rule: number-in-words
            - word: [روز, هفته, ماه, سال, دهه, قرن, ماهه]
          - - word: [یکسال, دوسال, صدسال, یکماه, دوماه, یک‌ماهه, دوهفته]
      - {word: و نیم, optional: true}
      - list: last-or-next
    examples:
      - {text: در دو سال اخیر, finds: [دو سال اخیر]}
      - {text: دو سال زندان, finds: []}

  - name: decade-or-century
    label: DATE
    action: propose
    pattern:
      - {list: parts-of-period, optional: true}
      - word: [دهه, قرن, سده]
      - one_of:
          - - regex: '\d+'
          - - list: [number-words, ordinals]
      - {word: [میلادی, شمسی, هجری, قمری], optional: true}
    examples:
      - {text: در دهه ۸۰ میلادی, finds: [دهه ۸۰ میلادی]}
      - {text: دهه خوبی بود, finds: []}

  - name: year-alone
    label: DATE
    action: propose
    pattern:
      - rule: year-number
        not: {regex: '[3-7]\d|1[0-25-7]\d\d'}
    examples:
      - {text: المپیک ۲۰۱۶ ریو, finds: [۲۰۱۶]}
      - {text: ۴۵ کتاب, finds: []}

  - name: month-alone
    label: DATE
    action: propose
    pattern:
      - optional: true
        one_of:
          - - word: [ماه, ماه مبارک]
          - - {list: number-words, capture: day}
      - {rule: month-name, capture: month}
      - {word: [گذشته, جاری, آینده], capture: relative, optional: true}
    examples:
      - {text: در ماه مبارک رمضان, finds: [ماه مبارک رمضان]}
      - {text: ماه در آسمان است, finds: []}

  - name: part-of-year
    label: DATE
    action: propose
    pattern:
      - one_of:
          - - list: parts-of-period
          - - {word: طی, optional: true}
            - one_of:
                - - regex: '\d\d?'
                  - word: [ماه, ماهه]
                - - list: number-words
                  - word: [ماه, ماهه]
                - - word: [دوماهه, سه‌ماهه, چهارماهه, پنج‌ماهه, شش‌ماهه, هفت‌ماهه, هشت‌ماهه, نه‌ماهه, ده‌ماهه]
            - {word: [اول, نخست, دوم, سوم, چهارم, ابتدای, ابتدایی, آغازین, پایانی], optional: true}
      - one_of:
          - - rule: [which-year, last-or-next-period]
          - - word: [سال, سال میلادی]
          - - {word: [گذشته, آینده], capture: relative}
          - - word: [بهار, تابستان, پاییز, زمستان]
            - {rule: which-year, optional: true}
          - - {word: ماه, optional: true}
            - {rule: month-name, capture: month}
            - {rule: which-year, optional: true}
    examples:
      - {text: در شش‌ماهه نخست سال جاری, finds: [شش‌ماهه نخست سال جاری]}
      - {text: تا پایان کار, finds: []}

  - name: date-range
    label: DATE
    action: propose
    pattern:
      - {word: [از, طی, بین, از تاریخ], optional: true}
      - one_of:
          - - {word: [روزهای, روز], optional: true}
            - rule: day-of-month
            - {rule: month-name, optional: true}
            - word: [تا, الی, لغایت, و, "-", –]
            - rule: day-and-month
          - - one_of:
                - - word: [سال, سال‌های]
                  - rule: year-number
                - - {regex: '1[3-9]\d\d|20\d\d', capture: year}
            - word: [تا, الی, لغایت, و, "-", –]
            - rule: which-year
          - - {word: روزهای, optional: true}
            - rule: [day-and-month, month-and-year, year, weekday, part-of-year, month-name, last-or-next-period,
                time-ago, recent-stretch]
            - one_of:
                - - word: [تا کنون, تا امروز, تا به امروز, تا الان]
                - - word: [تا, الی, لغایت, و]
                  - rule: [day-and-month, month-and-year, weekday, part-of-year, month-alone]
    examples:
      - {text: نمایشگاه از ۱۳ تا ۱۷ اردیبهشت است, finds: [از ۱۳ تا ۱۷ اردیبهشت]}
      - {text: از ۱۳ تا ۱۷ نفر, finds: []}

  - name: named-day
    label: DATE
    action: propose
    pattern:
      - {word: روز, optional: true}
      - capture: name
        word: [نوروز, عید نوروز, سیزده‌بدر, سیزده به در, شب یلدا, شب چله, تاسوعا, عاشورا, اربعین, عید فطر,
          عید قربان, عید غدیر]
      - {word: حسینی, optional: true}
      - {rule: which-year, optional: true}
    examples:
      - {text: نوروز ۱۴۰۲ آمد, finds: [نوروز ۱۴۰۲]}
      - {text: روز خوبی بود, finds: []}

  - name: which-day
    description: What follows a time to say its day.
    pattern:
      - one_of:
          - - {list: near-days, capture: relative}
            - {list: weekdays, capture: weekday, optional: true}
          - - rule: [day-and-month, weekday]
          - - {word: روز, capture: unit}
            - {word: گذشته, capture: relative}
    examples:
      - {text: روز گذشته, finds: [روز گذشته]}
      - {text: روز خوبی بود, finds: []}

  - name: clock-period
    description: What follows a clock time to say its part of the day.
    pattern:
      - capture: period
        one_of:
          - - list: parts-of-day
          - - word: [ق.ظ, ب.ظ, AM, PM, am, pm]
    examples:
      - {text: ۹ ب.ظ, finds: [ب.ظ]}
      - {text: ۹ نفر, finds: []}

  - name: clock-time
    label: TIME
    pattern:
      - word: ساعت
      - one_of:
          - - capture: clock
              one_of:
                - - regex: '[0-2]?\d'
                  - one_of:
                      - - word: [":", /]
                        - regex: '[0-5]\d'
                    repeat: 1-2
                  - {word: دقیقه, optional: true}
                - - regex: '[0-2]?\d\.[0-5]\d'
          - - capture: hour
              one_of:
                - - regex: '[0-2]?\d'
                - - {word: بیست و, optional: true}
                  - list: number-words
            - optional: true
              one_of:
                - - word: و
                  - {word: [نیم, ربع], capture: minute}
                - - word: و
                  - capture: minute
                    one_of:
                      - - regex: '\d\d?'
                      - - rule: number-in-words
                  - word: دقیقه
                - - {word: و, optional: true}
                  - &minutes-to
                    capture: minutes-to
                    one_of:
                      - - word: [ربع, یک ربع, یه ربع]
                      - - one_of:
                            - - regex: '\d\d?'
                            - - rule: number-in-words
                        - word: دقیقه
                  - word: کم
          - - *minutes-to
            - word: [به, مانده به]
            - &hour
              capture: hour
              one_of:
                - - regex: '[0-2]?\d'
                - - list: number-words
      - {rule: clock-period, optional: true}
      - optional: true
        one_of:
          - - rule: which-day
          - - {word: [امشب, دیشب], capture: period}
          - - word: گذشته
    not_preceded_by:
      - one_of:
          - - list: number-words
          - - word: [هر, نیم, چند]
    not_followed_by:
      - list: counted
    examples:
      - {text: ساعت ۸ و ۳۰ دقیقه صبح جمعه رفت, finds: [ساعت ۸ و ۳۰ دقیقه صبح جمعه]}
      - {text: هر ساعت ۲۰ نفر می‌آیند, finds: []}

  - name: bare-clock-time
    label: TIME
    pattern:
      - one_of:
          - - capture: clock
              one_of:
                - - regex: '[01]?\d|2[0-3]'
                  - one_of:
                      - - word: ":"
                        - regex: '[0-5]\d'
                    repeat: 1-2
            - {rule: clock-period, optional: true}
          - - *minutes-to
            - word: [به, مانده به, به ساعت, مانده به ساعت]
            - *hour
            - {list: parts-of-day, capture: period, optional: true}
          - - {regex: '1?\d', capture: hour}
            - {word: [صبح, بامداد, بعد از ظهر, عصر, AM, PM], capture: period}
    not_followed_by:
      - word: [دقیقه, ساعت, نفر, درصد]
    examples:
      - {text: حرکت ۱۴:۳۰ است, finds: ["۱۴:۳۰"]}
      - {text: نتیجه ۲:۱ شد, finds: []}

  - name: part-of-a-day
    label: TIME
    pattern:
      - one_of:
          - - {list: parts-of-day, capture: period}
            - rule: which-day
          - - one_of:
                - - {list: weekdays, capture: weekday}
                - - {list: near-days, capture: relative}
            - {word: [شب, صبح, عصر, ظهر, بعد از ظهر], capture: period}
            - {word: گذشته, optional: true}
          - - capture: period
              one_of:
                - - word: [شنبه‌شب, یکشنبه‌شب, دوشنبه‌شب, سه‌شنبه‌شب, چهارشنبه‌شب, پنجشنبه‌شب, جمعه‌شب]
                    capture: weekday
    examples:
      - {text: صبح امروز باران آمد, finds: [صبح امروز]}
      - {text: صبح زود رفت, finds: []}

  - name: near-night
    label: TIME
    pattern:
      - capture: period
        one_of:
          - - {word: [امشب, دیشب, پریشب], capture: relative}
    examples:
      - {text: دیشب باران آمد, finds: [دیشب]}
      - {text: هر شب باران آمد, finds: []}

  - name: day-and-clock-time
    label: TIME
    pattern:
      - one_of:
          - - rule: [which-day, part-of-a-day, near-night]
          - - {list: parts-of-day, capture: period}
      - rule: clock-time
    not_preceded_by:
      - word: هر
    examples:
      - {text: جمعه ۲۸ خرداد ساعت ۱۳:۳۰ پخش شد, finds: ["جمعه ۲۸ خرداد ساعت ۱۳:۳۰"]}
      - {text: جمعه ساعت خریدم, finds: []}

  - name: last-night
    label: TIME
    action: propose
    pattern:
      - capture: period
        one_of:
          - - {word: شب, capture: unit}
      - {word: گذشته, capture: relative}
    examples:
      - {text: شب گذشته باران آمد, finds: [شب گذشته]}
      - {text: هر شب باران آمد, finds: []}

  - name: time-range
    label: TIME
    action: propose
    pattern:
      - one_of:
          - - {word: از, optional: true}
            - rule: [clock-time, bare-clock-time]
            - word: [تا, الی]
            - one_of:
                - - rule: [clock-time, bare-clock-time]
                - - regex: '[0-2]?\d'
                  - {list: parts-of-day, optional: true}
          - - {word: طی, optional: true}
            - regex: '\d\d?'
            - word: [ساعت گذشته, ساعت آینده, ساعت اخیر]
    examples:
      - {text: از ساعت ۸ تا ۱۱ صبح باز است, finds: [از ساعت ۸ تا ۱۱ صبح]}
      - {text: از ۸ تا ۱۱ نفر, finds: []}

  - name: time-in-a-zone
    label: TIME
    action: propose
    pattern:
      - rule: [clock-time, bare-clock-time, day-and-clock-time]
      - word: به وقت
      - word: [تهران, ایران, محلی, گرینویچ]
    examples:
      - {text: ساعت ۱۴ به وقت تهران است, finds: [ساعت ۱۴ به وقت تهران]}
      - {text: ساعت ۱۴ به وقت خود آمد, finds: []}
