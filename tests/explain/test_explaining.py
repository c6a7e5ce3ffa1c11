import re

import pytest
from hypothesis import given

import cardsleuth
from tests.conftest import cli
from tests.flower.games import ANSWERS, numbers, randoms, standard_game

WHOLE = "examples/flower-whole-game.game"
GUARDIANS = "examples/guardians-whole-game.game"
GAME = "game flower regular 3\n"


def test_a_certain_claim():
    run = cli("check", WHOLE, "Ben2 is 9", "--at", 6, "--json")
    assert (run.code, run.json["verdict"], run.json["may_flip"]) == (0, "certain", True)
    assert run.json["lines"] == [4, 5, 6]


def test_a_possible_claim_shows_a_world_of_each_kind():
    run = cli("check", WHOLE, "secret 10", "--json")
    assert (run.code, run.json["worlds"], run.json["holds"]) == (1, 78, 9)
    assert run.json["example"]["secret"] == 10 != run.json["counterexample"]["secret"]
    assert "may_flip" not in run.json


def test_an_impossible_claim_gives_away_no_more_than_was_asked():
    run = cli("check", WHOLE, "b2 14", "--at", 6, "--json")
    assert (run.code, run.json["verdict"], run.json["may_flip"]) == (1, "impossible", False)
    assert len(run.json["steps"][-1]["conclusion"]["b2"]) == 15


def test_certain_to_a_seat_but_not_open_to_all():
    run = cli("check", WHOLE, "a1 2", "--seat", "a")
    assert run.code == 0
    assert "not open to all" in run.said
    assert "may not be flipped" in run.said
    assert 3 not in cli("check", WHOLE, "a3 14", "--seat", "a", "--at", 8, "--json").json["lines"]


@pytest.mark.parametrize(
    ("record", "claim", "advice"),
    [
        (WHOLE, "b2 rde", "Did you mean 'red'?"),
        (WHOLE, "", "The claim is missing"),
        (GUARDIANS, "a1", "a1 kirin"),
        (GUARDIANS, "", "2nd card is a kirin"),
        (GUARDIANS, "a1 ?", "stop too soon"),
        (GUARDIANS, "a1 is not ?-?", "'a1 is not' was understood, but not '-'"),
        (WHOLE, "a1 ?", "stop too soon"),
        (GUARDIANS, "b4 kirin", "no card at b4"),
        (WHOLE, "Dora's first card is odd", "No player is called 'dora'. Type Ana, Ben or Cy."),
        (GUARDIANS, "a1 is a kirin and Zed has a garuda", "No player is called 'zed'"),
        (WHOLE, "b1 is lower than foo", "was understood, but not 'foo'"),
    ],
)
def test_a_bad_claim(record, claim, advice):
    run = cli("check", record, claim)
    assert run.code == 2
    assert "the claim" in run.said
    assert advice in run.said


def test_a_hint_comes_by_degrees():
    rulebook = "examples/flower-rulebook-flip.game"
    for flags in ([], ["--json"]):
        said = [cli("hint", rulebook, "--degree", n, *flags).out for n in (1, 2, 3, 4)]
        assert ["b3" in text for text in said] == [False, True, True, True]
        assert ["seen elsewhere" in text for text in said[:3]] == [False, False, True]
        assert ["is 14" in text for text in said] == [False, False, False, True]


@pytest.mark.parametrize("opening", [GAME, "game guardians 2"])
def test_no_hint(opening):
    assert cli("hint", "-", "--json", stdin=opening).json["found"] is False


def test_why_explains_each_flip():
    run = cli("solve", "examples/flower-five-players.game", "--why", "--json")
    assert run.json["why"].keys() == run.json["flips"].keys() != set()


def repairs(text, *flags):
    return cli("solve", "-", "--json", *flags, stdin=text).json["error"]["repairs"]


def test_a_repair_may_add_unsorted_and_keeps_the_remark():
    found = repairs(GAME + "1 b1 13-16 # Ben said\n2 b2 5-8")
    assert {"line": None, "text": "unsorted b"} in found
    assert {"line": 2, "text": "1 b1 1-4  # Ben said"} in found


def test_two_mistakes_give_partial_repairs():
    found = repairs(GAME + "1 a1 odd\n2 a1 even\n3 b1 odd\n4 b1 even")
    assert {(repair["line"], repair["partial"]) for repair in found} == {(2, True), (3, True)}


def test_a_yes_that_an_action_followed_cannot_become_a_no():
    text = "game guardians 2\nhand a seoul seoul seoul\na draws t1 seoul\na names kirin yes\n"
    no = {"line": 4, "text": "a names kirin no"}
    assert no in repairs(text + "a discards a1\ndeck built-in")
    assert no not in repairs(text + "a flips a1\ndeck built-in")


def test_plays_that_do_not_fit_the_hand_are_explained():
    run = cli("solve", "-", "--seat", "a", stdin=GAME + "private a hand 5 12\n6 b1 odd")
    assert "5, 6 and 12 in one hand" in run.said


@given(randoms)
def test_review_finds_every_wrong_answer_given_the_true_rows(rng):
    game = standard_game(rng, finished=True)
    game.add(f"secret {game.truth['secret']}")
    assert cli("review", "-", "--json", "--no-skill", stdin=game.text).json["wrong"] == []
    turns = [n for n, line in enumerate(game.lines) if line[0].isdigit()]
    wrong = sorted(rng.sample(turns, 2))
    for n in wrong:
        card, slot, *_ = game.lines[n].split()
        false = rng.choice([a for a in rng.choice(ANSWERS) if game.truth[slot] not in a])
        game.lines[n] = f"{card} {slot} {numbers(false)}"
    found = cli("review", "-", "--json", "--no-skill", stdin=game.text).json
    assert ([w["line"] - 1 for w in found["wrong"]], found["answers"]) == (wrong, "wrong")
    assert cli("review", "-", "--no-skill", stdin=game.text).code == 0


def test_review_says_consistent_unless_every_row_is_given():
    found = cli("review", WHOLE, "--json").json
    assert (found["answers"], found["won"]) == ("consistent", True)
    assert [turn["worlds"] for turn in found["turns"]][2::3] == [80640, 78]
    assert [guess["chance"] for guess in found["guesses"]] == [0.5, 9 / 78, 9 / 78]
    assert "correct" not in cli("review", WHOLE).out


def test_review_finds_missed_and_early_flips():
    text = GAME + "13 b3 13-16\n15 a1 odd\n16 c2 woody\n1 a1 odd\nflip a1 3"
    found = cli("review", "-", "--json", stdin=text).json
    assert found["missed_flips"] == [{"slot": "b3", "card": 14, "after_turn": 3}]
    assert found["early_flips"] == [{"line": 6, "slot": "a1"}]


def test_review_of_a_game_in_progress_reads_no_private_line():
    text = GAME + "private b {}\n13 b3 13-16"
    runs = [cli("review", "-", stdin=text.format(line)) for line in ("row 1 2 3", "nonsense")]
    assert runs[0] == runs[1]


def test_review_finds_the_first_safe_declaration():
    assert cli("review", GUARDIANS, "--json").json["first_safe_turn"] == 7
    assert "never had a safe" in cli("review", GUARDIANS, "--at", 30).out


@pytest.mark.parametrize(
    ("lines", "conflict"),
    [
        ("private a row 1 2 3\nprivate b row 3 4 5\nguess 1 2 3", [2, 3]),
        ("private a row 1 2 3\nprivate b hand 3\nguess 1 2 3", [2, 3]),
        ("private a row 2 1 3\n5 a1 odd\nguess 1 2 3", [2]),
        ("12 b2 red\nflip b2 4\nguess 1 2 3", [2, 3]),
    ],
)
def test_review_blames_no_answer_when_the_true_cards_are_in_doubt(lines, conflict):
    assert cli("review", "-", "--json", stdin=GAME + lines).json["error"]["conflict"] == conflict


def test_a_step_states_its_conclusion_when_an_answer_has_the_same_number():
    text = GAME + "clue a1 colour of 1\nclue a1 1-4\nclue a1 odd"
    assert "so it is 1." in cli("check", "-", "a1 1", stdin=text).said


def test_a_repair_never_repeats_a_card():
    texts = [
        repair["text"] for repair in repairs(GAME + "out 1 2\nflip a1 2") if repair["line"] == 2
    ]
    assert "out 1 3" in texts
    assert "out 1 1" not in texts


@pytest.mark.parametrize(
    ("typed", "flip", "true"),
    [
        ("12 b2 9 12 14 16", "b2 15", "12 b2 red"),
        ("13 a3 13-15", "a3 16", "13 a3 13-16"),
        ("2 b1 not 1 4 6 7 8", "b1 8", "2 b1 not colour of 1"),
    ],
)
def test_one_wrong_number_in_an_answer_is_repaired(typed, flip, true):
    run = cli("solve", "-", "--json", stdin=f"game flower regular 3\n{typed}\nflip {flip}")
    assert {"line": 2, "text": true} in run.json["error"]["repairs"]


@pytest.mark.usefixtures("among_the_faults")
def test_an_easy_puzzle_gets_an_easy_proof():
    found = cli("check", "easy-puzzle.game", "secret 4", "--json").json
    assert (found["easiest"]["tier"], found["tier"]) == ("easy", "fiendish")
    assert "Suppose" not in cli("check", "easy-puzzle.game", "secret 4").said


@pytest.mark.usefixtures("among_the_faults")
def test_the_first_hint_is_not_the_whole_solution():
    first = cli("hint", "medium-puzzle.game", "--degree", 4, "--json").json
    second = cli("hint", "medium-puzzle.game", "--degree", 4, "--number", 2, "--json").json
    assert (first["more"], first["place"]) == (True, "a1")
    assert second["steps"][0]["number"] == len(first["steps"]) + 1 <= 5


@pytest.mark.usefixtures("among_the_faults")
def test_proofs_are_sentences_whatever_a_deck_calls_its_answers():
    said = cli("puzzle", "grade", "yes-no-wording.game").said
    assert "2nd card has a yes for scented (line 11) and has a no for climbs" in said


@pytest.mark.usefixtures("among_the_faults")
def test_a_proof_says_only_what_is_new():
    head = "game flower regular 3\nprivate a hand 13 15\n13 b3 13-16\n"
    said = cli("check", "-", "b3 even", "--seat", "a", stdin=head).said
    assert "3rd card is even." in said.partition("Why")[2]
    assert "2, 4, 6" not in said
    assert "in your hand" not in said
    for seed in range(1, 9):
        puzzle = cardsleuth.take_view(
            cardsleuth.new_puzzle("flower", difficulty="fiendish", seed=seed)
        )
        assert not any(
            re.search("not anything", step.text) for step in cardsleuth.grade(puzzle).proof.steps
        )
