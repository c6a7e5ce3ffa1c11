"""`best`: every question played out on the same deals, dropping the weaker half in each round."""

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board
from cardsleuth.strategy.flower.kernel.ending import last_turn
from cardsleuth.strategy.flower.kernel.greedy import CLOSE, aimed_question, row_of
from cardsleuth.strategy.flower.kernel.jit import Floats, Ints, any_of, compiled, mix, nth, size
from cardsleuth.strategy.flower.kernel.playout import ask_all, guess_all
from cardsleuth.strategy.flower.kernel.sweep import sweep, worlds_at

_GOLDEN = 0.6180339887498949
# The steady measure's share in a play-out's score; the rest is the win itself.
STEADINESS = 0.75
# A move starts this many wins ahead for each nat that it promises, so that few deals cannot mislead.
LEAD = 4.0

# The parts of `best`, which the benchmark turns off one at a time to see what each is worth.
SAME_DEALS, HALVING, STEADY_SCORE, EXACT_LAST_TURN, PLANNED_GUESS = 1, 2, 4, 8, 16
AIMED_PLAY, HEAD_START = 32, 64
EVERY_PART = 127


@compiled
def deals(
    board: Board,
    domains: Ints,
    out: int,
    played: int,
    turn: int,
    world: Ints,
    hand: int,
    count: int,
    seed: int,
) -> tuple[Ints, Ints]:
    """Worlds and hands, drawn evenly from what the seat on turn knows."""
    seat = board.turns[turn]
    gone = out | hand | row_of(board, seat, world)
    worlds, hands = (
        np.zeros((count, len(world)), np.int64),
        np.zeros((count, board.players), np.int64),
    )
    # Steps of the golden ratio spread any run of deals evenly over the worlds.
    at = np.zeros(count)
    for index in range(count):
        at[index] = (seed % 1_000_003 / 1_000_003 + index * _GOLDEN) % 1.0
    sweep(board, seat, domains, gone, board.own)
    worlds_at(board, seat, domains, gone, at, worlds)
    for index in range(count):
        pool = ((2 << board.cards) - 2) & ~played & ~hand
        for slot in range(len(world)):
            if board.owner[slot] == seat:
                worlds[index, slot] = world[slot]
            pool &= ~(1 << worlds[index, slot])
        hands[index, seat], known = hand, size(hand)
        for now in range(turn, len(board.turns)):
            if board.turns[now] == seat and known:
                known -= 1
            else:
                card = any_of(pool, mix(mix(seed, index), now))
                hands[index, board.turns[now]] |= 1 << card
                pool &= ~(1 << card)
    return worlds, hands


@compiled
def race(
    board: Board,
    domains: Ints,
    out: int,
    played: int,
    turn: int,
    world: Ints,
    hand: int,
    budget: int,
    seed: int,
    parts: int,
) -> tuple[int, Floats, Ints]:
    """Spends about `budget` play-outs. A move is its card's index in the hand, then its slot.

    Gives the best move; each move's wins, deal by deal; and the number of deals that each was given.
    """
    hidden = len(world) - 1
    moves = left = size(hand) * hidden
    rounds = 1
    while parts & HALVING and 1 << rounds < moves:
        rounds += 1
    most = budget + rounds
    worlds, hands = deals(board, domains, out, played, turn, world, hand, most + moves, seed)
    wins, given = np.zeros((moves, most // 2 + rounds)), np.zeros(moves, np.int64)
    scores, running, done = np.zeros(moves), np.arange(moves), 0
    if parts & HEAD_START:
        aimed_question(board, domains, out, board.turns[turn], world, hand)
        for move in range(moves):
            scores[move] = LEAD * board.promise[nth(hand, move // hidden), move % hidden + 1]
    aimed = parts & AIMED_PLAY > 0
    for _ in range(rounds):
        more = max(budget // (rounds * max(left, 2)), 1)
        for move in running[:left]:
            card, slot = nth(hand, move // hidden), move % hidden + 1
            for index in range(done, done + more):
                deal = index if parts & SAME_DEALS else mix(mix(seed, move), index) % len(worlds)
                end = ask_all(
                    board, domains, out, turn, card, slot, worlds[deal], hands[deal], aimed
                )
                won, steady = guess_all(board, end, worlds[deal])
                wins[move, index] = won
                scores[move] += (
                    STEADINESS * steady + (1 - STEADINESS) * won if parts & STEADY_SCORE else won
                )
            given[move] = done + more
        done += more
        for at in range(1, left):
            while at and scores[running[at]] > scores[running[at - 1]] + CLOSE:
                running[at], running[at - 1] = running[at - 1], running[at]
                at -= 1
        left = (left + 1) // 2
    return running[0], wins, given


@compiled
def best_question(
    board: Board,
    domains: Ints,
    out: int,
    played: int,
    turn: int,
    world: Ints,
    hand: int,
    budget: int,
    seed: int,
    parts: int,
) -> tuple[int, int]:
    if parts & EXACT_LAST_TURN and turn == len(board.turns) - 1 and size(hand) == 1:
        chances = last_turn(board, domains, out, board.turns[turn], world, nth(hand, 0))
        best = 1
        for slot in range(2, len(chances)):
            best = slot if chances[slot] > chances[best] + CLOSE else best
        if len(chances):
            return nth(hand, 0), best
    move = race(board, domains, out, played, turn, world, hand, budget, seed, parts)[0]
    return nth(hand, move // (len(world) - 1)), move % (len(world) - 1) + 1
