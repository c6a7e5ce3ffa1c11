import base64
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.records.heading import deck_statement
from cardsleuth_cli.web.handler import OPERATIONS, handle
from cardsleuth_cli.web.protocol import Reply
from cardsleuth_cli.web.requests import request as links
from tests.conftest import ROOT, cli
from tests.flower.games import standard_games
from tests.web import protocol_types

TEXTS = [path.read_text("utf-8") for path in sorted(ROOT.glob("examples/**/*.game"))]
TEXTS += ["game flower simple 2", "game guardians 2"]
OWN = deck_statement(cardsleuth.read_deck(ROOT / "examples/guardians-own-deck.csv")) + "\n"


def ask(op, **fields):
    return json.loads(handle(json.dumps({"op": op, **fields}), compiled=False))


def parts(value):
    """Every object in a reply, however deep."""
    if isinstance(value, dict):
        yield value
        value = [*value.values()]
    for inner in value if isinstance(value, list) else ():
        yield from parts(inner)


def drawn(reply, kind):
    return [part for part in parts(reply) if part.get("kind") == kind]


def taps(reply, op):
    """The buttons that send this op."""
    return [part for part in parts(reply) if part.get("send", {}).get("op") == op]


@given(standard_games, st.sampled_from(["board", "link", "hint", "referee"]))
def test_shared_answers_do_not_depend_on_private_lines(game, op):
    other = "".join(
        "private x\n" if line.startswith("private") else f"{line}\n" for line in game.lines
    )
    assert ask(op, text=game.text, help="everything") == ask(op, text=other, help="everything")


def test_a_link_carries_the_deck_but_no_remark():
    fragment = ask("link", text=f"game guardians 2 # private a row 1\n{OWN}")["fragment"]
    assert links.unpack(fragment) == (f"game guardians 2\n{OWN}", None)
    assert "cut short" in ask("open_link", fragment=fragment[:-9])["error"]["text"]


@pytest.mark.parametrize("level", [None, "referee", "hints"])
@pytest.mark.parametrize(
    ("file", "asked", "signs"),
    [
        ("flower-rulebook-flip", {"op": "board"}, ["%", " left.", "may flip", "may be flipped"]),
        ("flower-whole-game", {"op": "private", "seat": "a"}, ["%", "Note sheet"]),
        ("guardians-whole-game", {"op": "board", "turn": 38}, ["%", " left.", "Your cards"]),
    ],
)
def test_the_least_help_sends_no_odds(level, file, asked, signs):
    text = (ROOT / f"examples/{file}.game").read_text("utf-8")
    least, most = (json.dumps(ask(**asked, text=text, help=h)) for h in (level, "everything"))
    assert [sign for sign in signs if sign in most] == signs
    assert [sign for sign in signs if sign in least] == []


def test_a_reply_holds_only_what_the_protocol_names():
    for op in OPERATIONS:
        for text in (WON, SETUP + OPENING):
            reply = ask(op, text=text, claim="a1 is a1")
            assert reply.keys() <= Reply.__annotations__.keys(), op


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
    assert "Row: 4, 5, 6." in json.dumps(reply["sheet"])
    assert "1 2 3" not in reply["text"]


SETUP = "game flower regular 3\nplayers Ana Ben Cy\nprivate a row 2 7 14 hand 5 12\n"
OPENING = "12 b2 red\n13 a3 13-16\n15 c3 9-12\n"


@pytest.mark.parametrize("line", ["private a row 2 7", "private a row 2 7 40", "private a rwo 1"])
def test_an_unreadable_private_line_is_shown_to_its_seat_and_can_be_cleared(line):
    text = f"game flower regular 3\n{line}\n"
    own, other = (ask("private", text=text, seat=seat) for seat in "ab")
    [[quoted]] = (block["items"] for block in drawn(own, "items"))
    assert quoted["text"].endswith(line.removeprefix("private a"))
    assert not drawn(other, "items")
    assert not taps(other, "private")
    [clear] = taps(own, "private")
    assert "private" not in ask(**clear["send"], text=text)["text"]


def test_every_repair_of_a_private_contradiction_mends_it():
    text = f"{SETUP}{OPENING}5 a2 1-4\n"
    trouble = ask("private", text=text, seat="a")
    assert [item["label"] for item in drawn(trouble, "items")[0]["items"]] == ["Private", "Turn 4"]
    assert drawn(trouble, "steps")[0]["items"]
    sends = [tap["send"] for tap in taps(trouble, "mend")]
    assert {3, 7} <= {repair["line"] for send in sends for repair in send["repair"]}
    for send in sends:
        mended = ask(**send, text=text)["text"]
        assert "Row: " in json.dumps(ask("private", text=mended, seat="a"))


@pytest.mark.parametrize(("seat", "in_order"), [("a", True), ("b", False)])
def test_only_an_unsorted_row_is_picked_in_order(seat, in_order):
    [form] = drawn(ask("cards_form", text="game flower regular 3\nunsorted a\n", seat=seat), "form")
    assert form["fields"][0]["in_order"] is in_order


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
        ("board", {"text": f"{GUARDIANS}deck built-in\n"}, "invented"),
        ("review", {"text": WON}, "What mattered"),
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
    assert ask("looks_private", text=text, statement=statement)["private"] is True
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
    assert ask("looks_private", text=text, statement=statement)["private"] is False


def test_a_title_is_held_to_the_rule_for_titles():
    def edit(statement):
        return ask("edit", text=f"Monday\n{SETUP}", line=1, statement=statement)

    assert edit("Round 2, hand 3")["screen"]["title"] == "Round 2, hand 3"
    assert edit("prvate a row 2 7 14")["error"]["private"] is True


def test_a_record_that_needs_mending_still_names_its_game_and_shows_its_lines():
    assert ask("board", text="game flower regular 9\n")["screen"]["deck"]["game"] == "flower"
    assert lines_in(ask("board", text="gmae\n")) == {1: "gmae"}


def lines_in(reply):
    return {tap["send"]["line"]: tap["label"] for tap in taps(reply, "line_form")}


@pytest.mark.parametrize("line", ["prvate b row 3 8 11", "Ben 3 8 11"])
def test_a_mistyped_private_line_of_a_file_is_hidden_but_can_be_removed(line):
    text = f"{SETUP}{line}\n{OPENING}"
    assert "Remove it, and enter the cards under My" in ask("board", text=text)["error"]["text"]
    shown = lines_in(ask("board", text=text))
    assert (shown[4], shown[5]) == (f"{line.partition(' 3')[0]} ...", "12 b2 red")
    assert "Turn 4 of 6" in json.dumps(ask("edit", text=text, line=4, statement="")["screen"])


def test_cards_that_a_change_of_name_left_behind_are_warned_of_in_private_only():
    text = "game flower regular 3\nplayers Anna Ben Cy\nprivate Ana row 2 7 14\n"
    own, shared = (
        [block for block in drawn(reply, "text") if block["tone"] == "warning"]
        for reply in (ask("private", text=text, seat="a"), ask("board", text=text))
    )
    assert [(w["lead"], "enter them again" in w["text"]) for w in own] == [("Private: ", True)]
    assert shared == []


@pytest.mark.parametrize(
    ("look", "noted"),
    [("garuda-same", True), ("orange-pairs", True), ("garuda-orange-2", True), ("garuda", False)],
)
def test_a_front_is_noted_once_only_one_fits(look, noted):
    text = f"{GUARDIANS}seen b1 {look}\n{OWN}"
    card = ask("board", text=text)["screen"]["piles"][1]["cards"][0]
    assert card["text"] == ("garuda orange" if noted else "garuda")
    assert cardsleuth.take_view(cardsleuth.parse_record(text)).table.places["b1"].noted is noted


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
    request = {"op": "review", "text": text, "compiling": True}
    reply = json.loads(handle(json.dumps(request), compiled=True))
    *review, reason = reply["sheet"]["blocks"]
    assert review == ask("review", text=text)["sheet"]["blocks"]
    assert "left out" in reason["text"]


@pytest.mark.parametrize("deck_line", ["", "deck rulebook\n"])
def test_a_refused_turn_is_not_taken_for_the_one_before(deck_line):
    text = f"game flower regular 3\n12 b2 red\n13 a3 13-16\n{deck_line}"
    sheet = ask("add", text=text, statement="5 b2 1-4")["sheet"]
    assert [item["label"] for item in sheet["blocks"][0]["items"]] == ["Turn 1", "Just now"]
    assert {tap["detail"] for tap in taps(sheet, "add")} == {"Turn 1", "Just now"}
