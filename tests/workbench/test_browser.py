import json
import re
from pathlib import Path

from playwright.sync_api import expect

import rulener

GRAMMAR = Path("mine/grammars/local.yaml")
LEXICON = Path("mine/lexicons/local.tsv")
RULE = """\
rules:
  - name: people
    label: ORG
    pattern:
      - word: أهل
      - entity: LOC
    examples:
      - text: قدم أهل الكوفة
        finds: [أهل الكوفة]
"""


def own_pack(base="blank"):
    rulener.init_pack("mine", base)
    LEXICON.write_text("name\tlabel\tid\nالكوفة\tLOC\tQ1\n", encoding="utf-8")
    return "mine"


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def test_read_explain_and_follow_a_source_to_its_line(workbench):
    markup = "<img src=x onerror=alert(1)>"
    page = workbench(own_pack(), f"{markup} ثم خرج من البصرة يريد الكوفة في جيش عظيم")
    expect(page.locator("mark")).to_have_text(["الكوفة"])
    expect(page.locator("#result .text")).to_contain_text(markup)
    expect(page.locator("#result .text")).to_have_css("direction", "rtl")
    page.locator("mark").click()
    expect(page.locator("#answer")).to_contain_text("It is LOC: accepted by lexicon:local")
    press(page, "local.tsv:2")
    expect(page.locator("#source")).to_have_value(re.compile("Q1"))
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert page.locator("#source").evaluate(selected) == "الكوفة\tLOC\tQ1"
    assert page.locator("img").count() == 0


def test_open_a_file_in_an_old_encoding_and_see_its_words(workbench):
    page = workbench(own_pack())
    text = "ثم خرج من البصرة يريد الكوفة في جيش عظيم فنزل بها وأقام فيها"
    Path("old.txt").write_bytes(text.encode("cp1256"))
    page.get_by_label("Open a file").set_input_files("old.txt")
    expect(page.locator("mark")).to_have_text(["الكوفة"])
    page.locator("#layers").get_by_text("Words").click()
    expect(page.locator(".word")).to_have_text(text.split())


def test_chains(workbench):
    page = workbench("persian", "علی دایی به تهران رفت. علی دایی گفت که او خوشحال است.")
    page.locator("#layers").get_by_text("Chains").click()
    expect(page.locator(".chains li").first).to_contain_text("علی دایی · علی دایی")


def test_edit_a_grammar_see_its_faults_and_save(workbench):
    page = workbench(own_pack(), "جاء أهل الكوفة")
    expect(page.locator("mark")).to_have_text(["الكوفة"])
    press(page, "Rules and lexicons", "tab")
    source, saved = page.locator("#source"), GRAMMAR.read_text(encoding="utf-8")
    expect(source).to_have_value(saved)

    source.fill(RULE.replace("word:", "wrod:"))
    expect(page.locator("#report")).to_contain_text("Did you mean word?")
    expect(page.locator("#gutter .error")).to_have_attribute("data-line", "5")

    source.fill(RULE.replace("word: أهل", "word: آل"))
    expect(page.locator("#report")).to_contain_text("0 of 1 example passed")
    press(page, "Why?")
    expect(page.locator(".trace tr.failed")).to_contain_text("line 5")
    press(page, "line 5")

    source.fill(RULE)
    expect(page.locator("#report")).to_contain_text("1 of 1 example passed")
    expect(page.locator("mark")).to_have_text(["أهل الكوفة"])
    assert GRAMMAR.read_text(encoding="utf-8") == saved
    source.press("Control+s")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert GRAMMAR.read_text(encoding="utf-8") == RULE

    source.fill("# mine\n")
    GRAMMAR.write_text("# theirs\n")
    press(page, "Save")
    expect(page.locator("#outdated")).to_be_visible()
    assert (GRAMMAR.read_text(), source.input_value()) == ("# theirs\n", "# mine\n")
    press(page, "load the file from disk")
    expect(source).to_have_value("# theirs\n")


def test_start_a_pack_then_add_a_selection_and_block_it(workbench):
    page = workbench("blank", "𠀀𠀀 Wasit")
    page.get_by_label("Folder of the new pack").fill("mine")
    press(page, "Create pack")
    expect(page.locator("#pack-name")).to_have_text("mine")
    expect(page.locator("#result .text")).to_have_text("𠀀𠀀 Wasit")
    letters = page.locator("#result .text").evaluate(
        "node => { const all = new Range(); all.selectNode(node.firstChild);"
        " return all.getBoundingClientRect().toJSON() }"
    )
    page.mouse.dblclick(letters["right"] - 10, letters["top"] + 10)
    expect(page.locator("#answer h2")).to_have_text("✗Wasit")
    page.get_by_label("Label", exact=True).fill("LOC")
    page.get_by_label("Id", exact=True).fill("Q2")
    press(page, "Add to lexicon")
    expect(page.locator("mark")).to_have_text(["Wasit"])
    assert LEXICON.read_text(encoding="utf-8") == "name\tlabel\tid\nWasit\tLOC\tQ2\n"
    press(page, "Block")
    expect(page.locator("mark")).to_have_count(0)
    expect(page.locator("#answer")).to_contain_text("blocks it")


def test_review_unknown_words_from_the_keyboard(workbench):
    text = "陳美玲表示，溪埔寮的農民很多。會後，郭雅筑陪同陳美玲參觀溪埔寮。郭雅筑說，溪埔寮很美。"
    page = workbench(own_pack("chinese"), text)
    press(page, "Unknown words", "tab")
    press(page, "Find unknown words in the text")
    expect(page.locator("#words .current")).to_be_visible()
    first, second, *_ = page.locator("#words .name").all_inner_texts()
    page.keyboard.type("nulSITE\nyn\n")
    expect(page.get_by_role("status")).to_contain_text("1 word added")
    assert f"{first}\tSITE" in LEXICON.read_text(encoding="utf-8")
    assert second in LEXICON.with_suffix(".rejected.tsv").read_text(encoding="utf-8")


def test_train_see_the_scores_and_keep_the_model(workbench):
    page = workbench(own_pack(), "they sailed to Zorn today")
    names = [start + end for start in ("Ba", "Ko", "Mi", "Tu", "Le") for end in "dgklmnrs"]
    rows = [
        {"text": f"they sailed to {name} today", "entities": [[15, 18, "PORT"]]} for name in names
    ]
    Path("ports.jsonl").write_text("\n".join(map(json.dumps, rows)))
    press(page, "Train", "tab")
    page.get_by_label("Choose a corpus and train").set_input_files("ports.jsonl")
    expect(page.locator("#training tr", has_text="PORT")).to_contain_text("+100.0")
    assert page.get_by_role("img", name="Precision against recall").locator("circle").count() > 1
    assert not Path("mine/models").exists()
    press(page, "Keep this model")
    press(page, "Read and fix", "tab")
    expect(page.locator("mark[data-label=PORT]")).to_have_text(["Zorn"])


def test_the_exported_page_shows_details_on_hover(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("match", "--pack", own_pack(), "--text", "إلى الكوفة", "--output", "page.html")
    page.goto(Path("page.html").resolve().as_uri())
    page.locator("mark").hover()
    assert "Q1" in page.locator("mark").evaluate("e => getComputedStyle(e, '::before').content")
    tops = [page.locator(part).bounding_box()["y"] for part in (".legend", "mark")]
    assert tops == sorted(tops)
