import json
import subprocess
import sys

import conllu
import pytest

from rulener.cli import COMMANDS
from rulener.formats.output import ENTITY_FORMATS

TEXT = "from Basra\r\nto Kufa\r\n"
MATCH = ("match", "--pack", "blank", "--lexicon", "places.tsv")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "places.tsv").write_text("name\tlabel\nBasra\tLOC\nKufa\tLOC\nمكة\tLOC\n", "utf-8")
    (tmp_path / "a.txt").write_bytes(TEXT.encode())


def spans(output):
    records = map(json.loads, output.splitlines())
    return [[(item["start"], item["text"]) for item in record["entities"]] for record in records]


@pytest.mark.parametrize("source", [["a.txt"], ["-"], [], ["--text", TEXT]])
def test_every_source_gives_the_same_offsets(cli, source):
    assert spans(cli(*MATCH, *source, stdin=TEXT).out) == [[(5, "Basra"), (15, "Kufa")]]
    assert spans(cli(*MATCH, *source, "--lines", stdin=TEXT).out) == [[(5, "Basra")], [(3, "Kufa")]]


def test_records_carry_their_fields(cli):
    result = cli(*MATCH, "--field", "body", stdin='{"id": 7, "body": "Kufa", "year": 36}\n')
    record = json.loads(result.out)
    assert (record["id"], record["year"], record["entities"][0]["label"]) == (7, 36, "LOC")


def test_an_old_encoding_beside_a_utf8_lexicon(cli, tmp_path):
    (tmp_path / "old.txt").write_bytes("خرج من مكة إلى المدينة".encode("cp1256"))
    detected, named = cli(*MATCH, "old.txt"), cli(*MATCH, "old.txt", "--encoding", "cp1256")
    assert spans(detected.out) == spans(named.out) == [[(7, "مكة")]]
    assert ("old.txt is not UTF-8" in detected.err, named.err) == (True, "")


@pytest.mark.parametrize("format", ENTITY_FORMATS)
def test_every_format_is_written(cli, tmp_path, format):
    assert cli(*MATCH, "a.txt", "--format", format, "--output", "out").status == 0
    content = (tmp_path / ("out/a.ann" if format == "brat" else "out")).read_text("latin-1")
    assert "Basra" in content
    assert any(label in content for label in ("LOC", "placeName", "@TOP01"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.txt", "--format", "jsnol"], "Did you mean `jsonl`?"),
        (["a.txt", "--format", "chains"], "rulener coref"),
        (["a.txt", "--text", "x"], "not both"),
        (["a.txt", "--format", "brat"], "--output"),
        (["a.txt", "--field", "body"], "--input-format"),
        (["a.txt", "--date-field", "day"], "no --date-field"),
        (["a.txt", "--encoding", "utf9"], "not an encoding"),
        (["a.txt", "--output", "./a.txt"], "also an input"),
        (["a.txt", "--output", "places.tsv"], "also an input"),
        (["a.txt", "--output", "a.txt/x"], "Cannot write"),
        (["b\x1b.txt"], "b\\x1b.txt: There is no such file"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_nothing(cli, tmp_path, arguments, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = cli(*MATCH, *arguments)
    assert (result.status, result.out) == (1, "")
    assert message in result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_new_pack_uses_its_own_lexicons(cli, tmp_path):
    assert cli("init", "mine", "--from", "blank").status == 0
    (tmp_path / "places.tsv").rename(tmp_path / "mine/lexicons/towns.tsv")
    assert spans(cli("match", "--pack", "mine", "--text", "Kufa").out) == [[(0, "Kufa")]]
    onto_lexicon = cli("match", "--pack", "mine", "a.txt", "--output", "mine/lexicons/towns.tsv")
    assert "also an input" in onto_lexicon.err


@pytest.mark.parametrize("command", ["match", "analyze", "segment", "coref", "suggest"])
@pytest.mark.parametrize("file", ["lexicons/local.tsv", "grammars/local.yaml", "pack.yaml"])
def test_no_command_writes_over_a_file_of_its_pack(cli, tmp_path, command, file):
    cli("init", "mine", "--from", "blank")
    before = (tmp_path / "mine" / file).read_bytes()
    format = ["--format", "jsonl"] if command in ("match", "coref") else []
    result = cli(command, "a.txt", "--pack", "mine", *format, "--output", f"mine/{file}")
    assert "also an input" in result.err
    assert (result.status, (tmp_path / "mine" / file).read_bytes()) == (1, before)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_its_help(cli, name):
    result = cli(*name.split(), "--help")
    assert (result.status, result.out.startswith(f"Usage: rulener {name} ")) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["match"], "--pack"), ([*MATCH, "--jobs", 0], "range"), ([*MATCH, "--line"], "--lines")],
)
def test_a_command_line_that_is_not_understood_exits_with_2(cli, arguments, message):
    result = cli(*arguments)
    assert (result.status, message in result.err) == (2, True)


def test_analyze_prints_conllu(cli):
    (sentence,) = conllu.parse(cli("analyze", "--pack", "blank", "--text", "to Kufa.").out)
    assert [token["form"] for token in sentence] == ["to", "Kufa", "."]


def test_matching_imports_nothing_heavy():
    script = "import sys; from rulener.cli import run; run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, *MATCH, "a.txt"]
    modules = subprocess.run(command, capture_output=True, check=True, text=True).stdout.split()
    assert "numpy" in modules
    assert not {
        "chardet",
        "docx",
        "openpyxl",
        "pyarrow",
        "pydantic",
        "rich",
        "scipy",
        "sklearn",
        "tqdm",
    } & set(modules)


def test_a_jalali_reference_date_is_refused(cli):
    result = cli(*MATCH, "--text", "a", "--reference-date", "1403-01-01")
    assert result.status == 1
    assert "not a Gregorian date" in result.err


def test_each_record_counts_from_its_own_date(cli):
    days = ["2024-03-20T23:00:00+03:00", "", "someday"]
    records = "".join(json.dumps({"text": "他昨天走了", "on": day}) + "\n" for day in days)
    options = ("--date-field", "on", "--reference-date", "2020-01-02")
    result = cli("match", "--pack", "chinese", *options, stdin=records)
    found = [json.loads(line)["entities"][0]["value"]["iso"] for line in result.out.splitlines()]
    assert (found, result.status) == (["2024-03-19", "2020-01-01"], 1)
    assert "stdin:3: In `on`" in result.err


@pytest.mark.parametrize("format", ["csv", "conll", "conllu", "jsonl", "tei", "markdown", "html"])
def test_no_control_reaches_a_terminal(cli, monkeypatch, format):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    result = cli(*MATCH, "--text", "Kufa \x1b[2J \x9b2J \u202e", "--format", format)
    assert "Kufa" in result.out
    assert not set(result.out) & set("\x1b\x9b\u202e\r")


@pytest.mark.parametrize("command", ["analyze", "segment", "coref"])
def test_no_command_writes_under_the_suffix_of_another_format(cli, tmp_path, command):
    result = cli(command, "a.txt", "--pack", "blank", "--output", "out.csv")
    assert (result.status, "csv" in result.err, (tmp_path / "out.csv").exists()) == (1, True, False)


def test_tei_on_standard_input_is_marked_in_place(cli):
    source = "<TEI><teiHeader>Kufa</teiHeader><text><p>to {}</p></text></TEI>"
    result = cli(*MATCH, "--format", "tei", stdin=source.format("Kufa"))
    assert result.out == source.format('<placeName resp="#rulener">Kufa</placeName>')
