"""The last turn and the guess, worked out exactly over every world that the table still allows."""

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board
from cardsleuth.strategy.flower.kernel.greedy import greedy_guess
from cardsleuth.strategy.flower.kernel.jit import Floats, Ints, compiled, hot
from cardsleuth.strategy.flower.kernel.plan import Ending, ending_of, make_plan, right_in, row_key

MAX_WORLDS = 30_000
_MOST_STARTS = 16


@hot
def _plan_well(board: Board, ending: Ending, some: Ints) -> int:
    """Many worlds get fewer starts, so that no plan takes long."""
    starts = max(min(MAX_WORLDS // max(len(some), 1), _MOST_STARTS), 2)
    return make_plan(ending, some, board.need, starts)


@compiled
def _mine(board: Board, ending: Ending, seat: int, world: Ints) -> Ints:
    """The worlds in which the seat has its row."""
    mine, count, key = np.zeros(len(ending.worlds), np.int64), 0, row_key(board, seat, world)
    for index in range(len(mine)):
        mine[count] = index
        count += row_key(board, seat, ending.worlds[index]) == key
    return mine[:count]


@compiled
def guess_chances(
    board: Board, domains: Ints, out: int, seat: int, world: Ints
) -> tuple[int, Floats]:
    """The seat's guess under the plan, or 0 if there is none; and the team's chance with each guess."""
    ending, chances = ending_of(board, domains, out, MAX_WORLDS), np.zeros(board.cards + 1)
    _plan_well(board, ending, np.arange(len(ending.worlds)))
    guess, mine = 0, _mine(board, ending, seat, world)
    for index in mine:
        guess, secret = ending.plan[seat, ending.rows[index, seat]], ending.worlds[index, 0]
        others = right_in(ending, ending.plan, index) - (guess == secret)
        for card in range(1, board.cards + 1):
            chances[card] += others + (card == secret) >= board.need
    for card in range(board.cards + 1):
        chances[card] /= max(len(mine), 1)
    return guess, chances


@compiled
def planned_guess(board: Board, domains: Ints, out: int, seat: int, world: Ints, hand: int) -> int:
    guess = guess_chances(board, domains, out, seat, world)[0]
    return guess if guess else greedy_guess(board, domains, out, seat, world, hand)


@compiled
def last_turn(board: Board, domains: Ints, out: int, seat: int, world: Ints, card: int) -> Floats:
    """The chance to win by playing the last card at each slot. Empty if there are too many worlds."""
    ending = ending_of(board, domains, out | 1 << card, MAX_WORLDS)
    worlds, mine = ending.worlds, _mine(board, ending, seat, world)
    if not len(worlds):
        return np.zeros(0)
    chances, some = np.zeros(len(domains)), np.zeros(len(worlds), np.int64)
    for slot in range(1, len(domains)):
        answered = 0
        for first in mine:
            alike, count = board.answers[card, worlds[first, slot]], 0
            if alike & answered:
                continue
            answered |= alike
            for index in range(len(worlds)):
                some[count] = index
                count += alike >> worlds[index, slot] & 1
            _plan_well(board, ending, some[:count])
            for index in mine:
                if alike >> worlds[index, slot] & 1:
                    chances[slot] += right_in(ending, ending.plan, index) >= board.need
        chances[slot] /= len(mine)
    return chances
