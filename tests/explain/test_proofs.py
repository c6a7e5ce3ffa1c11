"""Proofs, conflicts and repairs, held to the counter and CP-SAT, which know nothing of the reasoner."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.catalogue import voice_of
from cardsleuth.engines import cpsat
from cardsleuth.engines.count import count
from cardsleuth.explain.reasoner import Reasoner, lean_argument, reached
from cardsleuth.explain.techniques import Supposed, replay
from cardsleuth.explain.verdicts import proof_of
from cardsleuth.model.cards import card_set, members
from cardsleuth.model.formulas import opposite
from cardsleuth.model.position import Claimed, Position, Some, Within
from tests.conftest import cli
from tests.engines.positions import (
    flower_view,
    forced,
    guardians_view,
    is_the_true_line,
    planted,
    with_line,
)
from tests.flower.games import ANSWERS, numbers, randoms, standard_game, standard_games
from tests.flower.test_properties import with_other_private_lines

both_games = pytest.mark.parametrize("make", [flower_view, guardians_view])


def has_world(position):
    return cpsat.find_world(position) is not None


def clues_of(view, step):
    if step.claim:
        return [Claimed(view.claim(step.claim).formula)]
    index = {view.card(card): card for card in members(view.position.cards)}
    return [
        Within(view.slots[place], card_set(index[card] for card in cards))
        for place, cards in step.conclusion.items()
    ]


def denied(clue):
    return (
        Claimed(opposite(clue.formula))
        if isinstance(clue, Claimed)
        else Within(clue.slot, ~clue.cards)
    )


def assert_each_step_follows(view, steps):
    in_force = []
    for step in steps:
        assert all(number < step.number for number in step.steps)
        assert all(f"{line}" in step.text for line in step.lines)
        premises = [steps[number - 1] for number in step.steps]
        if step.supposes:
            in_force.append(step)
            assert step.depth == len(in_force)
            continue
        given_ = []
        if step.depth < len(in_force):
            # It closes a supposition: only the denial of that may be used, and only after a dead end.
            opening, dead_end = in_force.pop(), steps[step.number - 2]
            assert [] in dead_end.conclusion.values()
            given_ = [*map(denied, clues_of(view, opening))]
            premises = [premise for premise in premises if premise not in (opening, dead_end)]
        assert step.depth == len(in_force)
        for premise in premises:
            assert all(
                later.depth >= premise.depth for later in steps[premise.number : step.number]
            )
            given_ += clues_of(view, premise)
        stated = view.position.keeping(step.lines).plus(*given_)
        for clue in clues_of(view, step):
            assert not has_world(stated.plus(denied(clue))), step
    assert not in_force


def assert_none_to_spare(position, lines):
    assert not has_world(position.keeping(lines))
    assert all(has_world(position.keeping(set(lines) - {line})) for line in lines)


@both_games
@settings(max_examples=30)
@given(rng=randoms)
def test_each_step_follows_and_no_line_is_spare(make, rng):
    view = make(rng)
    position = view.position
    # The facts that need supposing come first, since they are the rarest.
    left, possible = Reasoner(position).deduce("hard")[1], count(position).possible
    hardest = [Within(s, possible[s]) for s in range(position.slots) if left[s] != possible[s]]
    easier = forced(view)
    for goal in hardest[:1] + rng.sample(easier, min(len(easier), 1)):
        proof = proof_of(lean_argument(position, goal), goal, voice_of(view))
        assert_each_step_follows(view, proof.steps)
        assert clues_of(view, proof.steps[-1]) == [goal]
        assert set(proof.lines) == {line for step in proof.steps for line in step.lines}
        assert_none_to_spare(position.plus(Within(goal.slot, ~goal.cards)), proof.lines)


@both_games
@given(rng=randoms)
def test_every_certain_fact_gets_an_argument_with_no_step_to_spare(make, rng):
    position = make(rng).position
    reasoner = Reasoner(position)
    for slot, cards in enumerate(count(position).possible):
        goal = Within(slot, cards)
        uses = reasoner.argument(goal)
        assert reached(goal, replay(uses, reasoner.start))
        for at in range(len(uses)):
            assert not reached(goal, replay(uses[:at] + uses[at + 1 :], reasoner.start))
        assert reasoner.argument(Within(slot, cards & (cards - 1))) is None


def test_suppositions_nest_where_they_must():
    """Every three of five slots hold a low card and a high one: impossible, but not at a glance."""
    halves = product(combinations(range(5), 3), (0b0000011111, 0b1111100000))
    clues = [Some(slots, cards, line) for line, (slots, cards) in enumerate(halves, 1)]
    position = Position(2**10 - 1, 10, clues=tuple(clues))
    uses = Reasoner(position).argument(None)
    assert any(
        isinstance(inner, Supposed) for use in uses for inner in getattr(use, "argument", ())
    )
    view = cardsleuth.take_view(cardsleuth.parse_record("game guardians 2"))
    slots = dict(list(view.slots.items())[:10])
    view = replace(view, position=position)
    vars(view)["slots"] = slots
    voice = voice_of(view)
    voice.as_on, voice.heard = lambda _, slots: voice.several(slots), lambda _: "yes"
    steps = proof_of(uses, None, voice).steps
    assert max(step.depth for step in steps) > 1
    assert_each_step_follows(view, steps)


@both_games
@settings(max_examples=30)
@given(rng=randoms)
def test_conflicts_are_lean_and_every_repair_works(make, rng):
    view = make(rng)
    mistake = planted(view, rng)
    assume(mistake)
    wrong, _, error = mistake
    assert has_world(wrong.position.through(error.line - 1))
    assert error.line == max(error.conflict)
    assert_none_to_spare(wrong.position, list(error.conflict))
    assert_each_step_follows(wrong, error.steps)
    for repair in error.repairs:
        assert not repair.partial
        assert cardsleuth.solve(with_line(wrong, repair.line, repair.text)).worlds
    assert any(is_the_true_line(view, repair, wrong) for repair in error.repairs)


@given(randoms)
def test_no_repair_of_a_turn_is_missed(rng):
    game = standard_game(rng, finished=True)
    mistake = planted(game.view(), rng)
    assume(mistake)
    wrong, line, error = mistake
    card, slot, *_ = game.lines[line - 1].split()
    assume(card.isdigit())
    card, slot, answer = wrong.record.lines[line - 1].split(maxsplit=2)
    cards = next(c.cards for c in wrong.position.clues if c.line == line and isinstance(c, Within))
    question = next(q for q in ANSWERS if set(members(cards)) in q)
    changes = [f"{n} {slot} {answer}" for n in range(1, 17)]
    changes += [f"{card} {other} {answer}" for other in wrong.places]
    changes += [f"{card} {slot} {numbers(other)}" for other in question]
    working = set()
    for text in changes:
        with suppress(cardsleuth.CardsleuthError):
            if count(position := with_line(wrong, line, text).position).worlds:
                working.add(position)
    assert working == {
        with_line(wrong, line, r.text).position for r in error.repairs if r.line == line
    }


@settings(max_examples=30)
@given(
    standard_games,
    st.binary(max_size=20),
    st.sampled_from(["", "clue a1 odd\nclue a1 even"]),
    st.sampled_from(
        [["check", "-", "a1 odd"], ["hint", "-", "--degree", 4], ["solve", "-", "--why"]]
    ),
)
def test_public_explanations_do_not_change_with_private_lines(game, noise, ending, command):
    lines = [*game.lines, ending]
    before = cli(*command, stdin="\n".join(lines))
    assert cli(*command, stdin=with_other_private_lines(lines, noise)) == before


@both_games
@settings(max_examples=25)
@given(rng=randoms)
def test_hints_are_short_and_make_a_sound_proof_together(make, rng):
    view = make(rng)
    hints = [cardsleuth.hint(view)]
    assume(hints[0].proof)
    while hints[-1].more:
        hints.append(cardsleuth.hint(view, number=len(hints) + 1))
    assert_each_step_follows(view, [step for hint in hints for step in hint.proof.steps])
    assert all(len(hint.proof.steps) <= 4 for hint in hints)
    assert all(hint.place in hint.proof.steps[-1].conclusion for hint in hints)
    assert cardsleuth.hint(view, number=len(hints) + 1).proof is None
