import pytest

import rulener


@pytest.fixture(scope="module")
def engine():
    return rulener.load("persian")


@pytest.mark.parametrize(
    ("text", "pronouns"),
    [
        ("او مدادش را گم کرد", ["ش"]),
        ("خانه‌اش را فروخت", ["اش"]),
        ("کتاب‌هایشان را بردند", ["شان"]),
        ("من دیروز نامه را نوشتم", []),
        ("آرایش تیم و درمان بازیکن", []),
    ],
)
def test_only_pronouns_come_off_a_word(engine, text, pronouns):
    assert [token.text for token in engine(text).tokens if token.clitic] == pronouns


def test_a_chunk_follows_the_ezafe_and_knows_its_head(engine):
    document = engine("من این کتاب‌های قدیمی را خواندم.")
    chunk = document.chunks[1]
    assert chunk.text == "این کتاب‌های قدیمی"
    assert document.tokens[chunk.head].features == "Animacy=Inan|Ezafe=Yes|Number=Plur"


def test_a_lexicon_overrides_the_guessed_animacy(engine, tmp_path):
    path = tmp_path / "beings.tsv"
    path.write_text("name\tanimate\nعروسک\tyes\n", encoding="utf-8")
    edited = rulener.load("persian", lexicons=[path])
    assert engine("عروسک افتاد").tokens[0].features == "Animacy=Inan|Number=Sing"
    assert edited("عروسک افتاد").tokens[0].features == "Animacy=Anim|Number=Sing"
