# Money and percentages. The number words are in 10-dates.yaml.
lists:
  currencies: [تومان, تومن, ریال, دلار, یورو, پوند, درهم, دینار, لیر, لیره, ین, یوان, یوآن, روبل, روپیه,
    فرانک, سنت, افغانی, دالر, همت, همتی, تومانی, تومنی, ریالی, دلاری, یورویی, پوندی, ریال ایران, ریال سعودی, ریال عربستان,
    دلار آمریکا, دلار کانادا, دلار استرالیا, پوند انگلیس, پوند استرلینگ, درهم امارات, دینار عراق, لیر ترکیه]

rules:
  - name: spaced-digits
    description: Thousands grouped by spaces. In سال ۹۴ ۲۰۰ نفر the first number is a year.
    not_preceded_by:
      - one_of:
          - - list: months
          - - word: [سال, ماه, دهه]
    pattern:
      - regex: '\d{1,3}'
      - {regex: '\d{3}', repeat: 1-4}
    examples:
      - {text: با ۴۰ ۰۰۰ نفر, finds: [۴۰ ۰۰۰]}
      - {text: سال ۹۴ ۲۰۰ نفر, finds: []}

  - name: small-number
    description: A number with no scale word, and its decimals.
    pattern:
      - one_of:
          - - regex: '\d[\d.,٫٬]*'
            - one_of:
                - - word: [/, ٬]
                  - regex: '\d+'
              optional: true
              repeat: 1-3
          - - regex: '\d{1,3}'
            - word: .
            - regex: '\d{1,3}'
          - - regex: '\d{1,3}'
            - repeat: 1-4
              one_of:
                - - word: [",", ،]
                  - regex: '\d{3}([.٫]\d+)?'
          - - rule: spaced-digits
          - - regex: '\d{1,3}(\.\d{3})*'
            - word: [",", ،]
            - regex: '\d\d?'
          - - rule: number-in-words
          - - word: [نیم, ربع, یک ربع]
      - optional: true
        one_of:
          - - word: [و نیم, و ربع, سوم, چهارم, پنجم, دهم, صدم, هزارم]
          - - word: [و, ممیز]
            - one_of:
                - - regex: '\d\d?'
                - - rule: number-in-words
            - word: [سوم, چهارم, دهم, صدم, هزارم]
          - - word: ممیز
            - rule: number-in-words
    examples:
      - {text: یک و هفت دهم, finds: [یک و هفت دهم]}
      - {text: هیچ کس, finds: []}

  - name: large-number
    pattern:
      - optional: true
        one_of:
          - - rule: small-number
          - - word: [چند, چندین, ده‌ها, صدها, هزاران]
      - {list: scale-words, repeat: 1-2}
      - {word: و نیم, optional: true}
    examples:
      - {text: ۹۰ هزار میلیارد, finds: [۹۰ هزار میلیارد]}
      - {text: ۹۰ نفر, finds: []}

  - name: number
    pattern:
      - one_of:
          - - rule: large-number
            - word: و
        optional: true
        repeat: 1-4
      - rule: [small-number, large-number]
    examples:
      - {text: دو میلیون و ۳۰۰ هزار نفر, finds: [دو میلیون و ۳۰۰ هزار]}
      - {text: هزاران نفر, finds: []}

  - name: minus
    description: After a number, and at the start of a sentence, a hyphen is a dash.
    preceded_by:
      - regex: '[^\d%٪$€£)]+'
        not: {list: [currencies, counted]}
    pattern:
      - word: ["-", −]
    followed_by:
      - regex: '\d[\d.,٫٬]*'
    examples:
      - {text: به -۳ رسید, finds: ["-"]}
      - {text: به ۲-۳ رسید, finds: []}

  - name: between
    preceded_by:
      - word: بین
    pattern:
      - {rule: number, capture: from}
      - word: و
    examples:
      - {text: بین ۵ و ۱۰ نفر, finds: [۵ و]}
      - {text: ۵ و ۱۰ نفر, finds: []}

  - name: money
    label: MONEY
    pattern:
      - &sign-or-start
        optional: true
        one_of:
          - - {rule: number, capture: from, not: {regex: '1[34]\d[1-9]|13[1-9]0'}}
            - word: [تا, الی, "-", –]
          - - rule: between
          - - {rule: minus, capture: sign}
          - - {word: [منفی, −], capture: sign}
      - &amount
        capture: amount
        one_of:
          - - rule: number
          # Number words typed without spaces. Tried only beside a currency or a percent sign.
          - - optional: true
              one_of:
                - - {rule: number}
                  - {word: و, optional: true}
            - regex: '(?:یک|یه|دو|سه|چهار|پنج|شش|هفت|هشت|نه|ده|یازده|دوازده|سیزده|چهارده|پانزده|شانزده|هفده|هجده|نوزده|بیست|سی|چهل|پنجاه|شصت|هفتاد|هشتاد|نود|دویست|پانصد|پونصد|صد|نیم|دهم|هزار|میلیون|میلیارد|و){2,9}'
            - optional: true
              one_of:
                - - {word: و, optional: true}
                  - {rule: number}
      - capture: currency
        one_of:
          - - list: currencies
          - - word: [هزارتومان, هزارتومن, هزارتومانی, هزارتومنی, هزارریال, هزاردلار, میلیون‌تومان, میلیون‌تومن,
                میلیون‌تومانی, میلیون‌ریال, میلیون‌دلار, میلیون‌یورو, میلیاردتومان, میلیاردتومن, میلیاردریال, میلیارددلار]
      - optional: true
        one_of:
          - - word: و نیم
          - - word: و
            - rule: small-number
            - word: سنت
    not_followed_by:
      - word: [مادرید, سوسیداد, بتیس]
    examples:
      - {text: قیمت آن ۲ میلیون تومان است, finds: [۲ میلیون تومان]}
      - {text: بین ۱۵ تا ۲۰ میلیارد دلار است, finds: [۱۵ تا ۲۰ میلیارد دلار]}
      - {text: بیست‌وپنج هزارتومان دادم, finds: [بیست‌وپنج هزارتومان]}
      - {text: قیمت دلار بالا رفت, finds: []}

  - name: money-without-currency
    label: MONEY
    action: propose
    pattern:
      - capture: amount
        one_of:
          - - rule: small-number
            - word: [میلیونی, میلیاردی, هزار میلیاردی, میلیون, میلیارد]
    not_followed_by:
      - list: [counted, currencies]
    examples:
      - {text: وام ۱۶۰ میلیونی گرفت, finds: [۱۶۰ میلیونی]}
      - {text: ۸۰ میلیون نفر, finds: []}

  - name: money-with-sign
    label: MONEY
    pattern:
      - one_of:
          - - {word: [$, US$, €, £], capture: currency}
            - {rule: number, capture: amount, not: {rule: number-in-words}}
            - {word: &letters [K, M, B, k, m, mn, bn], optional: true}
          - - {rule: number, capture: amount}
            - {word: *letters, optional: true}
            - {word: [$, €, £, USD, EUR], capture: currency}
          - - {rule: small-number, capture: amount}
            - word: *letters
            - {list: currencies, capture: currency}
    examples:
      - {text: قیمت آن ۲۰$ است, finds: [۲۰$]}
      - {text: نشان $ را بزنید, finds: []}

  - name: percent
    label: PERCENT
    pattern:
      - *sign-or-start
      - *amount
      - {word: "-", capture: sign, optional: true}
      - word: [درصد, در صد, درصدی, "%", ٪]
    examples:
      - {text: تورم به ٤٥٫٥ درصد رسید, finds: [٤٥٫٥ درصد]}
      - {text: رشد بیست و سه درصدی داشت, finds: [بیست و سه درصدی]}
      - {text: درصد کمی آمدند, finds: []}

  - name: percent-in-one-word
    label: PERCENT
    pattern:
      - capture: amount
        word: [یک‌درصد, دودرصد, سه‌درصد, چهاردرصد, پنج‌درصد, ده‌درصد, بیست‌درصد, سی‌درصد, چهل‌درصد, پنجاه‌درصد,
          ده‌درصدی, بیست‌درصدی, سی‌درصدی, چهل‌درصدی, پنجاه‌درصدی]
    examples:
      - {text: سود ده‌درصد است, finds: [ده‌درصد]}
      - {text: صددرصد موافقم, finds: []}

  - name: percent-sign-first
    label: PERCENT
    pattern:
      - word: ["%", ٪]
      - {regex: '\d[\d.٫]*', capture: amount}
    not_preceded_by:
      - regex: '\d[\d.٫]*'
    examples:
      - {text: تخفیف ٪۲۰ دارد, finds: [٪۲۰]}
      - {text: با ۱۰٪ ۲۰ نفر آمدند, finds: []}
