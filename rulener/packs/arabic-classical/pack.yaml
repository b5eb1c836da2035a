format: 1
extends: arabic-common
description: Classical Arabic, as in history, biography and hadith.

fold:
  # OpenITI mARkdown: wrapped lines, page marks, milestones and tags.
  ignore:
    - '\n~~'
    - 'PageV\d+P\d+[AB]?'
    - 'ms[A-Z]?\d+\b'
    - '@Q[BE]@'
    - '@(?:PER|P|TOP|T|SOC|S|SRC|Y[ABDY])\d+'
    # Editors' footnote marks.
    - '\[\d{1,2}\]|«\d{1,2}»'
    # A manuscript's folio and side: (7 و), [12/أ].
    - '[(\[] ?\d{1,4} ?/? ?[وظأاب] ?[)\]]'
  breaks:
    - '(?s)\A\ufeff?######OpenITI#.*?#META#Header#End#'
    - '\n#+ (?:[|$]+ )?'
