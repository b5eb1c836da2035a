format: 1
extends: BASE

# Every file in grammars/ and lexicons/ is loaded, in the order of their names.

# Inherited rules and lexicons to switch off, by name:
# disable:
#   - some-rule

# Lexicons whose rows all take one label:
# lexicons:
#   villages: LOC
