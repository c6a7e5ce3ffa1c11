"""The public table, as a front end or a bot reads it."""

from hypothesis import given

import cardsleuth
from tests.flower.games import randoms, standard_games
from tests.guardians.games import random_game


@given(standard_games)
def test_the_flower_table_is_the_game_that_was_played(game):
    public, own = game.view().table, game.view("a").table
    turns = [line.split()[0] for line in game.lines if line[0] in "?123456789"]
    assert (public.turn, public.played) == (
        len(turns) + 1,
        tuple(int(c) for c in turns if c != "?"),
    )
    assert {s.name: s.card for s in public.slots if s.card} == {
        s: game.truth[s] for s in game.flipped
    }
    assert {row.seat.letter for row in public.rows if not row.rising} <= game.unsorted
    assert (public.me, public.my_row, public.my_hand) == (None, (), ())
    assert own.my_row == tuple(card for slot, card in game.truth.items() if slot[0] == "a")
    assert set(own.my_hand) <= set(game.hands[0])


@given(randoms)
def test_the_guardians_table_follows_each_card(rng):
    game = random_game(rng)
    table = game.view().table
    assert {name: place.card for name, place in table.places.items()} == game.places
    assert {place.card for place in table.places.values() if place.flipped} == game.flipped
    assert (table.due is None) == (table.winner is not None) == (table.step == "over")
    for place in table.places.values():
        truth = game.faces[game.truth[place.card]]
        noted = (place.guardian, place.colour, place.city, place.condition)
        assert all(seen in (None, true) for seen, true in zip(noted, truth, strict=True))


def test_a_bot_is_offered_the_moves_of_its_table():
    agreed = []

    class Reader:
        def move(self, view, moves, seed):
            agreed.append([move.line for move in view.table.moves] == list(moves))
            return moves[seed % len(moves)]

    cardsleuth.simulate("flower", strategy=Reader(), games=3, jobs=1)
    cardsleuth.simulate("guardians", strategy=Reader(), games=1, jobs=1, max_turns=9)
    assert set(agreed) == {True}
