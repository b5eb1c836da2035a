import json
import re
from pathlib import Path

import pytest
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
EDGES = """(text, words) => {
  const nodes = document.createTreeWalker(text, NodeFilter.SHOW_TEXT), units = [];
  while (nodes.nextNode()) {
    for (let at = 0; at < nodes.currentNode.length; at++) units.push([nodes.currentNode, at]);
  }
  const edge = ([node, at], isFirst) => {
    const letter = new Range();
    letter.setStart(node, at);
    letter.setEnd(node, at + 1);
    const box = letter.getBoundingClientRect(), rightwards = /^[ -~]/.test(words);
    return [isFirst === rightwards ? box.left + 1 : box.right - 1, box.top + box.height / 2];
  };
  const start = text.textContent.indexOf(words);
  return [edge(units[start], true), edge(units[start + words.length - 1], false)];
}"""


def own_pack(base="blank"):
    rulener.init_pack("mine", base)
    LEXICON.write_text("name\tlabel\tid\nالكوفة\tLOC\tQ1\n", encoding="utf-8")
    return "mine"


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def fix_button(page, kind, scope):
    return page.get_by_role("group", name=f"It is {kind}").get_by_role("button", name=scope)


def select(page, words, end_x=None):
    """Drag the mouse from the first letter of the words to their last."""
    expect(page.locator("#result .text")).to_contain_text(words)
    first, last = page.locator("#result .text").evaluate(EDGES, words)
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(end_x or last[0], last[1], steps=4)
    page.mouse.up()


def test_read_explain_and_follow_a_source_to_its_line(workbench):
    markup = "<img src=x onerror=alert(1)>"
    page = workbench(own_pack(), f"{markup} ثم خرج من البصرة يريد الكوفة في جيش عظيم")
    expect(page.locator("mark")).to_have_text(["الكوفة"])
    expect(page.locator("#result .text")).to_contain_text(markup)
    expect(page.locator("#result .text p")).to_have_css("direction", "rtl")
    page.locator("mark").click()
    expect(page.locator("#answer")).to_contain_text("It is a place (LOC), because a lexicon lists")
    page.locator("#answer").get_by_role("button", name="local.tsv:2").click()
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
    page.locator(".mention", has_text="او").hover()
    expect(page.locator(".mention.lit")).to_have_text(["علی دایی", "علی دایی", "او"])
    page.locator(".mention", has_text="او").click()
    expect(page.locator("#answer li").last).to_contain_text("او refers to علی دایی: pronoun")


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
    expect(page.locator("#toast")).to_contain_text("Saved")
    assert GRAMMAR.read_text(encoding="utf-8") == RULE


@pytest.mark.parametrize(
    ("choice", "kept", "beside"),
    [("Save mine over it", "# mine\n", "# theirs"), ("Use the disk's", "# theirs\n", "# mine")],
)
def test_a_file_that_changed_on_disk_loses_neither_text(workbench, choice, kept, beside):
    page = workbench(own_pack())
    press(page, "Rules and lexicons", "tab")
    source = page.locator("#source")
    expect(source).to_have_value(re.compile("rules"))
    source.fill("# mine\n")
    GRAMMAR.write_text("# theirs\n")
    press(page, "Save")
    expect(page.locator("#other-text ins")).to_have_text("# theirs")
    assert (GRAMMAR.read_text(), source.input_value()) == ("# theirs\n", "# mine\n")
    press(page, choice)
    expect(page.locator("#dismiss")).to_be_visible()
    expect(page.locator("#other-text")).to_have_text(beside)
    assert GRAMMAR.read_text() == source.input_value() == kept


def test_broken_settings_are_mended_in_the_workbench(workbench):
    own_pack()
    Path("mine/pack.yaml").write_text("extnds: blank\n")
    page = workbench("mine", "إلى الكوفة")
    page.locator("#fault").get_by_role("button", name="pack.yaml:1").click()
    page.locator("#source").fill("extends: blank\n")
    press(page, "Save")
    expect(page.locator("mark")).to_have_text(["الكوفة"])


def test_a_folder_named_like_a_built_in_pack(workbench):
    rulener.init_pack("blank")
    page = workbench("blank")
    expect(page.locator("#pack-name")).to_have_text("blank (built in)")
    press(page, "Open your folder ./blank instead")
    expect(page.locator("#pack-name")).to_have_text("./blank")
    expect(page.locator("#toast")).to_contain_text("--pack ./blank")
    expect(page.locator("#source")).to_be_editable()


def test_start_a_pack_then_add_a_selection_and_block_it(workbench):
    page = workbench("blank", "𠀀𠀀 Wasit\nto Wasit")
    page.get_by_label("Folder of the new pack").fill("mine")
    page.get_by_role("button", name="Create pack").dblclick(delay=100)
    expect(page.locator("#pack-name")).to_have_text("mine")
    expect(page.locator("#toast")).not_to_have_class("error")
    select(page, "Wasit")
    expect(page.locator("#answer h2")).to_have_text("✗Wasit")
    page.get_by_label("Label", exact=True).fill("LOC")
    page.get_by_label("Id", exact=True).fill("Q2")
    fix_button(page, "a name", "Everywhere").dblclick(delay=100)
    expect(page.locator("mark")).to_have_text(["Wasit", "Wasit"])
    expect(page.locator("#outcome tr")).to_have_text(["no name→Wasit LOC Q21×"])
    assert LEXICON.read_text(encoding="utf-8") == "name\tlabel\tid\nWasit\tLOC\tQ2\n"
    fix_button(page, "no name", "Everywhere").click()
    expect(page.locator("mark")).to_have_count(0)
    expect(page.locator("#answer")).to_contain_text("is blocked")
    page.get_by_role("button", name="Undo").dblclick(delay=100)
    expect(page.locator("mark")).to_have_count(2)
    assert not LEXICON.with_name("blocked.tsv").exists()
    press(page, "Undo")
    expect(page.locator("mark")).to_have_count(0)
    assert "Wasit" not in LEXICON.read_text(encoding="utf-8")


@pytest.mark.parametrize("words", ["عمر", "بن عامر"])
def test_adding_a_name_leaves_the_lineages_that_hold_it(workbench, words):
    lineage = "عمر بن عامر بن حارثة"
    page = workbench(own_pack("arabic-classical"), f"ثم قال {lineage} لقومه")
    expect(page.locator("mark")).to_have_text([lineage])
    select(page, words)
    expect(page.locator("#answer")).to_contain_text(f"It is a part of {lineage}, a person")
    fix_button(page, "a name", "Everywhere").click()
    expect(page.locator("#outcome")).to_contain_text("Here it stays a part of")
    expect(page.locator("#outcome")).to_contain_text("Nothing else in this text changed")
    expect(page.locator("mark")).to_have_text([lineage])
    assert "priority" not in LEXICON.read_text(encoding="utf-8")


def test_a_fix_owns_up_to_the_names_that_it_breaks(workbench):
    own_pack()
    LEXICON.write_text("name\tlabel\nNew Kufa\tLOC\n")
    page = workbench("mine", "a Kufa road here\n" + "filler " * 2000 + "the New Kufa road")
    select(page, "Kufa road")
    expect(page.locator("#answer h2")).to_have_text("✗Kufa road")
    page.get_by_label("Label", exact=True).fill("ROAD")
    fix_button(page, "a name", "Everywhere").click()
    expect(page.locator("#outcome")).to_contain_text("It broke 1 other name")
    press(page, "1×")
    expect(page.locator("#answer h2")).to_contain_text("New Kufa road")
    expect(page.locator("mark")).to_be_in_viewport()


def test_a_block_that_would_not_hold_is_not_called_a_success(workbench):
    own_pack()
    rule = "rules: [{name: any, label: LOC, pattern: [{word: Kufa}, {word: road}]}]"
    GRAMMAR.write_text(rule)
    page = workbench("mine", "the Kufa road ends")
    expect(page.locator("mark")).to_have_count(1)
    select(page, "the Kufa")
    expect(page.locator("#answer h2")).to_have_text("✗the Kufa")
    fix_button(page, "no name", "Everywhere").click()
    expect(page.locator("#refusal")).to_contain_text("Nothing was changed")
    assert not LEXICON.with_name("blocked.tsv").exists()


def test_one_occurrence_is_corrected_and_a_namesake_is_chosen(workbench):
    own_pack()
    LEXICON.write_text(
        "name\tlabel\tid\tland\nTripoli\tLOC\tT1\tLibya\nTripoli\tLOC\tT2\tLebanon\n"
    )
    page = workbench("mine", "he left Tripoli by sea\nshe saw Tripoli at dawn")
    page.locator("mark").last.click()
    page.get_by_label("Lebanon").check()
    fix_button(page, "a name", "Only here").click()
    expect(page.locator("#outcome:visible, #refusal:visible")).to_have_count(1)
    assert page.locator("#outcome").is_visible()
    expect(page.locator("#outcome")).to_contain_text("with the id T2")
    page.locator("mark").first.click()
    expect(page.get_by_label("Lebanon")).not_to_be_checked()
    fix_button(page, "no name", "Only here").click()
    expect(page.locator("mark")).to_have_count(1)
    rows = Path("mine/corrections.tsv").read_text(encoding="utf-8-sig").splitlines()
    assert rows[1:] == ["she saw\tTripoli\tat dawn\tLOC\tT2", "he left\tTripoli\tby sea\t\t"]


@pytest.mark.parametrize(
    ("text", "words"), [("to Kufa road now", "Kufa road"), ("إلى الكوفة يوم ثم", "الكوفة يوم")]
)
def test_a_selection_starts_on_a_highlight_and_ends_outside_the_card(workbench, text, words):
    own_pack()
    LEXICON.write_text("name\tlabel\nKufa\tLOC\nالكوفة\tLOC\n", encoding="utf-8")
    page = workbench("mine", f"{text}\nand a second line")
    expect(page.locator("mark")).to_have_count(1)
    select(page, words)
    expect(page.locator("#answer h2 .name")).to_have_text(words)
    select(page, words, end_x=page.viewport_size["width"] - 40 if text.isascii() else 4)
    expect(page.locator("#answer h2 .name")).to_have_text(text[text.index(words) :])


def test_a_name_is_picked_from_the_keyboard(workbench):
    page = workbench(own_pack(), "إلى الكوفة")
    expect(page.locator("mark")).to_have_count(1)
    page.locator("#doubtful").press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#answer h2")).to_have_text("✓الكوفة")


def test_the_numbers_are_folded_away(workbench):
    page = workbench("arabic-classical", "ثم سار فنزل بالحيرة")
    page.locator("mark").click()
    expect(page.locator("#answer")).to_contain_text("It is a place (LOC), because a lexicon lists")
    assert not re.search(
        r"\d\.\d|tagger|threshold", page.locator("#why").inner_text().split("Trace")[0]
    )
    page.get_by_text("Candidates, scores and weights").click()
    expect(page.locator(".weights").first).to_be_visible()


def test_read_a_book(workbench):
    own_pack()
    LEXICON.write_text("name\tlabel\tid\nطرابلس\tLOC\tT1\nطرابلس\tLOC\tT2\n", encoding="utf-8")
    filler = "ثم خرج في جيش عظيم.\n" * 1500
    header = "#META# A header in Latin letters\n" * 80
    Path("book.txt").write_text(
        f"{header}{filler}فنزل الكُوفَة\n{filler}ثم طرابلس ثم الكوفة", encoding="utf-8"
    )
    page, number = workbench("mine"), lambda: page.get_by_label("Page", exact=True)
    page.get_by_label("Open a file").set_input_files("book.txt")
    expect(page.locator("#result p").first).to_have_css("direction", "ltr")
    expect(page.locator("#result p").last).to_have_css("direction", "rtl")

    page.locator("#result").evaluate("card => card.scrollTop = card.scrollHeight")
    page.get_by_label("Next page").dblclick()
    expect(number()).to_have_value("3")
    expect(page.locator("#result")).to_have_js_property("scrollTop", 0)
    number().fill("5")
    number().press("Enter")
    page.wait_for_function("() => JSON.parse(sessionStorage.reading).page === 4")
    page.reload()
    expect(number()).to_have_value("5")
    expect(page.locator("#book-name")).to_have_text("book.txt")

    page.keyboard.type("/الكوفة\n")
    expect(page.locator("#hits")).to_have_text("1 of 2")
    expect(page.locator("#answer h2 .name")).to_have_text("الكُوفَة")
    page.keyboard.press("Shift+Enter")
    expect(page.locator("#hits")).to_have_text("2 of 2")
    number().fill("1")
    number().press("Enter")
    press(page, "Next doubtful")
    expect(page.locator("#answer h2 .name")).to_have_text("طرابلس")
    expect(page.locator("mark")).to_be_in_viewport()


def test_the_index_follows_a_fix_and_can_be_saved(workbench):
    own_pack()
    LEXICON.write_text("name\tlabel\tid\tlat\tlon\nKufa\tLOC\tQ1\t32\t44.4\n")
    page = workbench("mine", "from Kufa to Wasit")
    press(page, "Index and map", "tab")
    index = page.frame_locator("#index-page")
    expect(index.get_by_text("Kufa", exact=True).first).to_be_visible()
    press(page, "Read and fix", "tab")
    select(page, "Wasit")
    expect(page.locator("#answer h2")).to_have_text("✗Wasit")
    page.get_by_label("Label", exact=True).fill("LOC")
    fix_button(page, "a name", "Everywhere").click()
    expect(page.locator("mark")).to_have_count(2)
    press(page, "Index and map", "tab")
    expect(index.get_by_text("Wasit", exact=True).first).to_be_visible()
    with page.expect_download() as saving:
        press(page, "GeoJSON")
    (place,) = json.loads(Path(saving.value.path()).read_bytes())["features"]
    assert place["geometry"]["coordinates"] == [44.4, 32]


def test_walk_the_network_and_go_to_where_a_link_was_read(workbench):
    own_pack()
    LEXICON.write_text("name\tlabel\nZayd\tPER\nAmr\tPER\nHind\tPER\n")
    page = workbench("mine", "Zayd met Amr.\n\nZayd left Amr.\n\nThen Hind saw Zayd.")
    press(page, "Network", "tab")
    expect(page.locator(".side div")).to_have_text(["Amr2×", "Hind1×"])
    press(page, "Hind")
    expect(page.locator(".side div")).to_have_text(["Zayd1×"])
    page.get_by_label("Links").select_option("isnad")
    expect(page.locator("#network .failed")).to_contain_text("isnad")
    press(page, "1×")
    expect(page.locator("#answer h2")).to_have_text("✓Hind")


def test_a_reload_keeps_what_was_typed(workbench):
    page = workbench(own_pack(), "إلى الكوفة")
    page.reload()
    expect(page.locator("mark")).to_have_text(["الكوفة"])


def test_keys_belong_to_an_input_method_while_it_composes(workbench):
    page = workbench(own_pack(), "ni hao")
    query, searches = page.get_by_label("Search"), []
    page.on("request", lambda request: "search" in request.url and searches.append(request))
    query.fill("ni")
    query.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    query.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    query.press("Enter")
    expect(page.locator("#hits")).to_have_text("1 of 1")
    assert len(searches) == 1


def test_a_broken_grammar_is_not_taken_for_no_unknown_words(workbench):
    page = workbench(own_pack(), "some text")
    GRAMMAR.write_text("rulse: []\n")
    press(page, "Unknown words", "tab")
    press(page, "Find unknown words in the text")
    expect(page.locator("#words")).to_contain_text("local.yaml:1")


def test_review_unknown_words_from_the_keyboard(workbench):
    text = "陳美玲表示，溪埔寮的農民很多。會後，郭雅筑陪同陳美玲參觀溪埔寮。郭雅筑說，溪埔寮很美。"
    page = workbench(own_pack("chinese"), text)
    press(page, "Unknown words", "tab")
    press(page, "Find unknown words in the text")
    expect(page.locator("#words .current")).to_be_visible()
    first, second, *_ = page.locator("#words .name").all_inner_texts()
    page.keyboard.type("n")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("ulSITE\nyn\n")
    expect(page.locator("#toast")).to_contain_text("1 word added")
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
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Keep this model")
    expect(page.locator("#undo-model")).to_be_visible()
    press(page, "Read and fix", "tab")
    expect(page.locator("mark[data-label=PORT]")).to_have_text(["Zorn"])
    press(page, "Train", "tab")
    press(page, "Undo")
    expect(page.locator("mark")).to_have_count(0)
    assert not list(Path("mine/models").glob("*.npz"))


def test_a_correction_is_learnt_compared_kept_and_undone(workbench):
    page = workbench(str(rulener.init_pack("mine", "arabic")), "نص")
    press(page, "Train", "tab")
    press(page, "Learn from my corrections")
    expect(page.locator("#training")).to_contain_text("no corrections to learn from")
    rows = [f"{verb} على\tزقبوط\tفي {n} دقائق\tTOOL\t" for n, verb in enumerate(["طرق", "ضغط"] * 4)]
    header = "before\tname\tafter\tlabel\tid"
    Path("mine/corrections.tsv").write_text("\n".join([header, *rows]), encoding="utf-8")
    press(page, "Learn from my corrections")
    expect(page.locator("#training")).to_contain_text("8 corrections", timeout=60_000)
    expect(page.locator("#training")).to_contain_text("check set")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Keep this model")
    expect(page.locator("#undo-model")).to_be_visible()
    assert [each.label for each in rulener.load("mine")("ثم ضغط على زقبوط").entities] == ["TOOL"]
    press(page, "Undo")
    expect(page.locator("#keep")).to_be_visible()
    assert not Path("mine/models/entities.npz").exists()


def test_the_exported_page_shows_details_on_hover(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("match", "--pack", own_pack(), "--text", "إلى الكوفة", "--output", "page.html")
    page.goto(Path("page.html").resolve().as_uri())
    page.locator("mark").hover()
    assert "Q1" in page.locator("mark").evaluate("e => getComputedStyle(e, '::before').content")
    tops = [page.locator(part).bounding_box()["y"] for part in (".legend", "mark")]
    assert tops == sorted(tops)


def test_an_exported_book_is_laid_out_only_where_it_is_read(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("match", "--pack", own_pack(), "--output", "book.html", stdin="ثم سار إلى الكوفة\n" * 3000)
    page.goto(Path("book.html").resolve().as_uri())
    page.locator("mark").first.hover()
    laid_out = "mark => mark.checkVisibility({contentVisibilityAuto: true})"
    assert page.locator("mark").first.evaluate(laid_out)
    assert not page.locator("mark").last.evaluate(laid_out)
