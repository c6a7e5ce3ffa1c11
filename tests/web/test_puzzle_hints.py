"""A puzzle's clues, note sheet and hints, through the page's handler."""

import re
from random import Random

import pytest

import cardsleuth
from cardsleuth.engines.search import find_world
from cardsleuth.puzzles.puzzle import Attempt, Puzzle
from tests.web.test_handler import ask, drawn, taps

SMALL = """game flower regular 3
out 4 5 6 7 10 15
clue a2 is 13
clue a3 is 16
clue b3 is 12
clue c1 is 8
clue c2 is 9
clue a1 colour of 2
clue b1 1-4
clue b1 woody
clue b2 woody
clue c3 even
"""


def said(reply):
    lines = drawn(reply["sheet"], "text") + [
        item for steps in drawn(reply["sheet"], "steps") for item in steps["items"]
    ]
    return [line["text"] for line in lines]


def hint(*marks, text=SMALL):
    return ask("hint", text=text, memory={"marks": marks}, degree=4)


def clues(text):
    lists = drawn(ask("board", text=text), "lines")
    return {item["label"]: item["text"] for item in lists[0]["items"]}


def test_clues_count_from_one_and_are_cited_so():
    assert [*clues(SMALL)] == ["1", "2", "3", "4", "5"]
    assert (
        said(hint())[-1]
        == "Seat b's 1st card is 1 to 4 (clue 2) and is woody (clue 3), so it is 3."
    )
    proof = str(ask("check", text=SMALL, claim="b1 is not 13", help="hints"))
    assert re.search(r"clue [23]|the set-up", proof)
    assert not re.search(r"clues? (\d\d|[6-9])", proof)


@pytest.mark.parametrize(
    ("clue", "words"),
    [
        ("b1 woody", "woody (3, 4, 7, 8, 11, 12, 15, 16)"),
        ("b1 not red", "red (9, 12, 14, 15)"),
        ("b1 colour of 10", "is colour \u25c6 (10, 11, 13, 16)."),
        ("seat b has no reds", "reds (9, 12, 14, 15)"),
        ("seat b has no red", "red (9, 12, 14, 15)"),
        (
            "a1 and b1 have the same stem",
            "(1, 2, 5, 6, 9, 10, 13, 14 / 3, 4, 7, 8, 11, 12, 15, 16)",
        ),
        ("a1 is 3 and b1 is red", "red (9, 12, 14, 15)"),
    ],
)
def test_a_clue_explains_its_words(clue, words):
    assert words in clues(f"game flower regular 3\nclue {clue}\n")["1"]


@pytest.mark.parametrize(
    ("mark", "why"),
    [
        ("crossed b2 11", "The clues do not rule out that Seat b's 2nd card is 11."),
        ("ringed b2 3", "The clues do not prove that Seat b's 2nd card is 3."),
    ],
)
def test_a_wrong_mark_comes_first_by_degrees_and_is_rubbed_out(mark, why):
    memory = {"marks": ["ringed b1 3", mark]}
    assert "2nd" not in str(said(ask("hint", text=SMALL, memory=memory)))
    assert said(hint(*memory["marks"]))[1:] == ["Look at Seat b's 2nd card.", why]
    assert ask("take_hint", text=SMALL, memory=memory)["memory"]["marks"] == ["ringed b1 3"]


def test_the_wrong_crosses_that_came_of_a_ring_go_with_it():
    memory = {"marks": ["ringed b2 3", "crossed b1 3", "crossed secret 3"]}
    assert "cross it off" in said(hint(*memory["marks"]))[-1]
    assert ask("take_hint", text=SMALL, memory=memory)["memory"]["marks"] == ["crossed secret 3"]


def test_hints_skip_what_is_marked_and_are_known_again():
    assert said(hint())[1] == "Look at Seat b's 1st card."
    assert said(hint("ringed b1 3"))[1] == "Look at Seat a's 1st card."
    assert hint()["hint"] == hint("crossed c3 1")["hint"] != hint("ringed b1 3")["hint"]
    assert "you can name the Secret Flower" in said(hint("ringed secret 1"))[0]


def test_an_answer_that_the_clues_no_longer_prove_is_face_down_again():
    assert said(hint("found secret 2")) == said(hint())


def test_playing_on_stands_beside_the_hint_only_where_the_clues_leave_several_answers():
    sound = ask("make_puzzle", game="flower", level="easy")["screen"]
    loose = ask("board", text="game flower regular 3\nclue a1 odd\n")["screen"]
    assert not taps(sound["prompts"], "mark")
    assert taps(loose["prompts"], "mark") == taps(sound["menu"], "mark") != []


def test_hints_end_where_a_puzzle_has_several_answers():
    view = cardsleuth.take_view(cardsleuth.parse_record("game flower regular 3\nclue secret red\n"))
    assert not Puzzle(view).hint(99).more
    ringed = [f"ringed secret {card}" for card in (9, 12, 14, 15)]
    assert "more than one answer" in said(hint(*ringed, text=view.record.text))[0]


def test_a_ring_offers_to_cross_its_card_off_elsewhere():
    memory = {"marks": ["ringed b1 3", "ringed a1 2", "ringed a1 3"]}
    (offer,) = taps(ask("board", text=SMALL, memory=memory), "cross_off")
    after = ask(**offer["send"], text=SMALL, memory=memory)
    added = {*after["memory"]["marks"]} - {*memory["marks"]}
    assert added == {f"crossed {place} 3" for place in ("b2", "c3", "secret")}
    assert not taps(after, "cross_off")


@pytest.mark.parametrize("tier", ["easy", "medium", "hard", "fiendish"])
@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_hints_lead_from_any_marks_to_the_answer(game, tier):
    options = {"several": True} if (game, tier) == ("flower", "medium") else {}
    view = cardsleuth.take_view(cardsleuth.new_puzzle(game, difficulty=tier, seed=5, **options))
    puzzle, rng = Puzzle(view), Random(1)
    blank = Attempt(puzzle, frozenset())
    boxes = [(place, card) for place, cards in blank.boxes.items() for card in cards]
    marks = frozenset(
        f"{rng.choice(['crossed', 'ringed'])} {p} {c}" for p, c in rng.sample(boxes, 6)
    )
    if puzzle.answer[1:]:
        marks |= {f"found {puzzle.goal[0]} {puzzle.answer[0].cards.bit_length() - 1}"}
    world, is_thinking = view.named(find_world(view.position)), False
    for _ in boxes:
        attempt = Attempt(puzzle, marks)
        found, marks = attempt.hint()
        assert found.place not in attempt.face_up
        assert found.proof or not (is_thinking and found.place)
        if found.proof:
            is_thinking, steps = True, found.proof.steps
            left = steps[-1].conclusion[found.place]
            assert world[found.place] in left
            assert {*left} < {*map(view.card, attempt.boxes[found.place])}
            assert steps[0].supposes or all([*step.conclusion] == [found.place] for step in steps)
        if not found.more:
            break
    assert "you can name" in Attempt(puzzle, marks).hint()[0].degrees[0]


def test_only_the_offered_puzzle_takes_its_name_from_a_link():
    def linked(text):
        return ask("open_link", fragment=ask("link", text=text)["fragment"])

    offered = ask("make_puzzle", game="guardians", level="easy")
    assert [linked(offered["text"])[key] for key in ("name", "text")] == [
        offered["name"],
        offered["text"].replace("  # Made from seed 1.", ""),
    ]
    old = offered["text"].replace("Puzzle 1,", "Puzzle 1 of seed 1,")
    assert linked(old)["name"] == offered["name"]
    other = cardsleuth.new_puzzle("guardians", difficulty="easy", seed=1, players=3)
    assert "name" not in linked(other.text)
