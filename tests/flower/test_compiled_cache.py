"""The cache of compiled code, on a small kernel whose caller and callee are in different files."""

import importlib
import shutil
import sys
from pathlib import Path

import numba
import pytest

from cardsleuth.flower.kernel import board

CALLER = f"""from {board.__name__} import entry
from callee import more
@entry
def run(number):
    return more(number)
"""
CALLEE = f"""from {board.__name__} import hot
STEP = {{}}
@hot
def more(number):
    return number + STEP
"""


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    return tmp_path


def started(number=10):
    """As a new process would: the answer, and whether it came from the cache."""
    board._stamp.cache_clear()  # noqa: SLF001
    run = importlib.import_module("caller").run  # noqa: TID251
    try:
        return run(number), bool(run.stats.cache_hits)
    finally:
        del sys.modules["caller"], sys.modules["callee"]


def test_a_change_in_a_callees_file_is_compiled(kernel):
    assert [started(), started()] == [(11, False), (11, True)]
    (kernel / "callee.py").write_text(CALLEE.format(2))
    assert [started(), started()] == [(12, False), (12, True)]


def test_a_new_release_is_compiled(kernel, monkeypatch):
    started()
    monkeypatch.setattr(board, "VERSION", "99")
    assert started() == (11, False)


def test_each_signature_has_its_own_code(kernel):
    answers = [started(number) for number in (1, 0.5, 1, 0.5)]
    assert answers == [(2, False), (1.5, False), (2, True), (1.5, True)]


@pytest.mark.parametrize(
    "damaged",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
    ],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_cache_is_made_again(kernel, damaged):
    started()
    for file in (kernel / "__pycache__").iterdir():
        file.write_bytes(damaged(file.read_bytes()))
    assert [started(), started()] == [(11, False), (11, True)]


def test_files_that_cannot_be_read_or_written_cost_only_time(kernel):
    started()
    for file in list((kernel / "__pycache__").iterdir()):
        file.unlink()
        file.mkdir()
    assert [started(), started()] == [(11, False), (11, False)]


def test_having_no_folder_for_the_cache_costs_only_time(kernel, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr("os.makedirs", refuse)
    assert [started(), started()] == [(11, False), (11, False)]


def test_a_cache_folder_that_goes_during_a_run_costs_only_time(kernel):
    run = importlib.import_module("caller").run  # noqa: TID251
    del sys.modules["caller"], sys.modules["callee"]
    shutil.rmtree(kernel / "__pycache__")
    (kernel / "__pycache__").write_text("in the way")
    assert run(10) == 11


def test_all_compiled_code_is_in_the_folder_that_the_stamp_covers():
    kernel = Path(board.__file__).parent
    compiling = [
        file
        for file in kernel.parents[2].rglob("*.py")
        if {"@entry", "@hot", "@inlined"} & set(file.read_text("utf-8").splitlines())
    ]
    assert {file.parent for file in compiling} == {kernel}
