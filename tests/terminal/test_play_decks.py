"""`play` on the user's own cards: a slip in a deck, Undo in the default deck, and the examples."""

import pytest

import cardsleuth
from cardsleuth_cli.storage import default_file, own_deck
from cardsleuth_cli.terminal.conversation import Conversation
from cardsleuth_cli.terminal.keyboard import Guide
from tests.conftest import cli
from tests.records.test_real_cards import FIRST, OWN, flower_game

FLOWER = "game flower regular 3\n"
SAMPLES_WORDS = ("seoul", "tokyo", "-red", "-gold")


@pytest.fixture
def play(tmp_path):
    return lambda typed, *flags, name="1.game": cli("play", tmp_path / name, *flags, stdin=typed)


@pytest.fixture
def deck(tmp_path):
    """Only a garuda has Oslo on its back."""
    cities = {"garuda": "oslo", "kirin": "lima", "merlion": "rome", "cheonyong": "bern"}
    rows = "".join(f"{name},teal,{city}\n" * 4 for name, city in cities.items())
    (file := tmp_path / "slip.csv").write_text(f"guardian,colour,city\n{rows}")
    return file


@pytest.mark.parametrize("turn", ["", "a draws t1\n"])
def test_a_deck_that_does_not_fit_is_kept_and_can_be_undone(play, deck, turn):
    said = play(f"game guardians 2\nseen b1 kirin-oslo\n{turn}deck {deck}\n").said
    assert "Nothing has changed" not in said
    assert "does not fit it. Type 'undo' to take the deck back, 'deck FILE' once" in said
    resumed = play("").said
    assert "'deck FILE' once" in resumed
    assert "Nothing has changed" not in resumed
    assert "'undo'" not in resumed


def test_a_refused_line_offers_the_deck_only_if_that_is_a_suspect(play, deck):
    said = play(f"game guardians 2\ndeck {deck}\nseen b1 kirin-oslo\n").said
    assert "Nothing has changed. Type 'deck FILE' once" in said
    said = play("elsewhere kirin kirin kirin kirin\nseen b1 kirin\nseen b1 merlion\n").said
    assert "Nothing has changed" in said
    assert "'deck FILE' once" not in said


@pytest.mark.parametrize("slip", ["asks 9 stem", "colour 10 teal", "asks 5 ?"])
def test_undo_and_redo_reach_the_default_deck(play, slip):
    play(f"{FLOWER}asks 5 range\n")
    before = own_deck("flower")
    play(f"{slip}\n12 b2 red\nundo\nundo\n")
    assert own_deck("flower") == before
    play(f"{slip}\nundo\nredo\n")
    assert own_deck("flower") != before


def test_undo_leaves_no_default_where_there_was_none(play):
    play(f"{FLOWER}asks 9 stem\ncolour 10 teal\nundo\nundo\n")
    assert default_file("flower") is None


def test_undo_takes_back_what_only_the_default_was_told(play):
    play(f"{FLOWER}asks 9 stem\n12 b2 red\n")
    play(f"{FLOWER}asks 9 range\n", name="2.game")
    play("asks 9 stem\nundo\n")
    assert own_deck("flower").asks[8] == "range"
    assert "12 b2 red" in play("history\n").said


def test_a_step_that_was_replaced_is_not_redone(play):
    play(f"{FLOWER}asks 9 stem\nundo\n12 b2 red\nundo\nredo\n")
    assert default_file("flower") is None


def test_redo_keeps_step_past_the_start_of_a_resumed_game(play):
    play(f"{FLOWER}12 b2 red\n")
    play("asks 9 stem\nundo\nundo\nredo\n")
    assert default_file("flower") is None
    play("asks 9 stem\nundo\nundo\nredo\nredo\n")
    assert own_deck("flower").asks[8] == "stem"


def test_undo_takes_back_what_a_finished_game_taught(play):
    assert "knows what 5" in play(flower_game(*FIRST) + "undo\nundo\n").said
    assert default_file("flower") is None


def test_undo_keeps_what_another_game_taught_meanwhile(play, tmp_path):
    conversation = Conversation(tmp_path / "2.game", None, None)
    assert all(map(conversation.hear, (FLOWER, "asks 9 stem")))
    play(f"{FLOWER}asks 5 range\n")
    conversation.hear("undo")
    assert [name for name in own_deck("flower").asks if name] == ["range"]


def test_advice_asks_for_a_private_line_since_the_deck_is_open_to_all(play):
    typed = f"{FLOWER}private a row 2 7 14 hand 5 12\nadvise\n"
    said = play(typed, "--seat", "a", "--help-level", "everything").said
    assert "'private a hand 5:range 12:range'" in said


@pytest.mark.parametrize("players", "23")
@pytest.mark.parametrize("is_own", [True, False])
def test_the_examples_are_in_the_decks_words(tmp_path, capsys, deck, players, is_own):
    conversation = Conversation(
        tmp_path / "1.game", None, cardsleuth.read_deck(deck) if is_own else None
    )
    answers = iter(["guardians", players])

    def ask(question, _):
        print(question)
        return next(answers, "")

    Guide(conversation, ask).set_up()
    assert ("oslo" in "".join(opening := capsys.readouterr())) == is_own
    for typed in ("help", "seen", "elsewhere"):
        conversation.hear(typed)
    later = "".join(capsys.readouterr())
    assert ("garuda-teal" in later) == is_own
    assert [word for word in SAMPLES_WORDS if word in "".join(opening) + later] == []


@pytest.mark.parametrize("seen", ["", "hand a kirin garuda merlion\n"])
def test_grading_says_what_the_deck_needs(seen):
    text = f"game guardians 2\n{seen}"
    run = cli("puzzle", "grade", "-", "--json", stdin=text)
    assert (run.code, run.json["error"]["code"]) == (2, "needs_deck")
    assert "needs the cards' colours, cities and win conditions" in run.json["error"]["text"]
    assert "Not unique" in cli("puzzle", "grade", "-", "--deck", OWN, stdin=text).said
