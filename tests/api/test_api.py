"""The library and the JSON, as a program uses them."""

import ast
import inspect
import re

import pytest

import cardsleuth
from cardsleuth_cli.web.requests.request import REMEDIES
from tests.conftest import ROOT, cli
from tests.promises.surface import PROMISED, is_in_the_manual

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


@pytest.mark.parametrize(
    "name", ["simulate", "compare", "balance", "report", "new_puzzle", "new_book"]
)
def test_a_misspelt_keyword_is_refused(name):
    with pytest.raises(TypeError, match=rf"{name}\(\) got an unexpected keyword argument 'player'"):
        getattr(cardsleuth, name)(0.5 if name == "balance" else "flower", player=2)


def test_options_that_are_left_out_have_their_defaults():
    unset = dict.fromkeys(["level", "players", "rows", "hands", "deck"]) | {"seed": 1}
    bots = dict.fromkeys(["need", "budget", "guess", "reasoning", "slips", "max_turns"])
    bots |= {"strategy": "greedy", "alternate": False, "every_seat": False}
    spelt_out = cardsleuth.simulate("guardians", games=2, **unset, **bots)
    assert cardsleuth.simulate("guardians", games=2).to_json() == spelt_out.to_json()
    puzzle = cardsleuth.new_puzzle(goal=None, seat=None, several=False, **unset)
    assert cardsleuth.new_puzzle().text == puzzle.text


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
    ask = ("advise", WHOLE, "--seat", "a", "--at", 7, "--deck", "built-in", "--json")
    found = cli(*ask, "--seed", 5).json
    assert found["stand_in"]
    assert cli(*ask, "--seed", found["seed"], "--budget", found["budget"]).json == found
    for game in ("flower", "guardians"):
        play = ("simulate", game, "--strategy", "best", "--games", 1, "--json")
        found = cli(*play).json
        assert cli(*play, "--budget", found["budget"]).json == found


def test_an_error_of_no_file_has_a_null_source():
    assert cli("simulate", "flower", "--games", 0, "--json").json["error"]["source"] is None


@pytest.mark.parametrize("name", cardsleuth.__all__)
def test_every_public_name_says_what_it_is_or_returns(name):
    thing = getattr(cardsleuth, name)
    if inspect.isfunction(thing):
        assert re.search("Returns.*[Rr]aises", thing.__doc__, re.DOTALL)
        return
    assert not vars(thing)["__doc__"].startswith(f"{name}("), "the docstring that dataclass makes"
    for member in {member for member in dir(thing) if member[0] != "_"} - {*dir(Exception)}:
        found = inspect.getattr_static(thing, member)
        is_called = isinstance(found, property) or inspect.isfunction(found)
        if is_called and is_in_the_manual(thing, member):
            assert re.search("[Rr]eturns|[Rr]aises", inspect.getdoc(getattr(thing, member))), member


def test_every_error_has_a_code_and_every_remedy_of_the_page_has_its_error():
    sources = [path.read_text("utf-8") for path in ROOT.glob("[sc]*/card*/**/*.py")]
    kinds = (
        "ReadError",
        "RuleError",
        "LimitError",
        "ContradictionError",
        "Note",
        "fault",
        "type(error)",
    )
    calls = [
        call
        for source in sources
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).removeprefix("sheet.").removeprefix("cardsleuth.") in kinds
        and ast.unparse(call.func) != "fault"
    ]
    codes = [
        [*call.args[2:3], *(k.value for k in call.keywords if k.arg == "code")] for call in calls
    ]
    assert [ast.unparse(call) for call, code in zip(calls, codes, strict=True) if not code] == []
    assert set(REMEDIES) - {ast.unparse(code).strip("'") for [code] in codes} == set()
