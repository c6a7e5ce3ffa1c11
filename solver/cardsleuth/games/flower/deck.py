"""The Flower deck: what each card asks, and how each card answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import cycle
from typing import ClassVar, Self

from cardsleuth.model.cards import CardSet, card_set
from cardsleuth.model.errors import CardsleuthError, LimitError, did_you_mean, quoted
from cardsleuth.model.notes import Note
from cardsleuth.model.phrases import listed
from cardsleuth.reading.deck import BUILT_IN, RULEBOOK, Deck
from cardsleuth.reading.deck_line import Decks
from cardsleuth.reading.sheet import Row, Sheet, read_sheet
from cardsleuth.reading.words import fold, kept_name

HEADER = ("card", "asks")
MAX_CARDS = 32
# 4-Jan, Jan-04, 1/4/2026, 2026-01-04, the Japanese form, and a date's serial number.
_DATE = re.compile(
    r"\d\d?[-./] ?[^\W\d]{3,4}\.?(-\d+)?|[^\W\d]{3,4}[-.] ?\d\d|\d+([-./])\d+\2\d+( .*)?"
    r"|\d+\u6708\d+\u65e5|4\d{4}"
)


@dataclass(frozen=True)
class Question:
    """`answers` holds each answer's name and the cards that give it."""

    name: str
    answers: tuple[tuple[str, CardSet], ...]

    def answer_for(self, card: int) -> tuple[str, CardSet]:
        return next(answer for answer in self.answers if answer[1] >> card & 1)


@dataclass(frozen=True)
class FlowerDeck(Deck):
    """A deck for The Secret Flower. A card that `asks` nothing is one whose question is not known."""

    game: ClassVar[str] = "flower"
    questions: tuple[Question, ...]
    asks: tuple[str, ...]
    filled_in: bool = field(default=False, compare=False)

    def __len__(self) -> int:
        return len(self.asks)

    @property
    def stand_in(self) -> bool:
        """Whether some card asks a question that we made up. Deduction never depends on that."""
        return self.filled_in or self.asks == built_in().asks

    def whole(self) -> Self:
        """The cards whose questions are not known take the questions in turn."""
        if all(self.asks):
            return self
        names = cycle(question.name for question in self.questions)
        asks = tuple(known or name for known, name in zip(self.asks, names, strict=False))
        return replace(self, asks=asks, filled_in=True)

    def question(self, name: str) -> Question:
        return next(question for question in self.questions if question.name == name)

    @property
    def warnings(self) -> tuple[Note, ...]:
        return tuple(
            Note(
                f"Under {quoted(question.name)}, a spreadsheet seems to have made dates of the "
                f"ranges: {listed(map(quoted, dates))}.",
                "Type each as '1 to 4', which it leaves alone.",
                "ranges_as_dates",
            )
            for question in self.questions
            if (dates := [answer for answer, _ in question.answers if _DATE.fullmatch(answer)])
        )

    @cached_property
    def cards(self) -> CardSet:
        return card_set(range(1, len(self) + 1))

    @property
    def card_names(self) -> tuple[int, ...]:
        return tuple(range(1, len(self) + 1))

    def table(self) -> list[list[str]]:
        return [[*HEADER, *(question.name for question in self.questions)]] + [
            [str(card), asks, *(question.answer_for(card)[0] for question in self.questions)]
            for card, asks in enumerate(self.asks, 1)
        ]


@cache
def rulebook() -> FlowerDeck:
    def question(name: str, answers: dict[str, range | tuple[int, ...]]) -> Question:
        return Question(name, tuple((answer, card_set(cards)) for answer, cards in answers.items()))

    questions = (
        question("range", {f"{low}-{low + 3}": range(low, low + 4) for low in (1, 5, 9, 13)}),
        question("parity", {"odd": range(1, 17, 2), "even": range(2, 17, 2)}),
        question(
            "stem",
            {"herbaceous": (1, 2, 5, 6, 9, 10, 13, 14), "woody": (3, 4, 7, 8, 11, 12, 15, 16)},
        ),
        # Only one colour's name is known.
        question(
            "colour",
            {
                "colour of 1": (1, 4, 6, 7),
                "colour of 2": (2, 3, 5, 8),
                "red": (9, 12, 14, 15),
                "colour of 10": (10, 11, 13, 16),
            },
        ),
    )
    return FlowerDeck(RULEBOOK, questions, ("",) * 16)


@cache
def built_in() -> FlowerDeck:
    return replace(rulebook().whole(), name=BUILT_IN)


def parse_deck(data: bytes | str, source: str) -> FlowerDeck:
    return deck_of(read_sheet(data, source, [HEADER]))


DECKS = Decks(rulebook, built_in, parse_deck)


def deck_of(sheet: Sheet) -> FlowerDeck:
    for fault in faults(sheet):
        raise fault
    rows = sorted(sheet.rows, key=lambda row: _card_number(row) or 0)
    questions = []
    for name in _question_columns(sheet):
        answers: dict[str, tuple[str, CardSet]] = {}
        for card, row in enumerate(rows, 1):
            # `deck new` spells ranges out, to keep a spreadsheet from making dates of them.
            answer = re.sub(r"^([0-9]+) to ([0-9]+)$", r"\1-\2", row.cells[name])
            key = fold(answer)
            shown, cards = answers.get(key, (answer, 0))
            answers[key] = shown, cards | 1 << card
        questions.append(Question(name, tuple(answers.values())))
    return FlowerDeck(sheet.source, tuple(questions), tuple(_asks(r) for r in rows))


def faults(sheet: Sheet) -> Iterator[CardsleuthError]:
    """Everything that is wrong with a Flower deck."""
    questions = _question_columns(sheet)
    if not questions:
        yield sheet.fault(
            "The deck has no question.", "Add a column for each, after 'asks'.", "deck_size"
        )
        return
    seen: dict[int, int] = {}
    for row in sheet.rows:
        card = _card_number(row)
        if not card:
            typed = quoted(row.cells["card"])
            yield sheet.fault(
                f"{typed} is not a card's number.", "Type 1, 2, 3 and so on.", "bad_cell", row.line
            )
            continue
        if card in seen:
            yield sheet.fault(
                f"Card {card} stands twice.",
                f"Renumber this one or that on line {seen[card]}.",
                "card_twice",
                row.line,
                first_row=[r.line for r in sheet.rows].index(seen[card]) + 1,
            )
        seen.setdefault(card, row.line)
        yield from _cell_faults(sheet, row, questions)
    if len(seen) > MAX_CARDS:
        yield LimitError(
            f"The deck has {len(seen)} cards, and the limit is {MAX_CARDS}.",
            "Remove some.",
            "too_large",
            source=sheet.source,
        )
    elif missing := [card for card in range(1, len(seen) + 1) if card not in seen]:
        yield sheet.fault(
            f"The deck has no card {listed(missing, 'or')}.",
            "Number the cards from 1, with no gap.",
            "deck_size",
        )
    elif not seen:
        yield sheet.fault(
            "The deck has no cards.", "Add a row for each, under the header.", "deck_size"
        )


def _cell_faults(sheet: Sheet, row: Row, questions: list[str]) -> Iterator[CardsleuthError]:
    asks = _asks(row)
    if asks and asks not in questions:
        yield sheet.fault(
            f"This card asks {quoted(asks)}, which has no column.",
            f"{did_you_mean(asks, questions)} Type {listed(questions, 'or')}.",
            "bad_cell",
            row.line,
        )
    for name in questions:
        if not row.cells[name]:
            yield sheet.fault(
                f"The cell under {quoted(name)} is empty.", "Type its answer.", "bad_cell", row.line
            )


def _question_columns(sheet: Sheet) -> list[str]:
    """A column that no card asks and that is called so, or is mostly empty, holds notes."""
    asked = {_asks(row) for row in sheet.rows}

    def holds_notes(name: str) -> bool:
        filled = sum(bool(row.cells[name]) for row in sheet.rows)
        return name.rstrip("s") in ("note", "comment", "remark") or 2 * filled < len(sheet.rows)

    others = (name for name in sheet.columns if name not in HEADER)
    return [name for name in others if name in asked or not holds_notes(name)]


def _asks(row: Row) -> str:
    return kept_name(row.cells["asks"], folded=True)


def _card_number(row: Row) -> int | None:
    # Spreadsheets write 7 as 7.0, 7,00 or 7E+00.
    match = re.fullmatch(r"\+?([0-9]{1,6})(?:[.,]0*)?(?:e\+?0+)?", fold(row.cells["card"]))
    return int(match[1]) if match else None
