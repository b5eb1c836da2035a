# People, places and organisations. A rule that proposes leaves the decision to the scorer.
lists:
  full-name-title: [先生, 女士, 小姐, 同志, 教授, 博士, 院士, 醫師, 律師]
  area: [地區, 區域, 城市, 省份, 山區, 縣, 鄉, 鄉鎮, 村]
  unnamed-area: [貧困, 貧窮, 落後, 發達, 欠發達, 偏遠, 偏僻, 邊遠, 少數民族, 受災, 乾旱, 高寒, 部分, 個別]
rules:
  - name: chinese-name
    description: A common surname and one or two characters that are usual in given names.
    label: PER
    action: propose
    pattern:
      - list: surnames
      - list: given-name-characters
        repeat: 1-2
    examples:
      - text: 散会了。周晓云先走。
        finds: [周晓云]
      - text: 李子熟了
        finds: []

  - name: name-after-title
    label: PER
    action: propose
    preceded_by:
      - list: [office-title, work-title, relative]
    pattern:
      - list: [surnames, rare-surnames]
      - not: {list: [function-word, joiner, speaking]}
        regex: '\p{Han}'
        repeat: 1-2
    examples:
      - text: 厂长林海与工人座谈
        finds: [林海]
      - text: 縣長徐榛蔚表示
        finds: [徐榛蔚]
      - text: 市長的話
        finds: []

  - name: name-before-title
    label: PER
    action: propose
    pattern:
      - list: surnames
      - not: {list: function-word}
        regex: '\p{Han}'
        repeat: 1-2
    followed_by:
      - list: [honorific, office-title, work-title]
    examples:
      - text: 邀請蕭青陽先生創作
        finds: [蕭青陽]
      - text: 各位先生
        finds: []

  - name: titled-full-name
    description: Sure enough to stand without a model.
    label: PER
    pattern:
      - list: surnames
      - list: given-name-characters
        repeat: 2
    followed_by:
      - list: full-name-title
    not_preceded_by:
      - list: [surnames, rare-surnames]
    examples:
      - text: 請陳怡君小姐到櫃檯
        finds: [陳怡君]
      - text: 一位優秀教授
        finds: []

  - name: surname-before-title
    label: PER
    action: propose
    pattern:
      - list: [surnames, rare-surnames]
    followed_by:
      - list: [honorific, office-title, work-title]
    examples:
      - text: 感謝林市長
        finds: [林]
      - text: 一位副市長
        finds: []

  - name: japanese-name
    label: PER
    action: propose
    pattern:
      - list: japanese-surnames
      - not: {list: [function-word, joiner, speaking]}
        regex: '\p{Han}'
        repeat: 1-2
    examples:
      - text: 山本順三來訪
        finds: [山本順三]
      - text: 田中的水
        finds: []

  - name: dotted-name
    description: A foreign name spelt by sound, with a dot between its parts.
    label: PER
    action: propose
    pattern:
      - list: transliteration-characters
        repeat: 1-6
      - word: ·
      - list: transliteration-characters
        repeat: 1-7
    examples:
      - text: 這是湯姆·克魯斯的電影
        finds: [湯姆·克魯斯]
      - text: 春·夏
        finds: []

  - name: foreign-name-after-title
    label: PER
    action: propose
    preceded_by:
      - list: [office-title, work-title, royal-title]
    pattern:
      - list: transliteration-characters
        repeat: 2-7
    examples:
      - text: 外長拉米雷斯感謝各界
        finds: [拉米雷斯]
      - text: 外長今天出發
        finds: []

  - name: place-inside-a-place
    description: The known place before it gives an unknown one its left edge.
    label: LOC
    action: propose
    preceded_by:
      - entity: LOC
    pattern:
      - not: {list: [function-word, joiner, division-suffix]}
        regex: '\p{Han}'
        repeat: 2-3
      - list: [division-suffix, road-suffix, nature-suffix]
    examples:
      - text: 他住在高雄市大樹區
        finds: [大樹區]
      - text: 高雄市的山區
        finds: []

  - name: place-after-a-verb
    label: LOC
    action: propose
    preceded_by:
      - list: going-to
    pattern:
      - not: {list: [function-word, joiner, kind-of-place]}
        regex: '\p{Han}'
        repeat: 2-3
      - list: [division-suffix, road-suffix, nature-suffix, site-suffix]
    examples:
      - text: 工廠位於石牛溪旁
        finds: [石牛溪]
      - text: 前往他的家鄉
        finds: []

  - name: named-after-a-place
    description: Roads, stations and counties take the names of other places.
    label: LOC
    action: propose
    pattern:
      - list: [divisions, division-stems, places, cities]
      - list: [division-suffix, road-suffix, site-suffix]
    examples:
      - text: 他搬到了湖南路。
        finds: [湖南路]
      - text: 湖南的路
        finds: []

  - name: foreign-place
    label: LOC
    action: propose
    pattern:
      - list: transliteration-characters
        repeat: 3-7
      - word: [州, 省, 市, 縣, 郡, 鎮, 村, 島, 群島, 半島, 河, 湖, 山, 山脈, 灣, 港, 海峽]
    examples:
      - text: 船駛向斯瓦爾巴群島
        finds: [斯瓦爾巴群島]
      - text: 這些群島
        finds: []

  - name: unnamed-area
    description: A place suffix on an ordinary phrase.
    label: LOC
    action: block
    pattern:
      - list: unnamed-area
      - list: area
    examples:
      - text: 帮助贫困地区发展经济
        finds: [贫困地区]
      - text: 帮助毕节地区发展经济
        finds: []

  - name: body-of-a-place
    description: The place comes back as a part of the organisation.
    label: ORG
    action: propose
    pattern:
      - list: organisation-opener
        optional: true
      - entity: LOC
        capture: place
      - list: [line-of-business, organisation-opener]
        optional: true
        repeat: 1-3
      - list: [company-head, school-head, body-head, office-head, team-head]
    examples:
      - text: 她在南京市教育局工作
        finds: [南京市教育局]
      - text: 南京市的教育
        finds: []

  - name: named-body-in-a-place
    label: ORG
    action: propose
    pattern:
      - entity: LOC
        capture: place
      - not: {list: [function-word, joiner]}
        regex: '\p{Han}'
        repeat: 2-4
      - list: line-of-business
        optional: true
        repeat: 1-2
      - list: [company-head, school-head, body-head]
    examples:
      - text: 無錫勝藍科技有限公司成立了
        finds: [無錫勝藍科技有限公司]
      - text: 無錫的一家公司
        finds: []

  - name: branch-of-a-body
    label: ORG
    action: propose
    pattern:
      - entity: ORG
        capture: parent
      - one_of:
          - - list: line-of-business
              repeat: 1-2
          - - entity: LOC
      - list: [school-head, body-head, office-head]
    examples:
      - text: 交通部觀光局今天宣布
        finds: [交通部觀光局]
      - text: 交通部推動觀光
        finds: []

  - name: mission
    label: ORG
    action: propose
    pattern:
      - entity: LOC
        optional: true
      - word: 駐
      - entity: LOC
        capture: place
      - word: [大使館, 使館, 總領事館, 總領館, 領事館, 代表處, 辦事處]
    examples:
      - text: 法國駐日本大使館發表聲明
        finds: [法國駐日本大使館]
      - text: 法國駐日本大使說
        finds: []

  - name: government
    description: Sure enough to stand without a model.
    label: ORG
    pattern:
      - list: [countries, divisions]
        capture: place
      - word: [政府, 人民政府]
    not_preceded_by:
      - entity: LOC
    not_followed_by:
      - word: [代表團, 辦公廳, 辦公室]
    examples:
      - text: 桃園市政府舉辦博覽會
        finds: [桃園市政府]
      - text: 地方政府舉辦博覽會
        finds: []

  - name: code
    description: Capitals with a number, as an editor's code or a model's name, are no person.
    label: PER
    action: block
    pattern:
      - regex: '[A-Z]{1,4}'
        exact: true
      - regex: '[0-9]{2,}'
    examples:
      - text: 责任编辑：KT207
        finds: [KT207]
      - text: 责任编辑：王敏
        finds: []
