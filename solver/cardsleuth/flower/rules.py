"""The Secret Flower's deal, turns and win rule; how it lies on the table; and what can be known of it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any

from cardsleuth.model.table import Seat, Table
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import Solution

# The deal, the order of turns and the win rule.

LEVELS = ("simple", "regular", "expert")
CUSTOM = "custom"
SECRET = 0
"""The Secret Flower's slot. The Hidden cards follow, seat by seat."""

# Hidden cards, then Question cards, clockwise from the starting player.
_SIMPLE = {
    2: ((3, 4), (4, 4)),
    3: ((2, 2, 3), (3, 3, 2)),
    4: ((1, 1, 2, 2), (3, 2, 2, 2)),
    5: ((1, 1, 1, 2, 2), (2, 2, 2, 1, 1)),
}
_REGULAR = {
    2: ((4, 4), (4, 3)),
    3: ((3, 3, 3), (2, 2, 2)),
    4: ((1, 2, 2, 2), (2, 2, 2, 2)),
    5: ((1, 1, 2, 2, 2), (2, 2, 1, 1, 1)),
}


@dataclass(frozen=True)
class Setup:
    """Each seat's Hidden and Question cards, and the right guesses that win."""

    level: str
    rows: tuple[int, ...]
    hands: tuple[int, ...]
    need: int

    @property
    def players(self) -> int:
        return len(self.rows)

    @property
    def cards(self) -> int:
        return sum(self.rows) + sum(self.hands) + 1

    @cached_property
    def row_slots(self) -> tuple[tuple[int, ...], ...]:
        starts = accumulate(self.rows, initial=SECRET + 1)
        return tuple(tuple(range(at, at + n)) for at, n in zip(starts, self.rows, strict=False))

    @cached_property
    def slot_names(self) -> tuple[str, ...]:
        rows = zip(LETTERS, self.rows, strict=False)
        return ("secret", *(f"{seat}{n}" for seat, size in rows for n in range(1, size + 1)))

    @cached_property
    def turn_order(self) -> tuple[int, ...]:
        """The seat that takes each turn: clockwise, past seats with no card left."""
        return tuple(
            seat
            for played in range(max(self.hands))
            for seat, hand in enumerate(self.hands)
            if hand > played
        )


def usual_need(players: int) -> int:
    return 3 if players == 5 else 2


def standard_setup(level: str, players: int) -> Setup:
    rows, hands = (_SIMPLE if level == "simple" else _REGULAR)[players]
    return Setup(level, rows, hands, players if level == "expert" else usual_need(players))


def setup_lines(setup: Setup) -> list[str]:
    """The lines that open a record of this setup."""
    if setup.level != CUSTOM:
        return [f"game flower {setup.level} {setup.players}"]
    sizes = (("rows", setup.rows), ("hands", setup.hands), ("need", (setup.need,)))
    return [
        "game flower custom",
        *(" ".join([word, *map(str, numbers)]) for word, numbers in sizes),
    ]


# The Secret Flower as it lies on the table.


@dataclass(frozen=True)
class Slot:
    """A Hidden card, or the Secret Flower: its `name` in records, its `card` once it is turned up,
    and the `answers` given about it.
    """

    name: str
    card: int | None
    answers: tuple[str, ...]


@dataclass(frozen=True)
class HiddenRow:
    """A `seat`'s `slots`, left to right; whether they are known to be `rising`; and the number of
    Question cards that the seat was `dealt`.
    """

    seat: Seat
    slots: tuple[Slot, ...]
    rising: bool
    dealt: int


@dataclass(frozen=True)
class FlowerTable(Table):
    """`step` is `ask` for each of the game's `turns`; then `guess`, `reveal` and `over`.

    `played` holds the Question cards on the table, and `out` the others that are known to all.
    `questions` gives the cards of each answer to each question. `my_row`, `my_hand` (as dealt) and
    `my_asks` are as far as my private lines give them. `need` is the number of right `guesses`
    that win. `won` is None until that is known, and `in_doubt` says that the other lines rule out
    the card that the record gives as the Secret Flower.
    """

    level: str
    cards: int
    turns: int
    secret: Slot
    rows: tuple[HiddenRow, ...]
    played: tuple[int, ...]
    out: tuple[int, ...]
    questions: dict[str, dict[str, tuple[int, ...]]]
    my_row: tuple[int, ...]
    my_hand: tuple[int, ...]
    my_asks: dict[int, str]
    need: int
    guesses: tuple[int, ...]
    won: bool | None
    in_doubt: bool

    @property
    def slots(self) -> tuple[Slot, ...]:
        """Returns every Hidden card, seat by seat."""
        return tuple(slot for row in self.rows for slot in row.slots)


# What can be known of a Flower game.


@dataclass(frozen=True)
class FlowerSolution(Solution):
    """`secret` and `hidden` count worlds by card; `flips` may be turned up now."""

    secret: dict[int, int]
    hidden: dict[str, dict[int, int]]
    flips: dict[str, int]

    @property
    def odds(self) -> dict[int, Fraction]:
        """Returns the chance of each card that can be the Secret Flower."""
        return {card: Fraction(count, self.worlds) for card, count in self.secret.items()}

    @property
    def safe(self) -> list[str]:
        """Returns the places that may be flipped now."""
        return list(self.flips)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "secret": {str(card): count for card, count in self.secret.items()},
            "odds": {str(card): float(chance) for card, chance in self.odds.items()},
            "hidden": {
                slot: {str(card): count for card, count in counts.items()}
                for slot, counts in self.hidden.items()
            },
            "flips": self.flips,
        }
