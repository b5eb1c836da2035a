# Days and years named after what happened in them. Calendar dates come from arabic-common.
lists:
  famous-days: [بدر, أحد, الخندق, الأحزاب, الحديبية, خيبر, الفتح, فتح مكة, حنين, الطائف, مؤتة, تبوك, الرجيع,
    بئر معونة, قريظة, بني قريظة, أوطاس, ذي قرد, اليمامة, السقيفة, الردة, أجنادين, اليرموك, القادسية, الجسر,
    جلولاء, نهاوند, المدائن, الشورى, الدار, الجمل, صفين, الهرير, الحكمين, النهروان, النهر, الطف, كربلاء,
    الحرة, مرج راهط, الجماجم, دير الجماجم, الزاوية, الزاب, بعاث, ذي قار, الفجار, الكلاب, جبلة, العقبة]

rules:
  - name: named-day
    label: DATE
    pattern:
      - word: [يوم, ليلة]
      - one_of:
          - - list: famous-days
          - - entity: LOC
    not_preceded_by:
      - word: [كل, ذات]
    examples:
      - {text: شهد يوم صفين, finds: [يوم صفين]}
      - {text: أقام يومئذ ثلاثة أيام, finds: []}

  - name: named-year
    label: DATE
    pattern:
      - word: عام
      - word: [الفيل, الفتح, الحديبية, خيبر, حنين, تبوك, أوطاس, حجة الوداع, الرمادة, الجماعة, الحزن,
          الوفود, عمواس, الحرة]
    examples:
      - {text: ولد عام الفيل, finds: [عام الفيل]}
      - {text: هذا أمر عام, finds: []}

  - name: same-year
    label: DATE
    description: In a chronicle, the year that ثم دخلت سنة opened.
    pattern:
      - word: [هذه السنة, تلك السنة]
    preceded_by:
      - word: في
    examples:
      - {text: وحج بالناس في هذه السنة, finds: [هذه السنة]}
      - {text: ترك هذه السنة, finds: []}

  - name: in-it
    label: DATE
    description: وفيها is "in that year" before an event, and "in that town" before a thing.
    not_preceded_by:
      - {regex: '[^\W\d]{2,}', not: {list: number-words}}
    pattern:
      - word: فيها
    followed_by:
      - word: [توفي, توفيت, مات, ماتت, قتل, ولد, غزا, حج, عزل, ولي, استعمل, بويع, خرج, سار, قدم, وصل, وقع,
          وقعت, فتح, فتحت, افتتح, بعث, وجه, أرسل, ظهر, ملك, استولى, قبض, خلع, عاد, ورد, وردت, دخل, أمر,
          تزوج, كان, كانت]
    examples:
      - {text: وفيها توفي الحسن, finds: [فيها]}
      - {text: وفيها نخل كثير, finds: []}
      - {text: السنة التي فيها مات, finds: []}

  - name: day-of-the-same-month
    label: DATE
    description: Later chronicles name the month once, and then write "the 25th of it".
    pattern:
      - word: [يوم, ليلة]
      - {list: weekdays, capture: weekday}
      - capture: day
        one_of:
          - - list: ordinals
            - word: [عشره, عشريه, عشرينه]
          - - word: [ثانيه, ثالثه, رابعه, خامسه, سادسه, سابعه, ثامنه, تاسعه, عاشره, عشرينه, عشريه]
    examples:
      - {text: وفي يوم الجمعة خامس عشريه دخل, finds: [يوم الجمعة خامس عشريه]}
      - {text: وفي يوم الجمعة دخل, finds: []}
