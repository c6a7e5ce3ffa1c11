import base64
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.reading.deck_line import deck_statement
from cardsleuth_cli.web.handler import handle
from cardsleuth_cli.web.requests import links
from cardsleuth_cli.web.requests.operations import OPERATIONS, PAGE_OPERATIONS
from tests import protocol_types
from tests.conftest import ROOT, cli
from tests.flower_games import standard_games

TEXTS = [path.read_text("utf-8") for path in sorted(ROOT.glob("examples/**/*.game"))]
TEXTS += ["game flower simple 2", "game guardians 2"]
OWN = deck_statement(cardsleuth.read_deck(ROOT / "examples/guardians-own-deck.csv")) + "\n"


def ask(op, **fields):
    return json.loads(handle(json.dumps({"op": op, **fields}), compiled=False))


@given(standard_games, st.sampled_from(["board", "lines", "link", "hint", "referee"]))
def test_shared_answers_do_not_depend_on_private_lines(game, op):
    other = "".join(
        "private x\n" if line.startswith("private") else f"{line}\n" for line in game.lines
    )
    assert ask(op, text=game.text, help="everything") == ask(op, text=other, help="everything")


def test_a_link_carries_the_deck_but_no_remark():
    fragment = ask("link", text=f"game guardians 2 # private a row 1\n{OWN}")["fragment"]
    assert links.unpack(fragment) == (f"game guardians 2\n{OWN}", None)
    assert "cut short" in ask("open_link", fragment=fragment[:-9])["error"]["text"]


def test_the_least_help_sends_no_odds():
    board = ask("board", text=(ROOT / "examples/flower-rulebook-flip.game").read_text())["board"]
    assert not {"odds", "flips", "sheet"} & set(board)


@pytest.mark.parametrize("op", ["board", "add", "review", "advise"])
def test_a_deck_line_opens_no_file(op):
    text = f"game guardians 2\ndeck {ROOT / 'examples/guardians-own-deck.csv'}\n"
    assert "This record needs its deck" in ask(op, text=text)["error"]["text"]


values = (
    st.none()
    | st.integers(-2, 12)
    | st.text(max_size=8)
    | st.sampled_from(["a", "a1 odd", [], [["x"]], {}])
)
FIELDS = (
    "statement line repair seat turn claim degree fragment rows game csv games shelf listed record_file help "
    "memory decks row"
)
fields = st.sampled_from(FIELDS.split())


@settings(max_examples=600)
@given(
    st.sampled_from(sorted(OPERATIONS | PAGE_OPERATIONS)),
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


SETUP = "game flower regular 3\nplayers Ana Ben Cy\nprivate a row 2 7 14 hand 5 12\n"
OPENING = "12 b2 red\n13 a3 13-16\n15 c3 9-12\n"


@pytest.mark.parametrize("line", ["private a row 2 7", "private a row 2 7 40", "private a rwo 1"])
def test_an_unreadable_private_line_is_shown_to_its_seat_and_can_be_cleared(line):
    text = f"game flower regular 3\n{line}\n"
    assert ask("private", text=text, seat="a")["private"]["trouble"]["typed"] == line
    assert "trouble" not in ask("private", text=text, seat="b")["private"]
    assert "private" not in ask("private", text=text, seat="a", statement="")["text"]


def test_every_repair_of_a_private_contradiction_mends_it():
    text = f"{SETUP}{OPENING}5 a2 1-4\n"
    trouble = ask("private", text=text, seat="a")["private"]["trouble"]
    assert [line["line"] for line in trouble["clash"]] == [3, 7]
    assert trouble["steps"]
    assert {3, 7} <= {repair["line"] for repair in trouble["repairs"]}
    for repair in trouble["repairs"]:
        mended = ask("mend", text=text, repair=repair)["text"]
        assert "trouble" not in ask("private", text=mended, seat="a")["private"]


@pytest.mark.parametrize(("seat", "in_order"), [("a", False), ("b", True)])
def test_a_seat_is_told_whether_its_row_is_sorted(seat, in_order):
    text = "game flower regular 3\nunsorted a\n"
    assert ask("private", text=text, seat=seat)["private"]["sorted"] is in_order


GUARDIANS = "game guardians 2\n"
WON = (ROOT / "examples/guardians-whole-game.game").read_text("utf-8")


@pytest.mark.parametrize(
    ("op", "fields", "says"),
    [
        ("advise", {"text": f"{GUARDIANS}me b\n"}, "up to your turn first"),
        ("advise", {"text": WON}, "Undo a move"),
        ("advise", {"text": SETUP}, "under My cards"),
        ("advise", {"text": f"{SETUP}12 b2 red\n", "seat": "b"}, "under My cards"),
        ("advise", {"text": SETUP, "seat": "a"}, "What do the 5 and the 12 ask?"),
        ("board", {"text": GUARDIANS}, "Add my cards"),
        ("board", {"text": f"{GUARDIANS}deck built-in\n"}, "Use another deck"),
        ("hint", {"text": f"{GUARDIANS}deck built-in\n"}, "invented"),
        ("review", {"text": WON}, "What happened"),
        ("add", {"text": GUARDIANS + OWN, "statement": "seen a1 oslo"}, "Check my deck"),
        ("check", {"text": GUARDIANS, "claim": "a1 kirin-red-tokyo"}, "Add my cards"),
        ("add", {"text": SETUP, "statement": "1 a1 blue"}, "My Flower deck"),
        ("check", {"text": GUARDIANS + OWN, "claim": "a1 kirin-orange-seoul"}, "See Menu"),
        ("import", {"deck_file": base64.b64encode(b"a,b").decode()}, "deck editor"),
    ],
)
def test_no_reply_sends_the_player_to_a_terminal(op, fields, says):
    said = json.dumps(ask(op, **fields))
    assert says in said
    assert not re.search(r"--[a-z]|'cardsleuth |private line|'private ", said)


@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_a_deck_error_names_the_row_as_the_editor_numbers_it(game):
    rows = cardsleuth.built_in_deck(game).table()
    rows[3][-1] = ""
    assert ask("deck", rows=rows)["error"]["line"] == 3


def test_a_repeated_card_names_both_rows_as_the_editor_numbers_them():
    rows = ask("deck", game="flower")["rows"]
    rows[5][0] = "2"
    error = ask("deck", rows=rows)["error"]
    assert (error["line"], error["text"]) == (
        5,
        "Card 2 stands twice. Renumber this one or that in row 2.",
    )


@pytest.mark.parametrize(
    "statement",
    ["private a hand 9", "private b row 2 8 hand 4 6", "prvate a hand 9", "Ben 2 8 11", "row 2 8"],
)
def test_private_cards_typed_in_the_open_are_refused_unread(statement):
    text = f"{SETUP}1 b1 1-4\n"
    assert ask("lines", text=text, statement=statement)["private"] is True
    for op in ("add", "edit"):
        reply = ask(op, text=text, statement=statement, line=4)
        assert reply["error"]["private"] is True
        assert "My cards" in reply["error"]["text"]
        assert not re.search(r"\d", json.dumps(reply))


@pytest.mark.parametrize(
    ("text", "statement"),
    [(SETUP, "flip b2 9"), (SETUP, "12 Ben2 rde"), (SETUP, ""), (GUARDIANS, "a hand 2 8")],
)
def test_other_typing_is_not_taken_for_private(text, statement):
    assert ask("lines", text=text, statement=statement)["private"] is False


def test_a_title_is_held_to_the_rule_for_titles():
    def edit(statement):
        return ask("edit", text=f"Monday\n{SETUP}", line=1, statement=statement)

    assert edit("Round 2, hand 3")["board"]["title"] == "Round 2, hand 3"
    assert edit("prvate a row 2 7 14")["error"]["private"] is True


def test_a_record_that_needs_mending_still_names_its_game():
    assert ask("lines", text="game flower regular 9\n")["game"] == "flower"
    assert ask("lines", text="gmae\n") == {"history": [{"line": 1, "text": "gmae"}]}


@pytest.mark.parametrize("line", ["prvate b row 3 8 11", "Ben 3 8 11"])
def test_a_mistyped_private_line_of_a_file_is_hidden_but_can_be_removed(line):
    text = f"{SETUP}{line}\n{OPENING}"
    assert "Remove it, and enter the cards under My" in ask("board", text=text)["error"]["text"]
    shown = {entry["line"]: entry["text"] for entry in ask("lines", text=text)["history"]}
    assert (shown[4], shown[5]) == (f"{line.partition(' 3')[0]} ...", "12 b2 red")
    assert ask("edit", text=text, line=4, statement="")["board"]["turns"] == 3


def test_cards_that_a_change_of_name_left_behind_are_warned_of_in_private_only():
    text = "game flower regular 3\nplayers Anna Ben Cy\nprivate Ana row 2 7 14\n"
    [warning] = ask("private", text=text, seat="a")["private"]["warnings"]
    assert warning["line"] == 3
    assert "enter them again" in warning["text"]
    assert ask("board", text=text)["board"]["warnings"] == []


@pytest.mark.parametrize(
    ("look", "noted"),
    [("garuda-same", True), ("orange-pairs", True), ("garuda-orange-2", True), ("garuda", False)],
)
def test_a_front_is_noted_once_only_one_fits(look, noted):
    text = f"{GUARDIANS}seen b1 {look}\n{OWN}"
    card = ask("board", text=text)["board"]["hands"][1][0]
    assert (card["noted"], card["guardian"]) == (noted, "garuda")
    assert card["colour"] == ("orange" if noted else None)


def test_the_scripts_are_checked_against_todays_protocol():
    assert protocol_types.FILE.read_text("utf-8") == protocol_types.declarations()


def test_the_page_hedges_a_doubtful_ending_as_the_terminal_does():
    text = f"{SETUP}{OPENING}guess 12 12 12\nsecret 12\n"
    hedge = "The record gives the Secret Flower as 12. If that is right, the team won."
    assert hedge in cli("review", "-", "--no-skill", stdin=text).said
    for op in ("review", "board"):
        assert hedge in json.dumps(ask(op, text=text))


def test_the_page_s_review_does_not_wait_for_the_search():
    text = (ROOT / "examples/flower-whole-game.game").read_text()
    request = {"op": "review", "text": text, "compiling": True, "by_turn": True}
    reply = json.loads(handle(json.dumps(request), compiled=True))
    assert [turn["skill"] for turn in reply["turns"]] == [None] * 6
    assert "left out" in reply["sheet"]["blocks"][-1]["text"]
