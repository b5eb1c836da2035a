"""A guessed name holds both of a pair of brackets or quotes, or neither."""

import pytest


@pytest.mark.parametrize(
    ("pack", "text", "name"),
    [
        ("arabic-classical", "قال عمر (بن الخطاب) لأصحابه", "عمر (بن الخطاب)"),
        ("arabic-classical", "ثم مات نفيل بن حبيب [الخثعمي] بمكة", "نفيل بن حبيب [الخثعمي]"),
        ("arabic-classical", "قال (عمر بن الخطاب) لأصحابه", "عمر بن الخطاب"),
        ("persian", "به گزارش سایت «بازتاب» او رفت", "سایت «بازتاب»"),
    ],
)
def test_brackets_come_in_pairs(built_in, pack, text, name):
    assert built_in(pack)(text).entities[0].text == name


@pytest.mark.parametrize("text", ["قال عمر (بن الخطاب", "بن الخطاب) قال", "( ) [ ] «"])
def test_a_bracket_without_its_partner_is_no_edge_of_a_name(built_in, text):
    names = [entity.text for entity in built_in("arabic-classical")(text).entities]
    assert all(name[0].isalpha() and name[-1].isalpha() for name in names)
