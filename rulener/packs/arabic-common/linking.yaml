rewrites:
  # The nominative. أبي before بن is the name Ubayy, and after it the genitive is right.
  - labels: [PER, LOC, ORG]
    find: '^[أا]ب[ايى] (?!ا?بن )'
    write: 'أبو '
  - labels: [PER]
    find: ' (?<!(?:بن|بنت|ابنة|أم|آل|مولى|أخ[وتاي]) )[أا]ب[ايى] (?!ا?بن )'
    write: ' أبو '
  - labels: [PER, LOC, ORG]
    find: '^ذ[ايى] '
    write: 'ذو '
  - labels: [PER]
    find: '^امر[ئأ] '
    write: 'امرؤ '
  - labels: [ORG]
    find: '^بن[يى] '
    write: 'بنو '
  - labels: [ORG]
    find: '^(ال\S+ي)ين$'
    write: '\1ون'
  # Editors write ابن for بن at the start of a printed line.
  - labels: [PER, ORG]
    find: ' (?<!(?:ابن|جامعة|مستشفى|مدرسة|معهد|مركز|مؤسسة|دار) )ابن '
    write: ' بن '
  - labels: [PER]
    find: ' ابنة '
    write: ' بنت '

short_forms:
  - labels: [ORG]
    find: '^(?:حركة|شركة|نادي|منظمة|وكالة|صحيفة|جريدة|قناة|مجموعة|تنظيم|جماعة|حلف|قبيلة) (.+)'
  - labels: [LOC]
    find: '^(?:مدينة|بلدة|قرية) (.+)'

child_of: [بن, بنت, ابنة]
parent_of: [أبو, أم]
openers: [عبد, ذو, امرؤ, امرئ, آل]
closers: [الله, الدين, الدولة]
articles: [ال]

# What stands between two names in a chain of transmission.
that_is: [هو, وهو, هي, وهي, يعني]
conjunctions: [و]
transmits: [عن, حدثنا, حدثني, حدثتني, أخبرنا, أخبرني, أنبأنا, أنبأني, ثنا, نا, سمعت, سمع]

# What the order of an index passes over.
unsorted:
  - '(?<!\S)ال(?!له(?!\S))'
