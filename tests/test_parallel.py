import copy
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice
from pathlib import Path

import numpy as np
import psutil
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import rulener
from rulener import Document, RulenerError, RulenerWarning

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")
TEXTS = [f"letter {number} went from Kufa to Basra" for number in range(200)]


@pytest.fixture
def engine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("places.tsv").write_text("name\tid\nKufa\tk\nBasra\tb\n")
    return rulener.load("blank", lexicons=["LOC=places.tsv"])


def workers():
    return [p for p in psutil.Process().children() if "rulener.worker" in " ".join(p.cmdline())]


@pytest.mark.filterwarnings("error")
def test_several_processes_give_what_one_gives():
    engine = rulener.load("arabic", reference_date="2020-03-01")
    line = "وصل الرئيس محمد عبد الله إلى بغداد يوم 5 مارس 2019 ودفع 20 مليون دولار أمس. "
    texts = [line, "", np.str_(line), f"\ud800 {line}", line * 1200]
    texts += [Document(line, id="last", fields={"unsendable": engine.fold})]
    alone = list(engine.pipe(texts))
    assert any(entity.value and entity.parts for entity in alone[0].entities)
    assert list(engine.pipe(texts, jobs=3, batch_size=50)) == alone
    assert not workers()


@pytest.mark.filterwarnings("error")
def test_workers_find_the_files_from_another_folder_and_among_threads(engine, monkeypatch):
    monkeypatch.chdir("..")
    with ThreadPoolExecutor(2) as threads:
        runs = threads.map(lambda jobs: list(engine.pipe(TEXTS, jobs, 500)), [2, 2])
        assert list(runs) == [list(engine.pipe(TEXTS))] * 2


def test_an_endless_input_is_read_only_a_little_ahead(engine):
    read = count()
    results = engine.pipe((f"{next(read)} Kufa" for _ in count()), jobs=2, batch_size=1)
    assert [document.text for document in islice(results, 50)] == [f"{n} Kufa" for n in range(50)]
    assert next(read) <= 60
    assert len(workers()) == 1
    results.close()
    assert not workers()


def test_a_short_input_starts_no_worker(engine):
    assert all(not workers() for _ in engine.pipe(TEXTS[:3], jobs=8))


@posix_only
def test_a_dead_worker_is_an_error_and_leaves_no_gap(engine):
    results, seen = engine.pipe(cycle(TEXTS), jobs=2, batch_size=200), []
    seen += islice(results, 100)
    workers()[0].kill()
    with pytest.raises(RulenerError, match="worker process ended"):
        seen.extend(islice(results, 10_000))
    assert [document.text for document in seen] == list(islice(cycle(TEXTS), len(seen)))


@posix_only
def test_workers_ignore_an_interrupt(engine):
    results = engine.pipe(TEXTS, jobs=2, batch_size=1)
    seen = list(islice(results, 20))
    workers()[0].send_signal(signal.SIGINT)
    assert [*seen, *results] == list(engine.pipe(TEXTS))


def test_an_error_in_the_input_comes_after_the_results_before_it(engine):
    seen = []
    with pytest.raises(TypeError, match="not int"):
        seen.extend(engine.pipe([*TEXTS[:9], 5], jobs=2, batch_size=1))
    assert len(seen) == 9


@pytest.mark.parametrize("change", ["edited", "added"])
def test_files_that_changed_since_loading_do_not_change_the_results(tmp_path, change):
    pack = rulener.init_pack(tmp_path / "mine")
    (pack / "lexicons" / "edited.tsv").write_text("Kufa\tLOC\n")
    engine = rulener.load(pack)
    (pack / "lexicons" / f"{change}.tsv").write_text("Basra\tLOC\n")
    with pytest.warns(RulenerWarning, match="has changed"):
        assert list(engine.pipe(TEXTS, jobs=2, batch_size=500)) == list(engine.pipe(TEXTS))


def test_jobs_must_be_positive(engine):
    with pytest.raises(RulenerError, match="1 or more"):
        list(engine.pipe(TEXTS, jobs=0))


def test_a_script_needs_no_main_guard_and_its_workers_die_with_it(engine):
    Path("script.py").write_text(
        "import itertools, rulener\n"
        "engine = rulener.load('blank', lexicons=['LOC=places.tsv'])\n"
        "for document in engine.pipe(itertools.repeat('Kufa'), jobs=2, batch_size=1):\n"
        "    print(document.entities[0].id, flush=True)\n"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "script.py"], **pipes) as script:
        assert [script.stdout.readline().strip() for _ in range(20)] == [b"k"] * 20
        script.kill()
        # The worker shares this pipe, which therefore ends only when the worker has.
        assert script.communicate(timeout=60)[1] == b""


def test_the_command_prints_the_same_with_jobs(cli, engine):
    Path("long.txt").write_text("\n".join(text * 30 for text in TEXTS * 5))
    command = ("match", "long.txt", "--lines", "--pack", "blank", "--lexicon", "LOC=places.tsv")
    alone = cli(*command)
    assert alone.out.count("\n") == 1000
    assert cli(*command, "--jobs", 2) == alone


def test_engines_and_documents_can_be_copied(engine):
    document = engine(TEXTS[0])
    assert copy.deepcopy(document) == document
    assert pickle.loads(pickle.dumps(engine))(TEXTS[0]) == document


def test_the_callers_blas_threads_come_back(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    with threadpool_limits(2):
        before = threadpool_info()
        assert rulener.load("persian")("او به تهران رفت").entities
        assert threadpool_info() == before
