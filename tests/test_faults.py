"""Faults that a release once had, each with the record that showed it."""

import re

import pytest

import cardsleuth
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
