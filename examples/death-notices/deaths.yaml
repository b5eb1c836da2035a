rules:
  - name: death
    label: DEATH
    description: The verb of a death notice.
    pattern:
      - word: [توفي, توفيت, مات, ماتت, قتل, استشهد, وفاته]
    examples:
      - text: وتوفي بمصر سنة أربع ومائتين
        finds: [توفي]
      - text: ولد بغزة
        finds: []
