import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulener.errors import RulenerError
from rulener.files import atomic_write, finish_replacing, refuse_overwrite, replace_together


def killed(program, *arguments):
    command = [sys.executable, "-c", f"import os, sys\nfrom rulener.files import *\n{program}"]
    assert subprocess.run([*command, *map(str, arguments)]).returncode == 9


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert os.listdir(tmp_path) == ["out"]


def test_a_write_keeps_the_mode_and_goes_through_a_link(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    path.write_text("old")
    path.chmod(0o600)
    link.symlink_to(path)
    with atomic_write(link) as file:
        file.write(b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
    with pytest.raises(RulenerError, match="also an input"):
        refuse_overwrite(link, [path])


def test_the_next_write_removes_a_killed_runs_draft_but_not_a_live_one(tmp_path):
    killed("with atomic_write(sys.argv[1]): os._exit(9)", tmp_path / "dead")
    assert len(os.listdir(tmp_path)) == 1
    (tmp_path / ".notes.tmp").touch()
    with atomic_write(tmp_path / "slow"), atomic_write(tmp_path / "quick"):
        pass
    assert sorted(os.listdir(tmp_path)) == [".notes.tmp", "quick", "slow"]


def test_writers_in_one_folder_leave_each_other_alone(tmp_path):
    def write(number):
        with atomic_write(tmp_path / str(number % 5)) as file:
            file.write(b"whole")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(100)))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"] * 5


@pytest.fixture
def models(tmp_path):
    for name in "abc":
        (tmp_path / name).write_text("old")
    return lambda: [(tmp_path / name).read_text() for name in "abc"]


def test_files_are_replaced_together_or_not_at_all(tmp_path, models):
    with pytest.raises(KeyboardInterrupt), replace_together(tmp_path) as staging:
        (staging / "a").write_text("new")
        raise KeyboardInterrupt
    assert models() == ["old", "old", "old"]
    with replace_together(tmp_path) as staging:
        (staging / "b").write_text("new")
        (staging / "c").write_text("new")
    assert models() == ["old", "new", "new"]


@pytest.mark.parametrize(("renames", "content"), [(0, "old"), (1, "new"), (2, "new"), (3, "new")])
def test_a_kill_at_any_rename_leaves_all_old_or_all_new(tmp_path, models, renames, content):
    program = """
left = iter(range(int(sys.argv[2])))
sys.addaudithook(lambda event, _: event == "os.rename" and next(left, -1) < 0 and os._exit(9))
with replace_together(sys.argv[1]) as staging:
    for name in "abc":
        (staging / name).write_text("new")
"""
    killed(program, tmp_path, renames)
    finish_replacing(tmp_path)
    assert models() == [content] * 3
    with replace_together(tmp_path):
        pass
    assert models() == [content] * 3
    assert not any(path.is_dir() for path in tmp_path.iterdir())
