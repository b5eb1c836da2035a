import copy
import gc
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest

import rulener
from rulener import Document, RulenerError

TEXTS = [f"letter {number} went from Kufa to Basra" for number in range(200)]


@pytest.fixture
def engine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("places.tsv").write_text("name\tid\nKufa\tk\nBasra\tb\n")
    return rulener.load("blank", lexicons=["LOC=places.tsv"])


@pytest.mark.filterwarnings("error")
def test_several_threads_give_what_one_gives():
    engine = rulener.load("arabic", reference_date="2020-03-01")
    line = "وصل الرئيس محمد عبد الله إلى بغداد يوم 5 مارس 2019 ودفع 20 مليون دولار أمس. "
    texts = [line, "", np.str_(line), f"\ud800 {line}", line * 1200]
    texts += [Document(line, id="last")]
    alone = list(engine.pipe(texts))
    assert any(entity.value and entity.parts for entity in alone[0].entities)
    assert list(engine.pipe(texts, jobs=3, batch_size=50)) == alone


@pytest.mark.filterwarnings("error")
def test_threads_can_share_an_engine_and_each_ask_for_jobs(engine):
    with ThreadPoolExecutor(2) as threads:
        runs = threads.map(lambda jobs: list(engine.pipe(TEXTS, jobs, 500)), [2, 2])
        assert list(runs) == [list(engine.pipe(TEXTS))] * 2


def test_an_endless_input_is_read_only_a_little_ahead(engine):
    read = count()
    results = engine.pipe((f"{next(read)} Kufa" for _ in count()), jobs=2, batch_size=1)
    assert [document.text for document in islice(results, 50)] == [f"{n} Kufa" for n in range(50)]
    assert next(read) <= 60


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
    found = engine.pipe(TEXTS, jobs=2, batch_size=500)
    assert {entity.text for document in found for entity in document.entities} == {"Kufa"}


def test_jobs_must_be_positive(engine):
    with pytest.raises(RulenerError, match="1 or more"):
        list(engine.pipe(TEXTS, jobs=0))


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


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends a signal")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_a_long_run_and_leaves_the_engine_whole(built_in, jobs):
    engine, line = built_in("arabic"), "وصل الرئيس محمد عبد الله إلى بغداد يوم 5 مارس 2019. "
    expected, usual = engine(line), signal.signal(signal.SIGALRM, signal.default_int_handler)
    gc.disable()  # Python drops an interrupt that lands in a finaliser.
    try:
        for seconds in (0.001, 0.003, 0.01, 0.03, 0.1):
            # Each text has letters that are new to the engine, so Python is called from the loops.
            left = iter(range(500))
            texts = (f"{line * 900}{chr(0x20000 + n)}e{chr(0x300 + n % 99)}" for n in left)
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, seconds)
                all(engine.pipe(texts, jobs))
            assert list(left)
            assert engine(line) == expected
    finally:
        gc.enable()
        signal.signal(signal.SIGALRM, usual)
