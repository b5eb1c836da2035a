"""Addresses, namesakes and isnads: python -m benchmarks.accuracy linking"""

from pathlib import Path

from benchmarks.linking import addresses, namesakes


def _table(header: list[str], rows: list[list[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def tables(corpora: Path) -> str:
    ids = [
        namesakes.score_ids("places", *namesakes.places(corpora)),
        namesakes.score_ids("narrators", *namesakes.narrators(corpora)),
    ]
    return "\n\n".join(
        [
            _table(["Address", "Cases", "rulener", "cpca"], addresses.score(corpora)),
            _table(["Namesakes", "Mentions", "Given an id", "Right", "Wrong, being no name"], ids),
            _table(["Hadiths", "Edges right", "Edges found"], [namesakes.score_isnads(corpora)]),
        ]
    )
