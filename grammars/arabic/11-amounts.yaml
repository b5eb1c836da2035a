# Money and percentages. The number words come from arabic-common.
lists:
  number-words: [اتنين, تلات, تلاتة, تلت, تمان, تمانية, حداشر, احداشر, احدعش, اتناشر, اطناشر, اثنعش, اطنعش,
    تلتاشر, تلاتاشر, ثلطعش, اربعتاشر, اربعطاشر, اربعطعش, خمستاشر, خمسطاشر, خمسطعش, ستاشر, سطاشر, سطعش,
    سبعتاشر, سبعطاشر, سبعطعش, تمنتاشر, تمانتاشر, ثمنطعش, تسعتاشر, تسعطاشر, تسعطعش, تلاتين, وتلاتين, تمانين,
    وتمانين, مية, ميت, ميتين, وميتين, تلتميت, ربعميت, خمسميت, ستميت, سبعميت, تمنميت, تسعميت,
    تلتمية, تلاتمية, ثلاثمية, ربعمية, اربعمية, خمسمية, وخمسمية, ستمية,
    سبعمية, تمنمية, ثمانمية, تسعمية]
  scale-words: [ألف, ألفا, آلاف, تلاف, تلتلاف, اربعتلاف, خمستلاف, عشرتلاف,
    ألفان, ألفين, ألفي, مليون, مليونا, ملايين, مليونان, مليوني, مليونين,
    مليار, مليارا, مليارات, ملياران, ملياري, مليارين, بليون, بليونا, بلايين, بليونان, بليوني, بليونين,
    تريليون, تريليونا, ترليون, تريليونات, تريليونان, تريليونين, تريليوني]
  currencies: [دولار, دولارا, دولارات, يورو, ريال, ريالا, ريالات, دينار, دينارا, دنانير, درهم, درهما, دراهم,
    جنيه, جنيها, جنيهات, إسترليني, ليرة, ليرات, شيكل, شيقل, ين, يوان, روبل, روبية, فرنك, تومان, فلس, فلسا,
    هللة, هللات, قرش, قرشا, قروش, سنت, سنتا, سنتات, $, €, £, ر.س, ر.ق, ر.ع, ر.ي, د.إ, د.ك, د.ع, د.ب, د.ت, د.ج,
    دج, د.ل, د.م, ج.م, ج.س, ل.ل, ل.س, US$, USD, EUR, GBP, SAR, AED, QAR, KWD, EGP]

rules:
  - name: small-number
    description: A number with no scale word, and its decimals.
    pattern:
      - one_of:
          - - regex: '\d[\d.,٫٬]*'
          - - regex: '(?!(19|20)\d\d$)\d[\d.]*'
            - word: [",", ،, /]
            - regex: '\d\d?'
          - - regex: '\d{1,3}'
            - repeat: 1-4
              one_of:
                - - {word: [،, "'", ’], optional: true}
                  - regex: '\d{3}([.,٫]\d+)?'
            - optional: true
              one_of:
                - - word: ","
                  - regex: '\d\d?'
          - - rule: number-in-words
            - optional: true
              one_of:
                - - word: [فاصلة, فاصل]
                  - {word: صفر, optional: true}
                  - rule: number-in-words
          - - word: [نصف, نص, ربع, ثلثي, ثلاثة أرباع]
      - {word: &and-a-half [ونصف, وربع, وثلث, ونص, و نصف, و ربع, وثلاثة أرباع], optional: true}
    examples:
      - {text: دفع 40 000 فقط, finds: [40 000]}
      - {text: زوار كثيرون, finds: []}

  - name: large-number
    pattern:
      - one_of:
          - - optional: true
              one_of:
                - - rule: small-number
                - - word: [عدة, بضعة, بضع, عشرات, مئات]
            - {list: scale-words, repeat: 1-2}
          - - word: [عشرات, مئات, نصف, ربع, ثلث, ثلاثة أرباع]
            - word: [الآلاف, الملايين, المليارات, الألف, المليون, المليار]
      - optional: true
        one_of:
          - - word: *and-a-half
            - {word: [الألف, المليون, المليار, ألف, مليون, مليار], optional: true}
    examples:
      - {text: خمسة وعشرون ألف زائر, finds: [خمسة وعشرون ألف]}
      - {text: مليار ونصف المليار, finds: [مليار ونصف المليار]}
      - {text: خمسة زوار, finds: []}

  - name: number
    pattern:
      - one_of:
          - - rule: large-number
            - {word: و, optional: true}
        optional: true
        repeat: 1-4
      - rule: [small-number, large-number]
    examples:
      - {text: مليون و200 ألف زائر, finds: [مليون و200 ألف]}
      - {text: زوار كثيرون, finds: []}

  - name: minus
    description: After a number, and at the start of a sentence, a hyphen is a dash.
    preceded_by:
      - regex: '[^\d%٪$€£)]+'
        not: {list: [currencies, scale-words]}
    pattern:
      - word: ["-", −]
    followed_by:
      - regex: '\d[\d.,٫٬]*'
    examples:
      - {text: بلغ -3, finds: ["-"]}
      - {text: بلغ 2-3, finds: []}

  - name: between
    preceded_by:
      - word: بين
    pattern:
      - {rule: number, capture: from, not: &year {regex: '19\d[1-9]|19[1-9]0|20[0-4][1-9]|20[1-4]0'}}
      - word: و
    examples:
      - {text: بين خمسة وعشرة, finds: [خمسة و]}
      - {text: خمسة وعشرة, finds: []}

  - name: amount
    description: A number, with its sign or the start of its range.
    pattern:
      - optional: true
        one_of:
          - - {rule: number, capture: from, not: *year}
            - word: [إلى, أو, "-", –]
          - - rule: between
          - - {rule: minus, capture: sign}
          - - {word: [سالب, −], capture: sign}
      - {rule: number, capture: amount}
    examples:
      - {text: من 3 إلى 5 ملايين, finds: [3 إلى 5 ملايين]}
      - {text: إلى هنا, finds: []}

  - name: money
    label: MONEY
    pattern:
      - one_of:
          - - rule: amount
            - {word: [K, M, B, k, m, mn, bn], optional: true}
            # د.أ, the Jordanian dinar, folds to the dirham's د.إ.
            - {list: currencies, not: {word: د.أ, exact: true}, capture: currency}
          - - word: [دولارين, دولاران, ريالين, ريالان, دينارين, ديناران, درهمين, درهمان, جنيهين, جنيهان, ليرتين]
          - - {word: [دولار, ريال, دينار, درهم, جنيه, يورو, دولارا, ريالا, دينارا, درهما], capture: currency}
            - {word: [واحد, واحدا, ونصف, وربع], capture: amount}
      - optional: true
        capture: currency
        word: [أمريكي, أميركي, أمريكيا, أميركيا, أمريكية, أميركية, كندي, أسترالي, سعودي, سعوديا, سعودية, قطري,
          قطريا, عماني, يمني, إيراني, كويتي, كويتيا, أردني, أردنيا, عراقي, بحريني, تونسي, جزائري, ليبي,
          إماراتي, إماراتيا, مغربي, مصري, مصريا, سوداني, إسترليني, إسترلينيا, لبنانية, سورية, تركية, ياباني,
          صيني, سويسري]
      - optional: true
        one_of:
          - - word: [ونصف, وربع, و نصف, و ربع]
          - - word: و
            - rule: small-number
            - word: [فلس, فلسا, فلوس, هللة, هللات, قرش, قرشا, قروش, سنت, سنتا, سنتات]
    not_followed_by:
      - word: [مدريد, سوسيداد, بيتيس]
    examples:
      - {text: بلغت 2.5 مليار دولار أمريكي, finds: [2.5 مليار دولار أمريكي]}
      - {text: دفع خمسمائة ريال, finds: [خمسمائة ريال]}
      - {text: برشلونة 2 ريال مدريد 1, finds: []}

  - name: money-sign-first
    label: MONEY
    pattern:
      - {word: [$, US$, €, £, USD, EUR, SAR, AED, ر.س, ر.ق, د.ك, ج.م], capture: currency}
      - {rule: number, capture: amount}
      - {word: [K, M, B, k, m, mn, bn], optional: true}
    examples:
      - {text: سعره $20 فقط, finds: [$20]}
      - {text: اضغط على $ ثم اكتب, finds: []}

  - name: percent
    label: PERCENT
    pattern:
      - rule: amount
      - word: ["%", ٪, في المائة, في المئة, بالمائة, بالمئة, في الماية, في المية, بالمية]
    examples:
      - {text: ارتفع 3.5 في المائة, finds: [3.5 في المائة]}
      - {text: نما بنسبة خمسة وعشرين بالمئة, finds: [خمسة وعشرين بالمئة]}
      - {text: عاش في المائة الثالثة, finds: []}

  - name: percent-sign-first
    label: PERCENT
    pattern:
      - word: ["%", ٪]
      - {rule: small-number, capture: amount, not: {rule: number-in-words}}
    not_preceded_by:
      - regex: '\d[\d.٫]*'
    examples:
      - {text: خصم %20 اليوم, finds: ["%20"]}
      - {text: بلغ 10% 20 مرة, finds: []}
