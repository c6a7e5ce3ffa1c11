"""`play` checks and replaces its file under a lock."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Barrier, BrokenBarrierError

import pytest
from filelock import FileLock

from cardsleuth import ReadError
from cardsleuth_cli.terminal import keeper
from cardsleuth_cli.terminal.keeper import Keeper
from tests.conftest import cli

GAME = "game flower regular 3\n"


@pytest.fixture
def together(monkeypatch):
    """Runs two saves, each of which waits for the other between its check and its replacing."""
    both, replace = Barrier(2), Path.replace

    def late(draft, target):
        with suppress(BrokenBarrierError):
            both.wait(0.5)
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", late)

    def run(save):
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(save, (0, 1)))

    return run


@pytest.mark.parametrize("exists", [True, False])
def test_of_two_games_saved_at_once_one_is_kept_and_the_other_is_told(tmp_path, together, exists):
    file = tmp_path / "ours.game"
    if exists:
        file.write_text(GAME)
    keepers, texts = [Keeper(file), Keeper(file)], [f"{GAME}# Ana\n", f"{GAME}# Ben\n"]
    for each in keepers:
        each.read()
    together(lambda n: keepers[n].keep(texts[n]))
    assert [each.failing for each in keepers] == [file.read_text() != text for text in texts]
    assert {each.failing for each in keepers} == {True, False}
    assert list(tmp_path.iterdir()) == [file]


def test_two_games_cannot_both_move_to_one_name(tmp_path, together):
    def move(number):
        with suppress(ReadError):
            Keeper(None).move_to(tmp_path / "new.game", f"{GAME}# {number}\n")
            return f"{GAME}# {number}\n"
        return None

    assert [text for text in together(move) if text] == [(tmp_path / "new.game").read_text()]


def test_a_lock_that_is_held_delays_the_save_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(keeper, "LOCK_SECONDS", 0)
    file = tmp_path / "ours.game"
    with FileLock(tmp_path / ".ours.game.lock"):
        run = cli("play", file, stdin=GAME)
    assert "Another program is saving it." in run.said
    assert GAME in run.out
    assert not file.exists()


def test_a_lock_left_by_a_killed_game_is_cleared(tmp_path):
    (tmp_path / ".ours.game.lock").touch()
    assert cli("play", tmp_path / "ours.game", stdin=GAME).code == 0
    assert [file.name for file in tmp_path.iterdir()] == ["ours.game"]


def test_solving_does_not_load_the_lock():
    script = "import sys, cardsleuth_cli.main as m; sys.exit(m.main() or 'filelock' in sys.modules)"
    command = [sys.executable, "-c", script, "solve", "-"]
    assert subprocess.run(command, input=GAME, text=True, capture_output=True).returncode == 0
