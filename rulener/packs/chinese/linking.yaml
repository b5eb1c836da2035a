short_forms:
  # The surname and the given name.
  - labels: [PER]
    find: '^(?:(欧阳|歐陽|司马|司馬|诸葛|諸葛|上官|司徒|皇甫|令狐|慕容)(\p{Han}{1,2})|(\p{Han})(?:(\p{Han}{2})|\p{Han}))$'
  # The parts of a foreign name.
  - labels: [PER]
    find: '^([^·‧・•]+)[·‧・•](?:.*[·‧・•])?([^·‧・•]+)$'
  - labels: [LOC]
    find: '^(.{2,})[省市县縣区區镇鎮乡鄉村]$'
  # A firm's own name, between its town and its trade.
  - labels: [ORG]
    find: '^(?:.{2,3}[省市])?(((.{2,}?)(?:科技|技术|技術|电子|電子|实业|實業|控股)?)(?:集团|集團)?)(?:(?:股份)?(?:有限)?(?:责任|責任)?公司|集团|集團)$'

# What may be picked from the characters of a longer name. 北京大学 is not short for 北京师范大学.
abbreviations:
  - labels: [ORG]
    find: '\p{Han}{2,4}(?<!大学|学院|银行|公司|医院|中学|小学|政府|法院|集团|队)'

glosses:
  - '[(（](?:以下|下)?(?:简称|簡稱|称|稱)[为為]?[:：]?["“「]?'

# Characters that are read otherwise as a surname.
surname_readings: [
  曾 zeng1, 单 shan4, 解 xie4, 仇 qiu2, 区 ou1, 朴 piao2, 查 zha1, 盖 ge3, 乐 yue4, 缪 miao4, 翟 zhai2,
  覃 qin2, 任 ren2, 华 hua4, 纪 ji3,
]
