"""The greedy question and guess, and games played out with them.

Of a deal, each function reads only the row of the seat that it chooses for.
"""

from math import log

from cardsleuth.lab.kernel.board import Board
from cardsleuth.lab.kernel.jit import Ints, hot
from cardsleuth.lab.kernel.sweep import public_sweep, sweep

CLOSE = 1e-9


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
                for other in range(1, board.cards + 1):
                    if public[slot, other] and other != card:
                        mine[names[card, other]] += own[slot, other]
                        theirs[names[card, other]] += public[slot, other]
                score, rest = 0.0, worlds - public[slot, card]
                for answer in range(names[card, 0]):
                    if mine[answer] and theirs[answer] != rest:
                        score -= mine[answer] / own_worlds * log(theirs[answer] / rest)
                    mine[answer] = theirs[answer] = 0.0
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


@hot
def play_out(
    board: Board, start: Ints, out: int, turn: int, card: int, slot: int, world: Ints, held: Ints
) -> tuple[float, float]:
    """Plays this question, then greedily to the end of this deal.

    Gives 1 or 0 for the win; and a steadier measure of it, the chance that the seat which decides
    the win gives to the true card.
    """
    domains, hands = board.domains, board.hands
    for index in range(len(domains)):
        domains[index] = start[index]
    for seat in range(board.players):
        hands[seat] = held[seat]
    for now in range(turn, len(board.turns)):
        seat = board.turns[now]
        if now > turn:
            card, slot = greedy_question(board, domains, out, seat, world, hands[seat])
        domains[slot] &= board.answers[card, world[slot]]
        hands[seat] &= ~(1 << card)
        out |= 1 << card
    public_sweep(board, domains, out)
    right, chances = 0, board.chances
    for seat in range(board.players):
        worlds = sweep(board, seat, domains, out | row_of(board, seat, world), board.own)
        right += favourite(board) == world[0]
        chance, at = board.own[0, world[0]] / worlds, seat
        while at and chances[at - 1] < chance:
            chances[at] = chances[at - 1]
            at -= 1
        chances[at] = chance
    return 1.0 * (right >= board.need), float(chances[board.need - 1])
