from typing import Any

import pytest

from rulener.errors import RulenerError
from rulener.files import folders, yaml_file
from rulener.files.yaml_file import load_yaml

SHAPE = dict[str, list[dict[str, Any]]]
RULES = "rules:\n  - name: a\n    label: LOC\n    pattern: [x, y]\n\n  - name: b\n    label: 'X'\n"


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("rules:", "rules：", 1, "full-width colon"),
        ("name: a", "name：a", 2, "full-width colon"),
        ("label: LOC", "label： LOC", 3, "full-width colon"),
        ("label: LOC", "北京：LOC", 3, "full-width colon"),
        ("label: 'X'", "label：X", 7, "full-width colon"),
        ("[x, y]", "[{word：x}]", 4, "full-width colon"),
        ("[x, y]", "\n      - word：x", 5, "full-width colon"),
        (RULES, "rules：x", 1, "full-width colon"),
        ("[x, y]", "[{word:x}]", 4, "space must follow"),
        ("name: a", "name:a", 2, "space must follow"),
        ("label: LOC", "label:\xa0LOC", 3, "space must follow"),
        ("    label: 'X'", "\u3000\u3000label: X", 7, "wide or no-break space"),
        ("label: LOC", "label LOC", 3, "expected ':'"),
        ("[x, y]", "[x, y", 4, "noticed on line 6"),
        ("LOC", '"LOC', 3, "close each quote"),
        ("LOC", "'LOC", 3, "close each quote"),
        ("    label: 'X'", "\tlabel: X", 7, "with a tab"),
        ("rules:", "```yaml\nrules:", 1, "Markdown"),
        ("    pattern", "   pattern", 4, "Indent with spaces"),
        ("LOC", "北京\x1b", 3, "U\\+001B"),
    ],
)
def test_a_fault_is_named_on_its_own_line(tmp_path, right, wrong, line, cause):
    with pytest.raises(RulenerError, match=cause) as caught:
        load_yaml(tmp_path / "a.yaml", SHAPE, draft=RULES.replace(right, wrong))
    assert caught.value.line == line


def test_a_full_width_colon_may_be_text(tmp_path):
    draft = RULES.replace("[x, y]", "[：, 地址：, 'tel：']")
    file = load_yaml(tmp_path / "a.yaml", SHAPE, draft=draft)
    assert file.data["rules"][0]["pattern"] == ["：", "地址：", "tel："]


def test_a_built_in_file_is_cached_until_either_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "_BUILT_IN", str(tmp_path))
    monkeypatch.setenv("RULENER_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "a.yaml"
    path.write_text(RULES)
    parsed = load_yaml(path, SHAPE)
    with monkeypatch.context() as patch:
        patch.delattr(yaml_file, "_parse")
        assert load_yaml(path, SHAPE) == parsed
    (cache,) = (tmp_path / "cache").iterdir()
    cache.write_bytes(cache.read_bytes().replace(b"LOC", b"PER"))
    assert load_yaml(path, SHAPE) == parsed
    path.write_text(RULES.replace("LOC", "ORG"))
    assert load_yaml(path, SHAPE).data["rules"][0]["label"] == "ORG"
