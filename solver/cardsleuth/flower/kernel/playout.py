"""Deals played to their end: first all the questions, then the guesses, by the spoken or the full plan."""

from typing import NamedTuple

import numpy as np

from cardsleuth.flower.kernel.board import (
    Board,
    Floats,
    Ints,
    Knowledge,
    Rules,
    any_of,
    entry,
    hot,
    inlined,
    mix,
    size,
)
from cardsleuth.flower.kernel.greedy import (
    AIM,
    greedy_guess,
    greedy_question,
    sweep,
    table_draw,
    worlds_at,
)

# Every world that the table allows once the questions are spent, with room to plan the guesses.


class Ending(NamedTuple):
    """A planner leaves its plan in `best`, and works in the rest."""

    worlds: Ints  # world, slot -> card
    shares: Floats  # world -> how far through them all it is
    rows: Ints  # seat, world -> the seat's cards
    best: Ints  # seat, world -> guess
    trial: Ints  # the same, for the plan being tried
    right: Ints  # world -> right guesses under `trial`
    favour: Ints  # card -> the worlds in which it is the Secret Flower
    places: Ints  # such a card -> its place in the order that breaks ties, from 1
    choosing: Ints  # the seats, in the order in which they pick their guesses


def room_for(rules: Rules, worlds: int) -> Ending:
    return Ending(
        np.zeros((worlds, len(rules.owner)), np.int64),
        np.zeros(worlds),
        np.zeros((rules.players, worlds), np.int64),
        np.zeros((rules.players, worlds), np.int64),
        np.zeros((rules.players, worlds), np.int64),
        np.zeros(worlds, np.int64),
        np.zeros(rules.cards + 1, np.int64),
        np.zeros(rules.cards + 1, np.int64),
        np.zeros(rules.players, np.int64),
    )


@hot
def _draw_order(ending: Ending, draw: int) -> None:
    favour, players = ending.favour, len(ending.choosing)
    for card in range(len(favour)):
        ending.places[card] = 0
        for other in range(len(favour) if favour[card] else 0):
            ending.places[card] += favour[other] > 0 and mix(draw, other) <= mix(draw, card)
    for seat in range(players):
        ending.choosing[seat] = (draw + seat) % players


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
    _draw_order(ending, table_draw(board.odds.public))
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


# A quick version of the spoken plan of `flower/plan.py`, for play-outs to aim at.

_CARDS = 6
"""Lists are made of this many likeliest cards, which go by their rank."""

_ANY = _CARDS


class Tallies(NamedTuple):
    likely: Ints  # rank -> card
    ranks: Ints  # card -> rank, or `_ANY` if it has none
    gains: Ints  # two ranks that a seat holds or `_ANY`, the secret's rank -> what guessing it is worth


def tallies_for(rules: Rules) -> Tallies:
    shapes = (_CARDS, rules.cards + 1, (_CARDS + 1,) * 3)
    return Tallies(*(np.zeros(shape, np.int64) for shape in shapes))


@inlined
def _rank_cards(ending: Ending, tallies: Tallies) -> None:
    favour, places, ranks = ending.favour, ending.places, tallies.ranks
    for card in range(len(ranks)):
        ranks[card] = _ANY
    for rank in range(_CARDS):
        best = 0
        for card in range(1, len(ranks)):
            lead = favour[card] - favour[best]
            if ranks[card] == _ANY and (lead > 0 or (lead == 0 and places[card] < places[best])):
                best = card
        tallies.likely[rank] = best
        ranks[best] = rank if best else _ANY


@hot
def _follow(ending: Ending, count: int, seat: int, first: int, second: int, third: int) -> None:
    """The seat guesses by this list of cards."""
    for index in range(count):
        row, secret = ending.rows[seat, index], ending.worlds[index, 0]
        guess = first if not row >> first & 1 else second if not row >> second & 1 else third
        ending.right[index] += int(guess == secret) - int(ending.trial[seat, index] == secret)
        ending.trial[seat, index] = guess


@hot
def _respond(
    ending: Ending, tallies: Tallies, count: int, seat: int, need: int, near: bool
) -> bool:
    """Gives the seat its best list, if that beats the one that it has."""
    gains, likely, now = tallies.gains, tallies.likely, 0
    for x in range(_CARDS + 1):
        for y in range(_CARDS + 1):
            for z in range(_CARDS):
                gains[x, y, z] = 0
    for index in range(count):
        row, secret = ending.rows[seat, index], ending.worlds[index, 0]
        guessed = ending.trial[seat, index] == secret
        gain, rank = worth(ending.right[index] - guessed, need, near), tallies.ranks[secret]
        if gain and rank != _ANY:
            now += gain * guessed
            gains[_ANY, _ANY, rank] += gain
            for x in range(_CARDS):
                if row >> likely[x] & 1:
                    gains[x, _ANY, rank] += gain
                    for y in range(_CARDS):
                        gains[x, y, rank] += gain * (row >> likely[y] & 1)
    most, first, second, third = now, likely[0], likely[0], likely[0]
    for x in range(_CARDS):
        for y in range(_CARDS):
            for z in range(_CARDS if y != x else 0):
                gain = gains[_ANY, _ANY, x] + gains[x, _ANY, y] + gains[x, y, z]
                if gain > most:
                    most, first, second, third = gain, likely[x], likely[y], likely[z]
    if most > now:
        _follow(ending, count, seat, first, second, third)
    return most > now


@inlined
def plan_lists(
    board: Board, domains: Ints, out: int, ending: Ending, tallies: Tallies, starts: int
) -> int:
    """As `plan_fully`. The first start gives every seat the likeliest cards, and later ones shuffle them."""
    rules, likely = board.rules, tallies.likely
    count, most = list_worlds(board, domains, out, ending), -len(domains)
    _rank_cards(ending, tallies)
    for index in range(count):
        ending.right[index] = 0
        for seat in range(rules.players):
            ending.trial[seat, index] = 0
    for start in range(starts):
        for place in range(rules.players):
            seat, turn = ending.choosing[place], mix(start, place) % 3 if start else 0
            _follow(
                ending, count, seat, likely[turn], likely[(turn + 1) % 3], likely[(turn + 2) % 3]
            )
        for near in (True, False):
            changed = True
            while changed:
                changed = False
                for seat in ending.choosing:
                    changed |= _respond(ending, tallies, count, seat, rules.need, near)
        most = keep_if_better(ending, count, rules.need, most)
        if most == count:
            break
    return count


# The full plan: what each seat guesses with each row that it may hold, so that most worlds are won.
#
# It is made from open information alone, so every seat arrives at the same one without a word. From
# several starts, each seat in turn changes its guess wherever that does better, until none can.

# A vote outweighs every tie-break, so that a plan does not depend on the order of the worlds.
_VOTE, _KEEP = 128, 64


class Ballot(NamedTuple):
    firsts: Ints  # seat, world -> the first world in which that seat has the same row
    votes: Ints  # such a first world, card
    table: Ints  # hash of a row -> its first world, plus 1


def ballot_for(rules: Rules, worlds: int) -> Ballot:
    shapes = ((rules.players, worlds), (worlds, rules.cards + 1), (2 * worlds + 1,))
    return Ballot(*(np.zeros(shape, np.int64) for shape in shapes))


@hot
def _match_rows(ending: Ending, ballot: Ballot, count: int) -> None:
    room = 2 * count + 1
    for seat in range(len(ending.rows)):
        rows = ending.rows[seat]
        for cell in range(room):
            ballot.table[cell] = 0
        for index in range(count):
            cell = rows[index] % room
            while ballot.table[cell] and rows[ballot.table[cell] - 1] != rows[index]:
                cell = (cell + 1) % room
            if not ballot.table[cell]:
                ballot.table[cell] = index + 1
            ballot.firsts[seat, index] = ballot.table[cell] - 1


@hot
def _choose(ending: Ending, ballot: Ballot, count: int, seat: int) -> bool:
    """Gives each of the seat's rows the card with the most votes, and clears the votes."""
    worlds, trial, firsts, votes = (
        ending.worlds,
        ending.trial[seat],
        ballot.firsts[seat],
        ballot.votes,
    )
    changed = False
    for index in range(count):
        row, card = firsts[index], worlds[index, 0]
        if votes[row, card] > votes[row, trial[row]]:
            trial[row], changed = card, True
    for index in range(count):
        votes[firsts[index], worlds[index, 0]] = 0
        trial[index] = trial[firsts[index]]
        ending.right[index] += trial[index] == worlds[index, 0]
    return changed


@hot
def _begin(ending: Ending, ballot: Ballot, count: int, start: int) -> None:
    """Even starts take each seat's favourite and odd ones the table's. Later starts blur the odds."""
    votes = ballot.votes
    for index in range(count):
        ending.right[index] = 0
    for seat in range(len(ending.trial)):
        for index in range(count):
            row, card = ballot.firsts[seat, index], ending.worlds[index, 0]
            place = ending.places[card]
            favour = ending.favour[card] * _VOTE * (1 + mix(start, place) % 64 if start > 1 else 1)
            ending.trial[seat, index] = 0
            if not votes[row, card]:
                votes[row, card] = favour + _KEEP - place
            if start % 2 == 0:
                votes[row, card] += favour if start else _VOTE * count
        _choose(ending, ballot, count, seat)


@hot
def _improve(ending: Ending, ballot: Ballot, count: int, need: int, near: bool) -> None:
    votes, right, changed = ballot.votes, ending.right, True
    while changed:
        changed = False
        for seat in ending.choosing:
            for index in range(count):
                row, card = ballot.firsts[seat, index], ending.worlds[index, 0]
                guessed = ending.trial[seat, index] == card
                right[index] -= guessed
                if not votes[row, card]:
                    votes[row, card] = _KEEP if guessed else _KEEP - ending.places[card]
                votes[row, card] += _VOTE * worth(right[index], need, near)
            changed |= _choose(ending, ballot, count, seat)


@hot
def plan_fully(
    board: Board, domains: Ints, out: int, ending: Ending, ballot: Ballot, starts: int
) -> int:
    """Leaves the best plan that it finds in `ending`. Gives the worlds, or 0 if they are too many."""
    count, most, need = list_worlds(board, domains, out, ending), -len(domains), board.rules.need
    _match_rows(ending, ballot, count)
    for start in range(starts):
        _begin(ending, ballot, count, start)
        for near in (True, False):
            _improve(ending, ballot, count, need, near)
        most = keep_if_better(ending, count, need, most)
        if most == count:
            break
    return count


# Deals played to their end: first all the questions, then the guesses by one of three rules.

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
