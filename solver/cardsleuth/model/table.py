"""The game as it lies on the table, as one view sees it. Front ends and bots read this."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seat:
    """`letter` is `a` to `e`. `name` is the player's, or empty if the record gives none."""

    letter: str
    name: str

    @property
    def called(self) -> str:
        """Returns `Ben`, or `Seat b` if there is no name."""
        return self.name or f"Seat {self.letter}"

    @property
    def label(self) -> str:
        """Returns `Ben (b)`, or `seat b` if there is no name."""
        return f"{self.name} ({self.letter})" if self.name else f"seat {self.letter}"


@dataclass(frozen=True)
class LegalMove:
    """`line` is the move as a bot gives it: its statement, without what is then seen or heard.

    `verb` says what is done: `asks` or `guesses` in Flower, and as in the record in Guardians.
    `target` is the place, the guardian or the card guessed. `using` is the Question card played,
    or the place that a swap takes from, and is otherwise None.
    """

    line: str
    verb: str
    target: str
    using: str | None = None


@dataclass(frozen=True)
class Table:
    """What the tables of both games have.

    `seats` run clockwise from the starting player. `me` is the view's own, or None in the public
    view. `turn` is the number of the turn in hand, `due` the seat that must move, if just one must,
    and `step` what comes next. `moves` are the legal moves of that step, as far as this view knows.
    `claims` are those that `clue` lines make, as they are said back.
    """

    seats: tuple[Seat, ...]
    me: Seat | None
    turn: int
    due: Seat | None
    step: str
    moves: tuple[LegalMove, ...]
    claims: tuple[str, ...]

    def seat(self, letter: str) -> Seat:
        """Returns the seat with this letter, or whose place this is. Raises KeyError for any other."""
        return {seat.letter: seat for seat in self.seats}[letter.rstrip("0123456789")]
