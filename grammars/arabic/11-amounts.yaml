# Money and percentages. The number words come from arabic-common.
lists:
  scale-words: [ألف, ألفا, آلاف, ألفين, ألفي, مليون, مليونا, ملايين, مليوني, مليونين, مليار, مليارا, مليارات,
    ملياري, مليارين, بليون, بلايين, بليوني, بليونين, تريليون, ترليون, تريليونات]
  currencies: [دولار, دولارا, دولارات, يورو, ريال, ريالا, ريالات, ر.س, دينار, دينارا, دنانير, درهم, درهما,
    دراهم, جنيه, جنيها, جنيهات, إسترليني, ليرة, ليرات, شيكل, شيقل, ين, يوان, روبل, روبية, فرنك, تومان, فلس,
    فلسا, هللة, سنت, سنتا, سنتات, $, €, £]

rules:
  - name: large-number
    pattern:
      - optional: true
        one_of:
          - - regex: '\d[\d.,٫٬]*'
          - - rule: number-in-words
          - - word: [نصف, ربع]
      - {list: scale-words, repeat: 1-2}
      - {word: [ونصف, وربع], optional: true}
    examples:
      - {text: خمسة وعشرون ألف زائر, finds: [خمسة وعشرون ألف]}
      - {text: خمسة زوار, finds: []}

  - name: number
    pattern:
      - one_of:
          - - rule: large-number
            - {word: و, optional: true}
        optional: true
        repeat: 1-3
      - one_of:
          - - regex: '\d[\d.,٫٬]*'
          - - rule: [number-in-words, large-number]
    examples:
      - {text: مليون و200 ألف زائر, finds: [مليون و200 ألف]}
      - {text: زوار كثيرون, finds: []}

  - name: money
    label: MONEY
    value: money
    pattern:
      - {rule: number, capture: amount}
      - capture: currency
        one_of:
          - - list: currencies
            - optional: true
              word: [أمريكي, أميركي, أمريكيا, أميركيا, كندي, أسترالي, سعودي, سعوديا, قطري, عماني, يمني, كويتي,
                أردني, عراقي, بحريني, تونسي, جزائري, ليبي, إماراتي, مغربي, مصري, سوداني, إسترليني, لبنانية,
                سورية, تركية, ياباني, سويسري]
    not_followed_by:
      - word: [مدريد, سوسيداد, بيتيس]
    examples:
      - {text: بلغت 2.5 مليار دولار أمريكي, finds: [2.5 مليار دولار أمريكي]}
      - {text: دفع خمسمائة ريال, finds: [خمسمائة ريال]}
      - {text: برشلونة 2 ريال مدريد 1, finds: []}

  - name: money-sign-first
    label: MONEY
    value: money
    pattern:
      - {word: [$, €, £], capture: currency}
      - {rule: number, capture: amount}
    examples:
      - {text: سعره $20 فقط, finds: [$20]}
      - {text: اضغط على $ ثم اكتب, finds: []}

  - name: percent
    label: PERCENT
    value: percent
    pattern:
      - capture: amount
        one_of:
          - - regex: '\d[\d.,٫]*'
          - - rule: number-in-words
            - {word: ونصف, optional: true}
          - - word: [نصف, ربع]
      - word: ["%", ٪, في المائة, في المئة, بالمائة, بالمئة, في الماية]
    examples:
      - {text: ارتفع 3.5 في المائة, finds: [3.5 في المائة]}
      - {text: نما بنسبة خمسة وعشرين بالمئة, finds: [خمسة وعشرين بالمئة]}
      - {text: عاش في المائة الثالثة, finds: []}

  - name: percent-sign-first
    label: PERCENT
    value: percent
    pattern:
      - word: ["%", ٪]
      - {regex: '\d[\d.٫]*', capture: amount}
    not_preceded_by:
      - regex: '\d[\d.٫]*'
    examples:
      - {text: خصم %20 اليوم, finds: ["%20"]}
      - {text: بلغ 10% 20 مرة, finds: []}
