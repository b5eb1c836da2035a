# Digits and signs, for any language. docs/values.md describes the tables.
calendar: gregorian
years:
  - {calendar: gregorian, first: 1583, last: 2999}
number_words:
  minus: ["-", "−"]
currencies:
  - {name: dollar, words: [$]}
  - {name: dollar, code: USD, words: [US$, USD]}
  - {name: euro, code: EUR, words: [€, EUR]}
  - {name: pound, code: GBP, words: [£, GBP]}
