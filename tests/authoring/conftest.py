from textwrap import dedent

import pytest

import rulener


@pytest.fixture
def make_pack(tmp_path, monkeypatch):
    """A pack called `mine` in the working folder, with one grammar and one lexicon."""
    monkeypatch.chdir(tmp_path)

    def make(grammar="", lexicon="name\tlabel\n", base="blank"):
        folder = rulener.init_pack("mine", base)
        (folder / "grammars" / "local.yaml").write_text(dedent(grammar).lstrip(), encoding="utf-8")
        (folder / "lexicons" / "local.tsv").write_text(lexicon, encoding="utf-8")
        return "mine"

    return make
