"""Deals played to their end: first all the questions, then the guesses by one of three rules."""

from typing import NamedTuple

from cardsleuth.strategy.flower.kernel.board import Board, Knowledge
from cardsleuth.strategy.flower.kernel.ending import Ending, is_won
from cardsleuth.strategy.flower.kernel.greedy import AIM, greedy_guess, greedy_question
from cardsleuth.strategy.flower.kernel.jit import Floats, Ints, any_of, entry, mix, size
from cardsleuth.strategy.flower.kernel.lists import Tallies, plan_lists
from cardsleuth.strategy.flower.kernel.plan import Ballot, plan_fully

UNPLANNED = -1.0
"""In place of a win or a loss, where too many worlds were left to plan for."""


class Playouts(NamedTuple):
    """Each has an entry a deal."""

    worlds: Ints
    seeds: Ints  # for the hands
    hands: Ints  # deal, seat -> cards
    domains: Ints  # deal, slot -> what the answers allow at the end
    outs: Ints  # the cards that are out at the end
    wins: Floats


@entry
def ask_all(
    board: Board, knows: Knowledge, first_card: int, first_slot: int, deals: Playouts
) -> None:
    """Plays this question, and then every later one as a seat that aims would."""
    rules = board.rules
    for deal in range(len(deals.worlds)):
        world, hands, domains = deals.worlds[deal], deals.hands[deal], deals.domains[deal]
        pool = ((2 << rules.cards) - 2) & ~knows.played & ~knows.hand
        for slot in range(len(world)):
            domains[slot] = knows.domains[slot]
            pool &= ~(1 << world[slot])
        for seat in range(rules.players):
            hands[seat] = knows.hand if seat == knows.seat else 0
        known = size(knows.hand)
        for turn in range(knows.turn, len(rules.turns)):
            if rules.turns[turn] == knows.seat and known:
                known -= 1
            else:
                card = any_of(pool, mix(deals.seeds[deal], turn))
                hands[rules.turns[turn]] |= 1 << card
                pool &= ~(1 << card)
        out, card, slot = knows.out, first_card, first_slot
        for turn in range(knows.turn, len(rules.turns)):
            seat = rules.turns[turn]
            if turn > knows.turn:
                asker = Knowledge(seat, turn, domains, out, out, world, hands[seat])
                card, slot = greedy_question(board, asker, AIM)
            domains[slot] &= rules.answers[card, world[slot]]
            hands[seat] &= ~(1 << card)
            out |= 1 << card
        deals.outs[deal], deals.wins[deal] = out, UNPLANNED


@entry
def guess_by_lists(
    board: Board, deals: Playouts, ending: Ending, tallies: Tallies, starts: int
) -> None:
    for deal in range(len(deals.worlds)):
        count = plan_lists(board, deals.domains[deal], deals.outs[deal], ending, tallies, starts)
        if count:
            deals.wins[deal] = is_won(ending, count, deals.worlds[deal], board.rules.need)


@entry
def guess_by_full_plan(
    board: Board, deals: Playouts, ending: Ending, ballot: Ballot, starts: int
) -> None:
    for deal in range(len(deals.worlds)):
        count = plan_fully(board, deals.domains[deal], deals.outs[deal], ending, ballot, starts)
        if count:
            deals.wins[deal] = is_won(ending, count, deals.worlds[deal], board.rules.need)


@entry
def guess_favourites(board: Board, deals: Playouts) -> None:
    """In the deals that no plan has settled."""
    rules = board.rules
    for deal in range(len(deals.worlds)):
        if deals.wins[deal] == UNPLANNED:
            world, out, right = deals.worlds[deal], deals.outs[deal], 0
            for seat in range(rules.players):
                knows = Knowledge(seat, len(rules.turns), deals.domains[deal], out, out, world, 0)
                right += greedy_guess(board, knows)[0] == world[0]
            deals.wins[deal] = right >= rules.need


@entry
def lists_for(board: Board, knows: Knowledge, ending: Ending, tallies: Tallies, starts: int) -> int:
    return plan_lists(board, knows.domains, knows.out, ending, tallies, starts)


@entry
def full_plan_for(
    board: Board, knows: Knowledge, ending: Ending, ballot: Ballot, starts: int
) -> int:
    return plan_fully(board, knows.domains, knows.out, ending, ballot, starts)
