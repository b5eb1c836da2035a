"""Limits on the size of input. docs/limits.md lists them for users."""

# Characters of a file that is read whole, and unpacked bytes of a workbook.
MAX_FILE_SIZE = 250_000_000
# Characters of a record or a line. Plain text is cut into parts of this size, never refused.
MAX_RECORD_SIZE = 10_000_000
# Cells of a sheet, from its first filled one to its last.
MAX_CELLS = 20_000_000
