"""A plan of guesses: what each seat says with each row that it may hold, so that most worlds are won.

It is made from open information alone, so every seat arrives at the same one without a word. From
several starts, each seat in turn changes its guess wherever that does better, until none can.
"""

from typing import NamedTuple

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board
from cardsleuth.strategy.flower.kernel.jit import Ints, compiled, hot, mix
from cardsleuth.strategy.flower.kernel.sweep import sweep, worlds_at

# A vote outweighs every tie-break, so that a plan does not depend on the order of the worlds.
_VOTE, _KEEP = 128, 64


class Ending(NamedTuple):
    """Every world that the table allows, with room to plan in."""

    worlds: Ints
    rows: Ints  # world, seat -> the first world in which that seat has the same row
    plan: Ints  # seat, row -> guess
    trial: Ints
    right: Ints  # world -> right guesses under `trial`
    votes: Ints  # row, card
    favour: Ints  # card


@hot
def row_key(board: Board, seat: int, world: Ints) -> int:
    key = 1
    for slot in range(len(world)):
        if board.owner[slot] == seat:
            key = key * 37 + world[slot]
    return key


@compiled
def ending_of(board: Board, domains: Ints, out: int, most: int) -> Ending:
    """It has no world if there are more than `most`."""
    total = sweep(board, board.players, domains, out, board.public)
    count = int(total) if total <= most else 0
    worlds, at = np.zeros((count, len(domains)), np.int64), np.zeros(count)
    for index in range(count):
        at[index] = (index + 0.5) / count
    worlds_at(board, board.players, domains, out, at, worlds)
    rows, room = np.zeros((count, board.players), np.int64), 2 * count + 1
    keys, firsts = np.zeros((board.players, room), np.int64), np.zeros(room, np.int64)
    for seat in range(board.players):
        for index in range(count):
            key = row_key(board, seat, worlds[index])
            cell = key % room
            while keys[seat, cell] and keys[seat, cell] != key:
                cell = (cell + 1) % room
            if not keys[seat, cell]:
                keys[seat, cell], firsts[cell] = key, index
            rows[index, seat] = firsts[cell]
    return Ending(
        worlds,
        rows,
        np.zeros((board.players, count), np.int64),
        np.zeros((board.players, count), np.int64),
        np.zeros(count, np.int64),
        np.zeros((count, board.cards + 1), np.int64),
        np.zeros(board.cards + 1, np.int64),
    )


@hot
def right_in(ending: Ending, plan: Ints, index: int) -> int:
    right = 0
    for seat in range(len(plan)):
        right += plan[seat, ending.rows[index, seat]] == ending.worlds[index, 0]
    return right


@hot
def _choose(ending: Ending, some: Ints, seat: int) -> bool:
    """Gives each of the seat's rows the card with the most votes, and clears the votes."""
    worlds, rows, trial, votes = ending.worlds, ending.rows, ending.trial, ending.votes
    changed = False
    for index in some:
        row, card = rows[index, seat], worlds[index, 0]
        if votes[row, card] > votes[row, trial[seat, row]]:
            trial[seat, row], changed = card, True
    for index in some:
        votes[rows[index, seat], worlds[index, 0]] = 0
    return changed


@hot
def _begin(ending: Ending, some: Ints, start: int) -> None:
    """Even starts take each seat's favourite and odd ones the table's. Later starts blur the odds."""
    worlds, rows, votes, favour = ending.worlds, ending.rows, ending.votes, ending.favour
    for card in range(len(favour)):
        favour[card] = 0
    for index in some:
        favour[worlds[index, 0]] += 1
    for card in range(len(favour)):
        favour[card] *= _VOTE * (1 + mix(start, card) % 64 if start > 1 else 1)
    for seat in range(rows.shape[1]):
        for index in some:
            row, card = rows[index, seat], worlds[index, 0]
            ending.trial[seat, row] = 0
            if not votes[row, card]:
                votes[row, card] = favour[card] + _KEEP - card
            if start % 2 == 0:
                votes[row, card] += favour[card] if start else _VOTE * len(some)
        _choose(ending, some, seat)


@hot
def _improve(ending: Ending, some: Ints, need: int, near: bool) -> None:
    """With `near`, a world also counts for coming nearer to a win, by a third for each guess short.

    Some wins take two seats changing together, which neither would do alone for the win itself.
    """
    worlds, rows, trial = ending.worlds, ending.rows, ending.trial
    votes, right = ending.votes, ending.right
    for index in some:
        right[index] = right_in(ending, trial, index)
    changed = True
    while changed:
        changed = False
        for seat in range(len(trial)):
            for index in some:
                row, card = rows[index, seat], worlds[index, 0]
                guessed = trial[seat, row] == card
                right[index] -= guessed
                if not votes[row, card]:
                    votes[row, card] = _KEEP if guessed else _KEEP - card
                if right[index] == need - 1 or (near and right[index] < need):
                    votes[row, card] += _VOTE * (1, 3, 9, 27, 81)[right[index]]
            changed |= _choose(ending, some, seat)
            for index in some:
                right[index] += trial[seat, rows[index, seat]] == worlds[index, 0]


@hot
def make_plan(ending: Ending, some: Ints, need: int, starts: int) -> int:
    """Leaves in `ending.plan` the best that it finds for the worlds in `some`; gives the worlds won."""
    most = -1
    for start in range(starts):
        _begin(ending, some, start)
        _improve(ending, some, need, True)
        _improve(ending, some, need, False)
        won = 0
        for index in some:
            won += ending.right[index] >= need
        if won > most:
            most = won
            for index in some:
                for seat in range(len(ending.plan)):
                    row = ending.rows[index, seat]
                    ending.plan[seat, row] = ending.trial[seat, row]
        if most == len(some):
            break
    return most
