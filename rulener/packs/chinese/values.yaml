# What the words of dates and amounts mean. docs/values.md describes the tables.
# Words are folded as text is, so one script covers both.
calendar: gregorian
years:
  - {calendar: minguo, first: 100, last: 130}
  - {calendar: gregorian, first: 1000, last: 2999}
short_last_place: true
fillers: [第, 多, 余]

numbers:
  0: [零, 〇, ○, Ｏ]
  1: [一, 壹, 元]
  2: [二, 两, 贰]
  3: [三, 叁]
  4: [四, 肆]
  5: [五, 伍]
  6: [六, 陆]
  7: [七, 柒]
  8: [八, 捌]
  9: [九, 玖]
  20: [廿]
  30: [卅]
scales:
  10: [十, 拾]
  100: [百, 佰]
  1000: [千, 仟]
  10000: [万]
  100000000: [亿]
  1000000000000: [兆]
number_words:
  point: [点, ·]
  minus: ["-", "−", 负]

eras:
  gregorian: [公元, 西元, 公历, 阳历, 国历]
  minguo: [民国, 中华民国]
  bce: [公元前, 西元前]
  chinese-lunar: [农历, 阴历, 旧历, 夏历, 初]
  regnal: [贞观, 开元, 天宝, 洪武, 永乐, 嘉靖, 万历, 崇祯, 顺治, 康熙, 雍正, 乾隆, 嘉庆, 道光, 咸丰, 同治, 光绪, 宣统, 明治, 大正, 昭和, 平成, 令和]
months:
  chinese-lunar:
    1: [正]
    11: [冬]
    12: [腊]
weekdays:
  1: [星期一, 周一, 礼拜一]
  2: [星期二, 周二, 礼拜二]
  3: [星期三, 周三, 礼拜三]
  4: [星期四, 周四, 礼拜四]
  5: [星期五, 周五, 礼拜五]
  6: [星期六, 周六, 礼拜六]
  7: [星期日, 星期天, 周日, 礼拜天, 礼拜日]
named_days:
  - {calendar: gregorian, month: 1, day: 1, words: [元旦]}
  - {calendar: gregorian, month: 5, day: 1, words: [劳动节]}
  - {calendar: gregorian, month: 10, day: 10, words: [双十节]}
  - {calendar: gregorian, month: 12, day: 25, words: [圣诞节, 耶诞节]}
  - {calendar: chinese-lunar, month: 1, day: 1, words: [春节]}
  - {calendar: chinese-lunar, month: 1, day: 15, words: [元宵节]}
  - {calendar: chinese-lunar, month: 5, day: 5, words: [端午节]}
  - {calendar: chinese-lunar, month: 8, day: 15, words: [中秋节]}
  - {calendar: chinese-lunar, month: 9, day: 9, words: [重阳节]}

units:
  day: [天, 日]
  week: [周, 星期, 个星期]
  month: [月, 个月]
  year: [年]
directions:
  last: [前, 以前, 之前]
  next: [后, 以后, 之后]
relative:
  day:
    -2: [前天]
    -1: [昨天, 昨日, 昨]
    0: [今天, 今日, 今]
    1: [明天, 明日, 明]
    2: [后天]
  week:
    -1: [上周]
    0: [本周, 这周]
    1: [下周]
  month:
    -1: [上月, 上个月]
    0: [本月, 这个月]
    1: [下月, 下个月]
  year:
    -2: [前年]
    -1: [去年]
    0: [今年, 本年]
    1: [明年]
    2: [后年]

periods:
  morning: [凌晨, 清晨, 早晨, 早上, 上午, 早, 晨]
  noon: [中午, 正午]
  afternoon: [下午, 午后]
  evening: [傍晚]
  night: [晚上, 晚间, 夜间, 夜里, 深夜, 午夜, 半夜, 晚, 夜]
minutes:
  15: [一刻]
  30: [半]
  45: [三刻]

currencies:
  - {name: yuan, words: [元, 块, 块钱, 圆, ¥]}
  - {name: yuan, code: CNY, words: [人民币, 元人民币, RMB]}
  - {name: dollar, words: [$]}
  - {name: dollar, code: USD, words: [美元, 美金, US$]}
  - {name: dollar, code: TWD, words: [新台币, 台币, 元新台币, 元台币, NT$]}
  - {name: dollar, code: HKD, words: [港元, 港币, 元港币, HK$]}
  - {name: dollar, code: AUD, words: [澳元, 澳币]}
  - {name: dollar, code: CAD, words: [加元, 加币]}
  - {name: dollar, code: SGD, words: [新加坡元, 新元]}
  - {name: euro, code: EUR, words: [欧元, €]}
  - {name: pound, code: GBP, words: [英镑, £]}
  - {name: yen, code: JPY, words: [日元, 日圆, 日币]}
  - {name: won, code: KRW, words: [韩元, 韩圆]}
  - {name: baht, code: THB, words: [泰铢]}
  - {name: ruble, words: [卢布]}
  - {name: rupee, words: [卢比]}
  - {name: franc, words: [法郎]}
  - {name: franc, code: CHF, words: [瑞士法郎]}
  - {name: mark, words: [马克]}
  - {name: peso, words: [比索]}
  - {name: cent, words: [美分]}
