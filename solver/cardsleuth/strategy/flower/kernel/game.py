"""Whole games between random and greedy bots, which guess their favourites."""

from typing import NamedTuple

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board, Knowledge, Rules
from cardsleuth.strategy.flower.kernel.greedy import greedy_guess, greedy_question
from cardsleuth.strategy.flower.kernel.jit import Ints, any_of, entry, mix


class Games(NamedTuple):
    """Each has an entry a game."""

    worlds: Ints
    hands: Ints  # game, seat -> cards, as dealt
    moves: Ints  # game, turn -> card, slot
    guesses: Ints  # game, seat -> card
    certain: Ints  # the number of seats that knew the Secret Flower
    domains: Ints  # game, slot -> what the answers allow


def dealt_games(rules: Rules, seed: int, numbers: range) -> Games:
    slots, seats = len(rules.owner), rules.players
    shapes = ((slots,), (seats,), (len(rules.turns), 2), (seats,), (), (slots,))
    games = Games(*(np.zeros((len(numbers), *shape), np.int64) for shape in shapes))
    games.domains[:] = (2 << rules.cards) - 2
    _deal(rules, seed, numbers.start, games)
    return games


@entry
def _deal(rules: Rules, seed: int, first: int, games: Games) -> None:
    for index in range(len(games.worlds)):
        world, pool, chance = (
            games.worlds[index],
            (2 << rules.cards) - 2,
            mix(mix(seed, first + index), 0),
        )
        for slot in range(len(world)):
            world[slot] = any_of(pool, mix(chance, slot))
            pool &= ~(1 << world[slot])
            while (
                slot
                and rules.owner[slot] == rules.owner[slot - 1]
                and world[slot] < world[slot - 1]
            ):
                world[slot], world[slot - 1] = world[slot - 1], world[slot]
                slot -= 1
        for turn in range(len(rules.turns)):
            card = any_of(pool, mix(chance, len(world) + turn))
            games.hands[index, rules.turns[turn]] |= 1 << card
            pool &= ~(1 << card)


@entry
def play_games(board: Board, is_greedy: Ints, seed: int, first: int, games: Games) -> None:
    """A seat is handed the whole world, but `Knowledge` reads only its own row of it."""
    rules = board.rules
    for index in range(len(games.worlds)):
        world, domains, out = games.worlds[index], games.domains[index], 0
        for turn in range(len(rules.turns)):
            seat = rules.turns[turn]
            hand = games.hands[index, seat] & ~out
            if is_greedy[seat]:
                card, slot = greedy_question(
                    board, Knowledge(seat, turn, domains, out, out, world, hand), 0.0
                )
            else:
                luck = mix(mix(mix(seed, first + index), 1), turn)
                card, slot = any_of(hand, luck), 1 + mix(luck, 0) % (len(world) - 1)
            games.moves[index, turn, 0], games.moves[index, turn, 1] = card, slot
            domains[slot] &= rules.answers[card, world[slot]]
            out |= 1 << card
        for seat in range(rules.players):
            guess, is_certain = greedy_guess(
                board, Knowledge(seat, len(rules.turns), domains, out, out, world, 0)
            )
            games.guesses[index, seat] = guess
            games.certain[index] += is_certain
