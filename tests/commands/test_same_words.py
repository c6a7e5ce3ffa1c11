"""A flag, a word or an error means the same in every command."""

import sys

import pytest

from tests.conftest import cli

RECORD = "examples/flower-whole-game.game"
ADVISE = ("advise", RECORD, "--seat", "a", "--at", "7", "--strategy", "Greedy")
SIMULATE = ("simulate", "flower", "--games", "1")
PUZZLE = ("puzzle", "new", "--difficulty", "Easy")


@pytest.mark.parametrize(
    "command",
    [
        ADVISE,
        PUZZLE,
        ("solve", RECORD, "--engine", "COUNT"),
        ("puzzle", "grade", "examples/puzzles/flower-easy.game", "--expect", "EASY"),
        ("deck", "check", "Flower"),
    ],
)
def test_letter_case_does_not_matter(command):
    assert cli(*command).code == 0


@pytest.mark.parametrize(
    ("option", "commands"),
    [
        (("--seed", -1), (ADVISE, PUZZLE)),
        (("--seed", 2**63), (ADVISE, PUZZLE)),
        (("--budget", 0), (ADVISE,)),
        (("--budget", 1_000_001), (ADVISE,)),
        (("--save", f"{RECORD}/folder"), (PUZZLE,)),
    ],
)
def test_a_bad_value_is_refused_as_simulate_refuses_it(option, commands):
    expected = cli(*SIMULATE, *option, "--json")
    assert "error" in expected.json
    assert [cli(*command, *option, "--json") for command in commands] == [expected] * len(commands)


def test_a_deck_tells_the_game():
    assert "game guardians" in cli("puzzle", "new", "--deck", "examples/guardians-own-deck.csv").out


@pytest.mark.parametrize("group", ["deck", "puzzle"])
def test_a_bare_group_lists_its_commands(group):
    assert cli(group) == cli(group, "--help")


def test_a_missing_extra_is_installed_from_the_clone(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = cli(*SIMULATE, "--scheduler", "unused")
    assert (run.code, 'pip install ".[cluster]"' in run.said) == (2, True)


def test_usage_is_plain():
    assert "Value error" not in cli("solve", RECORD, "--engine", "steam").said
    assert "[[" not in cli("play", "--help").out + cli("report", "--help").out
