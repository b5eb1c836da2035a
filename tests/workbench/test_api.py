import mimetypes
import re
import socket
import threading
from pathlib import Path

import pytest

import rulener
from rulener.authoring.remedy import remedy_for
from rulener.workbench import create_app
from rulener.workbench.app import MAX_REQUEST_BYTES

GRAMMAR = str(Path("mine/grammars/local.yaml"))
LEXICON = Path("mine/lexicons/local.tsv")


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rulener.init_pack("mine")
    LEXICON.write_text("name\tlabel\nKufa\tLOC\n")
    return create_app("mine").test_client()


def found(client, text):
    return [
        each["text"] for each in client.post("/api/match", json={"text": text}).json["entities"]
    ]


def fix(client, text, words, label="", **more):
    span = [text.index(words), text.index(words) + len(words)]
    asked = {"text": text, "span": span, "label": label, "everywhere": True}
    return client.post("/api/fix", json=asked | more).json


def save(client, path, text):
    version = client.get("/api/file", query_string={"path": path}).json["version"]
    return client.put("/api/file", json={"path": path, "text": text, "version": version})


def test_match_takes_one_text_or_many(client):
    (entity,) = client.post("/api/match", json={"text": "𠀀 Kufa"}).json["entities"]
    assert (entity["start"], entity["end"], entity["label"]) == (2, 6, "LOC")
    documents = client.post("/api/match", json={"texts": ["", "Kufa"]}).json["documents"]
    assert [len(document["entities"]) for document in documents] == [0, 1]


def test_an_edit_on_disk_works_on_the_next_request(client):
    assert found(client, "Kufa and Basra") == ["Kufa"]
    LEXICON.write_text("name\tlabel\nBasra\tLOC\n")
    assert found(client, "Kufa and Basra") == ["Basra"]


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": {}}, 400),
        ({"json": {"text": 1}}, 400),
        ({"json": {"txet": "a"}}, 400),
        ({"data": b'{"text": "\xff"}', "content_type": "application/json"}, 400),
        ({"data": '{"text": "\\ud800"}', "content_type": "application/json"}, 400),
        ({"data": "[" * 100_000, "content_type": "application/json"}, 400),
        ({"data": '{"text": "a"}', "content_type": "text/plain"}, 415),
        ({"json": {"text": "a" * MAX_REQUEST_BYTES}}, 413),
        ({"json": {"text": "a"}, "headers": {"Host": "elsewhere.example"}}, 400),
        ({"json": {"text": "a"}, "headers": {"Origin": "http://elsewhere.example"}}, 403),
        ({"json": {"text": "a"}, "headers": {"Origin": "http://localhost:1"}}, 403),
        ({"json": {"text": "a"}, "headers": {"Origin": "null"}}, 403),
        ({"json": {"text": "a"}, "headers": {"Sec-Fetch-Site": "cross-site"}}, 403),
    ],
)
def test_refusals_are_json_with_a_message(client, request_, status):
    response = client.post("/api/match", **request_)
    assert response.status_code == status and response.json["error"]["message"]


def test_only_the_packs_files_are_read_and_only_its_own_written(client, tmp_path):
    outside = tmp_path / "outside.yaml"
    outside.write_text("rules:\n")
    for path in ("outside.yaml", "mine/../outside.yaml", str(outside)):
        assert client.get("/api/file", query_string={"path": path}).status_code == 400
        edit = {"path": path, "text": "", "version": ""}
        assert client.put("/api/file", json=edit).status_code == 400
    assert client.post("/api/file", json={"name": "../../x"}).status_code == 400
    Path("mine/grammars/link.yaml").symlink_to(outside)
    refusal = save(client, str(Path("mine/grammars/link.yaml")), "")
    assert "outside your pack" in refusal.json["error"]["message"]
    assert outside.read_text() == "rules:\n"


def test_an_inherited_pack_is_not_written(client):
    rulener.init_pack("child", "mine")
    before = Path(GRAMMAR).read_bytes()
    assert save(create_app("child").test_client(), GRAMMAR, "").status_code == 400
    assert Path(GRAMMAR).read_bytes() == before


def test_a_built_in_pack_takes_no_rows_and_no_odd_folder(client):
    built_in = create_app("blank").test_client()
    assert "Start your own" in fix(built_in, "Kufa", "Kufa", "LOC")["error"]["message"]
    Path("notes").mkdir()
    for name in ("../up", "notes", ""):
        assert built_in.post("/api/pack", json={"name": name}).status_code == 400


def test_of_two_saves_from_one_version_only_one_lands(client):
    version = client.get("/api/file", query_string={"path": GRAMMAR}).json["version"]
    statuses = {}

    def put(text):
        edit = {"path": GRAMMAR, "text": text, "version": version}
        response = client.application.test_client().put("/api/file", json=edit)
        statuses[response.status_code] = text

    threads = [threading.Thread(target=put, args=(text,)) for text in ("# one", "# two")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert statuses.keys() == {200, 409} and Path(GRAMMAR).read_text() == statuses[200]


def test_saving_keeps_line_ends_and_the_mark(client):
    LEXICON.write_bytes("name\tlabel\r\n".encode("utf-8-sig"))
    assert save(client, str(LEXICON), "name\tlabel\nبدر\tLOC\n").status_code == 200
    assert LEXICON.read_bytes() == "name\tlabel\r\nبدر\tLOC\r\n".encode("utf-8-sig")


def test_broken_settings_can_be_mended(client):
    path = str(Path("mine/pack.yaml"))
    assert save(client, path, "extnds: blank\n").status_code == 200
    assert client.post("/api/match", json={"text": "a"}).json["error"]["line"] == 1
    assert save(client, path, "extends: blank\n").status_code == 200
    assert found(client, "Kufa") == ["Kufa"]


def test_a_new_label_amends_the_row_and_keeps_its_other_cells(client):
    LEXICON.write_text("name\tlabel\tnote\nKufa\tLOC\tmine\nBasra\tLOC\n")
    assert fix(client, "to Kufa", "Kufa", "ORG")["outcome"] == "`Kufa` is ORG now."
    assert LEXICON.read_text() == "name\tlabel\tnote\nBasra\tLOC\nKufa\tORG\tmine\n"
    assert fix(client, "to Kufa", "Kufa", "ORG")["changed"] == []


def test_a_name_can_be_added_after_it_was_blocked(client):
    fix(client, "to Kufa", "Kufa")
    assert found(client, "to Kufa") == []
    fix(client, "to Kufa", "Kufa", "LOC")
    assert found(client, "to Kufa") == ["Kufa"]


@pytest.mark.parametrize(
    ("words", "more"),
    [("Kuf", {"label": "LOC"}), ("Kufa", {"label": "LOC", "id": "K2"}), ("Kufa", {"label": "*"})],
)
def test_a_fix_that_would_not_work_leaves_no_trace(client, words, more):
    LEXICON.write_text(rows := "name\tlabel\tid\nKufa\tLOC\tK1\nKufa\tLOC\tK2\n")
    assert fix(client, "to Kufa", words, **more)["error"]["message"]
    assert LEXICON.read_text() == rows and not list(Path("mine").glob("*.tsv"))


@pytest.mark.parametrize(
    ("text", "name"), [("各界人士齊聚一堂", "齊聚"), ("前往西拉雅國家風景區", "西拉雅")]
)
def test_a_block_succeeds_only_if_the_name_is_gone(client, text, name):
    rulener.init_pack("own", "chinese")
    chinese = create_app("own").test_client()
    before, answer = found(chinese, text), fix(chinese, text, name)
    if "is no name now" in answer.get("outcome", ""):
        assert not any(name in each for each in found(chinese, text))
    else:
        assert found(chinese, text) == before


def test_the_row_offered_for_a_span_has_no_priority(client):
    LEXICON.write_text("name\tlabel\nNew Kufa\tLOC\n")
    engine, text = rulener.load("mine"), "New Kufa, Wasit"
    assert remedy_for(engine, text, 10, 15, "LOC").row == {"name": "Wasit", "label": "LOC"}
    assert "priority" not in getattr(remedy_for(engine, text, 0, 3, "LOC"), "row", {})


def test_undo_keeps_a_later_edit(client):
    number = fix(client, "to Basra", "Basra", "LOC")["fix"]
    LEXICON.write_text(later := LEXICON.read_text() + "Hira\tLOC\n")
    assert client.post("/api/undo", json={"fix": number}).status_code == 409
    assert LEXICON.read_text() == later


def test_a_forced_row_spares_the_words_that_fold_alike(client):
    rulener.init_pack("own", "arabic-classical")
    arabic, text = create_app("own").test_client(), "ثم رجع الي أهله ثم خرج إلى السوق"
    assert fix(arabic, text, "الي", "PER")["row"]["exact"] == "yes"
    assert "الي" in found(arabic, text) and "إلى" not in found(arabic, text)


@pytest.mark.parametrize(("name", "far"), [("الزعيبة", "للزعيبة"), ("أبو زعيب", "أبي\n~~زُعيب")])
def test_changes_are_found_in_far_sections_under_any_spelling(client, name, far):
    rulener.init_pack("own", "arabic-classical")
    arabic, text = create_app("own").test_client(), f"قال {name} ذلك.\n{'ثم قال. ' * 11000} {far}"
    number = fix(arabic, text, name, "SITE")["fix"]
    (change,) = arabic.post("/api/changes", json={"text": text, "fix": number}).json["changes"]
    assert change["now"][0][1] == "SITE" and change["places"][0][1] == len(text)


def test_the_pages_of_a_book_hold_its_text_and_every_name(client):
    text = "".join(f"{'word ' * (n % 37)}Kufa{'.' * (n % 2)}\n" for n in range(1500)) + "x" * 9000
    upload = {"query_string": {"name": "a.txt"}, "content_type": "application/octet-stream"}
    book = client.post("/api/open", data=text, **upload).json
    starts = client.post("/api/view", json=book).json["starts"]
    views = [client.post("/api/view", json=book | {"page": n}).json for n in range(len(starts))]
    markup = "".join(view["article"].rstrip() for view in views)
    assert re.sub("<[^>]*>", "", markup) == text and markup.count(">Kufa</mark>") == 1500
    last = text.rindex("Kufa")
    assert client.post("/api/why", json=book | {"span": [last, last + 4]}).json["span"]["is_entity"]
    assert client.post("/api/view", json={"book": "another"}).status_code == 410


def test_a_name_shows_the_printed_page_of_the_whole_book(client):
    text = ("word " * 2000 + "\f") * 9 + "Kufa"
    assert "page 10" in client.post("/api/view", json={"text": text, "page": 99}).json["article"]


def test_a_namesake_is_offered_by_its_province_and_can_be_chosen_everywhere(client):
    rulener.init_pack("own", "chinese")
    chinese, text = create_app("own").test_client(), "他住在朝阳区"
    beijing, changchun = chinese.post("/api/why", json={"text": text, "span": [3, 6]}).json[
        "namesakes"
    ]
    assert "北京" in beijing["in"] and "长春" in changchun["in"]
    fix(chinese, text, "朝阳区", "LOC", id=changchun["id"])
    assert (
        chinese.post("/api/match", json={"text": text}).json["entities"][0]["id"] == changchun["id"]
    )


def test_scripts_load_whatever_type_the_system_gives_them(client):
    mimetypes.add_type("text/plain", ".js")
    with create_app("mine").test_client().get("/static/main.js") as script:
        assert script.mimetype == "text/javascript"


def test_a_bad_corpus_is_named_as_the_user_knows_it(client):
    upload = {"query_string": {"name": "语料.jsonl"}, "content_type": "application/octet-stream"}
    error = client.post("/api/training", data='{"text": "a"}\n{', **upload).json["error"]
    assert (error["path"], error["line"]) == ("语料.jsonl", 2)
    error = client.post("/api/training", data='{"text": "a", "entities": []}', **upload).json[
        "error"
    ]
    assert "no labelled entities" in error["message"]


def test_a_port_in_use_gets_advice(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("serve", "--pack", "blank", "--port", taken.getsockname()[1])
    assert outcome.status == 1 and "Try --port 0" in outcome.err
