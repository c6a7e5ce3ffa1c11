"""Whole games between the built-in strategies."""

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board
from cardsleuth.strategy.flower.kernel.ending import planned_guess
from cardsleuth.strategy.flower.kernel.greedy import favourite, greedy_question, row_of
from cardsleuth.strategy.flower.kernel.jit import Ints, any_of, compiled, hot, mix
from cardsleuth.strategy.flower.kernel.search import PLANNED_GUESS, best_question
from cardsleuth.strategy.flower.kernel.sweep import sweep

RANDOM, GREEDY, BEST = range(3)


@hot
def deal(board: Board, seed: int, game: int, world: Ints, hands: Ints) -> None:
    pool, seed = (2 << board.cards) - 2, mix(mix(seed, game), 0)
    for slot in range(len(world)):
        world[slot] = any_of(pool, mix(seed, slot))
        pool &= ~(1 << world[slot])
        while slot and board.owner[slot] == board.owner[slot - 1] and world[slot] < world[slot - 1]:
            world[slot], world[slot - 1] = world[slot - 1], world[slot]
            slot -= 1
    for seat in range(board.players):
        hands[seat] = 0
    for turn in range(len(board.turns)):
        card = any_of(pool, mix(seed, len(world) + turn))
        hands[board.turns[turn]] |= 1 << card
        pool &= ~(1 << card)


@hot
def move_seed(seed: int, game: int, turn: int) -> int:
    return mix(mix(mix(seed, game), 1), turn)


@compiled
def question(
    board: Board,
    strategy: int,
    domains: Ints,
    out: int,
    turn: int,
    row: Ints,
    hand: int,
    budget: int,
    seed: int,
    parts: int,
) -> tuple[int, int]:
    """`row` is a world that is blank but for the asker's own cards."""
    if strategy == RANDOM:
        return any_of(hand, seed), 1 + mix(seed, 0) % (len(row) - 1)
    if strategy == GREEDY:
        return greedy_question(board, domains, out, board.turns[turn], row, hand)
    return best_question(board, domains, out, out, turn, row, hand, budget, seed, parts)


@hot
def _look(board: Board, seat: int, world: Ints, row: Ints) -> None:
    for slot in range(len(world)):
        row[slot] = world[slot] if board.owner[slot] == seat else 0


@compiled
def play_games(
    board: Board, strategies: Ints, seed: int, first: int, count: int, budget: int, parts: int
) -> tuple[Ints, Ints, Ints, Ints]:
    """For each game: the world, each turn's card and slot, the guesses, and the seats that were certain."""
    slots, turns = len(board.owner), len(board.turns)
    worlds, moves = np.zeros((count, slots), np.int64), np.zeros((count, turns, 2), np.int64)
    guesses, certain = np.zeros((count, board.players), np.int64), np.zeros(count, np.int64)
    domains, row = np.zeros(slots, np.int64), np.zeros(slots, np.int64)
    hands = np.zeros(board.players, np.int64)
    for index in range(count):
        world, out = worlds[index], np.int64(0)
        deal(board, seed, first + index, world, hands)
        for slot in range(slots):
            domains[slot] = (2 << board.cards) - 2
        for turn in range(turns):
            seat, chance = board.turns[turn], move_seed(seed, first + index, turn)
            _look(board, seat, world, row)
            card, slot = question(
                board,
                strategies[seat],
                domains,
                int(out),
                turn,
                row,
                hands[seat],
                budget,
                chance,
                parts,
            )
            moves[index, turn, 0], moves[index, turn, 1] = card, slot
            domains[slot] &= board.answers[card, world[slot]]
            hands[seat] &= ~(1 << card)
            out |= 1 << card
        sweep(board, board.players, domains, int(out), board.public)
        for seat in range(board.players):
            _look(board, seat, world, row)
            left = sweep(board, seat, domains, int(out) | row_of(board, seat, row), board.own)
            guesses[index, seat] = favourite(board)
            certain[index] += board.own[0, guesses[index, seat]] == left
        for seat in range(board.players):
            if strategies[seat] == BEST and parts & PLANNED_GUESS:
                _look(board, seat, world, row)
                guesses[index, seat] = planned_guess(
                    board, domains, int(out), seat, row, hands[seat]
                )
    return worlds, moves, guesses, certain
