"""The Secret Flower as it lies on the table."""

from dataclasses import dataclass

from cardsleuth.model.table import Seat, Table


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
