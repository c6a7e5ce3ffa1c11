"""The table's plan, rescored by a brute force that shares no code with the product."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines.count import count
from cardsleuth.flower.ties import in_table_order
from tests.conftest import cli
from tests.flower.games import finished_games, randoms, small_game
from tests.flower.test_properties import with_other_private_lines

WHOLE = "examples/flower-whole-game.game"

FAVOURITES_WIN = """game flower simple 2
15 a2 herbaceous
1 b3 5-8
13 a2 13-16
8 b2 colour of 1
5 a2 13-16
10 b2 even
2 b3 odd
11 b2 herbaceous
"""


def row_of(world, seat):
    return tuple(card for place, card in world.items() if place[0] == seat)


def wins_of(worlds, need, guess, seats):
    return sum(sum(guess(s, row_of(w, s)) == w["secret"] for s in seats) >= need for w in worlds)


def by_lists(lists):
    return lambda seat, row: next((card for card in lists[seat] if card not in row), None)


@settings(max_examples=30)
@given(finished_games)
def test_a_plan_wins_what_it_says_and_has_no_card_to_spare(game):
    view = game.view()
    assume(cardsleuth.solve(view).worlds < 1500)
    plan, worlds, need = cardsleuth.plan(view), game.worlds(), view.table.need
    public = Counter(world["secret"] for world in worlds)
    own = Counter((seat, row_of(w, seat), w["secret"]) for w in worlds for seat in plan.lists)

    order = in_table_order(public, count(view.position))

    def favourite(seat, row):
        return max(order, key=lambda card: (own[seat, row, card], public[card]))

    assert plan.worlds == len(worlds)
    assert plan.wins == wins_of(worlds, need, by_lists(plan.lists), plan.lists)
    assert plan.favourite_wins == wins_of(worlds, need, favourite, plan.lists)
    for seat, cards in plan.lists.items():
        assert 1 <= len(cards) <= 3
        for card in cards if cards[1:] else ():
            fewer = plan.lists | {seat: [other for other in cards if other != card]}
            assert wins_of(worlds, need, by_lists(fewer), plan.lists) < plan.wins


@settings(max_examples=25)
@given(randoms)
def test_the_ceiling_is_the_best_of_all_guessing(rng):
    game = small_game(rng)
    assume(game.view().table.due is None)
    plan, worlds = cardsleuth.plan(game.view(), engine="cpsat"), game.worlds()
    choices = {}
    for world, seat in product(worlds, plan.lists):
        choices.setdefault((seat, row_of(world, seat)), set()).add(world["secret"])
    assume(sum(len(cards) - 1 for cards in choices.values()) < 12)
    guessings = (dict(zip(choices, cards, strict=True)) for cards in product(*choices.values()))
    need = game.view().table.need
    best = max(wins_of(worlds, need, lambda *key, g=g: g[key], plan.lists) for g in guessings)
    assert (plan.ceiling.wins, plan.ceiling.proved) == (best, True)
    assert plan.wins <= best


@settings(max_examples=15)
@given(finished_games, st.binary(max_size=20))
def test_private_lines_never_change_a_plan(game, noise):
    assert cli("plan", "-", stdin=game.text) == cli(
        "plan", "-", stdin=with_other_private_lines(game.lines, noise)
    )
    assume("\n?" not in game.text)
    assert cardsleuth.plan(game.view("a")).to_json() == cardsleuth.plan(game.view()).to_json()


@settings(max_examples=20)
@given(finished_games)
def test_the_review_never_marks_down_what_was_advised(game):
    assume("\n?" not in game.text)
    seats = "abcde"[: len(game.rows)]
    advised = [cardsleuth.advise(game.view(seat)).moves[0].line.split()[1] for seat in seats]
    text = f"{game.text}guess {' '.join(advised)}"
    said = cli("review", "-", "--no-skill", stdin=text).said
    assert said.count("it was best for the team") + said.count("no guess could have won") == len(
        seats
    )


def test_an_expert_plan_does_not_split_its_guesses_for_nothing():
    text = cardsleuth.read_record(WHOLE).text.replace("regular", "expert")
    assert "needs every guess to be right" in cli("plan", "-", stdin=text).said


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((WHOLE, "--at", 6), "with 3 questions to come"),
        (("examples/guardians-swap.game",), "Only The Secret Flower"),
    ],
)
def test_a_plan_says_when_it_cannot_be_made(arguments, said):
    run = cli("plan", *arguments)
    assert (run.code, said in run.said) == (2, True)


def test_play_offers_the_plan(tmp_path):
    text = "".join(f"{line}\n" for line in cardsleuth.read_record(WHOLE).lines[:11])
    said = cli("play", tmp_path / "a.game", stdin=f"{text}plan").said
    assert "Type 'plan'" in said
    assert "With this plan the team wins" in said


def test_a_plan_says_what_to_do_with_ones_whole_list_in_hand():
    assert "If you hold every card on your list, guess the card" in cli("plan", WHOLE).said


@pytest.mark.usefixtures("among_the_faults")
def test_a_plan_leads_with_the_better_way():
    lead = cli("plan", "weak-plan.game").said.partition("Why, with the figures")[0]
    assert ("50%" in lead, "38%" in lead) == (True, False)
    lead, _, why = cli("plan", "-", stdin=FAVOURITES_WIN).said.partition("Why, with the figures")
    assert ("own favourite" in lead, "38%" in lead, "25%" in lead) == (True, True, False)
    assert "Between equal favourites, everyone takes the first of 9, 3, 4 and 12." in why
