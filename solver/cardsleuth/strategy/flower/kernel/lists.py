"""A quick version of the spoken plan of `strategy/flower/lists.py`, for play-outs to aim at."""

from typing import NamedTuple

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board, Rules
from cardsleuth.strategy.flower.kernel.ending import Ending, keep_if_better, list_worlds, worth
from cardsleuth.strategy.flower.kernel.jit import Ints, hot, inlined, mix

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
    favour, ranks = ending.favour, tallies.ranks
    for card in range(len(ranks)):
        ranks[card] = _ANY
    for rank in range(_CARDS):
        best = 0
        for card in range(1, len(ranks)):
            if ranks[card] == _ANY and favour[card] > favour[best]:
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
        for seat in range(rules.players):
            turn = mix(start, seat) % 3 if start else 0
            _follow(
                ending, count, seat, likely[turn], likely[(turn + 1) % 3], likely[(turn + 2) % 3]
            )
        for near in (True, False):
            changed = True
            while changed:
                changed = False
                for seat in range(rules.players):
                    changed |= _respond(ending, tallies, count, seat, rules.need, near)
        most = keep_if_better(ending, count, rules.need, most)
        if most == count:
            break
    return count
