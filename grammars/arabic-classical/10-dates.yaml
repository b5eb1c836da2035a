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
