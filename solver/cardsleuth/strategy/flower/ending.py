"""Every world that the table still allows once the questions are spent, in a form quick to score.

A set of worlds is an integer: world n is bit n, so one `&` asks them all.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, permutations
from typing import TypeAlias

from cardsleuth.engines.count import count
from cardsleuth.games.flower.rules import SECRET, Setup
from cardsleuth.model.cards import CardSet, card_set, members, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Position

MAX_WORLDS = 200_000
Worlds: TypeAlias = int
Row: TypeAlias = tuple[int, ...]
Lists: TypeAlias = Sequence[Sequence[int]]
"""For each seat, the cards to guess: the first that is not in its own row."""


class Ending:
    """`secret` gives the worlds by Secret Flower, the likeliest first. `holding` is by seat and card."""

    def __init__(self, position: Position, setup: Setup) -> None:
        tally = count(position)
        if tally.worlds > MAX_WORLDS:
            raise LimitError(
                f"There are {tally.worlds:,} worlds, and a plan takes at most {MAX_WORLDS:,}.",
                "Note the number of each Question card that was played.",
                "too_many_worlds",
            )
        self.need, self.seats = setup.need, range(setup.players)
        self.worlds = list(_worlds(position, setup, tally.possible))
        self.all: Worlds = (1 << len(self.worlds)) - 1
        odds = tally.slots[SECRET]
        cards = sorted(odds, key=lambda card: -odds[card])
        self.secret = {card: _set(secret == card for secret, _ in self.worlds) for card in cards}
        self.holding = [
            {card: _set(card in rows[seat] for _, rows in self.worlds) for card in cards}
            for seat in self.seats
        ]

    def right(self, seat: int, cards: Sequence[int]) -> Worlds:
        """Where the seat guesses right by this list."""
        right, passed = 0, self.all
        for card in cards:
            right |= passed & self.secret[card]
            passed &= self.holding[seat][card]
        return right

    def at_least(self, rights: Iterable[Worlds]) -> list[Worlds]:
        """By number, up to `need`: the worlds in which at least that many of these are right."""
        counts = [self.all] + [0] * self.need
        for right in rights:
            for number in range(self.need, 0, -1):
                counts[number] |= counts[number - 1] & right
        return counts

    def won(self, lists: Lists) -> Worlds:
        return self.at_least(map(self.right, self.seats, lists))[-1]

    def fitting(self, position: Position) -> Worlds:
        """Those that a seat's own view leaves."""
        domains, claims = position.domains(), position.joint
        flat = ((secret, *chain(*rows)) for secret, rows in self.worlds)
        return _set(
            all(cards >> card & 1 for cards, card in zip(domains, world, strict=True))
            and all(claim.holds(world) for claim in claims)
            for world in flat
        )

    def favourite_wins(self) -> int:
        """If each seat guesses its own likeliest card. Ties go to the table's, then to the lowest."""
        rank = {card: -at for at, card in enumerate(self.secret)}
        right = [0] * len(self.worlds)
        for seat in self.seats:
            odds = Counter((rows[seat], secret) for secret, rows in self.worlds)
            in_order = sorted(odds, key=lambda pair: (odds[pair], rank[pair[1]]))
            favourite = dict(in_order)
            for at, (secret, rows) in enumerate(self.worlds):
                right[at] += favourite[rows[seat]] == secret
        return sum(guesses >= self.need for guesses in right)


def guess_by(cards: Sequence[int], row: Iterable[int]) -> int | None:
    """None if the seat holds the whole list."""
    held = set(row)
    return next((card for card in cards if card not in held), None)


def _set(truths: Iterable[bool]) -> Worlds:
    return int("".join(["1" if truth else "0" for truth in truths])[::-1] or "0", 2)


def _worlds(
    position: Position, setup: Setup, possible: list[CardSet]
) -> Iterator[tuple[int, tuple[Row, ...]]]:
    """Each as its Secret Flower and its rows."""
    dealt: list[tuple[CardSet, tuple[Row, ...]]] = [(0, ())]
    for slots in setup.row_slots:
        choose = combinations if slots in position.rows else permutations
        rows = [
            (card_set(row), row)
            for row in choose(members(union(possible[slot] for slot in slots)), len(slots))
            if all(possible[slot] >> card & 1 for slot, card in zip(slots, row, strict=True))
        ]
        dealt = [
            (used | cards, (*before, row))
            for used, before in dealt
            for cards, row in rows
            if not used & cards
        ]
        if len(dealt) > 10 * MAX_WORLDS:
            raise LimitError(
                "The rows can lie in too many ways to plan for.",
                "Note more of the cards.",
                "too_many_worlds",
            )
    claims = position.joint
    for used, rows_dealt in dealt:
        for secret in members(possible[SECRET] & ~used):
            if not claims or all(c.holds((secret, *chain(*rows_dealt))) for c in claims):
                yield secret, rows_dealt
