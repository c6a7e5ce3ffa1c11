"""The deal, the order of turns and the win rule."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from cardsleuth.reading.seats import LETTERS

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
