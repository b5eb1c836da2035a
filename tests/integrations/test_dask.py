import json
import os
import shutil
import socket
from pathlib import Path

import dask.bag
import dask.dataframe
import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster

import rulener
from rulener.formats import write_documents
from rulener.integrations.dask import tag_bag, tag_series, write_parts
from rulener.integrations.pandas import entity_frame

TEXTS = [f"letter {number}: Ali went from Kufa to Basra on the Dove" for number in range(300)]


@pytest.fixture(scope="module")
def client():
    # With any other address, or a dashboard, Dask probes the network to learn its own address.
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def engine(tmp_path, monkeypatch):
    """A pack that extends another of the user's, with a list outside both and one given apart."""
    monkeypatch.chdir(tmp_path)
    Path("own").mkdir()
    base = rulener.init_pack("own/base")
    (base / "lexicons" / "places.tsv").write_text("Kufa\tLOC\nBasra\tLOC\n")
    Path("own/people.txt").write_text("Ali\n")
    Path("own/ships.txt").write_text("Dove\n")
    Path("own/top").mkdir()
    Path("own/top/pack.yaml").write_text(
        f"extends: {base.resolve()}\nlexicons:\n  {tmp_path / 'own' / 'people.txt'}: PER\n"
    )
    return rulener.load("own/top", lexicons=["SHIP=own/ships.txt"])


def alone(engine, texts):
    write_documents(engine.pipe(texts), "alone.jsonl")
    return Path("alone.jsonl").read_bytes()


def joined(folder):
    return b"".join(path.read_bytes() for path in sorted(Path(folder).iterdir()))


def test_the_pack_travels_with_a_bag(client, engine):
    records = [{"body": TEXTS[0], "year": 656}, TEXTS[1]]
    tagged = tag_bag(dask.bag.from_sequence(records, npartitions=2), engine, field="body")
    shutil.rmtree("own")
    first, second = tagged.compute()
    assert (first["year"], first["id"], second["text"]) == (656, None, TEXTS[1])
    assert [entity["label"] for entity in first["entities"]] == ["PER", "LOC", "LOC", "SHIP"]


def test_a_dataframe_gives_what_pandas_gives(client, engine):
    texts = pd.Series([*TEXTS[:5], None, None, "nothing"])
    found = tag_series(dask.dataframe.from_pandas(texts, npartitions=4), engine)
    pd.testing.assert_frame_equal(found.compute(), entity_frame(texts, engine, as_json=True))
    found.to_parquet("found")
    assert json.loads(pd.read_parquet("found")["entries"].iloc[1])[0]["name"] == "Kufa"


def test_a_rerun_does_only_what_is_missing_or_changed(client, engine):
    first = write_parts(TEXTS, engine, client, "out", size=5000)
    assert len(first.files) > 4 and not first.reused
    first.files[1].unlink()
    assert write_parts(TEXTS, engine, client, "out", size=5000).reused == len(first.files) - 1
    assert joined("out") == alone(engine, TEXTS)

    assert write_parts(TEXTS[:120], engine, client, "out", size=5000).reused == 2
    assert joined("out") == alone(engine, TEXTS[:120])

    Path("own/ships.txt").write_text("letter\n")
    edited = rulener.load("own/top", lexicons=["SHIP=own/ships.txt"])
    assert not write_parts(TEXTS, edited, client, "out", size=5000).reused
    assert joined("out") == alone(edited, TEXTS)


def test_the_command_writes_parts(client, cli, engine):
    Path("in.jsonl").write_text("".join(json.dumps({"text": t, "n": 1}) + "\n" for t in TEXTS))
    command = ("match", "in.jsonl", "--pack", "own/top")
    on_cluster = (*command, "--scheduler", client.scheduler.address, "--output", "out")
    assert cli(*on_cluster).status == 0
    assert joined("out").decode() == cli(*command).out
    assert "1 were done already" in cli(*on_cluster).err


def test_the_parts_of_other_inputs_stay(client, cli, engine):
    options = ("--pack", "blank", "--scheduler", client.scheduler.address, "--output", "out")
    for name, text in [("a.jsonl", "first"), ("b.jsonl", "second"), ("a.jsonl", "corrected")]:
        Path(name).write_text(json.dumps({"id": "1", "text": text}))
        assert cli("match", name, *options).status == 0
    write_parts(["third"], engine, client, "out")
    write_parts(["fourth"], engine, client, "out")
    texts = sorted(json.loads(line)["text"] for line in joined("out").splitlines())
    assert texts == ["corrected", "fourth", "second", "third"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Name a folder"),
        (("--output", "own/out"), "among the input"),
        (("--output", "out", "--jobs", 2), "not both"),
        (("--output", "out", "--format", "brat"), "one file a partition"),
    ],
)
def test_the_command_refuses_what_cannot_work(client, cli, engine, arguments, message):
    address = client.scheduler.address
    result = cli("match", "own", "--pack", "blank", "--scheduler", address, *arguments)
    assert result.status == 1 and message in result.err


def test_a_silent_scheduler_gets_a_message(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("rulener.integrations.dask._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = cli("match", "-t", "x", "-p", "blank", "--scheduler", address, "-o", tmp_path)
    assert result.status == 1 and "No Dask scheduler answers" in result.err


def test_a_worker_killed_midway_changes_nothing(client, engine):
    def texts():
        for number, text in enumerate(TEXTS):
            if number == len(TEXTS) // 2:
                assert list(Path("out").iterdir())
                psutil.Process(min(client.run(os.getpid).values())).kill()
            yield text

    write_parts(texts(), engine, client, "out", size=1000)
    assert joined("out") == alone(engine, TEXTS)
