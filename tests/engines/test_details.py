"""What each engine promises beyond the right total: narrowing, bounds and limits."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, permutations, product
from math import factorial
from random import Random

import pytest
from hypothesis import given

from cardsleuth.engines import cpsat, csp, rows, search, subsets
from cardsleuth.engines.count import count, sample
from cardsleuth.engines.narrowing import narrow, settle
from cardsleuth.engines.rows import tally_of
from cardsleuth.explain.reasoner import Reasoner
from cardsleuth.model.cards import above, below, card_set, highest, lowest, members, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.formulas import is_true, opposite, reduced
from cardsleuth.model.position import Declared, Out, Position, Some, Within, clues_claimed
from tests.conftest import cli
from tests.engines.formulas import some_formula
from tests.engines.positions import flower_view, guardians_view
from tests.flower.games import randoms

SIX = 0b111111
COLOURS = (0b000011, 0b001100, 0b010000, 0b100000)
CONDITIONS = (0b000001, 0b010110, 0b101000)


def some_cards(rng):
    return rng.getrandbits(6) | rng.getrandbits(6)


def with_rows(rng):
    clues = [Within(rng.randrange(4), some_cards(rng), line) for line in range(1, 4)]
    clues += [
        Out(1 << rng.randrange(6), 4, rng.choice([None, 0, 1])) for _ in range(rng.randrange(3))
    ]
    rising = rng.choice([(), ((0, 1),), ((1, 2, 3),), ((0, 1), (2, 3))])
    return Position(SIX, 4, rising, (1, 1), tuple(clues))


def any_clue(rng, line=0):
    slots = tuple(rng.sample(range(6), 4))
    return rng.choice(
        [
            Within(slots[0], some_cards(rng), line),
            Some(slots[: rng.randint(1, 3)], rng.getrandbits(6), line),
            Declared(slots, slots[0], rng.random() < 0.3, COLOURS, CONDITIONS, line),
        ]
    )


def with_joint_clues(rng):
    return Position(SIX, 6, clues=tuple(any_clue(rng, n + 1) for n in range(rng.randint(0, 4))))


def with_claims(rng):
    position = rng.choice([with_rows, with_joint_clues])(rng)
    for line in range(rng.randint(1, 3)):
        position = position.plus(
            *clues_claimed(some_formula(rng, position.slots, SIX), "", SIX, 5 + line)
        )
    return position


def brute_force(position):
    return list(filter(position.allows, permutations(members(position.cards), position.slots)))


def test_card_sets_are_sets():
    for cards in range(1, 64):
        held = [card for card in range(6) if cards & 2**card]
        assert (members(cards), card_set(held * 2)) == (held, cards)
        assert (lowest(cards), highest(cards)) == (min(held), max(held))
        assert members(union([cards, 0b101])) == sorted({*held, 0, 2})
    for card in range(-1, 6):
        assert members(above(card) & SIX) == list(range(card + 1, 6))
        assert members(below(card)) == list(range(card))


def test_a_world_has_different_cards_of_the_deck_in_rising_rows():
    position = Position(0b11110, 3, ((1, 2),), clues=(Out(0b100),))
    allowed = filter(position.allows, product(range(6), repeat=3))
    assert list(allowed) == [(1, 3, 4), (3, 1, 4), (4, 1, 3)]


def test_hands_fit_when_no_card_is_shared_and_none_is_too_full():
    for a, b, c in product(range(8), repeat=3):
        clues = tuple(Out(cards, holder=seat) for seat, cards in enumerate((a, b, c)))
        sizes = [cards.bit_count() for cards in (a, b, c)]
        fits = (a | b | c).bit_count() == sum(sizes) and sizes[0] <= 2 and max(sizes[1:]) <= 1
        assert Position(SIX, 1, hands=(2, 1, 1), clues=clues).hands_fit() == fits


def test_lines_are_kept_with_whatever_is_supposed():
    clues = tuple(Within(0, SIX, line) for line in (0, 1, 2, 3))
    position = Position(SIX, 1, clues=clues)
    assert position.lines == [1, 2, 3]
    assert position.through(2).clues == clues[:3]
    assert position.keeping({3}).clues == (clues[0], clues[3])


def test_condensing_drops_exactly_the_joint_clues_that_must_hold():
    pairs = Declared((0, 1, 2, 3), 1, True, COLOURS, CONDITIONS)
    known = [Within(slot, 1 << card) for slot, card in enumerate((2, 3, 0, 1))]
    for clues, left in [
        ((Some((0, 1), 0b11), Within(1, 0b110)), 1),
        ((Some((0, 1), 0b11), Within(1, 0b10)), 0),
        ((pairs, *known[:3]), 1),
        ((pairs, *known), 0),
        ((Declared((0, 1, 2, 3), 1, False, COLOURS, CONDITIONS), *known), 1),
    ]:
        [(_, condensed)] = Position(SIX, 6, clues=clues).line_by_line()
        assert sum(not isinstance(clue, Within) for clue in condensed.clues) == left


@pytest.mark.parametrize("make", [with_rows, with_joint_clues, with_claims])
def test_every_engine_agrees_with_brute_force_on_six_cards(make):
    rng = Random(1)
    for turn in range(400 if make is with_claims else 60):
        position = make(rng)
        worlds = brute_force(position)
        questions = [Within(1, some_cards(rng)), *([any_clue(rng)] if position.slots == 6 else [])]
        tally = tally_of(worlds, position.slots, questions)
        assert count(position, questions) == tally
        assert search.find_world(position) in (worlds or [None])
        for engine in (cpsat, csp) if turn % 10 == 0 or turn < 15 else ():
            assert sorted(engine.list_worlds(position)) == worlds
            assert engine.possible(position) == tally.possible


def test_narrowing_leaves_a_lone_row_only_cards_that_it_can_hold():
    rng = Random(2)
    for _ in range(200):
        domains = [some_cards(rng) for _ in range(3)]
        worlds = [w for w in product(*map(members, domains)) if all(a < b for a, b in pairwise(w))]
        assert narrow(domains, [(0, 1, 2)]) == bool(worlds)
        assert not worlds or domains == [card_set(cards) for cards in zip(*worlds, strict=True)]


def test_narrowing_follows_known_cards_to_the_end():
    domains = [0b1111, 0b0111, 0b0011, 0b0001]
    assert narrow(domains, ())
    assert domains == [0b1000, 0b0100, 0b0010, 0b0001]
    assert not narrow([0b10, 0b10], ())
    assert not narrow([0b11, 0], ())


def test_a_pattern_with_one_open_slot_narrows_it():
    domains = [0b000001, 0b001110, 0b111110]
    one_open, two_open = ((0, 0b1), (1, 0b10)), ((1, 0b100), (2, 0b10000))
    assert settle(domains, (), [one_open, two_open, ((0, 0b10), (2, 0b100))]) == [two_open]
    assert domains == [0b000001, 0b001100, 0b111110]


def test_the_bound_on_a_listing_is_never_too_low_and_knows_that_rows_rise():
    rng = Random(3)
    for position in (with_rows(rng) for _ in range(40)):
        assert cpsat.at_most(position.domains(), position.rows) >= len(brute_force(position))
    assert cpsat.at_most([SIX] * 3, ((0, 1, 2),)) == len(
        brute_force(Position(SIX, 3, ((0, 1, 2),)))
    )


def test_cpsat_tries_again_when_its_first_search_gives_up(monkeypatch):
    monkeypatch.setattr(cpsat, "_CONFLICTS", 1)
    crowded = Position(0x1FF, 9, clues=tuple(Within(s, 0xFF & ~(1 << s)) for s in range(9)))
    with pytest.raises(LimitError):
        list(cpsat.Run(crowded, listing=False).worlds())
    assert cpsat.find_world(crowded) is None


def test_backtracking_is_limited_between_worlds_and_not_in_all(monkeypatch):
    monkeypatch.setattr(csp, "_MAX_STEPS", 300)
    assert len(list(csp.list_worlds(Position(SIX, 6)))) == factorial(6)
    with pytest.raises(LimitError, match="--engine count"):
        list(csp.list_worlds(Position(SIX, 7)))


def test_the_search_gives_up_at_its_limit(monkeypatch):
    position = Position(SIX, 6, clues=(Some((0, 1), 0b110000), Some((2, 3), 0b110000)))
    assert position.allows(search.find_world(position))
    monkeypatch.setattr(search, "_MAX_WORK", 2 * search.COST_OF_A_BRANCH)
    with pytest.raises(LimitError, match="too tangled"):
        search.find_world(position)


@pytest.mark.parametrize(("engine", "hands"), [(subsets, ()), (rows, (0,))])
def test_effort_is_a_share_of_the_limit(engine, hands, monkeypatch):
    """Eight cards, none in its own slot: there are 14,833 derangements."""
    clues = tuple(Within(slot, 0xFF & ~(1 << slot)) for slot in range(8))
    monkeypatch.setattr(rows, "_LEAST_MOVES", 0)

    def answer(counter, limit, **effort):
        monkeypatch.setattr(engine, "_MAX_MOVES", limit)
        with suppress(LimitError):
            return counter(Position(0xFF, 8, hands=hands, clues=clues), **effort).worlds

    limits = [2**n for n in range(8, 14)]
    answers = [answer(count, limit) for limit in limits]
    assert (answers[0], answers[-1]) == (None, 14_833)
    assert [answer(engine.count, limit) for limit in limits] == answers
    assert [answer(count, 4 * limit, effort=0.25) for limit in limits] == answers


def test_the_counter_limits_its_states_and_names_the_most_tied_slot_first(monkeypatch):
    position = Position(SIX, 6, clues=tuple(Some((n, 4), 0b11 << n) for n in range(3)))
    monkeypatch.setattr(subsets, "_MAX_STATES", 1000)
    assert count(position).worlds == len(brute_force(position))
    monkeypatch.setattr(subsets, "_MAX_STATES", 20)
    with pytest.raises(subsets.TooLittleNotedError) as refusal:
        count(position)
    assert refusal.value.slots[0] == 4
    assert sorted(refusal.value.slots) == [0, 1, 2, 4]


def test_rows_count_no_world_where_narrowing_sees_no_fault():
    position = Position(SIX, 4, ((0, 1),), clues=tuple(Within(s, 0b111) for s in range(4)))
    assert narrow(position.domains(), position.rows)
    assert count(position) == tally_of([], 4)


def test_cpsat_finds_one_world_without_looking_at_the_rest(monkeypatch):
    seen, worlds = [], cpsat.Run.worlds
    monkeypatch.setattr(cpsat.Run, "worlds", lambda run: seen.extend(worlds(run)) or seen)
    assert Position(SIX, 4).allows(cpsat.find_world(Position(SIX, 4)))
    assert len(seen) == 1


def test_equal_positions_are_one_key():
    assert len({make(Random(4)) for make in (with_rows, with_joint_clues) * 2}) == 2


@dataclass(frozen=True)
class Less:
    """A kind of clue that no engine has been taught."""

    slots: tuple[int, int] = (0, 1)
    line: int = 1

    def holds(self, world):
        return world[0] < world[1]


@pytest.mark.parametrize(
    "engine",
    [
        count,
        search.find_world,
        cpsat.find_world,
        cpsat.list_worlds,
        csp.list_worlds,
        csp.possible,
        Position.line_by_line,
        lambda position: Reasoner(position).deduce("hard"),
    ],
)
@pytest.mark.parametrize("slots", [3, 4])
def test_an_unknown_kind_of_clue_is_never_passed_over(engine, slots):
    with pytest.raises((AssertionError, TypeError), match=r"Less|several slots"):
        list(engine(Position(0b1111, slots, clues=(Less(),))))


@pytest.mark.parametrize("make", [with_rows, with_joint_clues, with_claims])
def test_worlds_are_drawn_evenly(make):
    rng = Random(5)
    for position in (make(rng) for _ in range(25)):
        worlds = brute_force(position)
        if len(worlds) < 40:
            drawn = Counter(sample(position, 400 * len(worlds) or 1, rng))
            assert set(drawn) == set(worlds)
            assert all(310 < times < 490 for times in drawn.values())


def test_a_formula_and_its_opposite_part_the_worlds():
    rng = Random(6)
    for formula in (some_formula(rng, 4, SIX) for _ in range(200)):
        for world in rng.sample(list(permutations(range(6), 4)), 20):
            assert is_true(formula, world) != is_true(opposite(formula), world)
            assert reduced(formula, [1 << card for card in world]) is is_true(formula, world)


@pytest.mark.usefixtures("among_the_faults")
def test_cpsat_lists_what_the_counter_refuses():
    run = cli("solve", "unsorted-32.game", "--engine", "cpsat", "--max-worlds", 2000, "--json")
    assert "over 2,000 worlds" in run.json["error"]["text"]


@pytest.mark.parametrize("make", [flower_view, guardians_view])
@given(rng=randoms)
def test_a_condensed_position_has_the_same_worlds(make, rng):
    position = make(rng).position
    steps = list(position.line_by_line())
    assert [line for line, _ in steps] == position.lines
    for line, condensed in steps[::5] + steps[-1:]:
        assert count(condensed) == count(position.through(line))
