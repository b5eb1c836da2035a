import pytest

import rulener

NAMES = """\
name,label,id,variants,lat,lon,note,count
Basra,LOC,P1,Bassora,30.5,47.8,"=HYPERLINK(""x"")",7
Tripoli,LOC,P2,,32.9,13.2,Libya,
Tripoli,LOC,P3,,34.4,35.8,Lebanon,
Zayd,PER,,,,,</script><img src=x onerror=alert(1)>,
Amr,PER,,,,,bell\x07,
Hind,PER,,,,,#N/A,
"""


@pytest.fixture
def names(tmp_path, monkeypatch):
    """A folder to work in, with a lexicon and two books."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "names.csv").write_text(NAMES, "utf-8")
    (tmp_path / "one.txt").write_text("Zayd met Amr at Basra. Zayd left.\fHind saw Zayd.\nBassora.")
    (tmp_path / "two.txt").write_text("Hind and Amr, and Hind again. Tripoli.")
    return ["--pack", "blank", "--lexicon", "names.csv"]


@pytest.fixture
def engine(names):
    return rulener.load("blank", lexicons=["names.csv"])
