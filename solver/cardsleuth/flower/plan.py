"""How the table should share out its guesses, in one spoken line a seat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import chain, combinations, permutations
from operator import and_
from random import Random
from typing import Any, TypeAlias

from cardsleuth.engines.count import count
from cardsleuth.flower.rules import SECRET, Setup
from cardsleuth.flower.ties import table_draw, table_favourites
from cardsleuth.flower.view import FlowerView
from cardsleuth.model.cards import CardSet, card_set, members, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.phrases import listed, percent
from cardsleuth.model.position import Position
from cardsleuth.records.view import View, json_heading

# Every world that the table still allows once the questions are spent, in a form quick to score.
#
# A set of worlds is an integer: world n is bit n, so one `&` asks them all.

MAX_WORLDS = 200_000
Worlds: TypeAlias = int
Row: TypeAlias = tuple[int, ...]
Lists: TypeAlias = Sequence[Sequence[int]]
"""For each seat, the cards to guess: the first that is not in its own row."""


class Ending:
    """`secret` gives the worlds by Secret Flower, the likeliest first. `holding` is by seat and card.

    `choosing` has the seats in the order in which they pick their lists.
    """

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
        self.draw, cards = table_draw(tally), table_favourites(tally)
        self.choosing = [(self.draw + seat) % setup.players for seat in self.seats]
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

    @cached_property
    def favourites(self) -> list[Worlds]:
        """By seat, where its own likeliest card is right. Ties go by the order of `secret`."""
        rank = {card: -at for at, card in enumerate(self.secret)}
        rights = []
        for seat in self.seats:
            odds = Counter((rows[seat], secret) for secret, rows in self.worlds)
            favourite = dict(sorted(odds, key=lambda pair: (odds[pair], rank[pair[1]])))
            rights.append(_set(favourite[rows[seat]] == secret for secret, rows in self.worlds))
        return rights

    def favourite_wins(self) -> int:
        return self.at_least(self.favourites)[-1].bit_count()

    def as_told(self, lists: Lists) -> Lists:
        """What the table is told to follow: no list at all, if favourites win more."""
        weak = self.favourite_wins() > self.won(lists).bit_count()
        return [() for _ in lists] if weak else lists

    def right_as_told(self, seat: int, cards: Sequence[int]) -> Worlds:
        """A seat that holds its whole list guesses its favourite."""
        whole = reduce(and_, (self.holding[seat][card] for card in cards), self.all)
        return self.right(seat, cards) | whole & self.favourites[seat]

    def won_as_told(self, lists: Lists) -> Worlds:
        return self.at_least(map(self.right_as_told, self.seats, self.as_told(lists)))[-1]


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


# Finds a short list of guesses for each seat, so that the team wins as many worlds as it can.
#
# Each seat in turn takes its best list, given the others'. When none can gain, a few seats' lists are
# shaken up, and that is kept if it ends no worse. Chance comes from the table's draw, so the same open
# information always gives the same lists.

LONGEST = 3
_SHAKES = 300
_FEWEST_SHAKES = 25
_WORLDS_AT_FULL_EFFORT = 2_000
_SHAKEN_CARDS = 5


def best_lists(ending: Ending) -> list[list[int]]:
    rng, cards = Random(ending.draw), [*ending.secret]
    lists = _settled(ending, [cards[:LONGEST] for _ in ending.seats])
    wins = ending.won(lists).bit_count()
    best = _shortened(ending, lists)
    shakes = min(
        _SHAKES, max(_SHAKES * _WORLDS_AT_FULL_EFFORT // len(ending.worlds), _FEWEST_SHAKES)
    )
    for _ in range(shakes):
        if wins == len(ending.worlds) and all(len(cards) == 1 for cards in best):
            break
        trial = _settled(ending, _shaken(ending, lists, rng))
        if (won := ending.won(trial).bit_count()) >= wins:
            short = _shortened(ending, trial)
            best = short if won > wins or _length(short) < _length(best) else best
            lists, wins = trial, won
    return best


def _length(lists: list[list[int]]) -> int:
    return sum(map(len, lists))


def _shaken(ending: Ending, lists: list[list[int]], rng: Random) -> list[list[int]]:
    """A win takes several seats on one card, so those that are shaken mostly start alike."""
    likely = [*ending.secret][:_SHAKEN_CARDS]
    shaken, start = lists[:], rng.choice(likely)
    for seat in rng.sample(ending.seats, rng.randint(min(ending.need, len(lists)), len(lists))):
        start = start if rng.random() < 0.7 else rng.choice(likely)
        others = rng.sample(likely, len(likely))
        shaken[seat] = [*dict.fromkeys([start, *others])][:LONGEST]
    return shaken


def _settled(ending: Ending, lists: list[list[int]]) -> list[list[int]]:
    rights = [*map(ending.right, ending.seats, lists)]
    seat, calm = ending.choosing[0], 0
    while calm < len(lists):
        others = ending.at_least(rights[:seat] + rights[seat + 1 :])
        deciding = others[-2] & ~others[-1]
        wins, cards = _best_list(ending, seat, deciding, LONGEST)
        calm += 1
        if wins > (rights[seat] & deciding).bit_count():
            lists[seat], rights[seat], calm = cards, ending.right(seat, cards), 1
        seat = (seat + 1) % len(lists)
    return lists


def _best_list(ending: Ending, seat: int, worlds: Worlds, length: int) -> tuple[int, list[int]]:
    """The list that is right in most of these worlds, and in how many."""
    most, best = 0, []
    for card, secret in ending.secret.items():
        wins, rest = (worlds & secret).bit_count(), list[int]()
        passed = worlds & ending.holding[seat][card] if length > 1 else 0
        # A card that wins nothing may still stand first, to tell the seat's rows apart.
        if passed and passed != worlds and wins + passed.bit_count() > most:
            more, rest = _best_list(ending, seat, passed, length - 1)
            wins += more
        if wins > most:
            most, best = wins, [card, *rest]
    return most, best


def _shortened(ending: Ending, lists: list[list[int]]) -> list[list[int]]:
    """Without any card that wins nothing. Every seat keeps one."""
    lists, wins = [cards[:] for cards in lists], ending.won(lists).bit_count()
    for seat in ending.choosing:
        for card in lists[seat][::-1]:
            fewer = [other for other in lists[seat] if other != card]
            if fewer and ending.won([*lists[:seat], fewer, *lists[seat + 1 :]]).bit_count() >= wins:
                lists[seat] = fewer
    return lists


# The plan, and its reason.


@dataclass(frozen=True)
class Ceiling:
    """The best guessing that was found wins `wins` worlds, and none can win more than `bound`."""

    wins: int
    bound: int

    @property
    def proved(self) -> bool:
        """Returns whether no guessing can do better than the one that was found."""
        return self.wins == self.bound


@dataclass(frozen=True)
class Plan:
    """Each seat guesses the first card on its list that is not in its own Hidden row.

    One that holds its whole list guesses its favourite, which `wins` does not count on.
    `lists` and `lines`, which say them aloud, are by seat's letter. The team then `wins` that many of
    the `worlds`, and `favourite_wins` if each seat guesses its own likeliest card. `why` explains it.
    """

    view: View
    lists: dict[str, tuple[int, ...]]
    lines: dict[str, str]
    worlds: int
    wins: int
    favourite_wins: int
    why: str
    ceiling: Ceiling | None = None

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `plan --json` prints."""
        found = {
            key: getattr(self, key) for key in ("lines", "worlds", "wins", "favourite_wins", "why")
        }
        lists = {"lists": {seat: list(cards) for seat, cards in self.lists.items()}}
        most = self.ceiling and {"ceiling": vars(self.ceiling) | {"proved": self.ceiling.proved}}
        return json_heading(self.view) | lists | found | (most or {})


@lru_cache(maxsize=4)
def planned(position: Position, setup: Setup) -> tuple[Ending, Lists]:
    ending = Ending(position, setup)
    return ending, best_lists(ending)


def plan_for(view: FlowerView) -> Plan:
    """Give it the public view."""
    ending, lists = planned(view.position, view.setup)
    seats = view.seats.all
    return Plan(
        view,
        {seat.letter: tuple(cards) for seat, cards in zip(seats, lists, strict=True)},
        {seat.letter: spoken(cards) for seat, cards in zip(seats, lists, strict=True)},
        len(ending.worlds),
        ending.won(lists).bit_count(),
        ending.favourite_wins(),
        _why(view, ending, lists),
    )


def spoken(cards: Sequence[int]) -> str:
    first, *others = cards
    line = f"{first}, or {others[0]} if you hold the {first}" if others else str(first)
    return f"{line}, or {others[1]} if you hold both" if others[1:] else line


def _why(view: FlowerView, ending: Ending, lists: Lists) -> str:
    setup, won = view.setup, ending.won(lists)
    need = (
        "every guess to be right"
        if setup.need == setup.players
        else f"only {setup.need} right guesses"
    )
    need = need.replace("only 1 right guesses", "only one right guess")
    if len(ending.secret) == 1:
        return "Open information fixes the Secret Flower."
    covered = {card: (worlds & won).bit_count() for card, worlds in ending.secret.items()}
    shares = listed(
        f"{card} ({percent(Fraction(covered[card], len(ending.worlds)))})"
        for card in sorted(covered, key=lambda card: -covered[card])
        if covered[card]
    )
    how = (
        "so everyone starts from the same card, and leaves it only when holding it proves it wrong"
    )
    if len({cards[0] for cards in lists}) > 1:
        how = "so a further guess on the same card would be wasted, and the lists cover different cards"
    why = f"The team needs {need}, {how}. The wins come from {shares or 'nowhere'}."
    if not any(ending.as_told(lists)):
        why += f" Between equal favourites, everyone takes the first of {listed(ending.secret)}."
    return why
