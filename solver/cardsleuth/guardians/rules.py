"""Secret Guardians' places, turns and moves; how it lies on the table; and what a seat can know of it."""

from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import chain
from typing import Any, ClassVar, TypeAlias, cast

from cardsleuth.guardians.deck import CARDS
from cardsleuth.model.errors import ReadError, RuleError, quoted
from cardsleuth.model.phrases import listed
from cardsleuth.model.table import Seat, Table
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import Solution

# Where each card lies, whose turn it is, and what may be done. Records and bots both play by this.
#
# Cards are known here only by their place in the deal, never by their faces, so a `Layout` is open to all.

HAND = 3
TABLE = "t"
UNNOTED = "?"


class TurnStep(StrEnum):
    DRAW = "draw"
    NAME = "name"
    ACT = "act"
    DISCARD = "discard"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Draw:
    verb: ClassVar[str] = "draws"
    place: str


@dataclass(frozen=True, slots=True)
class Name:
    verb: ClassVar[str] = "names"
    guardian: str


@dataclass(frozen=True, slots=True)
class Flip:
    verb: ClassVar[str] = "flips"
    place: str


@dataclass(frozen=True, slots=True)
class Swap:
    verb: ClassVar[str] = "swaps"
    place: str
    taken: str


@dataclass(frozen=True, slots=True)
class Declare:
    verb: ClassVar[str] = "declares"
    place: str


@dataclass(frozen=True, slots=True)
class Discard:
    verb: ClassVar[str] = "discards"
    place: str


Move: TypeAlias = Draw | Name | Flip | Swap | Declare | Discard

_MOVES: dict[TurnStep, tuple[type[Move], ...]] = {
    TurnStep.DRAW: (Draw,),
    TurnStep.NAME: (Name,),
    TurnStep.ACT: (Flip, Swap, Declare, Discard),
    TurnStep.DISCARD: (Discard,),
    TurnStep.OVER: (),
}


def spell_move(seat: int, move: Move) -> str:
    """The move as a record's line, up to what was seen or heard."""
    what = move.guardian if isinstance(move, Name) else move.place
    return f"{LETTERS[seat]} {move.verb} {what}" + (
        f" {move.taken}" if isinstance(move, Swap) else ""
    )


def dealt_places(players: int) -> list[str]:
    """Where cards 0 to 15 lie at the deal."""
    hands = [f"{seat}{n}" for seat in LETTERS[:players] for n in range(1, HAND + 1)]
    return hands + [f"{TABLE}{n}" for n in range(1, CARDS - len(hands) + 1)]


class Layout:
    """After a gap, `anyone` may draw next, and the flipped cards of the `unsure` seats are not known.

    `table_is_blank` while nothing tells the table's cards apart.
    """

    def __init__(self, players: int) -> None:
        self.players = players
        self.cards = {place: card for card, place in enumerate(dealt_places(players))}
        self.spots = [place for place in self.cards if place[0] == TABLE]
        self.flipped: frozenset[int] = frozenset()
        self.turn = 1
        self.step = TurnStep.DRAW
        self.last_discard: int | None = None
        self.protected: tuple[int, ...] = ()
        self.anyone, self.table_is_blank = False, True
        self.unsure: frozenset[int] = frozenset()
        self._swapped: tuple[int, ...] = ()
        self._drawn: int | None = None
        self._declared: int | None = None
        self._empty = ""

    def copy(self) -> "Layout":
        other = copy(self)
        other.cards = dict(self.cards)
        return other

    def after_gap(self, me: int, kept: Collection[str]) -> "Layout":
        """Cards keep their numbers at the `kept` places. The other numbers go to other cards."""
        new = Layout(self.players)
        stay = {place: self.cards[place] for place in kept}
        free = (card for card in range(CARDS) if card not in stay.values())
        new.cards = {place: stay[place] if place in stay else next(free) for place in new.cards}
        new.flipped = self.flipped & set(stay.values())
        new.turn = self.turn + (self.step is not TurnStep.DRAW)
        new.anyone, new.unsure = True, frozenset(range(self.players)) - {me}
        return new

    def handed_to(self, seat: int) -> "Layout":
        """After a gap. How many turns it hid is not known, so it counts as few as can be."""
        new = self.copy()
        new.turn += (seat - self.seat) % self.players
        new.anyone = False
        return new

    @property
    def seat(self) -> int:
        """Whose turn it is; once the game is over, who won."""
        return (self.turn - 1) % self.players

    @property
    def due_verbs(self) -> list[str]:
        return [kind.verb for kind in _MOVES[self.step]]

    @property
    def spot_may_be_unnoted(self) -> bool:
        return self.table_is_blank or len(self.spots) == 1

    def hand(self, seat: int) -> list[str]:
        places = (f"{LETTERS[seat]}{n}" for n in range(1, HAND + 2))
        return [place for place in places if place in self.cards]

    def places(self) -> list[str]:
        """Every place that holds a card: the hands, then the table."""
        hands = [place for seat in range(self.players) for place in self.hand(seat)]
        return hands + [spot for spot in self.spots if spot in self.cards]

    def held(self, seat: int) -> tuple[int, ...]:
        return tuple(self.cards[place] for place in self.hand(seat))

    def face_out(self, seat: int) -> tuple[int, ...]:
        return tuple(card for card in self.held(seat) if card not in self.flipped)

    def shows_front(self, seat: int, place: str) -> bool:
        """A seat sees its own flipped cards' fronts, and those that face out of the other hands."""
        own, flipped = place[0] == LETTERS[seat], self.cards[place] in self.flipped
        return place[0] != TABLE and own == flipped

    def card_at(self, place: str) -> int:
        if place not in self.cards:
            near = [other for other in self.places() if other[0] == place[0]] or self.places()
            raise RuleError(
                f"There is no card at {place} now.", f"Type {listed(near, 'or')}.", "no_such_place"
            )
        return self.cards[place]

    def require_play(self) -> None:
        if self.step is TurnStep.OVER:
            cause = f"The game is over: seat {LETTERS[self.seat]} has won."
            raise RuleError(cause, "Remove this line.", "game_over")

    def check(self, seat: int, move: Move) -> None:
        """Raises if the move cannot have happened."""
        mover = LETTERS[self.seat]
        self.require_play()
        if self.anyone:
            raise RuleError(
                "After a gap, the next move is a draw.",
                f"Type '{LETTERS[seat]} draws ?'.",
                "out_of_turn",
            )
        if seat != self.seat or not isinstance(move, _MOVES[self.step]):
            cause = "out of turn" if seat != self.seat else "out of step"
            due = listed((f"'{mover} {verb}'" for verb in self.due_verbs), "or")
            acting = (
                seat == self.seat
                and self.step is TurnStep.DISCARD
                and isinstance(move, _MOVES[TurnStep.ACT])
            )
            why = " A turn has one action at most, and only after a yes." if acting else ""
            gap = ", or 'missed' if you did not follow the play" if seat != self.seat else ""
            raise RuleError(
                f"This is {cause}.{why}", f"The next line must be {due}{gap}.", "out_of_turn"
            )
        if not isinstance(move, Name):
            self._check_places(move, mover)

    def _check_places(self, move: Draw | Flip | Swap | Declare | Discard, mover: str) -> None:
        card = self.card_at(move.place)
        if isinstance(move, Draw):
            if move.place[0] != TABLE:
                raise RuleError(
                    "A card is drawn from the table.", "Type a spot such as t1.", "bad_move"
                )
        elif move.place[0] != mover:
            first = " The player's own card comes first." if isinstance(move, Swap) else ""
            fix = f"{mover}1 to {mover}4"
            if isinstance(move, Swap) and move.taken in self.hand(self.seat):
                fix = f"'{spell_move(self.seat, Swap(move.taken, move.place))}'"
            raise RuleError(
                f"{move.place} is not seat {mover}'s card.{first}", f"Type {fix}.", "bad_move"
            )
        elif isinstance(move, Flip) and card in self.flipped:
            raise RuleError(
                f"{move.place} is flipped already.", "Type a card that faces out.", "bad_move"
            )
        elif (
            isinstance(move, Declare) and card not in self.flipped and self.seat not in self.unsure
        ):
            raise RuleError(f"{move.place} is not flipped.", "Type a flipped card.", "bad_move")
        elif isinstance(move, Swap):
            self.card_at(move.taken)
            if move.taken[0] == mover:
                raise RuleError(
                    "A swap within one hand is not allowed.",
                    "Type a table card or another player's card second.",
                    "bad_move",
                )

    def ban(self, move: Move) -> str:
        """Why the rules forbid a move that can all the same be played; empty if they do not."""
        match move:
            # With five players the only table card is always the last discard: a house rule.
            case Draw(place) if self.cards[place] == self.last_discard and len(self.spots) > 1:
                return "The card that was just discarded may not be drawn."
            case Swap(_, taken) if self.cards[taken] in self.flipped:
                return "A flipped card may not be taken."
            case Swap(_, taken) if self.cards[taken] in self.protected:
                return "A card that was swapped in the last turn may not be taken."
            case Discard(place) if self.cards[place] == self._drawn:
                return "The card that was just drawn may not be discarded."
            case Discard(place) if self.cards[place] == self._declared:
                return "The card that was just declared may not be discarded."
        return ""

    def legal_moves(self, guardians: tuple[str, ...]) -> list[Move]:
        return [move for move in self._possible(guardians) if not self.ban(move)]

    def _possible(self, guardians: tuple[str, ...]) -> Iterator[Move]:
        own = self.hand(self.seat)
        if self.step is TurnStep.DRAW:
            yield from map(Draw, self.spots)
        elif self.step is TurnStep.NAME:
            yield from map(Name, guardians)
        elif self.step is TurnStep.ACT:
            others = [place for place in self.places() if place not in own]
            for place in own:
                yield Declare(place) if self.cards[place] in self.flipped else Flip(place)
                if self.seat in self.unsure and self.cards[place] not in self.flipped:
                    yield Declare(place)
            yield from (Swap(place, taken) for place in own for taken in others)
        if self.step in (TurnStep.ACT, TurnStep.DISCARD):
            yield from map(Discard, own)

    def play(self, move: Move, yes: bool | None = False) -> None:
        """`yes` is what the table answered to a name or a declaration, or None if that was not heard."""
        cards, fourth = self.cards, f"{LETTERS[self.seat]}{HAND + 1}"
        self.step = TurnStep.DISCARD
        match move:
            case Draw(place):
                self._drawn = cards[fourth] = cards.pop(place)
                self._empty, self.step = place, TurnStep.NAME
            case Name():
                self.step = TurnStep.DISCARD if yes is False else TurnStep.ACT
            case Flip(place):
                self.flipped |= {cards[place]}
            case Swap(place, taken):
                self._swapped = cards[place], cards[taken]
                cards[taken], cards[place] = self._swapped
                self.flipped -= set(self._swapped)
            case Declare(place):
                self._declared = cards[place]
                self.flipped -= set(self.held(self.seat))
                self.step = TurnStep.OVER if yes else TurnStep.DISCARD
            case Discard(place):
                self.last_discard = cards[self._empty] = cards[place]
                cards[place] = cards[fourth]
                del cards[fourth]
                self.flipped -= {self.last_discard}
                self.protected, self._swapped = self._swapped, ()
                self._drawn = self._declared = None
                self.table_is_blank = False
                self.turn += 1
                self.step = TurnStep.DRAW


# Secret Guardians as it lies on the table.


@dataclass(frozen=True)
class Place:
    """A card where it lies now. `card` numbers it from the deal, and stays with it as it moves.

    `front` says that its front faces me. `guardian`, `colour`, `city` and `condition` are what I
    have noted of it, or None. It is `noted` once I have given all that the deck knows of that side.
    """

    name: str
    card: int
    flipped: bool
    front: bool
    guardian: str | None
    colour: str | None
    city: str | None
    condition: str | None
    noted: bool


@dataclass(frozen=True)
class GuardiansTable(Table):
    """`step` is `draw`, `name`, `act`, `discard`, or `over` once there is a `winner`.

    `hands` are by seat's letter, and `spots` by name, with None for the one that a draw left empty.
    `names` gives the deck's guardians, colours, cities and conditions, by column, and `fronts` the
    look of each different front, with the names that make it. `in_sight` has the looks of the
    last `elsewhere` line. `spot_matters` unless a draw may leave its spot unnoted. After a gap, no
    seat is `due` until one draws, and the calls of the `unsure` seats tell nothing.
    """

    me: Seat
    hands: dict[str, tuple[Place, ...]]
    spots: dict[str, Place | None]
    winner: Seat | None
    in_sight: tuple[str, ...]
    spot_matters: bool
    unsure: tuple[Seat, ...]
    names: dict[str, tuple[str, ...]]
    fronts: dict[str, tuple[str, ...]]

    @property
    def my_hand(self) -> tuple[Place, ...]:
        """Returns the cards that I hold."""
        return self.hands[self.me.letter]

    @property
    def places(self) -> dict[str, Place]:
        """Returns every card by its place: the hands, then the table."""
        cards = chain(*self.hands.values(), self.spots.values())
        return {place.name: place for place in cards if place}


# What one seat can know of a Guardians game.


@dataclass(frozen=True)
class GuardiansSolution(Solution):
    """Counts of worlds.

    `cards`: by place, then card. `naming`: those in which naming a guardian would get a yes.
    `conditions`: those in which my four cards meet each condition. `declaring`: those in which
    declaring each of my flipped cards would win. The last two are empty while I hold three cards.
    """

    cards: dict[str, dict[str, int]]
    naming: dict[str, int]
    conditions: dict[str, int]
    declaring: dict[str, int]

    @property
    def guardians(self) -> dict[str, dict[str, int]]:
        """Returns the worlds by place, then guardian."""
        return {place: self._counts(place, "guardian") for place in self.cards}

    def odds(self, place: str, column: str | None = None) -> dict[str, Fraction]:
        """Returns the chance of each card at a place, or of each guardian, colour, city or
        condition.

        Raises ReadError if there is no such place or column.
        """
        header = self.view.deck.table()[0]
        for name, choices in ((place, self.cards), (column or header[0], header)):
            if name not in choices:
                raise ReadError(
                    f"There is no {quoted(name)}.",
                    f"Choose {listed(choices, 'or')}.",
                    "no_such_choice",
                )
        return {name: Fraction(n, self.worlds) for name, n in self._counts(place, column).items()}

    def _counts(self, place: str, column: str | None) -> dict[str, int]:
        header, *rows = self.view.deck.table()
        faces = dict(zip(self.view.deck.card_names, rows, strict=True))
        counts: dict[str, int] = {}
        for card, count in self.cards[place].items():
            name = card if column is None else faces[card][header.index(column)]
            counts[name] = counts.get(name, 0) + count
        return counts

    @property
    def safe(self) -> list[str]:
        """Returns the cards that I may declare at this very step, and win in every world."""
        if self.view.table.step != "act" or self.view.supposed:
            return []
        return [place for place, count in self.declaring.items() if count == self.worlds]

    def to_json(self) -> dict[str, Any]:
        table = cast(GuardiansTable, self.view.table)
        mover = table.due or table.winner
        four = {"conditions": self.conditions, "declaring": self.declaring}
        return super().to_json() | {
            "cards": self.cards,
            "guardians": self.guardians,
            "naming": self.naming,
            **(four if self.conditions else {}),
            "safe": self.safe,
            "flipped": [name for name, place in table.places.items() if place.flipped],
            "next": {"turn": table.turn, "seat": mover and mover.letter, "step": table.step},
        }
