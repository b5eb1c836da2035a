"""A row of corrections.tsv has the last word on one occurrence."""

import pytest

import rulener

TEXT = "from Tyre to Sidon, and from Sidon back to Tyre by the Old Road"


@pytest.fixture
def corrected(tmp_path):
    def entities(*rows, text=TEXT, base="blank"):
        pack = rulener.init_pack(tmp_path / "mine", base)
        towns = "name\tlabel\tpriority\nTyre\tLOC\t9\nSidon\tLOC\t\nOld Road\tLOC\t\n"
        (pack / "lexicons/towns.tsv").write_text(towns)
        lines = "\n".join(["before|name|after|label|id", *rows]).replace("|", "\t")
        (pack / "corrections.tsv").write_text(lines, "utf-8")
        engine = rulener.load(pack)
        texts = [text] if isinstance(text, str) else text
        return [entity for document in engine.pipe(texts) for entity in document.entities]

    return entities


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        (["from|Tyre|to||"], "Sidon/LOC Sidon/LOC Tyre/LOC Old Road/LOC"),
        (["from|Tyre|to|SHIP|"], "Tyre/SHIP Sidon/LOC Sidon/LOC Tyre/LOC Old Road/LOC"),
        (["from|Tyre to Sidon|,|X|"], "Tyre to Sidon/X Sidon/LOC Tyre/LOC Old Road/LOC"),
        (["the Old|Road||X|"], "Tyre/LOC Sidon/LOC Sidon/LOC Tyre/LOC Road/X"),
        (["|Tyre||X|", "to|Tyre|by||"], "Tyre/X Sidon/LOC Sidon/LOC Old Road/LOC"),
        (["to|Tyre|by||", "|Tyre||X|"], "Tyre/X Sidon/LOC Sidon/LOC Tyre/X Old Road/LOC"),
    ],
    ids=["removed", "relabelled", "longer", "shorter", "later removal", "later label"],
)
def test_a_row_changes_its_occurrence_alone(corrected, rows, names):
    assert " ".join(f"{entity.text}/{entity.label}" for entity in corrected(*rows)) == names


def test_a_row_gives_its_id_and_is_named_as_the_source(corrected):
    first, second, *_ = corrected("from|Tyre|to|LOC|t1")
    assert (first.id, first.source, first.score, second.id) == ("t1", "correction", 1, None)


def test_spelling_marks_and_line_breaks_do_not_hide_an_occurrence(corrected):
    text = "ثم أتَى بالكوفة\n\nإلى أهله"
    [entity] = corrected("اتي ب|الكوفه|الى اهله|SHIP|", text=text, base="arabic-classical")
    assert (entity.text, entity.label) == ("الكوفة", "SHIP")


def test_a_row_overrules_the_model(corrected):
    found = corrected("我在|成都|工作||", text=["我在成都工作", "我在成都生活"], base="chinese")
    assert [(entity.text, entity.start) for entity in found] == [("成都", 2)]


def test_a_row_does_not_reach_from_one_text_into_the_next(corrected):
    assert len(corrected("from|Tyre|to||", text=["from", "Tyre to", "from Tyre", "to"])) == 2


def test_a_row_applies_all_through_a_long_text(corrected):
    found = corrected("from|Tyre|to|SHIP|", text=f"{TEXT}. " * 3000)
    assert sum(entity.label == "SHIP" for entity in found) == 3000
