# Dates and times. What each word means is in the pack's values.yaml.
lists:
  numerals: [零, 〇, ○, 一, 二, 两, 三, 四, 五, 六, 七, 八, 九, 十, 廿, 卅, 百, 千, 万, 亿]
  eras: [公元, 西元, 公元前, 西元前, 民国, 中华民国, 贞观, 开元, 天宝, 洪武, 建文, 永乐, 洪熙, 宣德, 正统, 景泰, 天顺, 成化, 弘治, 正德, 嘉靖, 隆庆, 万历, 泰昌,
    天启, 崇祯, 弘光, 隆武, 永历, 天命, 天聪, 崇德, 顺治, 康熙, 雍正, 乾隆, 嘉庆, 道光, 咸丰, 同治, 光绪, 宣统, 明治, 大正, 昭和, 平成, 令和]
  parts-of-day: [凌晨, 清晨, 早晨, 早上, 上午, 中午, 正午, 下午, 午后, 傍晚, 晚上, 晚间, 夜间, 夜里, 深夜, 午夜, 半夜]
  weekdays: [星期一, 星期二, 星期三, 星期四, 星期五, 星期六, 星期日, 星期天, 周一, 周二, 周三, 周四, 周五, 周六, 周日,
    礼拜一, 礼拜二, 礼拜三, 礼拜四, 礼拜五, 礼拜六, 礼拜天, 礼拜日]

rules:
  - name: year
    label: DATE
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
                - - word: [二00, 二ＯＯ]
                  - word: [一, 二, 三, 四, 五, 六, 七, 八, 九]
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
    not_preceded_by:
      - list: numerals
    pattern:
      - {word: &calendars [农历, 阴历, 旧历, 夏历, 公历, 阳历, 国历], capture: era, optional: true}
      - optional: true
        one_of:
          - - rule: year
          - - capture: year
              one_of:
                - - regex: '1?\d\d'
                - - {word: [零, 〇, ○, 一, 二, 三, 四, 五, 六, 七, 八, 九, 十], repeat: 2-3}
            - word: 年
          - - {word: [今年, 去年, 前年, 明年, 后年, 本年, 同年, 当年, 次年, 翌年], capture: relative}
      - {word: *calendars, capture: era, optional: true}
      - {word: 闰, optional: true}
      - one_of:
          - - {regex: '0?[1-9]|1[0-2]', capture: month}
          - - {word: [一, 二, 三, 四, 五, 六, 七, 八, 九, 十, 十一, 十二, 元, 正, 冬, 腊], capture: month}
          - - word: [本(, 上(, 下(]
            - {regex: '[1-9]|1[0-2]', capture: month}
            - word: )
      - word: 月
    not_followed_by:
      - word: [薪, 饼, 租, 台]
    examples:
      - {text: 去年十二月完工, finds: [去年十二月]}
      - {text: 工期三个月, finds: []}

  - name: part-of-a-month
    label: DATE
    pattern:
      - rule: month
      - word: [份, 底, 末, 初, 上旬, 中旬, 下旬]
    examples:
      - {text: 五月下旬完工, finds: [五月下旬]}
      - {text: 五月完工, finds: []}

  - name: day-and-month
    label: DATE
    pattern:
      - one_of:
          - - rule: month
          - - {word: [本月, 上月, 下月, 这个月, 上个月, 下个月], capture: relative}
      - {word: [初, 份], optional: true}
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
    description: A day without 日 or 号, as lunar and spoken dates have it.
    pattern:
      - rule: month
      - one_of:
          - - {word: 初, capture: era}
            - {word: [一, 二, 三, 四, 五, 六, 七, 八, 九, 十], capture: day}
          - - {word: [二十, 三十], capture: day}
          - - capture: day
              one_of:
                - - word: [十, 二十, 廿, 三十]
                  - word: [一, 二, 三, 四, 五, 六, 七, 八, 九]
          - - {regex: '0?[1-9]|[12]\d|3[01]', capture: day}
    not_followed_by:
      - one_of:
          - - list: numerals
          - - word: [个, 名, 家, 位, 天, 次, 场, 些, 多, 余, 人, 元, 岁, 年, 月, 周, 点, 时, 件, 起, 项, 种, 条, 只, 支, 届,
                大, 国, 省, 城, 吨, 米, 台, 辆, 所, 座, 批, 倍, 成, 分, 期, 强, 连, "%", ":"]
    examples:
      - {text: 农历八月十五赏月, finds: [农历八月十五]}
      - {text: 8月初三个工厂停产, finds: []}

  - name: day-alone
    label: DATE
    not_preceded_by:
      - one_of:
          - - list: numerals
          - - word: [第, 每, 连续, 为期, 拘留, 连升, 连跌, 连涨, 约, 共, 逾, 超过, 长达]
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

  - name: date-range
    label: DATE
    description: A range that names its unit once.
    not_preceded_by:
      - one_of:
          - - list: numerals
          - - word: ["-", /]
    pattern:
      - optional: true
        one_of:
          - - rule: [year, month]
          - - {word: [今年, 去年, 明年], capture: relative}
      - one_of:
          - - regex: '[12]?\d|30|1[1-9]\d\d|20\d\d'
          - - {word: [一, 二, 三, 四, 五, 六, 七, 八, 九, 十], repeat: 1-3}
      - word: [至, 到, "-", —, "~"]
      - rule: [year, month, day-alone]
    examples:
      - {text: 今年1至5月增长, finds: [今年1至5月]}
      - {text: 3至5人, finds: []}

  - name: date-in-digits
    label: DATE
    pattern:
      - optional: true
        capture: era
        one_of:
          - - list: eras
          - - word: *calendars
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
    not_preceded_by:
      - word: [如, 当, 至, 迄, 过, 失, 说, 证, 表, 声, 聪, 发, 文, 透, 以, 之, 目, 提, 先, 最, 然, 此, 基, 日, 根, 成, 资,
          今, 事, 空, 赛, 会, 战, 年, 月, 天]
    pattern:
      - capture: relative
        word: [今天, 今日, 昨天, 昨日, 前天, 大前天, 明天, 明日, 后天, 大后天, 大大后天, 大大前天,
          今年, 去年, 前年, 大前年, 明年, 后年, 大后年,
          本月, 上月, 下月, 上个月, 下个月, 这个月, 上上月, 下下月, 上上个月, 下下个月, 本周, 上周, 下周, 上上周, 下下周,
          上星期, 下星期, 上个星期, 下个星期, 这个星期, 上上个星期, 下下个星期, 上个礼拜, 下个礼拜]
    not_followed_by:
      - word: [轻, 龄, 纪]
    examples:
      - {text: 他昨天到了, finds: [昨天]}
      - {text: 如今年轻人很多, finds: []}

  - name: time-ago
    label: DATE
    description: 5月3日前 and 2020年前 are deadlines, so 日 and a year's number are left out.
    not_preceded_by:
      - one_of:
          - - list: numerals
          - - word: [第, 数, 几, 民国]
    pattern:
      - capture: count
        one_of:
          - - regex: '\d{1,3}'
          - - regex: '\d[\d.,]*'
            - word: [万, 亿]
          - - {word: [一, 二, 两, 三, 四, 五, 六, 七, 八, 九, 十, 百, 千, 万, 亿], repeat: 1-5}
      - {word: [天, 周, 星期, 个星期, 个礼拜, 个月, 年], capture: unit}
      - {word: [前, 以前, 之前, 后, 以后, 之后], capture: relative}
    not_followed_by:
      - word: [后, 往, 期, 夕, 进, 来, 者, 半]
    examples:
      - {text: 三天前他来过, finds: [三天前]}
      - {text: 须在2020年前完成, finds: []}

  - name: near-date-with-number
    label: DATE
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
    not_preceded_by:
      - one_of:
          - - list: numerals
          - - word: [每, 个, 隔]
    pattern:
      - {word: [上, 下, 本, 这, 上个, 下个, 这个, 上上, 下下, 上上个, 下下个], capture: relative, optional: true}
      - {list: weekdays, capture: weekday}
    not_followed_by:
      - word: [次, 度, 代, 期, 十, 百, 千]
    examples:
      - {text: 下周三开会, finds: [下周三]}
      - {text: 每周三次, finds: []}

  - name: festival
    label: DATE
    pattern:
      - optional: true
        one_of:
          - - rule: year
          - - {word: [今年, 去年, 明年], capture: relative}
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
                - - word: [上, 本, 上个, 十五, 十六, 十七, 十八, 十九, 二十, 二十一]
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
      - one_of:
          - - list: numerals
          - - regex: '\d+'
            - word: 比
    examples:
      - {text: 十一点, finds: [十一点]}
      - {text: 三小时, finds: []}

  - name: minutes
    pattern:
      - one_of:
          - - {word: [半, 一刻, 三刻], capture: minute}
          - - word: [钟, 整]
          - - word: 差
            - &minutes-to
              capture: minutes-to
              one_of:
                - - word: 一刻
                - - one_of:
                      - - regex: '[12]?\d'
                      - - {word: [一, 二, 两, 三, 四, 五, 六, 七, 八, 九, 十], repeat: 1-3}
                  - word: 分
          - - capture: minute
              one_of:
                - - regex: '[0-5]?\d'
                - - word: [零, 十, 二十, 三十, 四十, 五十]
                  - {word: [一, 二, 三, 四, 五, 六, 七, 八, 九], optional: true}
                - - word: [一, 二, 三, 四, 五, 六, 七, 八, 九]
            - word: 分
            - optional: true
              one_of:
                - - {regex: '[0-5]?\d', capture: second}
                  - word: 秒
    examples:
      - {text: 二十五分, finds: [二十五分]}
      - {text: 五个, finds: []}

  - name: day-and-period
    pattern:
      - {word: [今, 昨, 明], capture: relative}
      - {word: [晚, 晨, 早, 夜], capture: period}
    examples:
      - {text: 昨晚, finds: [昨晚]}
      - {text: 昨天, finds: []}

  - name: clock-time
    label: TIME
    description: 三点 alone is as often "three points", so it needs a part of the day or minutes.
    pattern:
      - one_of:
          - - {word: [早, 晚], capture: period}
            - rule: hour
              not: {word: 一点}
            - {rule: minutes, optional: true}
          - - &period
              one_of:
                - - {list: parts-of-day, capture: period}
                - - rule: day-and-period
            - {word: [约, 大约, 近], optional: true}
            - rule: hour
            - optional: true
              one_of:
                - - rule: minutes
                - - {regex: '[0-5]\d', capture: minute}
                - - {word: [十五, 二十, 二十五, 三十, 三十五, 四十, 四十五, 五十, 五十五], capture: minute}
          - - rule: hour
            - rule: minutes
          - - {one_of: [[*period]], optional: true}
            - word: 差
            - *minutes-to
            - rule: hour
          - - {regex: '[01]?\d|2[0-4]', capture: hour}
            - word: 时
    examples:
      - {text: 下午三点半开会, finds: [下午三点半]}
      - {text: 他提出三点意见, finds: []}
      - {text: 请早一点来, finds: []}

  - name: late-hour
    label: TIME
    description: 14点 is a time, unless an index rose by it or a list has so many points.
    not_preceded_by:
      - word: [涨, 跌, 升, 降, 挫, 了, 第, 出, 报, 扬, 加, 减]
    pattern:
      - {regex: '0|1[3-9]|2[0-4]', capture: hour}
      - word: 点
    not_followed_by:
      - word: [意见, 建议, 要求, 共识, 声明, 计划, 原则, 主张, 措施]
    examples:
      - {text: 开会时间14点, finds: [14点]}
      - {text: 指数上涨14点, finds: []}

  - name: time-in-digits
    label: TIME
    description: A bare 21:18 may be a score, and is left alone after a word that says so.
    not_preceded_by:
      - one_of:
          - - word: [以, 比分, 比分为, 比, 成]
          - - regex: '\d+'
            - word: ":"
    pattern:
      - optional: true
        one_of:
          - - *period
          - - {word: [早, 晚, AM, PM], capture: period}
      - capture: clock
        one_of:
          - - regex: '[01]?\d|2[0-4]'
            - one_of:
                - - word: ":"
                  - regex: '[0-5]\d'
              repeat: 1-2
      - {word: &latin [AM, PM, am, pm, a.m., p.m.], capture: period, optional: true}
    examples:
      - {text: 晚上8:30开始, finds: ["晚上8:30"]}
      - {text: 以21:18获胜, finds: []}

  - name: hour-in-latin
    label: TIME
    pattern:
      - {regex: '[1-9]|1[0-2]', capture: hour}
      - {word: *latin, capture: period}
    examples:
      - {text: 航班在3 PM起飞, finds: [3 PM]}
      - {text: 浓度35 PM, finds: []}

  - name: end-of-a-time-range
    label: TIME
    preceded_by:
      - rule: [clock-time, time-in-digits, late-hour]
      - word: &to [至, 到, "-", —, "~"]
    pattern:
      - rule: hour
    examples:
      - {text: 下午两点到四点开会, finds: [四点]}
      - {text: 提到四点, finds: []}

  - name: time-range
    label: TIME
    pattern:
      - *period
      - one_of:
          - - regex: '1?\d'
          - - {word: [一, 二, 两, 三, 四, 五, 六, 七, 八, 九, 十], repeat: 1-2}
      - word: *to
      - rule: hour
      - {rule: minutes, optional: true}
    examples:
      - {text: 下午2至4点开会, finds: [下午2至4点]}
      - {text: 下午2至4人, finds: []}

  - name: part-of-a-day
    label: TIME
    pattern:
      - one_of:
          - - {word: [上午, 中午, 下午, 凌晨, 清晨, 傍晚, 晚间], capture: period}
          - - rule: day-and-period
    examples:
      - {text: 他昨晚到了, finds: [昨晚]}
      - {text: 他来晚了, finds: []}
