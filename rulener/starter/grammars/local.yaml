format: 1

# A rule with the name of an inherited one replaces it. `rulener check` runs the examples.
rules:
#  - name: order-number
#    label: ORDER
#    regex: 'A\d{6}'
#    examples:
#      - text: A123456
#        finds: [A123456]
