"""What the views of both games have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias

from cardsleuth.model.cards import lowest
from cardsleuth.model.claim import Claim, Question, as_a_claim
from cardsleuth.model.errors import LineWarning
from cardsleuth.model.naming import Naming
from cardsleuth.model.phrases import capitalised
from cardsleuth.model.position import Clue, Position, Within, World, clues_claimed
from cardsleuth.model.table import Seat, Table
from cardsleuth.records.decks import Deck
from cardsleuth.records.privacy import is_private
from cardsleuth.records.record import Record
from cardsleuth.records.words import LETTERS, Seats, fold, words_of

_PLACE_AND_CARD = re.compile(r"clue (?:secret|[a-et]\d+)(?: is| is card)? (\S+)")
JSON_FORMAT = 1
NamedWorld: TypeAlias = dict[str, int | str]


class TurnStart(NamedTuple):
    line: int
    number: int
    seat: Seat


@dataclass(frozen=True, eq=False)
class View(ABC):
    """What one seat knows of a game, or what is open to all.

    `record` holds only the lines that this view may see; the others are blank. `supposed` holds the
    claims that `suppose` has narrowed it by, as they are said back.
    """

    record: Record
    deck: Deck = field(repr=False)
    seats: Seats = field(repr=False)
    seat: int | None
    position: Position = field(repr=False)
    supposed: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def name(self) -> str:
        """Returns `public`, or the seat's letter."""
        return "public" if self.seat is None else LETTERS[self.seat]

    @property
    def places(self) -> tuple[str, ...]:
        """Returns every place that holds a card, as records name it."""
        return tuple(self.slots)

    @property
    @abstractmethod
    def table(self) -> Table:
        """Returns the game as it lies: a `FlowerTable` or a `GuardiansTable`."""

    @property
    @abstractmethod
    def warnings(self) -> tuple[LineWarning, ...]:
        """Returns what was odd but was taken as typed, by line."""

    @property
    @abstractmethod
    def slots(self) -> dict[str, int]:
        """Each place's slot in the position."""

    @property
    @abstractmethod
    def turns(self) -> list[TurnStart]:
        """The turns that are in the record."""

    @abstractmethod
    def told(self, text: str, line: int | None) -> str:
        """An open statement as a sentence, were it on this line or added. As typed, if it is none."""

    @cached_property
    def clue_lines(self) -> list[int]:
        lines = enumerate(self.record.lines[self.record.game_line :], self.record.game_line + 1)
        return [line for line, text in lines if words_of(text)[:1] == ["clue"]]

    @cached_property
    def clue_numbers(self) -> dict[int, int]:
        """By line, from 1. A clue that turns a card face up has none: it is part of the set-up."""
        shown = {
            clue.line
            for clue in self.position.clues
            if isinstance(clue, Within) and clue.cards.bit_count() == 1 and self.turns_up(clue)
        }
        written = (line for line in self.clue_lines if line not in shown)
        return {line: number for number, line in enumerate(written, 1)}

    def turns_up(self, clue: Within) -> bool:
        """Only a line that just names a place and its card does. Any other is for the solver."""
        is_written = clue.cards and clue.line in self.clue_lines
        said = " ".join(words_of(self.record.lines[clue.line - 1])) if is_written else ""
        if not (named := _PLACE_AND_CARD.fullmatch(said)):
            return False
        # Where Guardians cards look alike, their names differ only after the guardian and colour.
        return named[1].split("-")[:2] == fold(str(self.card(lowest(clue.cards)))).split("-")[:2]

    @property
    def without_clues(self) -> Position:
        """What the other lines tell, which no fix of a puzzle may change."""
        return self.position.keeping({*self.position.lines} - {*self.clue_lines})

    @property
    def is_puzzle(self) -> bool:
        """Whether it has clues, and no turn has been played."""
        return bool(self.clue_lines) and not self.turns

    @cached_property
    def naming(self) -> Naming:
        return Naming.among(self.seats.all, self.slots)

    def called(self, place: str) -> str:
        return self.naming.card(place)

    def label(self, place: str) -> str:
        """For a row of figures, which is also where a reader of the record looks up what to type."""
        if not self.record.out_of_sight:
            return place
        return "Flower" if place == "secret" else capitalised(self.naming.card(place, again=True))

    def pointed_at(self, places: Sequence[str], last: str = "and", look: str = "") -> str:
        """Cards to act on: with their `look`, and with what to type for a reader of the record."""
        typed = [] if self.record.out_of_sight else [p for p in places if p != "secret"]
        aside = ", ".join([*typed, *filter(None, [look])])
        return self.naming.cards(places, last) + (f" ({aside})" if aside else "")

    def turn_of(self, line: int) -> int | None:
        """The turn in which a line was noted; None before the first."""
        return next((turn.number for turn in reversed(self.turns) if turn.line <= line), None)

    def cited(self, lines: Iterable[int], last: str = " and ") -> str:
        """`lines 4 and 6`, or the turns of a record that is out of sight."""
        lines = sorted(set(lines))
        parts = _numbered("line", lines, last)
        if self.record.out_of_sight:
            own = [line for line in lines if is_private(self.record.lines[line - 1])]
            clues = self.clue_numbers if self.is_puzzle else {}
            turns = {self.turn_of(line) for line in lines if line not in (*own, *clues)}
            parts = [
                *(["private cards" if self.seat is None else "your cards"] if own else []),
                *(["the set-up"] if None in turns else []),
                *_numbered("clue", [clues[line] for line in lines if line in clues], last),
                *_numbered("turn", sorted(filter(None, turns)), last),
            ]
        return last.join(parts) or "the rules alone"

    @property
    def open_position(self) -> Position | None:
        """What is open to all, in a game that has such a thing."""
        return None

    @property
    def questions(self) -> Mapping[tuple[str, str], Clue]:
        """What a solution counts besides each card in each place, by topic and name."""
        return {}

    def knock_on(self, line: int, text: str) -> dict[int, str]:
        """By line, what else must change if this line is to say `text`."""
        return {}

    @abstractmethod
    def reads(self, text: str) -> bool:
        """Whether a line has the form of a statement, though it may break a rule."""

    @abstractmethod
    def sentence(self, text: str) -> Claim | Question:
        """Reads a claim or a question about the game as it now lies."""

    def claim(self, text: str) -> Claim:
        return as_a_claim(self.sentence(text))

    @property
    def clues_read(self) -> dict[int, str]:
        """By line, each clue as it was understood."""
        return {line: self.told(self.record.lines[line - 1], line) for line in self.clue_lines}

    def supposing(self, claim: Claim) -> Self:
        clues = clues_claimed(claim.fact, claim.words, self.position.cards)
        return replace(
            self, position=self.position.plus(*clues), supposed=(*self.supposed, claim.words)
        )

    @abstractmethod
    def card(self, card: int) -> int | str:
        """A card as results name it."""

    def named(self, world: World) -> NamedWorld:
        return {place: self.card(world[slot]) for place, slot in self.slots.items()}


def _numbered(noun: str, numbers: Sequence[int], last: str) -> list[str]:
    if not numbers[1:]:
        return [f"{noun} {number}" for number in numbers]
    return [f"{noun}s {', '.join(map(str, numbers[:-1]))}{last}{numbers[-1]}"]


def json_heading(view: View) -> dict[str, Any]:
    """The keys that every result about a view starts with."""
    caveat = {"stand_in": True, "note": view.deck.caveat} if view.deck.caveat else {}
    return {
        "format": JSON_FORMAT,
        "game": view.record.game,
        "view": view.name,
        "deck": view.deck.name,
        **caveat,
        **({"supposed": list(view.supposed)} if view.supposed else {}),
        "warnings": [warning.to_json() for warning in view.warnings],
    }
