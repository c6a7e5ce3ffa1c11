"""What a Flower review makes of an ending, and of private lines that are wrong."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardsleuth
from tests.conftest import FAULTS, cli
from tests.flower.games import finished_games

PRIVATE = """private a row 2 7 14 hand 5 12
private b row 3 9 11 hand 13 1
private c row 4 8 16 hand 15 6
"""
PLAYED = f"""Tuesday
game flower regular 3
players Ana Ben Cy
{PRIVATE}12 b2 red
13 a3 13-16
15 c2 5-8
flip b2 9
5 a3 red
1 c1 even
6 a2 odd
"""
WHOLE = f"{PLAYED}guess 10 10 16\nsecret 10\n"


def review(text, *flags):
    return cli("review", "-", "--no-skill", *flags, stdin=text)


@pytest.mark.parametrize(
    ("ending", "view"), [("", "public"), ("guess 10 10 16", "all"), ("secret 10", "all")]
)
def test_the_library_and_the_json_say_whose_lines_were_read(ending, view):
    found = cardsleuth.review(cardsleuth.parse_record(PLAYED + ending), skill=False)
    assert found.view.name == found.to_json()["view"] == view
    assert found.findings["finished"] == bool(ending)


def test_a_seat_reads_no_other_seats_lines_even_afterwards():
    assert review(WHOLE.replace("3 9 11", "2 2"), "--seat", "a") == review(WHOLE, "--seat", "a")


@pytest.mark.parametrize(
    ("text", "secret", "answers", "cause"),
    [
        (WHOLE.replace(PRIVATE, ""), 12, "consistent", "Line 4 has 12 as a Question card"),
        (WHOLE.replace(PRIVATE, ""), 14, "consistent", "The other lines rule out 14"),
        (WHOLE, 9, "correct", "Line 5 has 9 as Ben's 2nd card"),
        (WHOLE, 2, "correct", "Line 4 has 2 as Ana's 1st card"),
    ],
)
def test_an_impossible_secret_is_a_warning_and_blames_no_line(text, secret, answers, cause):
    text = text.replace("secret 10", f"secret {secret}")
    found, run = review(text, "--json").json, review(text)
    assert (found["wrong"], found["answers"]) == ([], answers)
    assert [warning["line"] for warning in found["warnings"]] == [len(text.splitlines())]
    assert (run.code, cause in run.said, "Secret Flower was" in run.said) == (0, True, False)


@pytest.mark.parametrize("seat", [[], ["--seat", "a"]])
def test_a_wrong_answer_that_is_found_casts_no_doubt_on_the_secret(seat):
    found = review(WHOLE.replace("a2 odd", "a2 even"), "--json", *seat).json
    assert ([wrong["right"] for wrong in found["wrong"]], found["warnings"]) == (["6 a2 odd"], [])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("row 2 9 11 hand 13 1", "Ben's 1st card is 2"),
        ("row 3 9 11 hand 13 7", "7 was dealt to Ben"),
    ],
)
def test_private_lines_that_clash_name_the_card_and_are_repaired(typed, cause):
    text = WHOLE.replace("row 3 9 11 hand 13 1", typed)
    error = review(text, "--json").json["error"]
    assert (error["conflict"], cause in review(text).said) == ([4, 5], True)
    assert {"line": 5, "text": "private b row 3 9 11 hand 13 1"} in error["repairs"]
    for repair in error["repairs"]:
        lines = text.splitlines()
        lines[repair["line"] - 1] = repair["text"]
        assert review("\n".join(lines)).code == 0


@pytest.mark.parametrize("command", [["review"], ["solve", "--seat", "b"]])
def test_a_row_out_of_order_is_offered_in_order(command):
    run = cli(*command, "-", stdin=WHOLE.replace("3 9 11", "9 3 11"))
    assert (run.code, "type 'private b row 3 9 11 hand 13 1'" in run.said) == (3, True)


def test_rows_that_fit_the_answers_only_one_at_a_time_are_not_called_consistent():
    text = "game flower regular 3\nprivate a row 1 7 14\nprivate b row 2 9 11\nclue c1 1 2\nguess 1 2 3"
    assert review(text, "--json").json["error"]["conflict"] == [2, 3, 4]


def test_a_private_line_of_no_seat_is_warned_of_once_the_game_is_over():
    text = WHOLE.replace("private b", "private Bne")
    assert [warning["line"] for warning in review(text, "--json").json["warnings"]] == [5]
    assert "Warning, line 5" in review(text).said
    assert "Warning" not in review(text, "--at", 13).said


def test_the_earliest_bad_private_line_is_the_error():
    text = "game flower regular 3\nprivate b row 1\nprivate a row 2\nguess 1 2 3"
    assert review(text, "--json").json["error"]["line"] == 2


def test_the_arguments_of_review():
    record = cardsleuth.parse_record(WHOLE)
    with pytest.raises(TypeError, match="must be a Record, not View"):
        cardsleuth.review(cardsleuth.take_view(record))
    with pytest.raises(TypeError, match="positional"):
        cardsleuth.review(record, "a")


def test_an_unfinished_review_says_what_would_let_it_check():
    assert "row and the 'guess' or 'secret' line, each can be checked" in review(PLAYED).said


@pytest.mark.usefixtures("among_the_faults")
def test_advice_and_the_review_say_who_covers_the_likelier_card():
    advice = cli("advise", "split-guesses.game", "--seat", "a", "--at", 10)
    review = cli("review", "split-guesses.game", "--no-skill")
    assert "Guess the 3. It is" in advice.said.partition("Best moves")[0]
    assert "it was best for the team. Seat b and Seat c cover the likelier 8." in review.said
    assert "Seat b and Seat c cover the likelier 8." in advice.said


def test_the_result_comes_first_and_then_the_moments_by_name():
    said = review(WHOLE).said
    assert said.startswith("Review: Tuesday The Secret Flower was 10. The team won. Ana and Ben")
    assert "Cy played the" in said.partition("What mattered")[2].partition("Each guess")[0]


@pytest.mark.parametrize("shown", ["flip a1 2\nflip a2 7", "clue a1 1-4"])
@pytest.mark.parametrize("flags", [[], ["--json"], ["--seat", "a"]])
def test_cards_shown_afterwards_change_nothing(shown, flags):
    text = (FAULTS / "shown-afterwards.game").read_text().partition("flip a1")[0]
    assert review(text + shown, *flags) == review(text, *flags)


def test_a_card_shown_afterwards_still_exposes_a_wrong_answer():
    assert review(f"{WHOLE.replace(PRIVATE, '')}flip a2 8").code == 3


@pytest.mark.parametrize(
    ("turn", "wasted"), [("5 b2 odd", True), ("5 a3 13-16", True), ("5 a3 ?", False)]
)
def test_a_question_whose_answer_was_known_is_called_wasted(turn, wasted):
    text = WHOLE.replace("5 a3 red", turn)
    turns = review(text, "--json").json["turns"]
    assert [turn["turn"] for turn in turns if turn["wasted"]] == [4] * wasted
    assert ("That question was wasted" in review(text).said) == wasted


def test_a_flip_that_rests_on_a_wrong_answer_was_not_missed():
    text = "game flower regular 3\nprivate a row 2 7 14\n1 a1 1-4\n5 a1 odd\n6 b1 odd\nguess 9 9 9"
    found, said = review(text, "--json").json, review(text).said
    assert (found["missed_flips"], found["turns"][1]["flips"]) == ([], {})
    assert ("1st card was the 2" in said, "flipped as" in said) == (True, False)


@settings(max_examples=25)
@given(finished_games)
def test_nobody_is_faulted_for_guessing_as_the_plan_said(game):
    assume("\n?" not in game.text)
    plan, guesses = cardsleuth.plan(game.view()), []
    for seat, cards in plan.lists.items():
        view = game.view(seat)
        odds = cardsleuth.solve(view).secret
        free = [c for c in cards if c not in view.table.my_row and plan.wins >= plan.favourite_wins]
        guesses.append(str(free[0] if free else max(odds, key=odds.get)))
    text = f"{game.text}guess {' '.join(guesses)}"
    assert all(guess["team"]["by_plan"] for guess in review(text, "--json").json["guesses"])
    assert not re.search("would win|ruled it out", review(text).said)


@settings(max_examples=25)
@given(finished_games, st.lists(st.integers(1, 16), min_size=5, max_size=5))
def test_a_better_guess_is_named_only_if_it_wins_more(game, cards):
    assume("\n?" not in game.text)
    said = review(f"{game.text}guess {' '.join(map(str, cards[: len(game.rows)]))}").said
    assert "guessed" in said
    assert not re.search(r"would win (\S+) of the time, against \1", said)
