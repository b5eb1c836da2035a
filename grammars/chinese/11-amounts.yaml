# Money and percentages. The numerals are in 10-dates.yaml.
lists:
  currencies: [元, 块钱, 元人民币, 人民币, 美元, 美金, 美分, 欧元, 英镑, 日元, 日圆, 日币, 韩元, 韩圆, 港元, 港币, 元港币,
    新台币, 台币, 元新台币, 元台币, 澳元, 澳币, 加元, 加币, 新加坡元, 泰铢, 卢布, 卢比, 法郎, 瑞士法郎, 马克, 比索]

rules:
  - name: number
    description: 数 and 几 make it vague, so that the value has no amount.
    not_preceded_by:
      - list: numerals
    pattern:
      - one_of:
          - - regex: '\d[\d.,]*'
          - - list: numerals
          - - word: [数十, 数百, 数千, 数万, 数亿, 几十, 几百, 几千, 几万, 几亿]
      - optional: true
        repeat: 1-14
        one_of:
          - - list: numerals
          - - word: [多, 余, 兆]
          - - word: [百, 千, 万, 亿, 兆, 万零]
            - regex: '\d[\d.,]*'
          - - word: [点, ·]
            - one_of:
                - - list: numerals
                - - regex: '\d+'
    examples:
      - {text: 共有3萬5000人, finds: [3萬5000]}
      - {text: 人很多, finds: []}

  - name: money
    label: MONEY
    value: money
    pattern:
      - {word: [人民币, 新台币, 台币, 港币, 美金, 日币], capture: currency, optional: true}
      - {rule: number, capture: amount}
      - {list: currencies, capture: currency}
    not_followed_by:
      - word: [化, 论, 旦, 月, 首, 素, 思, 宵, 结构, 对立, 方程]
    examples:
      - {text: 投资一亿五千万美元, finds: [一亿五千万美元]}
      - {text: 補助新臺幣3萬元, finds: [新臺幣3萬元]}
      - {text: 打破二元结构, finds: []}

  - name: money-currency-first
    label: MONEY
    value: money
    pattern:
      - {word: [$, US$, NT$, HK$, ¥, €, £, RMB, 人民币, 新台币, 港币, 美金], capture: currency}
      - rule: number
        not: {list: numerals}
        capture: amount
    not_followed_by:
      - one_of:
          - - list: numerals
          - - word: [年, 月, 日, "%"]
    examples:
      - {text: "售价NT$1,200", finds: ["NT$1,200"]}
      - {text: 人民币一直升值, finds: []}

  - name: percent
    label: PERCENT
    value: percent
    pattern:
      - one_of:
          - - word: 百分之
            - {rule: number, capture: amount}
          - - optional: true
              one_of:
                - - {regex: '\d\d?(\.\d+)?', capture: from}
                  - word: ["~", 至, 到]
            - {rule: number, capture: amount}
            - word: ["%", 个百分点]
    examples:
      - {text: 增长百分之三点五, finds: [百分之三点五]}
      - {text: 上涨１２．５％, finds: [１２．５％]}
      - {text: 所占百分比很高, finds: []}
