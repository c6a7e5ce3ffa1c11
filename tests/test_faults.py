"""Faults that a release once had, each with the record that showed it."""

import re

import pytest

import cardsleuth
from cardsleuth.engines import subsets
from tests.conftest import ROOT, cli

FAULTS = ROOT / "tests" / "cases" / "faults"


@pytest.fixture(autouse=True)
def _in_their_folder(_plain_surroundings, monkeypatch):
    monkeypatch.chdir(FAULTS)


def test_a_wrapped_private_line_is_not_shown():
    run = cli("solve", "wrapped-private.game")
    assert run.code == 2
    assert "7 14" not in run.said


def test_four_hands_hold_the_four_garudas():
    found = cli("check", "four-yeses.game", "t1 garuda", "--json").json
    assert found["verdict"] == "impossible"
    assert [step["technique"] for step in found["steps"]] == ["counting the cards of a kind"]


def test_an_easy_puzzle_gets_an_easy_proof():
    found = cli("check", "easy-puzzle.game", "secret 4", "--json").json
    assert (found["easiest"]["tier"], found["tier"]) == ("easy", "fiendish")
    assert "Suppose" not in cli("check", "easy-puzzle.game", "secret 4").said


def test_the_first_hint_is_not_the_whole_solution():
    first = cli("hint", "medium-puzzle.game", "--degree", 4, "--json").json
    second = cli("hint", "medium-puzzle.game", "--degree", 4, "--number", 2, "--json").json
    assert (first["more"], first["place"]) == (True, "a1")
    assert second["steps"][0]["number"] == len(first["steps"]) + 1 <= 5


def test_proofs_are_sentences_whatever_a_deck_calls_its_answers():
    said = cli("puzzle", "grade", "yes-no-wording.game").said
    assert "b2 has a yes for scented (line 11) and has a no for climbs" in said


def test_a_proof_says_only_what_is_new():
    head = "game flower regular 3\nprivate a hand 13 15\n13 b3 13-16\n"
    said = cli("check", "-", "b3 even", "--seat", "a", stdin=head).said
    assert "b3 is even." in said.partition("Why")[2]
    assert "2, 4, 6" not in said
    assert "in your hand" not in said
    for seed in range(1, 9):
        puzzle = cardsleuth.take_view(
            cardsleuth.new_puzzle("flower", difficulty="fiendish", seed=seed)
        )
        assert not any(
            re.search("not anything", step.text) for step in cardsleuth.grade(puzzle).proof.steps
        )


def test_cpsat_lists_what_the_counter_refuses():
    run = cli("solve", "unsorted-32.game", "--engine", "cpsat", "--max-worlds", 2000, "--json")
    assert "over 2,000 worlds" in run.json["error"]["text"]


def test_advice_and_the_review_say_who_covers_the_likelier_card():
    advice = cli("advise", "split-guesses.game", "--seat", "a", "--at", 10)
    review = cli("review", "split-guesses.game", "--no-skill")
    assert "Best moves guess 3" in advice.said
    assert "it was best for the team. Seat b and Seat c cover the likelier 8." in review.said
    assert "Seat b and Seat c cover the likelier 8." in advice.said


@pytest.mark.parametrize(
    "names",
    [
        "Ana, Ben and Cy",
        "Ana, Ben, and Cy",
        "Ana Ben & Cy",
        "Ana&Ben&Cy",
        "Ana\uff0c Ben\uff0c Cy",
        "Ana\u3001Ben\u3001Cy",
    ],
)
def test_names_are_read_as_people_list_them(names):
    record = cardsleuth.parse_record(f"game flower regular 3\nplayers {names}")
    assert [seat.name for seat in cardsleuth.take_view(record).table.seats] == ["Ana", "Ben", "Cy"]


@pytest.mark.parametrize(
    "names", [["Ana & Ben", "Cy"], ["Mum and Dad", "Cy"], ["Ana", "and", "Cy"]]
)
def test_a_name_keeps_its_and_where_the_count_needs_it(names):
    record = cardsleuth.parse_record(
        f"game flower regular {len(names)}\nplayers {', '.join(names)}"
    )
    assert [seat.name for seat in cardsleuth.take_view(record).table.seats] == names


def test_wide_commas_and_and_in_the_released_records():
    assert "\u4f50\u85e4" in cli("solve", "wide-commas.game").out
    assert "Private view of Ana (a)" in cli("solve", "names-with-and.game", "--seat", "Ana").said


@pytest.mark.parametrize("game", ["flower regular", "guardians"])
def test_a_seat_does_not_hide_a_fault_in_the_players_line(game):
    run = cli("solve", "-", "--seat", "Ana", "--json", stdin=f"game {game} 3\nplayers Ana Ben\n")
    assert (run.json["error"]["line"], "gives 2 names" in run.json["error"]["text"]) == (2, True)


@pytest.mark.parametrize(
    "date", ["4-Jan", "Jan-04", "01. Apr", "1/4/2026", "2026-01-04", "1\u67084\u65e5", "46026"]
)
def test_ranges_that_became_dates_get_a_warning(date, tmp_path):
    (deck := tmp_path / "deck.csv").write_text(
        (FAULTS / "ranges-as-dates.csv").read_text("utf-8").replace("4-Jan", date), "utf-8"
    )
    assert f"made dates of the ranges: '{date}'" in cli("deck", "check", deck).said


def test_a_new_deck_has_no_range_that_could_become_a_date(tmp_path):
    cli("deck", "new", "flower", deck := tmp_path / "deck.csv")
    assert not re.search(r"\d-\d", deck.read_text("utf-8"))
    assert cardsleuth.read_deck(deck).warnings == ()
    whole = ROOT / "examples/flower-whole-game.game"
    assert (
        cli("solve", whole, "--deck", deck, "--json").json["secret"]
        == cli("solve", whole, "--json").json["secret"]
    )


@pytest.mark.parametrize("command", ["play", "review"])
def test_a_sparse_game_takes_little_more_than_one_solve(command, monkeypatch, tmp_path):
    """Work is counted as the shares of the counter's limit that are allowed to refused counts."""
    refused, count = [], subsets.count

    def counted(position, questions=(), effort=1):
        try:
            # A tenth of the work shows the same.
            return count(position, questions, effort / 10)
        except cardsleuth.LimitError:
            refused.append(effort)
            raise

    monkeypatch.setattr(subsets, "count", counted)
    sparse = FAULTS / "sparse-guardians.game"
    assert cli("solve", sparse).code == 4
    one_solve = sum(refused)
    refused.clear()
    file = tmp_path / "new.game" if command == "play" else sparse
    assert cli(command, file, stdin=sparse.read_text()).code == 0
    assert 0 < sum(refused) <= 1.5 * one_solve
