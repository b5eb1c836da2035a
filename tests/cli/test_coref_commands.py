import json

import pytest

TEXT = "مریم احمدی دیروز به تهران رفت. او در این شهر با دوستانش دیدار کرد."
PERSIAN = ("--pack", "persian")


def corpus(names):
    """A corpus in which only the places corefer, unlike in the shipped model."""
    lines = []
    for number, name in enumerate(names):
        words = f"{name} به تهران رفت . او در تهران ماند .".split()
        lines.append(f"#begin document (d{number}); part 000")
        lines += [f"d 0 {i} {w} - {'(1)' if w == 'تهران' else '-'}" for i, w in enumerate(words)]
        lines.append("#end document")
    return "\n".join(lines)


def test_prints_json_lines_and_a_listing(cli):
    record = json.loads(cli("coref", *PERSIAN, stdin=TEXT).out)
    assert [m["text"] for m in record["chains"][0]] == ["مریم احمدی", "او", "ش"]
    assert record["entities"][0]["label"] == "PER"
    listing = cli("coref", *PERSIAN, "--text", TEXT, "--format", "table").out
    assert any("0-10" in line and "pronoun" in line for line in listing.splitlines())


def test_its_two_file_formats_hold_the_same_chains(cli, tmp_path):
    conll, jsonl = tmp_path / "a.conll", tmp_path / "a.jsonl"
    for path in (conll, jsonl):
        assert cli("coref", *PERSIAN, "--text", TEXT, "--output", path).status == 0
    assert conll.read_text("utf-8").startswith("#begin document (text); part 000\n")
    assert (
        json.loads(cli("eval", "coref", conll, "--predicted", jsonl, "--json").out)["conll"] == 100
    )
    assert cli("eval", "coref", conll, *PERSIAN).out.split()[-2:] == ["CoNLL", "100.00"]
    agreement = json.loads(cli("eval", "agreement", conll, jsonl, "--json").out)
    assert (agreement["on"], agreement["kappa"]) == ("links", 1)


def test_agreement_on_entities(cli, tmp_path):
    first, second = tmp_path / "a.conll", tmp_path / "b.conll"
    first.write_text("a\tB-PER\nb\tO\nc\tO\nd\tB-PER\n")
    second.write_text("a\tB-PER\nb\tO\nc\tO\nd\tO\n")
    assert cli("eval", "agreement", first, second).out.split()[:2] == ["kappa", "0.5000"]


@pytest.mark.parametrize("options", [(), ("--svm-only", "--mentions-first")])
def test_a_trained_pack_follows_its_corpus(cli, tmp_path, options):
    train, held_out, pack = tmp_path / "train.conll", tmp_path / "dev.conll", tmp_path / "pack"
    train.write_text(corpus(["علی", "مریم", "رضا", "سارا"] * 8), encoding="utf-8")
    held_out.write_text(corpus(["حسن"]), encoding="utf-8")
    assert cli("train", "coref", train, *PERSIAN, "--output", pack, *options).status == 0
    assert json.loads(cli("eval", "coref", held_out, "--pack", pack, "--json").out)["conll"] == 100


def test_one_short_document_is_enough_to_train(cli, tmp_path):
    (tmp_path / "a.conll").write_text(corpus(["علی"]), encoding="utf-8")
    assert cli("train", "coref", tmp_path / "a.conll", *PERSIAN, "-o", tmp_path / "p").status == 0
    assert cli("coref", "--pack", tmp_path / "p", "--text", TEXT).status == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("coref", "--pack", "blank", "--text", "a"), "no coreference model"),
        (("coref", *PERSIAN, "--text", "a", "--format", "tei"), "not written as `tei`"),
        (("train", "coref", "GOLD", "--pack", "blank", "-o", "OUT"), "train pos"),
        (("eval", "coref", "GOLD", "--predicted", "GOLD", "--gold-mentions"), "Give --pack"),
    ],
)
def test_says_what_is_wrong(cli, tmp_path, arguments, cause):
    paths = {"GOLD": tmp_path / "a.conll", "OUT": tmp_path / "out"}
    paths["GOLD"].write_text(corpus(["علی"]), encoding="utf-8")
    outcome = cli(*(paths.get(argument, argument) for argument in arguments))
    assert outcome.status == 1
    assert cause in outcome.err
