lists:
  portfolios:
    - الخارجية
    - الداخلية
    - الدفاع
    - المالية
    - الخزانة
    - الاقتصاد
    - التجارة
    - الصناعة
    - النفط
    - البترول
    - الطاقة
    - الكهرباء
    - المياه
    - الري
    - الزراعة
    - الصحة
    - التعليم
    - التعليم العالي
    - البحث العلمي
    - التربية
    - المعارف
    - الثقافة
    - الإعلام
    - السياحة
    - الآثار
    - العدل
    - العمل
    - الأوقاف
    - الحج
    - النقل
    - المواصلات
    - الاتصالات
    - الإسكان
    - الأشغال
    - التخطيط
    - البيئة
    - الشباب
    - الرياضة
    - التموين
    - الاستثمار
    - الخدمة المدنية
    - الحرس الوطني
    - الأمن الداخلي
    - الشؤون الخارجية
    - الشؤون الاجتماعية
    - الشؤون الإسلامية
    - الشؤون البلدية
    - التنمية الاجتماعية
    - التعاون الدولي
    - الثروة المعدنية
rules:
  - name: ministry
    label: ORG
    pattern:
      - word: وزارة
        capture: head
      - list: portfolios
      - one_of:
          - - word: و
            - list: portfolios
        repeat: 0-2
    examples:
      - text: أعلنت وزارة التربية والتعليم النتائج
        finds: [وزارة التربية والتعليم]
      - text: شكل وزارة جديدة
        finds: []

  - name: institution-of-a-place
    label: ORG
    pattern:
      - word: [جامعة, بنك, مصرف, بورصة, بلدية, غرفة تجارة]
        capture: head
      - entity: LOC
        capture: place
    examples:
      - text: درس في جامعة القاهرة
        finds: [جامعة القاهرة]
      - text: درس في جامعة عريقة
        finds: []

  - name: institution
    label: ORG
    action: propose
    description: A head, up to three definite words, and perhaps a purpose opened by لل.
    pattern:
      - list: institution-heads
        capture: head
      - regex: 'ال[ء-ي]{2,}'
        not:
          list: never-names
        repeat: 1-3
      - one_of:
          - - regex: 'لل[ء-ي]{2,}'
            - regex: 'و?ال[ء-ي]{2,}'
              not:
                list: never-names
              repeat: 0-2
        optional: true
    examples:
      - text: أعلنت الهيئة العامة للطيران المدني أن الرحلات مستمرة
        finds: [الهيئة العامة للطيران المدني]
      - text: عقدت اللجنة اجتماعها
        finds: []

  - name: club-or-paper
    label: ORG
    action: propose
    description: Many clubs and papers are called after a town or by an ordinary word.
    pattern:
      - list: word-like-organisations
    examples:
      - text: فاز النصر بهدفين
        finds: [النصر]
      - text: حقق نصرا كبيرا
        finds: []

  - name: quoted-name
    label: ORG
    action: propose
    preceded_by:
      - list: [company-kinds, media-kinds, institution-heads]
      - word: ['"', «, “, (]
    pattern:
      - regex: '[\p{L}\d]+'
        repeat: 1-5
    followed_by:
      - word: ['"', », ”, )]
    examples:
      - text: ذكرت صحيفة «الصباح الجديد» أمس
        finds: [الصباح الجديد]
      - text: قرأ رواية «الصباح الجديد» أمس
        finds: []

  - name: company-with-nationality
    label: ORG
    action: propose
    preceded_by:
      - list: [company-kinds, media-kinds, team-kinds]
    pattern:
      - regex: '\p{L}{2,}'
        not:
          list: [never-names, nationalities]
        repeat: 1-3
    followed_by:
      - list: [nationalities, company-endings]
    examples:
      - text: اشترت شركة نورتك سيستمز الكندية المصنع
        finds: [نورتك سيستمز]
      - text: اشترت شركة في كندا المصنع
        finds: []
