import runpy
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "death-notices" / "deaths.py"


def test_death_notices(capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["deaths.py"])
    runpy.run_path(str(EXAMPLE))
    rows = [line.split(",") for line in capsys.readouterr().out.splitlines()[1:]]
    assert [(row[0], row[2][:4], *row[4:]) for row in rows] == [
        ("محمد بن إدريس الشافعي", "0819", "مصر", "1:11"),
        ("أحمد بن محمد بن حنبل", "0855", "بغداد", "1:12"),
        ("سفيان بن سعيد الثوري", "0778", "البصرة", "1:13"),
        ("الحسين بن علي", "0680", "كربلاء", "1:14"),
    ]
