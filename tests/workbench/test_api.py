import socket
import threading
from pathlib import Path

import pytest

import rulener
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
    marking = {"text": "Kufa", "span": "Kufa", "label": "LOC"}
    assert "Start your own" in built_in.post("/api/entry", json=marking).json["error"]["message"]
    for name in ("../up", "mine", ""):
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


def test_a_row_that_contradicts_the_lexicon_points_at_its_line(client):
    response = client.post("/api/entry", json={"text": "Kufa", "span": [0, 4], "label": "PER"})
    assert (response.status_code, response.json["error"]["line"]) == (400, 2)


def test_a_long_text_is_shown_and_explained_by_the_page(client):
    asked = {"text": "Nothing here.\n\n" * 3000 + "Kufa", "page": 1}
    view = client.post("/api/view", json=asked).json
    assert view["pages"] == 2 and "Kufa</mark>" in view["article"]
    assert client.post("/api/explain", json=asked | {"span": "Kufa"}).json["span"]["is_entity"]


def test_a_bad_corpus_is_named_as_the_user_knows_it(client):
    upload = {"query_string": {"name": "语料.jsonl"}, "content_type": "application/octet-stream"}
    error = client.post("/api/training", data='{"text": "a"}\n{', **upload).json["error"]
    assert (error["path"], error["line"]) == ("语料.jsonl", 2)
    error = client.post("/api/training", data='{"text": "a"}', **upload).json["error"]
    assert "too few labelled entities" in error["message"]


def test_a_port_in_use_gets_advice(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("serve", "--pack", "blank", "--port", taken.getsockname()[1])
    assert outcome.status == 1 and "Try --port 0" in outcome.err
