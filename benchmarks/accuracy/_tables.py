"""Tables as the docs show them."""

from collections.abc import Sequence


def markdown(rows: Sequence[Sequence[object]]) -> str:
    """The first row is the header. Shares are shown as percentages."""
    cells = [[f"{100 * c:.1f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    cells.insert(1, ["---"] * len(rows[0]))
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)
