# Signs and Latin abbreviations, for every language. docs/values.md describes the tables.
calendar: gregorian
years:
  - {calendar: gregorian, first: 1583, last: 2999}
fillers: [(, ), "[", "]"]
scales:
  1000: [K]
  1000000: [M, mn]
  1000000000: [B, bn]
  1000000000000: [T]
number_words:
  minus: ["-", "−", "–"]
  to: ["-", "–", "—", "~", 〜, "——"]
  percent: ["%"]
date_words:
  colon: [":", ∶]
  separator: [/, "-", "–", "—", "."]
  pause: [",", ،, ".", "—"]
periods:
  morning: [AM, A.M., A.M]
  afternoon: [PM, P.M., P.M]
currencies:
  - {name: dollar, words: [$]}
  - {name: dollar, code: USD, words: [US$, $US, USD]}
  - {name: dollar, code: CAD, words: [CA$, CAD]}
  - {name: dollar, code: AUD, words: [AU$, A$, AUD]}
  - {name: dollar, code: HKD, words: [HK$, HKD]}
  - {name: dollar, code: TWD, words: [NT$, TWD, NTD]}
  - {name: euro, code: EUR, words: [€, EUR]}
  - {name: pound, code: GBP, words: [£, UK£, GBP]}
  - {name: pound, code: EGP, words: [EGP]}
  - {name: yuan, code: CNY, words: [CN¥, CNY, RMB]}
  - {name: yen, code: JPY, words: [JP¥, JPY], decimals: 0}
  - {name: franc, code: CHF, words: [CHF]}
  - {name: rial, code: SAR, words: [SAR]}
  - {name: rial, code: QAR, words: [QAR]}
  - {name: rial, code: IRR, words: [IRR], decimals: 0}
  - {name: dirham, code: AED, words: [AED]}
  - {name: dinar, code: KWD, words: [KWD], decimals: 3}
