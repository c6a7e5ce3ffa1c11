from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines import search, subsets
from cardsleuth.engines.count import ENGINES, count, lister, possible
from cardsleuth.engines.rows import tally_of
from cardsleuth.guardians.notation import spell
from cardsleuth.guardians.record import declaration
from cardsleuth.model.position import Position, Some, Within
from tests.conftest import cli
from tests.flower.games import randoms
from tests.guardians.games import SHAPES, meets, play, random_deck, random_game

games = randoms.map(random_game)


@settings(max_examples=80)
@given(games)
def test_engines_and_brute_force_agree(game):
    view = game.view()
    assume(count(replace(view.position, clues=unary(view))).worlds < 2000)
    worlds, ids = game.worlds(), game.deck.card_names
    cards = {
        place: Counter(ids[world[card]] for world in worlds) for place, card in game.places.items()
    }
    out = [game.places[p] for p in game.hand(game.me) if game.places[p] not in game.flipped]
    naming = {
        guardian: sum(any(game.faces[w[card]][0] == guardian for card in out) for w in worlds)
        for guardian, *_ in game.faces
    }
    for engine in ENGINES:
        solution = cardsleuth.solve(view, engine=engine)
        assert (solution.worlds, solution.cards, solution.naming) == (len(worlds), cards, naming)


def unary(view):
    return tuple(clue for clue in view.position.clues if isinstance(clue, Within))


@settings(max_examples=150)
@given(randoms)
def test_the_counter_agrees_with_the_definition_on_tangled_clues(rng):
    """Six unknown cards under many joint clues, which legal play seldom gives."""
    deck, truth = random_deck(rng), rng.sample(range(16), 16)

    def joint():
        slots = tuple(rng.sample(range(7), 4))
        if rng.random() < 0.5:
            return Some(slots[: rng.randint(1, 4)], rng.choice([*deck.sets["guardian"].values()]))
        return declaration(deck, slots, slots[0], rng.random() < 0.2)

    known = [Within(slot, 1 << truth[slot]) for slot in range(6, 16)]
    clues = [joint() for _ in range(rng.randint(0, 5))]
    position, questions = Position(2**16 - 1, 16, clues=(*known, *clues)), [joint(), joint()]
    worlds = [w for w in ((*p, *truth[6:]) for p in permutations(truth[:6])) if position.allows(w)]
    assert count(position, questions) == tally_of(worlds, 16, questions)
    assert search.find_world(position) in (worlds or [None])
    if rng.random() < 0.2:
        for engine in ("cpsat", "csp"):
            assert sorted(lister(engine).list_worlds(position)) == sorted(worlds)


@given(games, randoms)
def test_conditions_are_counted_over_my_four_cards(game, rng):
    draws = [n for n, line in enumerate(game.lines, 1) if line.startswith(f"{game.me} draws")]
    assume(draws)
    view = game.view(rng.choice(draws))
    solution = cardsleuth.solve(view)
    assume(solution.worlds < 500)
    hands = [
        [game.deck.card_names.index(world[f"{game.me}{n}"]) for n in (1, 2, 3, 4)]
        for world in cardsleuth.iter_worlds(view)
    ]
    assert solution.conditions == {c: sum(meets(game.faces, h, c) for h in hands) for c in SHAPES}


@settings(max_examples=100)
@given(games)
def test_the_true_deal_is_never_ruled_out_and_legal_play_is_never_warned_about(game):
    solution = cardsleuth.solve(game.view())
    assert solution.view.position.allows(tuple(game.truth))
    assert solution.view.warnings == ()
    for place, card in game.places.items():
        assert game.deck.card_names[game.truth[card]] in solution.cards[place]


@settings(max_examples=6)
@given(games)
def test_possible_cards_agree_at_any_size(game):
    position = game.view().position
    assert possible("cpsat", position) == possible("count", position)


@given(games)
def test_every_move_played_is_legal_and_is_spelt_as_it_reads(game):
    log = game.view().log
    guardians = tuple(game.deck.sets["guardian"])
    for entry in log.entries:
        assert log.grammar.statement(spell(entry.statement).split()) == entry.statement
        if hasattr(entry.statement, "move"):
            legal = entry.layout.legal_moves(guardians)
            assert entry.statement.move in legal
            for move in legal:
                entry.layout.check(entry.layout.seat, move)


def test_too_little_noted_is_refused_and_names_cards_worth_noting(monkeypatch):
    monkeypatch.setattr(subsets, "_MAX_MOVES", 100_000)
    game = play(Random(1), 2, 60, noted=0, only_yes=True)
    run = cli("solve", "-", "--deck", "built-in", stdin=game.text)
    assert run.code == 4
    assert "most worth noting are at" in run.said
    assert "stand-in" in run.said


WORDS = """a b c t1 t11 t0 a1 a4 a5 b2 draws names flips swaps declares discards yes no hand table
seen flipped turn me players 0 3 ? - kirin kirin-red kirin- red tokyo same"""
soup = st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join), max_size=3)


@pytest.mark.parametrize("is_sample", [True, False])
@settings(max_examples=500)
@given(moves=st.integers(0, 3), lines=soup)
def test_arbitrary_words_give_a_result_or_one_of_our_errors(is_sample, moves, lines):
    deck = cardsleuth.built_in_deck("guardians") if is_sample else None
    start = ["game guardians 2", "a draws t1 tokyo", "a names kirin yes", "a flips a1"]
    try:
        record = cardsleuth.parse_record("\n".join(start[: moves + 1] + lines), deck=deck)
        outcome = cardsleuth.take_view(record).places
    except cardsleuth.CardsleuthError as error:
        outcome = ("stand-in" in error.text) == is_sample
    assert outcome


def test_cpsat_sees_that_many_slots_cannot_share_fewer_cards():
    clues = tuple(Within(slot, 0xFFFF & ~(0b11 << 7) & ~(1 << slot)) for slot in range(15))
    assert lister("cpsat").find_world(Position(0xFFFF, 16, clues=clues)) is None


def test_advice_is_refused_too_when_too_little_is_noted():
    game = play(Random(1), 2, 60, noted=0, only_yes=True)
    game.lines[1] = "me a"
    assert cli("advise", "-", "--deck", "built-in", stdin=game.text).code == 4
