# Money and percentages. The number words are in 10-dates.yaml.
lists:
  currencies: [تومان, تومن, ریال, دلار, یورو, پوند, درهم, دینار, لیر, لیره, ین, یوان, یوآن, روبل, روپیه,
    فرانک, سنت, تومانی, تومنی, ریالی, دلاری, یورویی, پوندی, ریال ایران, ریال سعودی, ریال عربستان,
    دلار آمریکا, دلار کانادا, دلار استرالیا, پوند انگلیس, پوند استرلینگ, درهم امارات, دینار عراق, لیر ترکیه]

rules:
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
            - word: ","
            - regex: '\d{3}'
          - - rule: number-in-words
          - - word: نیم
      - optional: true
        one_of:
          - - word: [و نیم, دهم, صدم]
          - - word: [و, ممیز]
            - one_of:
                - - regex: '\d\d?'
                - - rule: number-in-words
            - word: [دهم, صدم]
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

  - name: money
    label: MONEY
    value: money
    pattern:
      - optional: true
        one_of:
          - - {rule: number, capture: from}
            - word: [تا, الی]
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
    examples:
      - {text: قیمت آن ۲ میلیون تومان است, finds: [۲ میلیون تومان]}
      - {text: بین ۱۵ تا ۲۰ میلیارد دلار است, finds: [۱۵ تا ۲۰ میلیارد دلار]}
      - {text: بیست‌وپنج هزارتومان دادم, finds: [بیست‌وپنج هزارتومان]}
      - {text: قیمت دلار بالا رفت, finds: []}

  - name: money-without-currency
    label: MONEY
    action: propose
    value: money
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
    value: money
    pattern:
      - one_of:
          - - {word: [$, €, £], capture: currency}
            - {regex: '\d[\d.,٫٬]*', capture: amount}
          - - {regex: '\d[\d.,٫٬]*', capture: amount}
            - {word: [$, €, £], capture: currency}
    examples:
      - {text: قیمت آن ۲۰$ است, finds: [۲۰$]}
      - {text: نشان $ را بزنید, finds: []}

  - name: percent
    label: PERCENT
    value: percent
    pattern:
      - optional: true
        one_of:
          - - {rule: small-number, capture: from}
            - word: [تا, الی]
      - {word: منفی, capture: sign, optional: true}
      - *amount
      - word: [درصد, در صد, درصدی, "%", ٪]
    examples:
      - {text: تورم به ٤٥٫٥ درصد رسید, finds: [٤٥٫٥ درصد]}
      - {text: رشد بیست و سه درصدی داشت, finds: [بیست و سه درصدی]}
      - {text: درصد کمی آمدند, finds: []}

  - name: percent-in-one-word
    label: PERCENT
    value: percent
    pattern:
      - capture: amount
        word: [یک‌درصد, دودرصد, سه‌درصد, چهاردرصد, پنج‌درصد, ده‌درصد, بیست‌درصد, سی‌درصد, چهل‌درصد, پنجاه‌درصد,
          ده‌درصدی, بیست‌درصدی, سی‌درصدی, چهل‌درصدی, پنجاه‌درصدی]
    examples:
      - {text: سود ده‌درصد است, finds: [ده‌درصد]}
      - {text: صددرصد موافقم, finds: []}

  - name: percent-sign-first
    label: PERCENT
    value: percent
    pattern:
      - word: ["%", ٪]
      - {regex: '\d[\d.٫]*', capture: amount}
    not_preceded_by:
      - regex: '\d[\d.٫]*'
    examples:
      - {text: تخفیف ٪۲۰ دارد, finds: [٪۲۰]}
      - {text: با ۱۰٪ ۲۰ نفر آمدند, finds: []}
