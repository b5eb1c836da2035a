# Names that news text seldom has, so the tagger has hardly seen them.
rules:
  - name: dynasty
    label: ORG
    pattern:
      - list: dynasties
    not_followed_by:
      - word: [路, 街, 村, 鎮, 大學, 證券, 書, 鮮]
    examples:
      - {text: 這座塔建於北宋, finds: [北宋]}
      - {text: 他讀過後漢書, finds: []}

  - name: former-state
    label: LOC
    pattern:
      - list: former-states
    not_followed_by:
      - word: [人, 語, 文, 族, 書, 菜, 參]
    examples:
      - {text: 使者到了高句麗, finds: [高句麗]}
      - {text: 今天炒高麗菜, finds: []}

  - name: realm
    description: Named after its land or its founder.
    label: LOC
    pattern:
      - entity: [LOC, PER]
      - word: [帝國, 汗國, 王國, 公國]
    not_followed_by:
      - word: [主義, 大廈, 理工]
    examples:
      - {text: 他們來自丹麥王國, finds: [丹麥王國]}
      - {text: 反對日本帝國主義, finds: []}

  - name: emperor
    description: A dynasty and a temple name or a posthumous one.
    label: PER
    pattern:
      - word: [秦, 漢, 魏, 晉, 隋, 唐, 宋, 遼, 金, 元, 明, 清, 周, 梁, 陳, 齊]
      - word: [
          太祖, 高祖, 世祖, 成祖, 聖祖, 太宗, 高宗, 中宗, 睿宗, 玄宗, 肅宗, 代宗, 德宗, 憲宗, 穆宗,
          文宗, 武宗, 宣宗, 真宗, 仁宗, 英宗, 神宗, 哲宗, 徽宗, 欽宗, 孝宗, 光宗, 寧宗, 理宗, 世宗,
          熹宗, 文帝, 武帝, 景帝, 宣帝, 元帝, 成帝, 明帝, 惠帝, 靈帝, 獻帝, 煬帝,
        ]
    not_followed_by:
      - word: [教, 旨, 族, 國]
    examples:
      - {text: 宋仁宗即位, finds: [宋仁宗]}
      - {text: 研究清代宗教, finds: []}

  - name: named-army
    label: ORG
    pattern:
      - word: [八路軍, 新四軍, 國民革命軍, 太平軍, 湘軍, 淮軍, 關東軍, 北洋軍]
    not_followed_by:
      - word: [閥, 校]
    examples:
      - {text: 他加入了新四軍, finds: [新四軍]}
      - {text: 北洋軍閥混戰, finds: []}

  - name: league
    label: ORG
    pattern:
      - word: [中超, 英超, 蘇超, 葡超, 俄超, 西甲, 意甲, 義甲, 德甲, 法甲, 荷甲, 中甲, 英冠, 亞冠, 歐冠]
      - {word: 聯賽, optional: true}
    followed_by:
      - word: [球隊, 球會, 球員, 俱樂部, 冠軍, 賽季, 比賽, 的, 和, 及, 與, 、, ',', 。]
    not_preceded_by:
      - word: [其, 集, 高, 初, 國, 無, 方, 辦]
    examples:
      - {text: 他效力於英超球隊, finds: [英超]}
      - {text: 其中超過一半, finds: []}
