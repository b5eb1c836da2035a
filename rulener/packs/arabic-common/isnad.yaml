# The words between the narrators of a chain of transmission. Only `network --links isnad` loads
# this grammar. Two narrators are joined when nothing but its matches stands between them.
lists:
  isnad-heard: [
    حدثنا, حدثني, حدثناه, حدثنيه, حدثتني, حدثتنا, حدثت, أخبرنا, أخبرني, أخبرناه, أخبرنيه, أخبرتني,
    أخبرتنا, أنبأنا, أنبأني, أنبأتنا, أنبأ, نبأنا, ثنا, ثني, نا, أبنا, سمعت, سمعنا, أنه سمع, أنها سمعت, سمعته من,
    سمعه من, قرأت على, قرأنا على, قرئ على, أنشدني, أنشدنا, كتب إلي,
  ]
  isnad-said: [
    قال, قالت, قالا, قالوا, يقول, تقول, يحدث, تحدث, يحدثه, يخبر, يذكر, أنه, أنها, أنهما, حدثه, حدثته,
    حدثهم, حدثاه, أخبره, أخبرته, أخبرهم, أخبراه, كلاهما, كلهم, جميعا, إملاء, قراءة, قراءة عليه, إجازة,
    أيضا, رضي الله عنه, رضي الله عنها, رضي الله عنهما, رحمه الله, عليه السلام, زوج النبي صلى الله عليه وسلم,
    أم المؤمنين, الشيخ, الإمام, الحافظ, القاضي,
  ]
  isnad-told: [حدثه, حدثته, حدثهم, حدثاه, أخبره, أخبرته, أخبرهم, أخبراه, قال, قالت, كان يقول, كانت تقول]

rules:
  - name: isnad-heard
    label: HEARD
    priority: 10
    description: A formal term. The narrator before it heard from the one after it.
    pattern:
      - list: isnad-heard
    examples:
      - text: حدثنا وكيع قال سمعت سفيان
        finds: [حدثنا, سمعت]

  - name: isnad-from
    label: FROM
    priority: 10
    description: It also means "about", so alone between two names it makes no chain.
    pattern:
      - word: عن
    examples:
      - text: مالك عن نافع
        finds: [عن]

  - name: isnad-reported
    label: REPORTED
    priority: 11
    description: It carries a chain on, and starts none.
    pattern:
      - one_of:
          - - word: [قال قال, قالت قال, قال قالت, قال سألت, قال سألنا, قالا سألنا, قالت سألت, قال قال لي]
          - - word: قال
            - word: ':'
            - word: [قال, قالت, سألت]
    examples:
      - text: عن طاوس قال قال ابن عباس
        finds: [قال قال]

  - name: isnad-that-he-told-him
    label: REPORTED
    priority: 10
    pattern:
      - word: أن
    followed_by:
      - one_of:
          - - entity: PER
          - - word: [أباه, أباها]
      - list: isnad-told
    examples:
      - text: عن الزهري أن أنس بن مالك أخبره
        finds: [أن]
      - text: عن الزهري أن عمر بن الخطاب مات
        finds: []

  - name: isnad-aside
    label: ASIDE
    priority: 9
    description: Words that may stand beside a term.
    pattern:
      - list: isnad-said
    examples:
      - text: عن عائشة رضي الله عنها قالت
        finds: [رضي الله عنها, قالت]

  - name: isnad-client-of
    label: ASIDE
    priority: 12
    description: A patron or a tribe is no narrator.
    pattern:
      - word: [مولى, مولاة, كاتب, ختن, صاحب, خادم, رجل من, من]
      - word: [آل, بني, أهل]
        optional: true
      - entity: [PER, ORG, LOC]
    preceded_by:
      - entity: PER
    examples:
      - text: عن عكرمة مولى ابن عباس عن عائشة
        finds: [مولى ابن عباس]

  - name: isnad-and
    label: AND
    priority: 8
    description: It joins narrators who heard from the same teacher.
    pattern:
      - word: [و, أو]
    examples:
      - text: حدثنا يحيى و قتيبة
        finds: [و]

  - name: isnad-that-is
    label: THAT_IS
    priority: 10
    pattern:
      - word: [هو, وهو, هي, وهي, يعني, واسمه, اسمه]
    examples:
      - text: حدثنا حماد يعني ابن زيد
        finds: [يعني]

  - name: isnad-new-chain
    label: NEW_CHAIN
    priority: 10
    pattern:
      - word: ح
    examples:
      - text: عن نافع ح وحدثنا قتيبة
        finds: [ح]

  - name: isnad-father
    label: FATHER
    id: والد
    priority: 10
    pattern:
      - word: [أبيه, أبيها, أباه, أباها]
    examples:
      - text: هشام بن عروة عن أبيه
        finds: [أبيه]

  - name: isnad-my-father
    label: FATHER
    id: والد
    priority: 10
    preceded_by:
      - list: isnad-heard
    pattern:
      - word: أبي
    followed_by:
      - word: ['،', ',']
        optional: true
      - one_of:
          - - word: [عن, قال, يقول, يحدث, أنه, أن]
          - - list: isnad-heard
    examples:
      - text: حدثنا معاذ حدثني أبي عن قتادة
        finds: [أبي]
      - text: حدثني أبي بن كعب
        finds: []

  # A relative is called by the rule's id and the narrator's name.
  - {name: isnad-grandfather, label: RELATIVE, id: جد, priority: 10, pattern: [word: [جده, جدها, جدي]]}
  - {name: isnad-uncle, label: RELATIVE, id: عم, priority: 10, pattern: [word: [عمه, عمها, عمي]]}
  - {name: isnad-mother, label: RELATIVE, id: والدة, priority: 10, exact: true, pattern: [word: [أمه, أمها, أمي]]}
  - {name: isnad-brother, label: RELATIVE, id: أخو, priority: 10, pattern: [word: [أخيه, أخيها]]}
