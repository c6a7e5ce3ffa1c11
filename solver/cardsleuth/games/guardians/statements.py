"""What a Guardians line can say, and how a record spells it."""

from dataclasses import dataclass
from typing import TypeAlias

from cardsleuth.games.guardians.looks import Look
from cardsleuth.games.guardians.rules import TABLE, UNNOTED, Declare, Move, Name, spell_move
from cardsleuth.model.claim import Claim


@dataclass(frozen=True, slots=True)
class Played:
    """A move, with what was seen of its card or heard in answer.

    A draw's spot and a name's guardian may be `UNNOTED`, and `yes` is None if it was not heard.
    """

    seat: int
    move: Move
    look: Look = Look()  # noqa: RUF009 - frozen
    yes: bool | None = False


@dataclass(frozen=True, slots=True)
class Dealt:
    """A `hand` or `table` line. `owner` is a seat's letter, or the table's."""

    owner: str
    looks: tuple[Look, ...]


@dataclass(frozen=True, slots=True)
class Seen:
    place: str
    look: Look


@dataclass(frozen=True, slots=True)
class Told:
    """A `clue` line: a yes or a no about some cards, which takes no turn."""

    places: tuple[str, ...]
    guardian: str
    yes: bool


@dataclass(frozen=True, slots=True)
class Stated:
    """A `clue` line with any other claim."""

    claim: Claim


@dataclass(frozen=True, slots=True)
class Missed:
    """A gap. `lost` are the places of mine whose cards were swapped away in it."""

    lost: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Elsewhere:
    looks: tuple[Look, ...]


@dataclass(frozen=True, slots=True)
class Flipped:
    places: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FirstTurn:
    turn: int


Statement: TypeAlias = (
    Played | Dealt | Seen | Told | Stated | Missed | Elsewhere | Flipped | FirstTurn
)


def spell(statement: Statement) -> str:
    """The statement as a record's line."""
    match statement:
        case Played(seat, Name() | Declare() as move, _, yes):
            answer = UNNOTED if yes is None else "yes" if yes else "no"
            return f"{spell_move(seat, move)} {answer}".replace("? ?", UNNOTED)
        case Played(seat, move, look):
            return spell_move(seat, move) + (f" {look}" if look.names else "")
        case Dealt(owner, looks):
            return " ".join(["table" if owner == TABLE else f"hand {owner}", *map(str, looks)])
        case Seen(place, look):
            return f"seen {place} {look}"
        case Told(places, guardian, yes):
            return " ".join(["clue", *places, guardian, "yes" if yes else "no"])
        case Stated(claim):
            return f"clue {claim.words}"
        case Missed(lost):
            return " ".join(["missed", *lost])
        case Elsewhere(looks):
            return " ".join(["elsewhere", *map(str, looks or [Look()])])
        case Flipped(places):
            return " ".join(["flipped", *places])
        case FirstTurn(turn):
            return f"turn {turn}"
