"""A grade belongs to the puzzle, and says what an author needs of an unfinished one."""

import re
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines.count import count
from cardsleuth.explain.reasoner import Reasoner, tier_of
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles.puzzle import Puzzle, cards_of, draft_grade, task
from cardsleuth_cli.present.puzzles import whole_grade
from tests.claims.random_claims import some_claim
from tests.conftest import cli
from tests.explain.test_proofs import assert_each_step_follows
from tests.puzzles.test_puzzles import FAULTS, GAMES, graded, made

PAIR = [FAULTS / f"pair-{lines}.game" for lines in ("one-line", "two-lines")]
THREE_ANSWERS = FAULTS / "three-answers.game"
SMALL = "game flower regular 5\nplayers Ana Ben Cy Di Ed\n"


def view_of(text):
    return cardsleuth.take_view(cardsleuth.parse_record(text))


def figures(text, goal=""):
    grade = draft_grade(view_of(text), goal)
    return grade.answer, grade.difficulty, grade.score


def test_two_clues_on_one_line_or_two_have_one_grade_and_one_score():
    one, two = cli("puzzle", "grade", *PAIR, "--goal", "a1,b1", "--json").json["puzzles"]
    assert (one["difficulty"], one["score"]) == (two["difficulty"], two["score"])
    assert one["difficulty"] == "medium"
    grade = graded(PAIR[1].read_text())
    assert_each_step_follows(grade.view, grade.proof.steps)
    assert grade.proof.lines == (3, 4, 5, 6)


def shared_out(claims, rng):
    """The claims in another order, some of them joined by `and`."""
    claims, lines = rng.sample(claims, len(claims)), []
    while claims:
        size = rng.randint(1, 3)
        lines.append("clue " + " and ".join(f"({claim})" for claim in claims[:size]))
        claims = claims[size:]
    return "\n".join(lines)


def as_a_claim(line):
    _, *places, guardian, answer = line.split()
    if answer not in ("yes", "no"):
        return line.removeprefix("clue ")
    some = " or ".join(f"{place} is a {guardian}" for place in places)
    return some if answer == "yes" else f"not ({some})"


@settings(max_examples=12)
@given(st.sampled_from(GAMES), st.sampled_from(TIERS), st.integers(0, 10**6))
def test_splitting_or_joining_clues_changes_no_grade(game, tier, seed):
    rng, view = Random(seed), cardsleuth.take_view(made(game, tier, 2))
    (world,) = cardsleuth.sample_worlds(view, 1, seed=seed)
    claims = [as_a_claim(view.record.lines[line - 1]) for line in view.clue_lines]
    for words, holds in (some_claim(rng, view, depth=0) for _ in range(2)):
        claims.append(words if holds(world) else f"not ({words})")
    setup = "".join(f"{line}\n" for line in view.record.lines if not line.startswith("clue"))
    apart = figures(setup + "".join(f"clue {claim}\n" for claim in claims))
    assert apart[0]
    assert figures(setup + shared_out(claims, rng)) == apart


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_nor_where_several_clues_are_about_the_same_cards(seed):
    rng = Random(seed)
    cards = dict(zip(("a1", "b1", "c1"), rng.sample(range(1, 17), 3), strict=True))
    claims = [f"{place} is {card} or {card % 16 + 1}" for place, card in cards.items()]
    for one, other in (("a1", "b1"), ("b1", "c1")):
        low, high = sorted((one, other), key=cards.get)
        claims += [f"{low} + {high} = {cards[low] + cards[high]}"]
        claims += [f"{high} is {cards[high] - cards[low]} higher than {low}"]
    grades = [
        figures(f"game flower simple 5\n{shared_out(claims, rng)}", "a1 b1 c1") for _ in range(3)
    ]
    assert grades == [grades[0]] * 3
    assert grades[0][0] == cards


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("game", GAMES)
def test_the_quick_way_to_a_tier_agrees_with_the_argument(game, tier):
    view = cardsleuth.take_view(made(game, tier, 1, tier in ("medium", "fiendish")))
    (world,) = cardsleuth.sample_worlds(view, 1)
    cards = {view.card(card): card for card in range(17 if game == "flower" else 16)}
    by_slot = [cards[world[place]] for place in sorted(view.slots, key=view.slots.get)]
    for slot in range(view.position.slots):
        reasoner, goal = Reasoner(view.position), cards_of(by_slot, [slot])
        uses = reasoner.argument(goal, "hard")
        assert reasoner.tier_needed(goal) == ("fiendish" if uses is None else tier_of(uses))


def test_the_search_adds_up_how_few_inferences_were_open():
    # Each card found leaves one card for the next, so there is never a choice.
    chain = "clue a1 is 1\nclue b1 is 1 or 2\nclue c1 is 2 or 9\nclue d1 is 9 or 12\n"
    measures = draft_grade(view_of(SMALL + chain), "d1").measures
    assert (measures.search, measures.open_steps, measures.work) == (2, 1, 4 / 4 + 2 / 2)
    assert measures.score == 4 + measures.work + measures.search + measures.depth


def test_one_place_left_is_as_open_as_one_card_left_but_keeps_its_tier():
    grades = [draft_grade(cardsleuth.take_view(made("flower", "medium", n))) for n in (1, 2, 3)]
    assert "one place left" in {grade.hard_part.technique for grade in grades}
    assert {grade.measures.hardest for grade in grades} == {2}
    # The last card of an easy puzzle has one place left, too, and now that is a choice.
    easy = draft_grade(cardsleuth.take_view(made("flower", "easy", 1))).measures
    assert (easy.hardest, easy.open_steps > 1) == (1, True)


@pytest.mark.parametrize(
    ("title", "goal"),
    [
        ("Find a1 and b1", ("a1", "b1")),
        ("The Quarrel: find c2, a1 and e1.", ("c2", "a1", "e1")),
        ("Roses. Find Cy's lowest card and the Secret Flower!", ("c1", "secret")),
        ("What is b1?", ("b1",)),
        ("Puzzle 3: find a1", ("a1",)),
        ("Find the lost rose", ("secret",)),
        ("You will never find b1", ("secret",)),
    ],
)
def test_a_title_gives_the_goal(title, goal):
    view = view_of(f"{title}\n{SMALL}")
    assert draft_grade(view).goal == goal
    assert draft_grade(view, "e2").goal == ("e2",)


def test_the_command_takes_the_goal_from_the_title():
    found = cli("puzzle", "grade", PAIR[0], "--json").json
    assert (found["goal"], found["answer"]) == (["a1", "b1"], {"a1": 1, "b1": 7})


def test_each_suggested_clue_has_its_answer_and_tier():
    run = cli("puzzle", "grade", THREE_ANSWERS, "--json")
    found, text = run.json["suggestions"], THREE_ANSWERS.read_text()
    assert (run.code, run.json["answers"], len(found)) == (1, {"secret": [7, 13, 15]}, 10)
    assert [one["steps"] for one in found] == sorted(one["steps"] for one in found)
    for one in found[:4]:
        grade = graded(f"{text}{one['line']}\n")
        said = grade.answer["secret"], grade.difficulty, len(grade.proof.steps)
        assert said == (one["answer"], one["difficulty"], one["steps"])
    assert "clue c3 herbaceous 15 fiendish" in cli("puzzle", "grade", THREE_ANSWERS).said


def test_no_single_line_that_settles_a_puzzle_is_missed():
    grade = draft_grade(view := view_of(THREE_ANSWERS.read_text()))
    worlds = [*cardsleuth.iter_worlds(view)]
    settling = {
        line
        for line, [clue] in cardsleuth.catalogue.voice_of(view).possible_clues()
        if len({w["secret"] for w in worlds if clue.holds([w[p] for p in view.slots])}) == 1
    }
    assert set(grade.unique_with) == settling


def test_an_unfinished_puzzle_is_never_called_sound():
    loose = draft_grade(
        view := view_of(f"{SMALL}clue a1 is 2 or 4\nclue a1 even\nclue b1 odd"), "a1"
    )
    assert loose.answers == {"a1": tuple(count(view.position).slots[view.slots["a1"]])}
    assert (loose.unique, loose.difficulty, loose.hard_part, loose.redundant) == (
        False,
        None,
        None,
        (4,),
    )
    broken = draft_grade(view_of(f"{SMALL}clue a1 is 2\nclue b1 odd\nclue c1 is 2"), "a1")
    assert (broken.unique, broken.conflict, broken.answers) == (False, (3, 5), {"a1": ()})
    assert (broken.redundant, broken.suggestions, broken.score) == ((), (), None)
    assert whole_grade(loose)[0]["lead"] == "Not unique"
    assert {"out 2", "out 4"} <= {one.line for one in loose.suggestions if one.steps}


def test_a_verdict_and_a_fix_need_no_compiled_package():
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["ortools", "numpy", "numba", "jinja2", "cardsleuth.lab"]))
import cardsleuth
from cardsleuth_cli.present.puzzles import whole_grade
found = cardsleuth.fix(cardsleuth.read_record({str(THREE_ANSWERS)!r}), count=1)
assert found.fixes and whole_grade(found.grade)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


WIDE = "game flower custom\nplayers Ana Bo\nrows 6 1\nhands 4 4\n"
MINE = "game guardians 2\ndeck built-in\nplayers Ana Bo\nme a\n"


@pytest.mark.parametrize(
    ("setup", "goal", "words"),
    [
        (MINE, "a1 a2 a3", "your 1st, 2nd and 3rd cards"),
        (MINE, "a2 t1 t3", "your 2nd card, and the table's 1st and 3rd"),
        (WIDE, "a1 a2 a3 a4 a6", "Ana's 1st to 4th and 6th cards"),
        (WIDE, "a1 a3 b1 secret", "Ana's 1st and 3rd cards, Bo's card, and the Secret Flower"),
    ],
)
def test_a_task_names_each_owner_once_and_is_read_back_from_a_title(setup, goal, words):
    puzzle = Puzzle(view_of(setup), goal)
    assert task(puzzle.voice, puzzle.slots) == f"Find {words}."
    assert Puzzle(view_of(f"Frost: find {words}\n{setup}")).goal == puzzle.goal


@pytest.mark.parametrize("setup", [WIDE, SMALL])
def test_a_card_that_is_just_named_is_read_as_the_claims_grammar_reads_it(setup):
    view = view_of(setup)
    for claim in (f"{place} is {card}" for place in view.places for card in (1, 7)):
        said = view.log.grammar.statement(["clue", *claim.split()])
        assert said.claim == view.log.grammar.claim(claim)


@pytest.mark.parametrize("setup", [WIDE, MINE])
@pytest.mark.parametrize("typed", ["Bo likes 9", "the first is nice", "if so then a kirin or 2"])
def test_an_unread_clue_in_words_is_offered_claims_in_words(setup, typed):
    view = view_of(setup)
    with pytest.raises(cardsleuth.ReadError) as unread:
        view.claim(typed)
    forms = re.findall(r"(?<= )'(.+?)'(?=,| and '|\.$)", unread.value.text.partition("forms")[2])
    assert len(forms) == 3
    assert not re.search(r"\b[abt]\d", " ".join(forms))
    for form in forms:
        # A form may break a rule at this point of the game, but it must be readable.
        with suppress(cardsleuth.RuleError):
            view.claim(form)
