"""The Guardians deck: each card's guardian, colour, city and win condition."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import ClassVar, NamedTuple

from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import CONDITIONS
from cardsleuth.model.errors import CardsleuthError, did_you_mean, quoted
from cardsleuth.model.notes import Note
from cardsleuth.model.phrases import counted, listed
from cardsleuth.reading.deck import BUILT_IN, Deck
from cardsleuth.reading.sheet import Row, Sheet, read_sheet
from cardsleuth.reading.words import kept_name, words_of

HEADER = ("guardian", "colour", "city", "condition")
CARDS = 16
GUARDIANS = ("garuda", "kirin", "merlion", "cheonyong")


class Card(NamedTuple):
    guardian: str
    colour: str
    city: str
    condition: str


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
        return Note(
            "This uses the stand-in deck, whose colours and cities are invented, so it may not "
            "fit your cards.",
            "Type in your own with 'cardsleuth deck new guardians'.",
            "stand_in_deck",
        )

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
            plain = name = f"{card.guardian}-{card.colour}".replace(" ", "-")
            copies = 1
            while name in ids:
                copies += 1
                name = f"{plain}-{copies}"
            ids.append(name)
        return tuple(ids)

    @cached_property
    def sets(self) -> dict[str, dict[str, CardSet]]:
        """By column, then by name: the cards that show it."""
        sets: dict[str, dict[str, CardSet]] = {column: {} for column in HEADER}
        sets["condition"] = dict.fromkeys(CONDITIONS, 0)
        for index, card in enumerate(self.faces):
            for column, name in zip(HEADER, card, strict=True):
                sets[column][name] = sets[column].get(name, 0) | 1 << index
        return sets

    def front(self, card: Card) -> tuple[str, ...]:
        """The names on a front, with its condition only where that tells two fronts apart."""
        conditions = {face.condition for face in self.faces if face[:2] == card[:2]}
        return (*card[:2], card.condition) if len(conditions) > 1 else card[:2]

    def table(self) -> list[list[str]]:
        return [list(HEADER), *map(list, self.faces)]


@cache
def built_in() -> GuardiansDeck:
    """The stand-in. It agrees with all that the rulebook says; the rest is invented."""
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
    return deck_of(read_sheet(data, source, [HEADER]))


def deck_of(sheet: Sheet) -> GuardiansDeck:
    for fault in faults(sheet):
        raise fault
    # 'Hong Kong' and 'Hongkong' are one city, under its first spelling.
    names = {condition: condition for condition in CONDITIONS}
    cards = (
        Card(
            *(
                names.setdefault(key_of(row.cells[c]), kept_name(row.cells[c], folded=True))
                for c in HEADER
            )
        )
        for row in sheet.rows
    )
    return GuardiansDeck(sheet.source, tuple(cards))


def faults(sheet: Sheet) -> Iterator[CardsleuthError]:
    """Everything that is wrong with a Guardians deck."""
    common = Counter(key_of(row.cells["guardian"]) for row in sheet.rows if row.cells["guardian"])
    guardians = [name for name, _ in common.most_common(len(GUARDIANS))]
    for row in sheet.rows:
        for cause, remedy in _row_faults(row, guardians):
            yield sheet.fault(cause, remedy, "bad_cell", row.line)
    if len(sheet.rows) != CARDS:
        yield sheet.fault(
            f"The deck has {counted(len(sheet.rows), 'card')}.",
            f"Give it {CARDS} rows, one a card.",
            "deck_size",
        )
    # A record names a card by these words, so each must have one meaning.
    meanings: dict[str, tuple[str, list[Row]]] = dict.fromkeys(CONDITIONS, ("condition", []))
    for column in HEADER[:-1]:
        for key in dict.fromkeys(key_of(row.cells[column]) for row in sheet.rows[:CARDS]):
            rows = [row for row in sheet.rows if key_of(row.cells[column]) == key]
            other, theirs = meanings.setdefault(key, (column, rows))
            if key and theirs != rows:
                cause = f"{quoted(key)} is both a {other} and a {column}."
                yield sheet.fault(cause, "Rename one.", "ambiguous", rows[0].line)


def _row_faults(row: Row, guardians: list[str]) -> Iterator[tuple[str, str]]:
    if empty := [f"'{column}'" for column in HEADER if not row.cells[column]]:
        yield f"Nothing stands under {listed(empty, 'or')}.", "Type what the card shows."
    for column in HEADER:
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
