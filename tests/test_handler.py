import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardsleuth_cli.web.handler import handle
from cardsleuth_cli.web.requests import links
from cardsleuth_cli.web.requests.operations import OPERATIONS
from tests.conftest import ROOT
from tests.flower_games import standard_games

TEXTS = [path.read_text("utf-8") for path in sorted(ROOT.glob("examples/**/*.game"))]
TEXTS += ["game flower simple 2", "game guardians 2"]


def ask(op, **fields):
    return json.loads(handle(json.dumps({"op": op, **fields}), compiled=False))


@given(standard_games, st.sampled_from(["board", "lines", "link", "hint", "referee"]))
def test_shared_answers_do_not_depend_on_private_lines(game, op):
    other = "".join(
        "private x\n" if line.startswith("private") else f"{line}\n" for line in game.lines
    )
    assert ask(op, text=game.text, help="everything") == ask(op, text=other, help="everything")


def test_a_link_carries_the_deck_but_no_remark():
    deck = (ROOT / "examples/guardians-own-deck.csv").read_text()
    fragment = ask("link", text="game guardians 2 # private a row 1", deck=deck)["fragment"]
    assert links.unpack(fragment) == ("game guardians 2\n", deck)
    assert "cut short" in ask("open_link", fragment=fragment[:-9])["error"]["text"]


def test_the_least_help_sends_no_odds():
    board = ask("board", text=(ROOT / "examples/flower-rulebook-flip.game").read_text())["board"]
    assert not {"odds", "flips", "sheet"} & set(board)


@pytest.mark.parametrize("op", ["board", "add", "review", "advise"])
def test_a_deck_line_opens_no_file(op):
    text = f"game guardians 2\ndeck {ROOT / 'examples/guardians-own-deck.csv'}\n"
    assert "no folder" in ask(op, text=text)["error"]["text"]


values = (
    st.none()
    | st.integers(-2, 12)
    | st.text(max_size=8)
    | st.sampled_from(["a", "a1 odd", [], [["x"]], {}])
)
FIELDS = "statement line repair seat turn claim degree fragment rows game deck record_file help"
fields = st.sampled_from(FIELDS.split())


@settings(max_examples=600)
@given(
    st.sampled_from(sorted(OPERATIONS)),
    st.sampled_from(TEXTS),
    st.dictionaries(fields, values, max_size=3),
)
def test_any_request_gets_an_answer_or_one_of_our_errors(op, text, more):
    reply = ask(op, text=text, **more)
    assert reply.get("error", {"text": reply})["text"]


@pytest.mark.parametrize(("op", "field"), [("board", "turn"), ("hint", "degree"), ("edit", "line")])
def test_no_number_of_a_request_may_be_negative(op, field):
    assert field in ask(op, text="game flower simple 2", **{field: -1})["error"]["text"]


def test_new_private_cards_replace_every_line_that_the_reader_takes_for_that_seat():
    text = "game flower regular 3\nprivate a: row 1 2 3\n"
    reply = ask("private", text=text, seat="a", statement="private a row 4 5 6")
    assert reply["private"]["row"] == [4, 5, 6]
    assert "1 2 3" not in reply["text"]
