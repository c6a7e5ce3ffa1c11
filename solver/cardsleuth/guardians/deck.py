"""The Guardians deck: each card's guardian, colour, city and win condition, and the words for its looks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import ClassVar, NamedTuple, Self

from cardsleuth.model.cards import CardSet, card_set
from cardsleuth.model.errors import (
    CardsleuthError,
    Note,
    ReadError,
    RuleError,
    did_you_mean,
    quoted,
)
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.position import CONDITIONS
from cardsleuth.records.decks import BUILT_IN, RULEBOOK, Deck, Row, Spreadsheet, read_sheet
from cardsleuth.records.heading import Decks
from cardsleuth.records.words import kept_name, words_of

HEADER = ("guardian", "colour", "city", "condition")
NEEDED = HEADER[:1]
"""A deck may leave out the other columns."""
TO_WIN = ("colour", "condition")
"""The columns by which a declaration is judged."""
CARDS = 16
GUARDIANS = ("garuda", "kirin", "merlion", "cheonyong")


_PLURALS = {"colour": "colours", "city": "cities", "condition": "win conditions"}


class Card(NamedTuple):
    """Empty where the deck lacks the column."""

    guardian: str
    colour: str = ""
    city: str = ""
    condition: str = ""


@dataclass(frozen=True)
class GuardiansDeck(Deck):
    """A deck for Secret Guardians."""

    game: ClassVar[str] = "guardians"
    faces: tuple[Card, ...]

    @cached_property
    def stand_in(self) -> bool:
        """Whether these are our invented cards. Here the deck is evidence, so that matters."""
        return sorted(self.faces) == sorted(built_in().faces)

    @property
    def caveat(self) -> Note | None:
        if not self.stand_in:
            return None
        return Note("These cards are a stand-in, which we invented.", code="stand_in_deck")

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(column for column, cell in zip(HEADER, self.faces[0], strict=True) if cell)

    def lacking(self, columns: Sequence[str] = HEADER) -> list[str]:
        return [column for column in columns if column not in self.columns]

    def what_to_add(self, needing: str, columns: Sequence[str] = HEADER) -> Note | None:
        """Why something cannot be told on this deck, if it lacks any of these columns."""
        if not (lacking := [_PLURALS[column] for column in self.lacking(columns)]):
            return None
        return Note(
            f"{needing} needs the cards' {listed(lacking)}, which the deck does not have.",
            "Add them with 'cardsleuth deck new guardians FILE', and name that file with 'deck FILE'.",
            "needs_deck",
        )

    def require(self, needing: str, columns: Sequence[str] = HEADER) -> None:
        if note := self.what_to_add(needing, columns):
            raise RuleError(note.cause, note.remedy, note.code)

    def whole(self) -> Self:
        if note := self.what_to_add("Dealing a game"):
            remedy = "Add them, or deal the sample's cards with '--deck built-in'."
            raise RuleError(note.cause, remedy, note.code, source=self.name)
        return self

    @property
    def warnings(self) -> tuple[Note, ...]:
        return tuple(
            Note(
                f"Only one card has the {column} {quoted(name)}.",
                did_you_mean(name, (other for other in self.sets[column] if other != name))
                or "Check it.",
                "lone_name",
            )
            for column in ("colour", "city")
            for name, cards in self.sets[column].items()
            if cards.bit_count() == 1
        )

    @cached_property
    def card_names(self) -> tuple[str, ...]:
        ids: list[str] = []
        for card in self.faces:
            plain = name = " ".join(filter(None, card[:2])).replace(" ", "-")
            copies = 1
            while name in ids:
                copies += 1
                name = f"{plain}-{copies}"
            ids.append(name)
        return tuple(ids)

    @cached_property
    def card_words(self) -> dict[str, str]:
        """By id, as a player says it: `red kirin`, and what tells it from another red kirin."""
        words = {}
        for name, card in zip(self.card_names, self.faces, strict=True):
            twins = [other for other in self.faces if other[:2] == card[:2]]
            words[name] = f"{card.colour} {card.guardian}".strip()
            if any(other.city != card.city for other in twins):
                words[name] += f" of {card.city}"
            if any(other.city == card.city and other != card for other in twins):
                words[name] += f" ({card.condition})"
        return words

    def in_words(self, card: int | str) -> str:
        return self.card_words[str(card)]

    @cached_property
    def sets(self) -> dict[str, dict[str, CardSet]]:
        """By column, then by name: the cards that show it."""
        sets: dict[str, dict[str, CardSet]] = {column: {} for column in HEADER}
        if "condition" in self.columns:
            sets["condition"] = dict.fromkeys(CONDITIONS, 0)
        for index, card in enumerate(self.faces):
            for column in self.columns:
                name = getattr(card, column)
                sets[column][name] = sets[column].get(name, 0) | 1 << index
        return sets

    def look_alikes(self, card: int) -> CardSet:
        """The cards that the deck does not tell from this one, with itself."""
        return card_set(other for other, face in enumerate(self.faces) if face == self.faces[card])

    def front(self, card: Card) -> tuple[str, ...]:
        """The names on a front, with its condition only where that tells two fronts apart."""
        conditions = {face.condition for face in self.faces if face[:2] == card[:2]}
        return tuple(filter(None, (*card[:2], card.condition if len(conditions) > 1 else "")))

    def table(self) -> list[list[str]]:
        return [list(self.columns), *([*filter(None, card)] for card in self.faces)]


@cache
def rulebook() -> GuardiansDeck:
    return GuardiansDeck(RULEBOOK, tuple(Card(name) for name in GUARDIANS for _ in range(4)))


@cache
def built_in() -> GuardiansDeck:
    """The sample. It agrees with all that the rulebook says; the rest is invented."""
    backs = (
        "jakarta same, jakarta different, seoul pairs, tokyo different",
        "singapore pairs, tokyo same, tokyo different, jakarta pairs",
        "tokyo pairs, seoul different, singapore same, singapore different",
        "seoul different, singapore pairs, jakarta pairs, seoul same",
    )
    cards = (
        Card(guardian, colour, *back.split())
        for guardian, row in zip(GUARDIANS, backs, strict=True)
        for colour, back in zip(("red", "blue", "green", "gold"), row.split(","), strict=True)
    )
    return GuardiansDeck(BUILT_IN, tuple(cards))


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """A name as a record's words spell it, whatever its spaces and hyphens."""
    return "".join(words_of(kept_name(name, folded=True))).replace("-", "")


def parse_deck(data: bytes | str, source: str) -> GuardiansDeck:
    return deck_of(read_sheet(data, source, [NEEDED]))


DECKS = Decks(rulebook, built_in, parse_deck)


def _columns(sheet: Spreadsheet) -> list[str]:
    """One that is wholly empty counts as left out."""
    filled = {column for row in sheet.rows for column, cell in row.cells.items() if cell}
    return [column for column in HEADER if column in filled or column in NEEDED]


def deck_of(sheet: Spreadsheet) -> GuardiansDeck:
    for fault in faults(sheet):
        raise fault
    # 'Hong Kong' and 'Hongkong' are one city, under its first spelling.
    names = {condition: condition for condition in CONDITIONS}
    columns = _columns(sheet)

    def name(cell: str) -> str:
        return names.setdefault(key_of(cell), kept_name(cell, folded=True))

    cards = (Card(**{column: name(row.cells[column]) for column in columns}) for row in sheet.rows)
    return GuardiansDeck(sheet.source, tuple(cards))


def faults(sheet: Spreadsheet) -> Iterator[CardsleuthError]:
    """Everything that is wrong with a Guardians deck."""
    common = Counter(key_of(row.cells["guardian"]) for row in sheet.rows if row.cells["guardian"])
    guardians = [name for name, _ in common.most_common(len(GUARDIANS))]
    columns = _columns(sheet)
    for other in sheet.columns:
        # Any other column holds notes, but this one's cards would be lost without a word.
        if other not in HEADER and (hint := did_you_mean(other, set(HEADER) - set(sheet.columns))):
            yield sheet.fault(f"A deck has no column {quoted(other)}.", hint, "no_header")
    for row in sheet.rows:
        for cause, remedy in _row_faults(row, columns, guardians):
            yield sheet.fault(cause, remedy, "bad_cell", row.line)
    if len(sheet.rows) != CARDS:
        yield sheet.fault(
            f"The deck has {counted(len(sheet.rows), 'card')}.",
            f"Give it {CARDS} rows, one a card.",
            "deck_size",
        )
    # A record names a card by these words, so each must have one meaning.
    meanings: dict[str, tuple[str, list[Row]]] = dict.fromkeys(CONDITIONS, ("condition", []))
    for column in (column for column in columns if column != "condition"):
        for key in dict.fromkeys(key_of(row.cells[column]) for row in sheet.rows[:CARDS]):
            rows = [row for row in sheet.rows if key_of(row.cells[column]) == key]
            other, theirs = meanings.setdefault(key, (column, rows))
            if key and theirs != rows:
                cause = f"{quoted(key)} is both a {other} and a {column}."
                yield sheet.fault(cause, "Rename one.", "ambiguous", rows[0].line)


def _row_faults(row: Row, columns: list[str], guardians: list[str]) -> Iterator[tuple[str, str]]:
    if empty := [f"'{column}'" for column in columns if not row.cells[column]]:
        yield f"Nothing stands under {listed(empty, 'or')}.", "Type what the card shows."
    for column in columns:
        cell = row.cells[column]
        key = key_of(cell)
        if not cell:
            continue
        if not key or {"#", "?"} & set(kept_name(cell, folded=True)):
            yield (
                f"A record could not name the {column} {quoted(cell)}.",
                "Type a word, without # or ?.",
            )
        elif column == "condition" and key not in CONDITIONS:
            yield (
                f"{quoted(cell)} is not a win condition.",
                f"{did_you_mean(key, CONDITIONS)} Type same "
                "(four of one colour), different (four colours) or pairs (two each of two).",
            )
        elif column == "guardian" and key not in guardians:
            yield (
                f"{quoted(cell)} would be a fifth guardian.",
                f"{did_you_mean(key, guardians)} Type {listed(guardians, 'or')}.",
            )


# Looks, from words to sets of cards and back.

ANY: CardSet = (1 << CARDS) - 1
_LONGEST_NAME = 8
# Nearer than 'berlin' is to 'merlion'.
_NEAR_MISS = 0.8
# Passing over one of these would turn 'not kirin' or 'maybe kirin' into 'kirin'.
_NO_NAMES = frozenset(
    words_of(
        "a an and are be but can could declare declares discard discards draw draws either flip "
        "flips has have i if is isn't isnt it may maybe might my name names neither never no non "
        "nor not or perhaps possibly probably swap swaps than then unless was yes"
    )
)


@dataclass(frozen=True, slots=True)
class Look:
    """What was seen of a card: the names for it, and the cards that fit.

    The `unchecked` names are of a column that the deck lacks, so they are shown but tell nothing.
    """

    names: tuple[str, ...] = ()
    cards: CardSet = ANY
    unchecked: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "-".join(self.names).replace(" ", "-") or "?"

    def and_also(self, other: "Look") -> "Look":
        return Look(
            tuple(dict.fromkeys(self.names + other.names)),
            self.cards & other.cards,
            tuple(dict.fromkeys(self.unchecked + other.unchecked)),
        )


class Looks:
    """One deck's words."""

    def __init__(self, deck: GuardiansDeck) -> None:
        self._deck = deck
        self._by_key = {
            key_of(name): Look((name,), cards)
            for column in deck.sets.values()
            for name, cards in column.items()
        }
        for index, (name, card) in enumerate(zip(deck.card_names, deck.faces, strict=True)):
            if card.colour and key_of(name) != key_of(card.guardian + card.colour):
                self._by_key[key_of(name)] = Look((name,), 1 << index)
        self._by_key["?"] = Look()
        self.read = lru_cache(maxsize=1024)(self._read)

    def _read(self, text: str) -> tuple[Look, ...]:
        """Spaces part looks and hyphens join them, except within a name such as 'hong kong'."""
        pieces = re.findall(r"(-?)([^ -]+)", text)
        looks: list[Look] = []
        at = 0
        while at < len(pieces):
            joined = looks.pop() if looks and pieces[at][0] else Look()
            for end in range(min(at + _LONGEST_NAME, len(pieces)), at, -1):
                if look := self._by_key.get("".join(word for _, word in pieces[at:end])):
                    break
            else:
                look = self._unchecked(pieces[at][1], joined)
            looks.append(joined.and_also(look))
            at = end
        return tuple(looks)

    def _unchecked(self, word: str, joined: Look) -> Look:
        """`joined` is what a hyphen ties the word to."""
        deck = self._deck
        if word in CONDITIONS:
            return Look((word,), ANY, (word,))
        # After a guardian, 'melon' is a colour and no slip.
        given = {
            name for names in deck.sets.values() if names.keys() & joined.names for name in names
        }
        is_near = did_you_mean(word, self._by_key.keys() - map(key_of, given), _NEAR_MISS)
        is_a_place = re.fullmatch("[a-z]?[0-9]+", word) and not joined.names
        if not deck.lacking(("colour", "city")) or is_near or is_a_place or word in _NO_NAMES:
            raise self._unknown(word)
        return Look((word,), ANY, (word,))

    def grouped(self, parts: Sequence[list[str]]) -> list[str]:
        """The words between commas. There, unchecked ones side by side are one name: 'kuala lumpur'."""

        def is_unchecked(word: str) -> bool:
            return not any(key_of(piece) in self._by_key for piece in word.split("-"))

        words: list[str] = []
        for part in parts:
            for unchecked, run in groupby(part, is_unchecked):
                words += ("-" if unchecked and parts[1:] else " ").join(run).split()
        return words

    def several(self, words: Sequence[str]) -> tuple[Look, ...]:
        return self.read(" ".join(words))

    def one(self, words: Sequence[str]) -> Look:
        """Where only one card can be meant, spaces do as well as hyphens."""
        look = Look()
        for part in self.several(words):
            look = look.and_also(part)
        return look

    def guardian(self, words: Sequence[str]) -> str:
        guardians, key = self._deck.sets["guardian"], "".join(words).replace("-", "")
        for name in guardians:
            if key_of(name) == key:
                return name
        raise ReadError(
            f"{quoted(' '.join(words))} is not a guardian.",
            f"{did_you_mean(key, guardians)} Type {listed(guardians, 'or')}.",
            "no_such_look",
        )

    def _unknown(self, word: str) -> ReadError:
        deck = self._deck
        examples = map(quoted, filter(None, (deck.card_names[0], deck.faces[0].city)))
        return ReadError(
            f"The deck has no {listed(deck.columns, 'or')} {quoted(word)}.",
            f"{did_you_mean(word, self._by_key)} Type what was seen, such as "
            f"{listed(examples, 'or')}, or ? for nothing.",
            "no_such_look",
        )


looks_of = lru_cache(maxsize=8)(Looks)
