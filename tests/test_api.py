"""The library and the JSON, as a program uses them."""

import re

import pytest

import cardsleuth
from tests.conftest import ROOT, cli
from tests.promises.surface import PROMISED

WHOLE = "examples/flower-whole-game.game"
RECORD = cardsleuth.read_record(ROOT / WHOLE)
TAKING_A_VIEW = ["solve", "iter_worlds", "verify", "hint", "advise", "grade"]


@pytest.mark.parametrize("name", [*TAKING_A_VIEW, "check"])
def test_a_record_in_place_of_a_view_says_what_to_call(name):
    with pytest.raises(TypeError, match=r"must be a View, not Record.*take_view"):
        getattr(cardsleuth, name)(RECORD, *["b2 9"] * (name == "check"))


@pytest.mark.parametrize("name", ["take_view", "review", "Game"])
def test_a_path_in_place_of_a_record_says_what_to_call(name):
    with pytest.raises(TypeError, match="read_record"):
        getattr(cardsleuth, name)(WHOLE)


@pytest.mark.parametrize(
    "name", ["read_record", "parse_record", "simulate", "compare", "report", "new_puzzle"]
)
def test_a_path_in_place_of_a_deck_says_what_to_call(name):
    with pytest.raises(TypeError, match="read_deck"):
        getattr(cardsleuth, name)("flower", deck="mine.csv")


def test_numbers_are_whole_and_in_range():
    with pytest.raises(TypeError):
        cardsleuth.simulate("flower", seed=1.5)
    with pytest.raises(cardsleuth.ReadError, match="'number' cannot be 0"):
        cardsleuth.new_puzzle(number=0)


def test_a_grade_takes_its_own_goal():
    view = cardsleuth.take_view(RECORD)
    found = cardsleuth.grade(view, goal="a3 b2")
    assert cardsleuth.grade(view, goal=found.goal).to_json() == found.to_json()


def test_json_keys_can_be_attribute_names():
    paths = [
        line.split(" ", 3)[3:] for line in PROMISED.read_text().splitlines() if "json " in line
    ]
    keys = {key for path in paths for key in re.split(r"\.|\[\]", "".join(path)) if key}
    assert "win_rate" in keys
    assert [key for key in keys if not key.isidentifier()] == []


@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_a_deck_names_its_cards_as_solve_does(game):
    opening = {"flower": "game flower regular 3", "guardians": "game guardians 2"}[game]
    world = cli("worlds", "-", "--limit", 1, "--json", stdin=opening).json["worlds"][0]
    assert {*world.values()} <= {
        c["card"] for c in cli("deck", "show", game, "--json").json["cards"]
    }


def test_estimates_carry_what_repeats_them():
    ask = ("advise", WHOLE, "--seat", "a", "--at", 7, "--json")
    found = cli(*ask, "--seed", 5).json
    assert found["stand_in"]
    assert cli(*ask, "--seed", found["seed"], "--budget", found["budget"]).json == found
    for game in ("flower", "guardians"):
        play = ("simulate", game, "--strategy", "best", "--games", 1, "--json")
        found = cli(*play).json
        assert cli(*play, "--budget", found["budget"]).json == found


def test_an_error_of_no_file_has_a_null_source():
    assert cli("simulate", "flower", "--games", 0, "--json").json["error"]["source"] is None


def test_the_manual_names_every_promised_attribute():
    rows = (ROOT / "docs" / "library.md").read_text("utf-8").split("## Classes")[1].splitlines()
    named = {row.split("`")[1]: row for row in rows if row.startswith("| `")}
    inherited = {"view", "to_json", "engine", "worlds", "kind", "where"}
    promised = re.findall(r"^python (\w+)\.(\w+)$", PROMISED.read_text(), re.MULTILINE)
    missing = [
        (kind, name)
        for kind, name in promised
        if name not in inherited and kind != "Bot" and f"`{name}" not in named[kind]
    ]
    assert promised
    assert missing == []
