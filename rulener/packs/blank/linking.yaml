# Every pack inherits these, and each list of its own linking.yaml adds to them.
people: [PER]

page_marks:
  # OpenITI puts a page's number at its foot.
  - find: 'PageV(?<volume>\d+)P(?<page>\d+[AB]?)'
    stands: after

glosses:
  - '\s?[(（]\s?["“«「]?'
