import json
import os
import select
import signal
import subprocess
import sys
import time

import pytest

MATCH = ("match", "--pack", "blank", "--lexicon", "places.tsv")
PATIENCE = 60  # Seconds after which a test gives up instead of hanging.
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "places.tsv").write_text("Kufa\tLOC\n")
    (tmp_path / "long.txt").write_text("to Kufa\n" * 5000)
    (tmp_path / "out.jsonl").write_text("earlier")


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-m", "rulener", *MATCH, *arguments], **pipes | options
    )


def assert_untouched(folder):
    assert sorted(os.listdir(folder)) == ["long.txt", "out.jsonl", "places.tsv"]
    assert (folder / "out.jsonl").read_text() == "earlier"


def test_bad_input_is_reported_and_the_rest_is_processed(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "Kufa"}\n{oops\n{"text": "to Kufa"}\n')
    (tmp_path / "b.png").write_bytes(bytes(range(256)))
    result = cli(*MATCH, "b.png", "missing.txt", "a.jsonl", "--output", "out.jsonl")
    assert result.status == 1
    assert all(place in result.err for place in ("b.png:", "missing.txt:", "a.jsonl:2:"))
    records = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [record["id"] for record in records] == ["a.jsonl:1", "a.jsonl:3"]


def test_a_run_that_reads_nothing_keeps_the_earlier_output(cli, tmp_path):
    assert cli(*MATCH, "missing.txt", "--output", "out.jsonl").status == 1
    assert_untouched(tmp_path)


@posix_only
def test_a_slow_pipe_gets_each_result_as_its_line_arrives():
    with start("--lines", bufsize=0) as process:
        for text in ("to Kufa", "from Kufa"):
            process.stdin.write(f"{text}\n".encode())
            assert select.select([process.stdout], [], [], PATIENCE)[0]
            assert json.loads(process.stdout.readline())["text"] == text
    assert process.returncode == 0


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_the_run_in_silence(jobs):
    with start("long.txt", "--lines", "--jobs", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(PATIENCE)) == (b"", 141)


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_trace(tmp_path, number):
    def listen():  # A job in the background inherits SIGINT as ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start("--lines", "--output", "out.jsonl", bufsize=0, preexec_fn=listen) as process:
        process.stdin.write(b"to Kufa\n")
        deadline = time.monotonic() + PATIENCE
        while not any(draft.stat().st_size for draft in tmp_path.glob(".*.tmp")):
            assert time.monotonic() < deadline and process.poll() is None
            time.sleep(0.02)
        process.send_signal(number)
        assert (process.wait(PATIENCE), process.stderr.read()) == (128 + number, b"")
    assert_untouched(tmp_path)


@posix_only
@pytest.mark.parametrize("output", [["--output", "out.jsonl"], []])
def test_a_full_disk_gets_a_message(tmp_path, tmp_path_factory, output):
    import resource

    def cap_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    with open(tmp_path_factory.mktemp("redirected") / "out", "wb") as redirected:
        process = start("long.txt", "--lines", *output, stdout=redirected, preexec_fn=cap_file_size)
        message = process.communicate(timeout=PATIENCE)[1].decode()
    assert (process.returncode, message.count("\n")) == (1, 1)
    assert "Cannot write" in message
    assert_untouched(tmp_path)
