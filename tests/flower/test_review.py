"""What a Flower review makes of an ending, and of private lines that are wrong."""

import pytest

import cardsleuth
from tests.conftest import cli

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
        (WHOLE, 9, "correct", "Line 5 has 9 at b2"),
        (WHOLE, 2, "correct", "Line 4 has 2 at a1"),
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
    [("row 2 9 11 hand 13 1", "b1 is 2"), ("row 3 9 11 hand 13 7", "7 was dealt to Ben (b)")],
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
    assert "Best moves guess 3" in advice.said
    assert "it was best for the team. Seat b and Seat c cover the likelier 8." in review.said
    assert "Seat b and Seat c cover the likelier 8." in advice.said
