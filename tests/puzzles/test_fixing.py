"""Every fix is unique, of its tier and with its answer."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines.count import count
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles import fixing
from cardsleuth.records.record import with_lines
from tests.conftest import ROOT, cli
from tests.flower.games import deck_of
from tests.guardians.games import random_deck
from tests.puzzles.test_grades import THREE_ANSWERS
from tests.puzzles.test_puzzles import GAMES, WHOLE, graded, made

EASY, FIENDISH = (ROOT / f"examples/puzzles/flower-{tier}.game" for tier in ("easy", "fiendish"))


@pytest.fixture(autouse=True, scope="module")
def _content_with_the_first_found():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fixing, "_TRIALS", 0)
        yield


def fixed(record, **options):
    """The fixes, each held to CP-SAT and to a solution found afresh. A busy machine gets time."""
    found = cardsleuth.fix(record, **{"count": 2, "seconds": 40} | options)
    assert found.fixes
    assert [fix.size for fix in found.fixes] == sorted(fix.size for fix in found.fixes)
    for fix in found.fixes:
        again = cardsleuth.parse_record(fix.record.text, deck=record.deck)
        view = cardsleuth.take_view(again, options.get("seat"))
        grade = cardsleuth.grade(view, goal=options.get("goal"))
        assert (grade.answer, grade.proof.tier, grade.score) == (
            fix.answer,
            fix.difficulty,
            fix.score,
        )
        assert found.difficulty in (None, fix.difficulty)
        assert found.answer in (None, fix.answer)
        kept = [text for line, text in enumerate(record.lines, 1) if line not in fix.remove]
        assert list(again.lines) == [*kept, *fix.add]
        assert all(text.startswith("clue") for text in fix.remove.values())
        assert all(
            view.told(text, line) != text for line, text in enumerate(fix.add, len(kept) + 1)
        )
    return found


@settings(max_examples=12, phases=[Phase.generate])
@given(
    game=st.sampled_from(GAMES),
    tier=st.sampled_from(TIERS),
    wanted=st.sampled_from([None, "easy", "medium"]),
    seed=st.integers(0, 10**6),
)
def test_every_fix_is_unique_of_its_tier_and_with_its_answer(game, tier, wanted, seed):
    rng = Random(seed)
    record = made(game, tier, rng.randint(1, 3))
    answer, lines = graded(record.text).answer, cardsleuth.take_view(record).clue_lines
    gone = rng.sample(lines, rng.randint(0, 2))
    record = with_lines(record, dict.fromkeys(gone, "  # Gone."))
    found = fixed(record, difficulty=wanted, answer=[*answer.values()])
    assert (found.difficulty, found.answer) == (wanted, answer)


@pytest.mark.parametrize(
    ("game", "tier", "way", "then"),
    [
        ("flower", "easy", "harder", "medium"),
        ("flower", "medium", "harder", "hard"),
        ("flower", "hard", "easier", "medium"),
        ("flower", "hard", "harder", "fiendish"),
        ("guardians", "easy", "harder", "medium"),
        ("guardians", "medium", "easier", "easy"),
    ],
)
def test_easier_and_harder_move_one_tier_and_keep_the_answer(game, tier, way, then):
    found = fixed(record := made(game, tier, 2), difficulty=way, count=1)
    assert (found.difficulty, found.answer) == (then, graded(record.text).answer)


def test_weak_clues_make_a_guardians_puzzle_hard():
    record = cardsleuth.new_puzzle("guardians", seed=5)
    assert fixed(record, difficulty="hard", count=1).answer == graded(record.text).answer


def test_a_change_of_one_line_comes_first_and_a_sound_puzzle_needs_none():
    record = cardsleuth.read_record(THREE_ANSWERS)
    first = fixed(record, difficulty="medium").fixes[0]
    assert (first.add, first.remove, first.answer) == (("clue a2 1-4",), {}, {"secret": 7})
    [none] = fixed(first.record, difficulty="medium").fixes
    assert (none.size, none.record.text) == (0, first.record.text)


def test_a_contradiction_is_mended_and_an_answer_that_the_clues_rule_out_is_reached():
    text = FIENDISH.read_text()
    slip = cardsleuth.parse_record(f"{text}clue secret is 2 or 12\n")
    assert fixed(slip).fixes[0].size == 1
    other = next(c for c in range(1, 11) if str(c) not in text.splitlines()[3].split())
    found = fixed(cardsleuth.parse_record(text), answer=other, difficulty="medium")
    assert found.answer == {"secret": other} != graded(text).answer


def test_blank_tables_other_decks_and_other_goals():
    small = cardsleuth.new_puzzle(rows=(2, 3), hands=(2, 1), deck=deck_of(9), difficulty="easy")
    fixed(small, difficulty="medium", goal="all")
    own = cardsleuth.new_puzzle("guardians", deck=random_deck(Random(2)), difficulty="fiendish")
    fixed(own, difficulty="medium")
    blank = cardsleuth.parse_record("Zoë's\ngame flower simple 4\nplayers Zoë J.R. Cy Di\n")
    [fix, *_] = fixed(blank, difficulty="medium", answer=16).fixes
    assert count(cardsleuth.take_view(fix.record).position).slots[0].keys() == {16}
    assert fixed(blank, goal="d1, J.R.'s lowest card", answer="3 9").answer == {"d1": 3, "b1": 9}


def test_lines_that_the_view_may_not_see_are_kept_but_not_shown():
    text = (ROOT / WHOLE).read_text()
    assert "private" in text
    fixed(cardsleuth.parse_record(text), seat="a")
    run = cli("puzzle", "fix", WHOLE, "--count", 1)
    assert (run.code, "private" in run.said) == (0, False)


def test_the_command_gives_each_fix_and_can_print_one():
    command = ("puzzle", "fix", FIENDISH, "--difficulty", "Medium", "--count", 2)
    first, second = cli(*command, "--json").json["fixes"]
    assert (first["remove"], first["answer"], first["difficulty"]) == ([], 11, "medium")
    assert first["text"] == f"{FIENDISH.read_text()}{first['add'][0]}\n"
    assert f"Add {second['add'][0]}" in cli(*command).said
    assert cli(*command, "--take", 2).out == second["text"]
    assert cli(*command, "--take", 3).code == cli(*command, "--take", 1, "--json").code == 2


def test_with_none_found_it_says_so_and_exits_1():
    text = "game flower custom\nrows 1 0\nhands 7 7\n"
    command = ("puzzle", "fix", "-", "--difficulty", "hard", "--seconds", 0.2)
    run = cli(*command, stdin=text)
    assert (run.code, "No way was found in 0.2 seconds" in run.said) == (1, True)
    run = cli(*command, "--json", stdin=text)
    assert (run.code, run.json["fixes"], run.json["timed_out"]) == (1, [], True)


@pytest.mark.parametrize(
    ("file", "options", "code"),
    [
        (EASY, ("--difficulty", "easier"), "no_such_tier"),
        (EASY, ("--difficulty", "meduim"), "no_such_choice"),
        (THREE_ANSWERS, ("--difficulty", "harder"), "not_unique"),
        (EASY, ("--answer", "17"), "bad_answer"),
        (EASY, ("--answer", "2,4"), "bad_answer"),
        (EASY, ("--answer", ""), "bad_answer"),
        (EASY, ("--answer", "16"), "impossible_answer"),
        (EASY, ("--goal", "a1,a2", "--answer", "9,2"), "impossible_answer"),
        (EASY, ("--seconds", "nan"), "out_of_range"),
        (EASY, ("--count", "0"), "out_of_range"),
        ("examples/mistakes/flower-wrong-line.game", (), "no_world"),
        ("tests/cases/faults/false-safe.game", (), "needs_deck"),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused(file, options, code):
    assert cli("puzzle", "fix", file, *options, "--json").json["error"]["code"] == code
