"""Questions and guesses that look one step ahead.

Of a deal, each function reads only the row of the seat that it chooses for.
"""

from math import log

from cardsleuth.strategy.flower.kernel.board import Board
from cardsleuth.strategy.flower.kernel.jit import Ints, hot
from cardsleuth.strategy.flower.kernel.sweep import public_sweep, sweep

CLOSE = 1e-9
# What a slot that surely holds the seat's suspect is worth, in nats of surprise. Found by tuning.
_AIM = 3.0


@hot
def row_of(board: Board, seat: int, world: Ints) -> int:
    cards = 0
    for slot in range(len(world)):
        if board.owner[slot] == seat:
            cards |= 1 << world[slot]
    return cards


@hot
def greedy_question(
    board: Board, domains: Ints, out: int, seat: int, world: Ints, hand: int
) -> tuple[int, int]:
    """The card and the slot whose answer the seat expects to surprise the table most."""
    return _question(board, domains, out, seat, world, hand, 0.0)


@hot
def aimed_question(
    board: Board, domains: Ints, out: int, seat: int, world: Ints, hand: int
) -> tuple[int, int]:
    """Greedy, drawn to the slots where the table places the cards that the seat takes for the secret.

    Its own hand counts as played: the table will learn that anyway.
    """
    return _question(board, domains, out | hand, seat, world, hand, _AIM)


@hot
def _question(
    board: Board, domains: Ints, out: int, seat: int, world: Ints, hand: int, aim: float
) -> tuple[int, int]:
    """Leaves every move's score in `board.promise`."""
    worlds = public_sweep(board, domains, out)
    own_worlds = sweep(board, seat, domains, out | hand | row_of(board, seat, world), board.own)
    for slot in range(len(world)):
        if board.owner[slot] == seat:
            board.own[slot, world[slot]] = own_worlds
    own, public, names, mine, theirs = (
        board.own,
        board.public,
        board.names,
        board.mine,
        board.theirs,
    )
    best, best_card, best_slot = -1.0, 0, 0
    for card in range(1, board.cards + 1):
        if hand >> card & 1:
            for slot in range(1, len(world)):
                suspects = 0.0
                for other in range(1, board.cards + 1):
                    if public[slot, other] and other != card:
                        mine[names[card, other]] += own[slot, other]
                        theirs[names[card, other]] += public[slot, other]
                        suspects += public[slot, other] * own[0, other]
                score, rest = aim * suspects / (worlds * own_worlds), worlds - public[slot, card]
                for answer in range(names[card, 0]):
                    if mine[answer] and theirs[answer] != rest:
                        score -= mine[answer] / own_worlds * log(theirs[answer] / rest)
                    mine[answer] = theirs[answer] = 0.0
                board.promise[card, slot] = score
                if score > best + CLOSE:
                    best, best_card, best_slot = score, card, slot
    return best_card, best_slot


@hot
def favourite(board: Board) -> int:
    """The likeliest Secret Flower in `own`. Ties go by `public`, then to the lowest card."""
    own, public, best = board.own[0], board.public[0], 1
    for card in range(2, board.cards + 1):
        if own[card] > own[best] or (own[card] == own[best] and public[card] > public[best]):
            best = card
    return best


@hot
def greedy_guess(board: Board, domains: Ints, out: int, seat: int, world: Ints, hand: int) -> int:
    public_sweep(board, domains, out)
    sweep(board, seat, domains, out | hand | row_of(board, seat, world), board.own)
    return favourite(board)
