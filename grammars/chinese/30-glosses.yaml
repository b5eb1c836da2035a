# Latin letters in Chinese text. A name's original spelling often follows it in brackets.
rules:
  - name: latin-gloss
    preceded_by:
      - word: (
    pattern:
      - regex: '\p{Latin}+'
      - regex: '\p{Latin}+|[-.''&]'
        optional: true
        repeat: 1-7
    followed_by:
      - word: )
    examples:
      - text: 世界衛生組織（WHO）
        finds: [WHO]
      - text: 今（19）日
        finds: []

  - name: gloss-of-a-person
    label: PER
    preceded_by:
      - entity: PER
      - word: (
    pattern:
      - rule: latin-gloss
    examples:
      - text: 總統拜登（Joseph R. Biden）表示
        finds: [Joseph R. Biden]
      - text: 數位孿生（Digital Twin）技術
        finds: []

  - name: gloss-of-a-place
    label: LOC
    preceded_by:
      - entity: LOC
      - word: (
    pattern:
      - rule: latin-gloss
    not_preceded_by:
      - entity: [PER, ORG]
      - word: (
    examples:
      - text: 抵達舊金山（San Francisco）
        finds: [San Francisco]
      - text: 數位孿生（Digital Twin）技術
        finds: []

  - name: gloss-of-a-body
    label: ORG
    preceded_by:
      - entity: ORG
      - word: ”
        optional: true
      - word: (
    pattern:
      - rule: latin-gloss
    examples:
      - text: 「自由之家」（Freedom House）的報告
        finds: [Freedom House]
      - text: 數位孿生（Digital Twin）技術
        finds: []

  - name: gloss-of-a-title
    description: People's names do not stand in quotation marks.
    label: PER
    action: block
    preceded_by:
      - word: [”, 》]
      - word: (
    pattern:
      - rule: latin-gloss
    examples:
      - text: 推動「數位孿生」（Digital Twin）
        finds: [Digital Twin]
      - text: 拜登（Joe Biden）
        finds: []

  - name: common-acronym
    label: "*"
    action: block
    pattern:
      - word: [CEO, CFO, CTO, COO, GDP, CPI, IPO, ETF, CPU, GPU, DNA, MVP]
    not_preceded_by:
      - regex: '\p{Latin}+'
    examples:
      - text: 公司CEO表示
        finds: [CEO]
      - text: 公司表示
        finds: []

  - name: former-before-a-title
    description: In 林全前院長 the 前 belongs to the title, but 向前 is a given name.
    label: PER
    action: block
    pattern:
      - word: 前
    followed_by:
      - list: [office-title, work-title]
    not_preceded_by:
      - word: [向, 跃, 继, 光]
    examples:
      - text: 林全前院長
        finds: [前]
      - text: 李向前主任
        finds: []

  - name: musical-note
    label: "*"
    action: block
    pattern:
      - word: ['#', ♯, ♭]
      - regex: '[A-G]'
    examples:
      - {text: "這一段用了#F和弦", finds: ["#F"]}
      - {text: "請加上#Friday", finds: []}
