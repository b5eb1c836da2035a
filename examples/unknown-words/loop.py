"""The weekly loop through the library: python examples/unknown-words/loop.py"""

import tempfile
from pathlib import Path

import rulener
from rulener import discovery
from rulener.pack import init_pack

HERE = Path(__file__).parent
reports = [path.read_text(encoding="utf-8") for path in sorted(HERE.glob("reports/*.txt"))]


def show(title: str, pack: Path) -> None:
    engine = rulener.load(pack)
    print(title)
    print("  unknown:", *(word.name for word in discovery.find_unknown(engine, reports)))
    print("  words:  ", *next(discovery.mark_unknown(engine, ["巡溪隊在烏樹崙修補竹籠壩。"])))


with tempfile.TemporaryDirectory() as scratch:
    pack = init_pack(Path(scratch) / "mine", "chinese")
    show("Before", pack)
    # marked.tsv is the sheet of `rulener unknown`, with its `keep` column filled in.
    changes = discovery.update_lexicon(HERE / "marked.tsv", pack / "lexicons" / "local.tsv")
    print(f"Added {len(changes.added)} words and rejected {len(changes.rejected)}.")
    show("After", pack)
