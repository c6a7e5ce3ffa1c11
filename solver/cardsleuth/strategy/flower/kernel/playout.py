"""One deal, played to its end."""

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board
from cardsleuth.strategy.flower.kernel.greedy import aimed_question, greedy_guess, greedy_question
from cardsleuth.strategy.flower.kernel.jit import Ints, compiled, hot
from cardsleuth.strategy.flower.kernel.plan import ending_of, make_plan, right_in

# Past this, planning would cost more than the rest of a play-out many times over.
_PLANNED_WORLDS = 1_000


@hot
def ask_all(
    board: Board,
    start: Ints,
    out: int,
    turn: int,
    card: int,
    slot: int,
    world: Ints,
    held: Ints,
    aimed: bool,
) -> int:
    """Plays this question and all the later ones into `board.domains`; gives the cards then out."""
    domains, hands = board.domains, board.hands
    for index in range(len(domains)):
        domains[index] = start[index]
    for seat in range(board.players):
        hands[seat] = held[seat]
    for now in range(turn, len(board.turns)):
        seat = board.turns[now]
        if now > turn and aimed:
            card, slot = aimed_question(board, domains, out, seat, world, hands[seat])
        elif now > turn:
            card, slot = greedy_question(board, domains, out, seat, world, hands[seat])
        domains[slot] &= board.answers[card, world[slot]]
        hands[seat] &= ~(1 << card)
        out |= 1 << card
    return out


@compiled
def guess_all(board: Board, out: int, world: Ints) -> tuple[float, float]:
    """After `ask_all`: 1 or 0 for the win; and, steadier, the share of the worlds left that are won."""
    ending = ending_of(board, board.domains, out, _PLANNED_WORLDS)
    count, right = len(ending.worlds), 0
    if not count:
        for seat in range(board.players):
            right += greedy_guess(board, board.domains, out, seat, world, 0) == world[0]
        return 1.0 * (right >= board.need), 1.0 * (right >= board.need)
    won = make_plan(ending, np.arange(count), board.need, 1)
    for index in range(count):
        slot = 0
        while slot < len(world) and ending.worlds[index, slot] == world[slot]:
            slot += 1
        if slot == len(world):
            right = right_in(ending, ending.plan, index)
    return 1.0 * (right >= board.need), won / count
