# Money and percentages. The numerals are in 10-dates.yaml.
lists:
  currencies: [元, 块钱, 元人民币, 人民币, 美元, 美金, 美分, 欧元, 英镑, 日元, 日圆, 日币, 韩元, 韩圆, 韩币,  港元, 港币, 元港币,
    新台币, 台币, 元新台币, 元台币, 澳元, 澳币, 加元, 加币, 新加坡元, 泰铢, 卢布, 卢比, 法郎, 瑞士法郎, 马克, 比索]

rules:
  - name: number
    description: 数 and 几 make it vague, so that the value has no amount.
    not_preceded_by:
      - list: numerals
    pattern:
      - one_of:
          - - regex: '\d[\d.,]*'
          - - regex: '\d{1,3}'
            - {regex: '\d{3}(\.\d+)?', repeat: 1-4}
          - - list: numerals
          - - word: &financial [壹, 贰, 叁, 肆, 伍, 陆, 柒, 捌, 玖, 拾, 佰, 仟, 参拾, 参佰, 参仟, 参万]
          - - word: [数十, 数百, 数千, 数万, 数亿, 几十, 几百, 几千, 几万, 几亿, 半亿, 半万, 半个亿]
      - optional: true
        repeat: 1-30
        one_of:
          - - list: numerals
          - - word: *financial
          - - word: [多, 余, 兆, 几, 来万, 来亿, 个亿, 个多亿, 个半亿]
          - - word: [百, 千, 万, 亿, 兆, 万零, 亿零]
            - regex: '\d[\d.,]*'
          - - word: [点, ·]
            - one_of:
                - - list: numerals
                - - regex: '\d+'
    examples:
      - {text: 共有3萬5000人, finds: [3萬5000]}
      - {text: 人很多, finds: []}

  - name: minus
    description: After a number or its unit, a hyphen is a dash.
    not_preceded_by:
      - one_of:
          - - regex: '[\dA-Za-z.,]*[\dA-Za-z]'
          - - list: [numerals, currencies]
          - - word: ["%", "-", 年, 月, 日, 块]
    pattern:
      - word: ["-", −]
    examples:
      - {text: 利润为-3, finds: ["-"]}
      - {text: 5%-8%, finds: []}

  - name: amount
    description: A number, with its sign or the start of its range.
    pattern:
      - optional: true
        one_of:
          - - {rule: number, capture: from, not: {regex: '19\d[1-9]|19[1-9]0|20[0-4][1-9]|20[1-4]0'}}
            - word: [至, 到, "-", —, –, "~"]
          - - {rule: minus, capture: sign}
          - - {word: 负, capture: sign}
      - {rule: number, capture: amount}
    examples:
      - {text: 预算为3-5万, finds: [3-5万]}
      - {text: 到此为止, finds: []}

  - name: money
    label: MONEY
    pattern:
      - {word: [人民币, 新台币, 台币, 港币, 美金, 日币], capture: currency, optional: true}
      - rule: amount
      - {word: &letters [K, M, B, T, k, mn, bn], optional: true}
      - one_of:
          - - {list: currencies, capture: currency}
          - - {word: [元, 块, 圆], capture: currency}
            - one_of:
                - - {list: currencies, not: {word: [元, 块钱]}, capture: currency}
                - - word: 整
                - - {word: 零, optional: true}
                  - &digit
                    one_of:
                      - - regex: '\d'
                      - - word: [一, 二, 两, 三, 四, 五, 六, 七, 八, 九, 壹, 贰, 叁, 肆, 伍, 陆, 柒, 捌, 玖]
                  - one_of:
                      - - word: 分
                      - - word: [角, 毛]
                        - optional: true
                          one_of:
                            - - *digit
                              - {word: 分, optional: true}
                            - - word: [整, 钱]
          - - {word: 美元, capture: currency}
            - regex: '\d\d?'
            - word: 美分
          - - {word: [来元, 来块], capture: currency}
    not_followed_by:
      - word: [化, 论, 旦, 月, 首, 素, 思, 宵, 结构, 对立, 方程, 钟, 之一]
    examples:
      - {text: 投资一亿五千万美元, finds: [一亿五千万美元]}
      - {text: 補助新臺幣3萬元, finds: [新臺幣3萬元]}
      - {text: 车费是12元5角, finds: [12元5角]}
      - {text: 打破二元结构, finds: []}

  - name: price-on-a-cheque
    label: MONEY
    pattern:
      - {word: 人民币, capture: currency, optional: true}
      - capture: amount
        one_of:
          - - word: *financial
            - {one_of: [[{word: *financial}], [{word: [万, 亿, 零]}]], repeat: 1-24}
      - {word: [圆, 圆整, 圆正, 元正], capture: currency}
    examples:
      - {text: 贰拾万圆整, finds: [贰拾万圆整]}
      - {text: 一圆梦想, finds: []}

  - name: spoken-price
    label: MONEY
    description: 三块五 is 3.5, but 三块五花肉 and 3元一斤 are not.
    pattern:
      - {rule: number, capture: amount}
      - one_of:
          - - {word: 块, capture: currency}
            - *digit
          - - {word: [毛, 角], capture: currency}
            - *digit
            - word: [分, 分钱]
          - - {word: [块半, 毛钱, 角钱, 分钱], capture: currency}
    not_followed_by:
      - one_of:
          - - list: numerals
          - - word: [个, 斤, 件, 张, 份, 次, 只, 瓶, 碗, 天, 起, 样, 花, 角, 米, 平, 方, 公, 年]
    examples:
      - {text: 卖三块五, finds: [三块五]}
      - {text: 三块五花肉, finds: []}

  - name: money-currency-first
    label: MONEY
    pattern:
      - {rule: minus, capture: sign, optional: true}
      - capture: currency
        word: [$, US$, NT$, HK$, CA$, AU$, ¥, CN¥, JP¥, €, £, RMB, USD, EUR, CNY, HKD, 人民币, 新台币, 港币, 美金]
      - rule: amount
        not: {list: numerals}
      - {word: *letters, optional: true}
    not_followed_by:
      - one_of:
          - - list: numerals
          - - word: [年, 月, 日, "%"]
    examples:
      - {text: "售价NT$1,200", finds: ["NT$1,200"]}
      - {text: 人民币一直升值, finds: []}

  - name: percent
    label: PERCENT
    pattern:
      - one_of:
          - - {word: 负, capture: sign, optional: true}
            - optional: true
              one_of:
                - - word: 百分之
                  - {rule: number, capture: from}
                  - word: [至, 到]
            - word: 百分之
            - rule: amount
          - - rule: amount
            - word: ["%", 个百分点]
    examples:
      - {text: 增长百分之三点五, finds: [百分之三点五]}
      - {text: 上涨１２．５％, finds: [１２．５％]}
      - {text: 所占百分比很高, finds: []}
