"""The full plan: what each seat guesses with each row that it may hold, so that most worlds are won.

It is made from open information alone, so every seat arrives at the same one without a word. From
several starts, each seat in turn changes its guess wherever that does better, until none can.
"""

from typing import NamedTuple

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board, Rules
from cardsleuth.strategy.flower.kernel.ending import Ending, keep_if_better, list_worlds, worth
from cardsleuth.strategy.flower.kernel.jit import Ints, hot, mix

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
            favour = ending.favour[card] * _VOTE * (1 + mix(start, card) % 64 if start > 1 else 1)
            ending.trial[seat, index] = 0
            if not votes[row, card]:
                votes[row, card] = favour + _KEEP - card
            if start % 2 == 0:
                votes[row, card] += favour if start else _VOTE * count
        _choose(ending, ballot, count, seat)


@hot
def _improve(ending: Ending, ballot: Ballot, count: int, need: int, near: bool) -> None:
    votes, right, changed = ballot.votes, ending.right, True
    while changed:
        changed = False
        for seat in range(len(ending.trial)):
            for index in range(count):
                row, card = ballot.firsts[seat, index], ending.worlds[index, 0]
                guessed = ending.trial[seat, index] == card
                right[index] -= guessed
                if not votes[row, card]:
                    votes[row, card] = _KEEP if guessed else _KEEP - card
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
