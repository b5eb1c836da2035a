import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "integrations.md"


@pytest.mark.parametrize("library", ["spacy", "pandas"])
def test_the_example_holds(library):
    examples = re.findall(r"(?s)```python\n(.*?)```", PAGE.read_text("utf-8"))
    (example,) = (code for code in examples if code.startswith(f"import {library}"))
    assert "assert " in example
    exec(example, {})
