"""What is shown and taken while the deck is the rulebook's, or only part of the user's own."""

import shutil

import pytest
from playwright.sync_api import expect

import cardsleuth
from cardsleuth.records.heading import deck_statement
from tests.conftest import ROOT, cli
from tests.records.test_real_cards import OWN, SOME_COLUMNS, advice_on, part_of
from tests.web.test_handler import ask, drawn

TRUE_GAME = ROOT / "tests/cases/rulebook/other-words-2.game"
MOVES = (
    "seen b1 kirin",
    "a draws t1",
    "a names garuda yes",
    "a flips a1 garuda",
    "a discards a2",
    "missed",
    "elsewhere kirin merlion",
)


@pytest.mark.parametrize("columns", SOME_COLUMNS)
@pytest.mark.parametrize("moves", range(len(MOVES) + 1))
def test_the_page_gives_every_help_on_any_part_of_a_deck(columns, moves):
    deck = deck_statement(part_of(cardsleuth.read_deck(OWN), columns))
    text = "\n".join(["game guardians 3", *MOVES[:moves], deck])
    for op in ("board", "hint", "referee", "review", "link"):
        assert "error" not in ask(op, text=text, help="everything"), op
    [mine, *_] = drawn(ask("board", text=text, help="everything"), "items")
    shown = " ".join(item["text"] for item in mine["items"])
    deck_names = cardsleuth.take_view(cardsleuth.parse_record(text)).table.names
    told = {column for column, names in deck_names.items() if any(n in shown for n in names)}
    assert told - {"city"} == {"guardian", *columns} - {"city"}


def test_a_deck_of_one_column_is_shown():
    assert cli("deck", "show", "guardians").said.count("cheonyong") == 4


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("draw t1 new york", "a draws t1 new-york"),
        ("t1\nkirin yes\nflip a1 garuda orange", "a flips a1 garuda-orange"),
        ("t1\nkirin no\na1\nt2 kirin teal", "b draws t2 kirin-teal"),
        ("t1\nkirin yes\na2 looks like purple", "a names kirin yes"),
    ],
)
def test_a_short_move_may_tell_more_than_the_deck_has(typed, kept, tmp_path):
    file = tmp_path / "tonight.game"
    cli("play", file, stdin=f"game guardians 2\n{typed}\n")
    assert file.read_text().splitlines()[-2] == kept


def test_unknown_cards_break_no_rule():
    flower = ROOT / "tests/cases/faults/unknown-questions.game"
    for run in (cli("advise", TRUE_GAME), cli("advise", flower, "--seat", "a")):
        assert run.said.startswith("More is needed")


def test_a_review_has_no_heading_over_nothing(tmp_path):
    assert "Declaring wins" not in cli("review", TRUE_GAME).said
    assert "Declaring wins" in cli("review", "examples/guardians-whole-game.game").said
    shutil.copy(TRUE_GAME, tmp_path)
    said = cli("review", tmp_path).said
    assert ("Not over" in said, "Wins by setup" in said) == (True, False)


def test_a_proof_does_not_number_look_alikes():
    said = cli("hint", TRUE_GAME, "--degree", 4).said
    assert ("all four of the cheonyong cards" in said, "cheonyong-2" in said) == (True, False)


def test_the_odds_do_not_number_a_guardian_of_one_colour():
    text = "game guardians 2\nseen b1 kirin\nflipped a1\nseen a1 merlion\n"
    said = cli("solve", "-", "--deck", OWN, stdin=text).said
    assert "kirin, white, one of 4 cards" in said
    assert "guardian: merlion" in said
    assert "-2" not in said


def test_a_slip_in_what_a_card_asks_is_taken_back(tmp_path):
    file = tmp_path / "tonight.game"
    said = cli("play", file, stdin="game flower regular 3\nasks 5 stem\nasks 9 stem\nundo\n").said
    assert "Took back the change to this game's deck." in said
    assert cli("play", file, stdin="asks 9 ?\n").code == 0
    assert "What does the 9 ask?" in advice_on("9 5").json["error"]["text"]


def test_a_colour_with_no_name_points_to_the_command(tmp_path):
    run = cli("play", tmp_path / "tonight.game", stdin="game flower regular 3\n12 b2 blue\n")
    assert "'colour N NAME'" in run.said


def test_colour_names_that_are_refused_stay_in_their_form(opened):
    player = opened("game flower regular 3\n")
    player.choose(5)
    player.card("b1")
    player.tap("Name the colours")
    fields = player.sheet.get_by_role("textbox")
    fields.nth(0).fill("Blue")
    fields.nth(1).fill("blue")
    player.tap("Use these names")
    expect(player.sheet).to_contain_text("would stand for two answers")
    assert [field.input_value() for field in fields.all()] == ["Blue", "blue", "red", ""]
    fields.nth(1).fill("teal")
    player.tap("Use these names")
    assert all(name in player.kept["decks"]["flower"].lower() for name in ("blue", "teal"))
