"""The last turn and the guess, worked out exactly over every world that the table still allows.

The plan of guesses is made from open information alone, so every seat arrives at the same one without
a word. It starts from each seat's favourite, and from the table's; each seat in turn then changes its
guess wherever that wins more worlds, until none can.
"""

import numpy as np

from cardsleuth.lab.kernel.board import Board
from cardsleuth.lab.kernel.greedy import greedy_guess
from cardsleuth.lab.kernel.jit import Floats, Ints, compiled, hot
from cardsleuth.lab.kernel.sweep import sweep, worlds_at

MAX_WORLDS = 30_000


@compiled
def _all_worlds(board: Board, domains: Ints, out: int) -> Ints:
    """Empty if there are too many."""
    total = sweep(board, board.players, domains, out, board.public)
    count = int(total) if total <= MAX_WORLDS else 0
    worlds, at = np.zeros((count, len(domains)), np.int64), np.zeros(count)
    for index in range(count):
        at[index] = (index + 0.5) / count
    worlds_at(board, board.players, domains, out, at, worlds)
    return worlds


@hot
def _key(board: Board, seat: int, world: Ints) -> int:
    key = 1
    for slot in range(len(world)):
        if board.owner[slot] == seat:
            key = key * 37 + world[slot]
    return key


@compiled
def _rows(board: Board, worlds: Ints) -> Ints:
    """For each world and seat, the first world in which that seat has the same row."""
    rows, room = np.zeros((len(worlds), board.players), np.int64), 2 * len(worlds) + 1
    for seat in range(board.players):
        keys, firsts = np.zeros(room, np.int64), np.zeros(room, np.int64)
        for index in range(len(worlds)):
            key = _key(board, seat, worlds[index])
            at = key % room
            while keys[at] and keys[at] != key:
                at = (at + 1) % room
            if not keys[at]:
                keys[at], firsts[at] = key, index
            rows[index, seat] = firsts[at]
    return rows


@hot
def _right(worlds: Ints, rows: Ints, plan: Ints, index: int) -> int:
    right = 0
    for seat in range(rows.shape[1]):
        right += plan[seat, rows[index, seat]] == worlds[index, 0]
    return right


@hot
def _choose(
    worlds: Ints, rows: Ints, some: Ints, plan: Ints, seat: int, votes: Floats, start: bool
) -> bool:
    """Gives each of the seat's rows the card with the most votes, and clears the votes."""
    changed = False
    for index in some:
        row, card = rows[index, seat], worlds[index, 0]
        now = plan[seat, row]
        if votes[row, card] > votes[row, now] or (
            start and votes[row, card] == votes[row, now] and card < now
        ):
            plan[seat, row], changed = card, True
    for index in some:
        votes[rows[index, seat], worlds[index, 0]] = 0.0
    return changed


@hot
def _improve(board: Board, worlds: Ints, rows: Ints, some: Ints, plan: Ints, votes: Floats) -> int:
    """Gives the number of worlds won."""
    changed = True
    while changed:
        changed = False
        for seat in range(board.players):
            for index in some:
                row, card = rows[index, seat], worlds[index, 0]
                others = _right(worlds, rows, plan, index) - (plan[seat, row] == card)
                votes[row, card] += others == board.need - 1
            changed |= _choose(worlds, rows, some, plan, seat, votes, False)
    won = 0
    for index in some:
        won += _right(worlds, rows, plan, index) >= board.need
    return won


@hot
def _plan(board: Board, worlds: Ints, rows: Ints, some: Ints, plans: Ints, votes: Floats) -> int:
    """Makes both plans for the worlds in `some`, and gives the index of the better."""
    public = board.public[0]
    for card in range(board.cards + 1):
        public[card] = 0.0
    for index in some:
        public[worlds[index, 0]] += 1.0
    best, most = 0, -1
    for start in range(2):
        for seat in range(board.players):
            for index in some:
                row, card = rows[index, seat], worlds[index, 0]
                plans[start, seat, row] = 0
                if start or not votes[row, card]:
                    votes[row, card] = public[card]
                if not start:
                    votes[row, card] += MAX_WORLDS + 1
            _choose(worlds, rows, some, plans[start], seat, votes, True)
        won = _improve(board, worlds, rows, some, plans[start], votes)
        if won > most:
            best, most = start, won
    return best


@compiled
def guess_chances(
    board: Board, domains: Ints, out: int, seat: int, world: Ints
) -> tuple[int, Floats]:
    """The seat's guess under the plan, or 0 if there is none; and the team's chance with each guess."""
    worlds, chances = _all_worlds(board, domains, out), np.zeros(board.cards + 1)
    rows, some = _rows(board, worlds), np.arange(len(worlds))
    plans = np.zeros((2, board.players, len(worlds)), np.int64)
    plan = plans[_plan(board, worlds, rows, some, plans, np.zeros((len(worlds), board.cards + 1)))]
    guess, mine, key = 0, 0, _key(board, seat, world)
    for index in range(len(worlds)):
        if _key(board, seat, worlds[index]) == key:
            guess, mine = plan[seat, rows[index, seat]], mine + 1
            others = _right(worlds, rows, plan, index) - (guess == worlds[index, 0])
            for card in range(1, board.cards + 1):
                chances[card] += others + (card == worlds[index, 0]) >= board.need
    for card in range(board.cards + 1):
        chances[card] /= max(mine, 1)
    return guess, chances


@compiled
def planned_guess(board: Board, domains: Ints, out: int, seat: int, world: Ints, hand: int) -> int:
    guess = guess_chances(board, domains, out, seat, world)[0]
    return guess if guess else greedy_guess(board, domains, out, seat, world, hand)


@compiled
def last_turn(board: Board, domains: Ints, out: int, seat: int, world: Ints, card: int) -> Floats:
    """The chance to win by playing the last card at each slot. Empty if there are too many worlds."""
    worlds = _all_worlds(board, domains, out | 1 << card)
    if not len(worlds):
        return np.zeros(0)
    rows, key = _rows(board, worlds), _key(board, seat, world)
    plans = np.zeros((2, board.players, len(worlds)), np.int64)
    votes, some = np.zeros((len(worlds), board.cards + 1)), np.zeros(len(worlds), np.int64)
    chances, mine, held = np.zeros(len(domains)), np.zeros(len(worlds), np.int64), 0
    for index in range(len(worlds)):
        if _key(board, seat, worlds[index]) == key:
            mine[held] = index
            held += 1
    for slot in range(1, len(domains)):
        answered = 0
        for first in mine[:held]:
            alike, count = board.answers[card, worlds[first, slot]], 0
            if alike & answered:
                continue
            answered |= alike
            for index in range(len(worlds)):
                some[count] = index
                count += alike >> worlds[index, slot] & 1
            plan = plans[_plan(board, worlds, rows, some[:count], plans, votes)]
            for index in mine[:held]:
                if alike >> worlds[index, slot] & 1:
                    chances[slot] += _right(worlds, rows, plan, index) >= board.need
        chances[slot] /= held
    return chances
