# In an address each division is a name of its own, however its characters run into the next.
lists:
  compass-districts: [东区, 西区, 南区, 北区, 中区]
  districts-of-qingdao: [市南区, 市北区]
  cities-with-compass-districts: [台中, 台南, 新竹, 嘉义, 攀枝花]
  cities-with-plain-districts: [阳泉, 晋城, 佳木斯, 铜陵, 汕尾]

rules:
  - name: address-unit
    description: A division with its suffix. Elsewhere, 东区 is just the east side of a town.
    pattern:
      - list: divisions
        not:
          list: [division-stems, compass-districts, districts-of-qingdao]
    preceded_by:
      - list: divisions
    examples:
      - text: 宁波江北区
        finds: [江北区]
      - text: 上海西区
        finds: []

  - name: address-compass-district
    preceded_by:
      - list: cities-with-compass-districts
      - {word: 市, optional: true}
    pattern:
      - list: compass-districts
    examples:
      - text: 臺中市南區
        finds: [南區]

  - name: address-plain-district
    preceded_by:
      - list: cities-with-plain-districts
      - {word: 市, optional: true}
    pattern:
      - list: plain-districts
    examples:
      - text: 晋城市城区
        finds: [城区]
      - text: 北京市郊区
        finds: []

  - name: address-in-qingdao
    preceded_by:
      - word: [青岛, 青岛市]
    pattern:
      - list: districts-of-qingdao
    examples:
      - text: 青岛市市南区
        finds: [市南区]
      - text: 臺中市南區
        finds: []

  - name: address-inner
    pattern:
      - one_of:
          - - rule: address-unit
          - - rule: address-compass-district
          - - rule: address-plain-district
          - - rule: address-in-qingdao

  - name: address-division
    label: LOC
    description: The longer name of a school or a court takes it as a part.
    pattern:
      - rule: address-inner
    examples:
      - text: 他住在西安市新城区
        finds: [新城区]

  - name: address-outer-division
    label: LOC
    pattern:
      - list: divisions
    followed_by:
      - rule: address-inner
    examples:
      - text: 重庆江北区
        finds: [重庆]

  - name: address-before-a-street
    label: LOC
    priority: 1
    description: No longer name swallows a division before a street, unless it is an organisation's.
    pattern:
      - rule: address-inner
    followed_by:
      - {regex: '\p{Han}', repeat: 1-9}
      - word: [路, 街, 道, 巷, 镇, 乡, 村, 段]
    not_followed_by:
      - {regex: '\p{Han}', repeat: 1-16}
      - word: [学, 院, 司, 局, 所, 厂, 行, 处, 店, 会, 府, 委, 队, 社, 中心, 集团]
    examples:
      - text: 鞍山铁东区人民路12号
        finds: [铁东区]
      - text: 鞍山铁东区人民路小学
        finds: []
