"""Every world that the table allows once the questions are spent, with room to plan the guesses."""

from typing import NamedTuple

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board, Rules
from cardsleuth.strategy.flower.kernel.jit import Floats, Ints, hot, inlined
from cardsleuth.strategy.flower.kernel.sweep import sweep, worlds_at


class Ending(NamedTuple):
    """A planner leaves its plan in `best`, and works in the rest."""

    worlds: Ints  # world, slot -> card
    shares: Floats  # world -> how far through them all it is
    rows: Ints  # seat, world -> the seat's cards
    best: Ints  # seat, world -> guess
    trial: Ints  # the same, for the plan being tried
    right: Ints  # world -> right guesses under `trial`
    favour: Ints  # card -> the worlds in which it is the Secret Flower


def room_for(rules: Rules, worlds: int) -> Ending:
    return Ending(
        np.zeros((worlds, len(rules.owner)), np.int64),
        np.zeros(worlds),
        np.zeros((rules.players, worlds), np.int64),
        np.zeros((rules.players, worlds), np.int64),
        np.zeros((rules.players, worlds), np.int64),
        np.zeros(worlds, np.int64),
        np.zeros(rules.cards + 1, np.int64),
    )


@inlined
def list_worlds(board: Board, domains: Ints, out: int, ending: Ending) -> int:
    """Gives their number, or 0 if there is no room for them."""
    rules = board.rules
    total = sweep(board, rules.players, domains, out, board.odds.public)
    count = int(total) if total <= len(ending.worlds) else 0
    for index in range(count):
        ending.shares[index] = (index + 0.5) / count
    worlds_at(board, rules.players, domains, out, ending.shares[:count], ending.worlds)
    for card in range(rules.cards + 1):
        ending.favour[card] = int(board.odds.public[0, card])
    for index in range(count):
        for seat in range(rules.players):
            ending.rows[seat, index] = 0
        for slot in range(1, len(domains)):
            ending.rows[rules.owner[slot], index] |= 1 << ending.worlds[index, slot]
    return count


@inlined
def keep_if_better(ending: Ending, count: int, need: int, most: int) -> int:
    """Makes the trial the best if it wins more than `most` worlds. Gives the most so far."""
    won = 0
    for index in range(count):
        won += ending.right[index] >= need
    for seat in range(len(ending.best) if won > most else 0):
        for index in range(count):
            ending.best[seat, index] = ending.trial[seat, index]
    return won if won > most else most


@hot
def worth(right: int, need: int, near: bool) -> int:
    """Of a seat's right guess in a world where `right` others are right.

    With `near`, coming nearer to a win counts too, by a third for each guess short. Some wins take two
    seats changing together, which neither would do alone for the win itself.
    """
    return (1, 3, 9, 27, 81)[right] if right == need - 1 or (near and right < need) else 0


@inlined
def is_won(ending: Ending, count: int, world: Ints, need: int) -> bool:
    """By the best plan."""
    right = 0
    for index in range(count):
        slot = 0
        while slot < len(world) and ending.worlds[index, slot] == world[slot]:
            slot += 1
        for seat in range(len(ending.best) if slot == len(world) else 0):
            right += ending.best[seat, index] == world[0]
    return right >= need
