# Dates and times. What each word means is in the pack's values.yaml.
lists:
  numerals: [零, 〇, ○, 一, 二, 两, 三, 四, 五, 六, 七, 八, 九, 十, 廿, 卅, 百, 千, 万, 亿]
  eras: [公元, 西元, 公元前, 西元前, 民国, 中华民国, 贞观, 开元, 天宝, 洪武, 永乐, 嘉靖, 万历, 崇祯, 顺治, 康熙, 雍正,
    乾隆, 嘉庆, 道光, 咸丰, 同治, 光绪, 宣统, 明治, 大正, 昭和, 平成, 令和]
  parts-of-day: [凌晨, 清晨, 早晨, 早上, 上午, 中午, 正午, 下午, 午后, 傍晚, 晚上, 晚间, 夜间, 夜里, 深夜, 午夜, 半夜]
  weekdays: [星期一, 星期二, 星期三, 星期四, 星期五, 星期六, 星期日, 星期天, 周一, 周二, 周三, 周四, 周五, 周六, 周日,
    礼拜一, 礼拜二, 礼拜三, 礼拜四, 礼拜五, 礼拜六, 礼拜天, 礼拜日]

rules:
  - name: year
    label: DATE
    value: date
    pattern:
      - one_of:
          - - {list: eras, capture: era}
            - capture: year
              one_of:
                - - regex: '\d{1,4}'
                - - {list: numerals, repeat: 1-5}
                - - word: 元
          - - {regex: '1[1-9]\d\d|20\d\d', capture: year}
          - - word: [今(, 本(, 去(, 明(]
            - {regex: '\d{2,4}', capture: year}
            - word: )
          - - capture: year
              one_of:
                - - word: [一, 二]
                  - {word: [零, 〇, ○, Ｏ, "0", 一, 二, 三, 四, 五, 六, 七, 八, 九], repeat: 3}
      - word: 年
      - {word: [度, 代], optional: true}
    not_followed_by:
      - word: [历史, 的历史]
    examples:
      - {text: 他生於民國七十六年, finds: [民國七十六年]}
      - {text: 一九九八年的事, finds: [一九九八年]}
      - {text: 他住了三十年, finds: []}

  - name: month
    label: DATE
    value: date
    not_preceded_by:
      - list: numerals
    pattern:
      - optional: true
        one_of:
          - - rule: year
          - - capture: year
              one_of:
                - - regex: '1?\d\d'
                - - {word: [零, 〇, ○, 一, 二, 三, 四, 五, 六, 七, 八, 九, 十], repeat: 2-3}
            - word: 年
          - - {word: [今年, 去年, 前年, 明年, 本年], capture: relative}
      - {word: [农历, 阴历, 旧历, 公历, 阳历, 国历], capture: era, optional: true}
      - one_of:
          - - {regex: '0?[1-9]|1[0-2]', capture: month}
          - - {word: [一, 二, 三, 四, 五, 六, 七, 八, 九, 十, 十一, 十二, 元, 正, 腊], capture: month}
          - - word: [本(, 上(, 下(]
            - {regex: '[1-9]|1[0-2]', capture: month}
            - word: )
      - word: 月
      - {word: [份, 底, 初, 上旬, 中旬, 下旬], optional: true}
    not_followed_by:
      - word: [薪, 饼, 租, 台]
    examples:
      - {text: 去年十二月完工, finds: [去年十二月]}
      - {text: 工期三个月, finds: []}

  - name: day-and-month
    label: DATE
    value: date
    pattern:
      - one_of:
          - - rule: month
          - - {word: [本月, 上月, 下月, 这个月, 上个月, 下个月], capture: relative}
      - capture: day
        one_of:
          - - regex: '[0-3]?\d'
          - - {list: numerals, repeat: 1-3}
      - word: [日, 号]
    examples:
      - {text: 民國112年5月3日公布, finds: [民國112年5月3日]}
      - {text: 他住在3号, finds: []}

  - name: lunar-day
    label: DATE
    value: date
    pattern:
      - rule: month
      - one_of:
          - - {word: 初, capture: era}
            - {word: [一, 二, 三, 四, 五, 六, 七, 八, 九, 十], capture: day}
          - - {word: [十五, 廿三, 二十三, 三十], capture: day}
    not_followed_by:
      - word: [个, 名, 家, 位, 天, 次, 场, 些, 十, 百, 千, 万, 亿, 多]
    examples:
      - {text: 农历八月十五赏月, finds: [农历八月十五]}
      - {text: 8月初三个工厂停产, finds: []}

  - name: day-alone
    label: DATE
    value: date
    not_preceded_by:
      - one_of:
          - - list: numerals
          - - word: [第, 每, 连续, 为期]
    pattern:
      - capture: day
        one_of:
          - - regex: '[12]?\d|3[01]'
          - - word: [十, 二十, 廿, 三十]
            - word: [一, 二, 三, 四, 五, 六, 七, 八, 九]
      - word: 日
    not_followed_by:
      - word: [内, 游, 元, 圆, 币, 以内, 之内, 均线]
    examples:
      - {text: 代表团于12日抵达, finds: [12日]}
      - {text: 须在15日内答复, finds: []}

  - name: date-in-digits
    label: DATE
    value: date
    pattern:
      - {list: eras, capture: era, optional: true}
      - capture: date
        one_of:
          - - regex: '(19|20)\d\d|1[0-2]\d'
            - word: [/, "-"]
            - regex: '0?[1-9]|1[0-2]'
            - word: [/, "-"]
            - regex: '[0-3]?\d'
          - - regex: '((19|20)\d\d|1[0-2]\d)\.[01]?\d\.[0-3]?\d'
    examples:
      - {text: 截止日期2023-05-21, finds: [2023-05-21]}
      - {text: 阵型是4-4-2, finds: []}

  - name: near-date
    label: DATE
    value: date
    not_preceded_by:
      - word: [如, 当, 至, 迄, 过, 失, 说, 证, 表, 声, 聪, 发, 文, 透, 以, 之, 目, 提, 先, 最, 然, 此, 基, 日, 根, 成, 资]
    pattern:
      - capture: relative
        word: [今天, 今日, 昨天, 昨日, 前天, 明天, 明日, 后天, 今年, 去年, 前年, 明年, 本月, 上月, 下月, 上个月, 下个月,
          这个月, 本周, 上周, 下周]
    not_followed_by:
      - word: [轻, 龄, 纪]
    examples:
      - {text: 他昨天到了, finds: [昨天]}
      - {text: 如今年轻人很多, finds: []}

  - name: near-date-with-number
    label: DATE
    value: date
    description: Official prose in Taiwan gives both the relative word and the number.
    pattern:
      - {word: [今, 昨, 明], capture: relative}
      - word: (
      - {regex: '[0-3]?\d', capture: day}
      - word: )
      - word: [日, 天]
    examples:
      - {text: 總統今（5）日出席, finds: [今（5）日]}
      - {text: 見附件（5）, finds: []}

  - name: weekday
    label: DATE
    value: date
    not_preceded_by:
      - one_of:
          - - list: numerals
          - - word: [每, 个, 隔]
    pattern:
      - {word: [上, 下, 本, 这], optional: true}
      - {list: weekdays, capture: weekday}
    not_followed_by:
      - word: [次, 度, 代, 期, 十, 百, 千]
    examples:
      - {text: 下周三开会, finds: [下周三]}
      - {text: 每周三次, finds: []}

  - name: festival
    label: DATE
    value: date
    pattern:
      - {rule: year, optional: true}
      - capture: name
        word: [元旦, 春节, 除夕, 元宵节, 清明节, 劳动节, 端午节, 中秋节, 重阳节, 国庆节, 双十节, 圣诞节, 耶诞节]
    examples:
      - {text: 2024年元旦放假, finds: [2024年元旦]}
      - {text: 这个节目很好, finds: []}

  - name: century-or-decade
    label: DATE
    pattern:
      - optional: true
        one_of:
          - - one_of:
                - - regex: '[12]?\d'
                - - word: [上, 本, 上个, 十九, 二十]
            - word: 世纪
      - one_of:
          - - one_of:
                - - regex: '[1-9]0'
                - - word: [二十, 三十, 四十, 五十, 六十, 七十, 八十, 九十]
            - word: 年代
          - - one_of:
                - - regex: '[12]?\d'
                - - word: [十五, 十六, 十七, 十八, 十九, 二十, 二十一]
            - word: 世纪
    examples:
      - {text: 上世纪八十年代建成, finds: [上世纪八十年代]}
      - {text: 年代久远, finds: []}

  - name: hour
    pattern:
      - capture: hour
        one_of:
          - - regex: '[01]?\d|2[0-4]'
          - - {word: [零, 一, 二, 两, 三, 四, 五, 六, 七, 八, 九, 十], repeat: 1-3}
      - word: [点, 时]
    not_preceded_by:
      - list: numerals
    examples:
      - {text: 十一点, finds: [十一点]}
      - {text: 三小时, finds: []}

  - name: minutes
    pattern:
      - one_of:
          - - {word: [半, 一刻, 三刻], capture: minute}
          - - word: [钟, 整]
          - - capture: minute
              one_of:
                - - regex: '[0-5]?\d'
                - - word: [零, 十, 二十, 三十, 四十, 五十]
                  - {word: [一, 二, 三, 四, 五, 六, 七, 八, 九], optional: true}
            - word: 分
            - optional: true
              one_of:
                - - {regex: '[0-5]?\d', capture: second}
                  - word: 秒
    examples:
      - {text: 二十五分, finds: [二十五分]}
      - {text: 五分, finds: []}

  - name: clock-time
    label: TIME
    value: time
    description: 三点 alone is as often "three points", so it needs a part of the day or minutes.
    pattern:
      - one_of:
          - - capture: period
              one_of:
                - - list: parts-of-day
                - - word: [早, 晚]
            - rule: hour
              not: {word: 一点}
            - {rule: minutes, optional: true}
          - - {list: parts-of-day, capture: period}
            - rule: hour
          - - {list: parts-of-day, capture: period, optional: true}
            - rule: hour
            - rule: minutes
          - - {regex: '[01]?\d|2[0-4]', capture: hour}
            - word: 时
    examples:
      - {text: 下午三点半开会, finds: [下午三点半]}
      - {text: 他提出三点意见, finds: []}
      - {text: 请早一点来, finds: []}

  - name: time-in-digits
    label: TIME
    value: time
    description: A bare 21:18 may be a score, and is left alone after a word that says so.
    not_preceded_by:
      - word: [以, 比分, 比分为, 比, 成, ":"]
    pattern:
      - {list: parts-of-day, capture: period, optional: true}
      - capture: clock
        one_of:
          - - regex: '[01]?\d|2[0-4]'
            - one_of:
                - - word: ":"
                  - regex: '[0-5]\d'
              repeat: 1-2
    examples:
      - {text: 晚上8:30开始, finds: ["晚上8:30"]}
      - {text: 以21:18获胜, finds: []}

  - name: part-of-a-day
    label: TIME
    value: time
    pattern:
      - one_of:
          - - {word: [上午, 中午, 下午, 凌晨, 清晨, 傍晚, 晚间], capture: period}
          - - {word: [今, 昨, 明], capture: relative}
            - {word: [晚, 晨], capture: period}
    examples:
      - {text: 他昨晚到了, finds: [昨晚]}
      - {text: 他来晚了, finds: []}
