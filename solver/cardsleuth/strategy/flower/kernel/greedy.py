"""Questions and guesses that look one step ahead."""

from math import log

from cardsleuth.strategy.flower.kernel.board import Board, Knowledge, seen
from cardsleuth.strategy.flower.kernel.jit import entry, hot, inlined
from cardsleuth.strategy.flower.kernel.sweep import public_sweep, sweep

CLOSE = 1e-9
# What a slot that surely holds the seat's suspect is worth, in nats of surprise. Found by tuning.
AIM = 3.0


@hot
def greedy_question(board: Board, knows: Knowledge, aim: float) -> tuple[int, int]:
    """The card and the slot whose answer the seat expects to surprise the table most.

    `aim` draws it to the slots where the table places the cards that the seat takes for the secret.
    Every question's score is left in `odds.promise`.
    """
    rules, (own, public, mine, theirs, promise) = board.rules, board.odds
    slots, names = len(rules.owner), rules.names
    # A seat that aims counts its hand as played: the table will learn that anyway.
    worlds = public_sweep(board, knows.domains, knows.out | knows.hand if aim else knows.out)
    own_worlds = sweep(board, knows.seat, knows.domains, seen(rules, knows), own)
    for slot in range(slots):
        if rules.owner[slot] == knows.seat:
            own[slot, knows.row[slot]] = own_worlds
    best, best_card, best_slot = -1.0, 0, 0
    for card in range(1, rules.cards + 1):
        if knows.hand >> card & 1:
            for slot in range(1, slots):
                suspects = 0.0
                for other in range(1, rules.cards + 1):
                    if public[slot, other] and other != card:
                        mine[names[card, other]] += own[slot, other]
                        theirs[names[card, other]] += public[slot, other]
                        suspects += public[slot, other] * own[0, other]
                score, rest = aim * suspects / (worlds * own_worlds), worlds - public[slot, card]
                for answer in range(names[card, 0]):
                    if mine[answer] and theirs[answer] != rest:
                        score -= mine[answer] / own_worlds * log(theirs[answer] / rest)
                    mine[answer] = theirs[answer] = 0.0
                promise[card, slot] = score
                if score > best + CLOSE:
                    best, best_card, best_slot = score, card, slot
    return best_card, best_slot


@inlined
def greedy_guess(board: Board, knows: Knowledge) -> tuple[int, bool]:
    """The seat's likeliest Secret Flower, and whether it is certain.

    Ties go to the table's favourite, then to the lowest card.
    """
    public_sweep(board, knows.domains, knows.out)
    worlds = sweep(board, knows.seat, knows.domains, seen(board.rules, knows), board.odds.own)
    own, public, best = board.odds.own[0], board.odds.public[0], 1
    for card in range(2, board.rules.cards + 1):
        if own[card] > own[best] or (own[card] == own[best] and public[card] > public[best]):
            best = card
    return best, own[best] == worlds


@entry
def score_questions(board: Board, knows: Knowledge) -> None:
    """Leaves each one's score in `odds.promise`, for a seat that aims."""
    greedy_question(board, knows, AIM)
