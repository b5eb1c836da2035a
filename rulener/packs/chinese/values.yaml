# What the words of dates and amounts mean. docs/values.md describes the tables.
# Words are folded as text is, so one script covers both.
calendar: gregorian
years:
  - {calendar: minguo, first: 100, last: 130}
  - {calendar: gregorian, first: 1000, last: 2299}
  - {first: 2300, last: 2999}
short_last_place: true
weekdays_by_week: true
fillers: [第, 多, 余, 来, 个, 整, 正, 钟, 钱, 份, 度, 的, 约, 大约, 近]

numbers:
  0: [零, 〇, ○, Ｏ]
  1: [一, 壹]
  2: [二, 两, 贰, 俩]
  3: [三, 叁, 参, 仨]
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
fractions:
  2: [半]
number_words:
  point: [点, ·]
  minus: [负]
  to: [至, 到]
  vague: [数, 几]
  percent: [百分之, 百分点]
date_words:
  leap: [闰]
  less: [差]

eras:
  gregorian: [公元, 西元, 公历, 阳历, 国历]
  minguo: [民国, 中华民国]
  bce: [公元前, 西元前]
  chinese-lunar: [农历, 阴历, 旧历, 夏历, 初, 大年]
  regnal: [贞观, 开元, 天宝]
reigns:
  - {words: [洪武], first: 1368, last: 1402}
  - {words: [建文], first: 1399, last: 1402}
  - {words: [永乐], first: 1403, last: 1424}
  - {words: [洪熙], first: 1425, last: 1425}
  - {words: [宣德], first: 1426, last: 1435}
  - {words: [正统], first: 1436, last: 1449}
  - {words: [景泰], first: 1450, last: 1457}
  - {words: [天顺], first: 1457, last: 1464}
  - {words: [成化], first: 1465, last: 1487}
  - {words: [弘治], first: 1488, last: 1505}
  - {words: [正德], first: 1506, last: 1521}
  - {words: [嘉靖], first: 1522, last: 1566}
  - {words: [隆庆], first: 1567, last: 1572}
  - {words: [万历], first: 1573, last: 1620}
  - {words: [泰昌], first: 1620, last: 1620}
  - {words: [天启], first: 1621, last: 1627}
  - {words: [崇祯], first: 1628, last: 1644}
  - {words: [天命], first: 1616, last: 1626}
  - {words: [天聪], first: 1627, last: 1636}
  - {words: [崇德], first: 1636, last: 1643}
  - {words: [弘光], first: 1645, last: 1645}
  - {words: [隆武], first: 1645, last: 1646}
  - {words: [永历], first: 1647, last: 1683}
  - {words: [顺治], first: 1644, last: 1661}
  - {words: [康熙], first: 1662, last: 1722}
  - {words: [雍正], first: 1723, last: 1735}
  - {words: [乾隆], first: 1736, last: 1795}
  - {words: [嘉庆], first: 1796, last: 1820}
  - {words: [道光], first: 1821, last: 1850}
  - {words: [咸丰], first: 1851, last: 1861}
  - {words: [同治], first: 1862, last: 1874}
  - {words: [光绪], first: 1875, last: 1908}
  - {words: [宣统], first: 1909, last: 1911}
  - {words: [明治], first: 1868, last: 1912, gregorian_from: 1873}
  - {words: [大正], first: 1912, last: 1926, gregorian_from: 1873}
  - {words: [昭和], first: 1926, last: 1989, gregorian_from: 1873}
  - {words: [平成], first: 1989, last: 2019, gregorian_from: 1873}
  - {words: [令和], first: 2019, last: 2100, gregorian_from: 1873}
months:
  chinese-lunar:
    1: [正]
    11: [冬]
    12: [腊]
days:
  first: [元]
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
  - {calendar: gregorian, month: 4, words: [清明节]}
  - {calendar: gregorian, month: 10, words: [国庆节]}
  - {calendar: gregorian, month: 10, day: 10, words: [双十节]}
  - {calendar: gregorian, month: 12, day: 25, words: [圣诞节, 耶诞节]}
  - {calendar: chinese-lunar, month: 1, day: 1, words: [春节]}
  - {calendar: chinese-lunar, month: 1, day: 15, words: [元宵节]}
  - {calendar: chinese-lunar, month: 5, day: 5, words: [端午节]}
  - {calendar: chinese-lunar, month: 8, day: 15, words: [中秋节]}
  - {calendar: chinese-lunar, month: 9, day: 9, words: [重阳节]}
  - {calendar: chinese-lunar, month: 12, eve: true, words: [除夕]}

units:
  minute: [分钟]
  hour: [小时]
  day: [天, 日]
  week: [周, 星期, 礼拜]
  month: [月]
  year: [年]
  century: [世纪]
marks:
  second: [秒]
  minute: [分]
  hour: [点, 时]
  day: [日, 号]
  month: [月]
  year: [年]
  decade: [年代]
  century: [世纪]
parts:
  start: [初, 上旬]
  middle: [中旬]
  end: [底, 末, 下旬]
directions:
  last: [上, 去]
  this: [本, 这]
  next: [下]
  before-last: [上上]
  after-next: [下下]
  ago: [前, 以前, 之前]
  later: [后, 以后, 之后]
  same: [同, 当, 该]
  following: [次, 翌]
relative:
  day:
    -4: [大大前天]
    -3: [大前天]
    -2: [前天]
    -1: [昨天, 昨日, 昨]
    0: [今天, 今日, 今]
    1: [明天, 明日, 明]
    2: [后天]
    3: [大后天]
    4: [大大后天]
  year:
    -3: [大前年]
    -2: [前年]
    0: [今年]
    1: [明年]
    2: [后年]
    3: [大后年]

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
  - {name: yuan, words: [元, 圆, ¥]}
  - {name: yuan, words: [块], tenths: true}
  - {name: jiao, words: [角, 毛], per: {yuan: 10, dollar: 10}}
  - {name: fen, words: [分], per: {yuan: 100, dollar: 100, jiao: 10}}
  - {name: yuan, code: CNY, words: [人民币]}
  - {name: dollar, code: USD, words: [美元, 美金]}
  - {name: dollar, code: TWD, words: [新台币, 台币]}
  - {name: dollar, code: HKD, words: [港元, 港币]}
  - {name: dollar, code: AUD, words: [澳元, 澳币]}
  - {name: dollar, code: CAD, words: [加元, 加币]}
  - {name: dollar, code: SGD, words: [新加坡元, 新元]}
  - {name: euro, code: EUR, words: [欧元]}
  - {name: pound, code: GBP, words: [英镑]}
  - {name: yen, code: JPY, words: [日元, 日圆, 日币]}
  - {name: won, code: KRW, words: [韩元, 韩圆, 韩币]}
  - {name: baht, code: THB, words: [泰铢]}
  - {name: ruble, words: [卢布]}
  - {name: rupee, words: [卢比]}
  - {name: franc, words: [法郎]}
  - {name: franc, code: CHF, words: [瑞士法郎]}
  - {name: mark, words: [马克]}
  - {name: peso, words: [比索]}
  - {name: cent, words: [美分], per: {dollar: 100}}
