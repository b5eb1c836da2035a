import pandas as pd
import pytest

import rulener
from rulener.integrations.pandas import entity_frame


@pytest.fixture
def engine(tmp_path):
    (tmp_path / "places.tsv").write_text("name\tlabel\tid\nKufa\tLOC\tk\nBasra\tLOC\t\n")
    return rulener.load("blank", lexicons=[tmp_path / "places.tsv"])


def test_entities_keep_the_index_of_their_text(engine):
    letters = pd.DataFrame(
        {"text": ["Kufa, Basra", None, "nothing", "to Kufa"], "year": [1, 2, 3, 4]}, list("abcd")
    )
    found = entity_frame(letters["text"], engine).join(letters["year"])
    assert list(found[["start", "text", "year"]].itertuples(name=None)) == [
        *(("a", 0, "Kufa", 1), ("a", 6, "Basra", 1), ("d", 3, "Kufa", 4))
    ]
    assert found["id"].isna().tolist() == [False, True, False]


def test_no_entities_give_the_same_columns(engine):
    full = entity_frame(pd.Series(["Kufa"]), engine)
    for texts in ([], [""], [float("nan")]):
        empty = entity_frame(pd.Series(texts), engine)
        assert empty.empty and empty.dtypes.equals(full.dtypes)


def test_a_cell_that_is_no_text_is_named(engine):
    with pytest.raises(rulener.RulenerError, match="Row 1 holds int"):
        entity_frame(pd.Series(["Kufa", 7]), engine)
