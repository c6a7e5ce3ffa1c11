"""The Flower deck: what each card asks, how each card answers, and the words for those answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import cycle
from typing import ClassVar, Self

from cardsleuth.model.cards import CardSet, card_set, highest, lowest, members
from cardsleuth.model.errors import (
    CardsleuthError,
    LimitError,
    Note,
    ReadError,
    RuleError,
    did_you_mean,
    quoted,
)
from cardsleuth.model.phrases import listed
from cardsleuth.records.decks import BUILT_IN, RULEBOOK, Deck, Row, Spreadsheet, read_sheet
from cardsleuth.records.heading import Decks
from cardsleuth.records.words import fold, is_range, kept_name, only_number, ranges, words_of

# The Flower deck: what each card asks, and how each card answers.

HEADER = ("card", "asks")
MAX_CARDS = 32
COLOUR = "colour"
SHAPES = {
    "\u25cf": "circle",
    "\u25a0": "square",
    "\u25b2": "triangle",
    "\u25c6": "diamond",
    "\u2605": "star",
    "\u25bc": "wedge",
    "\u271a": "cross",
    "\u25d7": "moon",
}
"""The colours' signs, in the deck's order, with the words that a keyboard can type for them."""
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

    @cached_property
    def shapes(self) -> dict[CardSet, str]:
        """By each colour's cards. Colours past the last shape have none."""
        colours = (cards for q in self.questions if q.name == COLOUR for _, cards in q.answers)
        return dict(zip(colours, SHAPES, strict=False))

    @cached_property
    def unnamed_colours(self) -> dict[CardSet, str]:
        """What a sentence calls each colour that a record knows only as `colour of 10`."""
        return {
            cards: f"{COLOUR} {shape}"
            for cards, shape in self.shapes.items()
            if spell(cards, self).startswith(f"{COLOUR} of ")
        }

    def label(self, answer: str) -> str:
        """For an answer as a record spells it, which a button or a caption is to show."""
        for cards, name in self.unnamed_colours.items():
            if answer.removeprefix("not ") == spell(cards, self):
                return f"not {name}" if answer.startswith("not ") else name
        return answer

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


def deck_of(sheet: Spreadsheet) -> FlowerDeck:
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


def faults(sheet: Spreadsheet) -> Iterator[CardsleuthError]:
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


def _cell_faults(sheet: Spreadsheet, row: Row, questions: list[str]) -> Iterator[CardsleuthError]:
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


def _question_columns(sheet: Spreadsheet) -> list[str]:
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


# Answers, from words to sets of cards and back.

COLOURS = frozenset(
    words_of(
        "black blue brown gold gray green grey lilac orange pink purple red violet white yellow"
    )
)


@dataclass(frozen=True, slots=True)
class Answer:
    """The cards that were named, and whether `not` stood before them."""

    named: CardSet
    negated: bool = False

    def cards(self, deck: FlowerDeck) -> CardSet:
        return deck.cards & ~self.named if self.negated else self.named

    def spelt(self, deck: FlowerDeck) -> str:
        if self == FORGOTTEN:
            return "?"
        named = spell(self.named, deck)
        return f"not {named}" if self.negated else named


FORGOTTEN = Answer(0, negated=True)
"""An answer that nobody remembers rules nothing out."""


def check_card(card: int, deck: FlowerDeck) -> int:
    if not 1 <= card <= len(deck):
        raise RuleError(
            f"There is no card {card}.", f"Type a number from 1 to {len(deck)}.", "no_such_card"
        )
    return card


def read_cards(words: Sequence[str], deck: FlowerDeck, example: str) -> list[int]:
    spans = ranges(words, example)
    for span in spans:
        check_card(span[0], deck)
        check_card(span[-1], deck)
    return [card for span in spans for card in span]


def read_question(words: Sequence[str], deck: FlowerDeck) -> Question:
    typed = "".join(words)
    for question in deck.questions:
        if "".join(words_of(question.name)) == typed:
            return question
    names = [question.name for question in deck.questions]
    raise ReadError(
        f"The deck has no question {quoted(' '.join(words))}.",
        f"{did_you_mean(typed, names)} Type {listed(names, 'or')}.",
        "no_such_question",
    )


def read_answer(words: Sequence[str], deck: FlowerDeck) -> Answer:
    if not words:
        raise ReadError("The answer is missing.", f"{_choices(deck)}", "missing")
    # A deck may name an answer 'not woody', so its names come first.
    if words[0] == "not" and len(words) > 1 and tuple(words) not in answer_names(deck):
        return Answer(_named_cards(words[1:], deck), negated=True)
    return Answer(_named_cards(words, deck))


def _named_cards(words: Sequence[str], deck: FlowerDeck) -> CardSet:
    meanings = answer_names(deck).get(tuple(words), {})
    if len(meanings) == 1:
        return next(iter(meanings))
    if meanings:
        choices = listed(map(quoted, meanings.values()), "or")
        raise ReadError(
            f"{quoted(' '.join(words))} is the name of several answers.",
            f"Type {choices}.",
            "ambiguous",
        )
    if "of" in words[1:]:
        at = len(words) - 1 - words[::-1].index("of")
        question = read_question(words[:at], deck)
        card = only_number(words[at + 1 :], f"{question.name} of 1")
        return question.answer_for(check_card(card, deck))[1]
    numbers = words[1:] if words[0] in ("card", "cards") else words
    if numbers and all(map(is_range, numbers)):
        return card_set(read_cards(numbers, deck, "13-16"))
    raise no_answer(words, deck)


def no_answer(words: Sequence[str], deck: FlowerDeck) -> ReadError:
    typed, unnamed = " ".join(words), _unnamed(deck)
    cause = f"{quoted(typed)} is not an answer."
    # 'green' is close to 'even', and never means it.
    colour = not COLOURS.isdisjoint(words)
    hint = "" if colour and unnamed else did_you_mean(typed, map(" ".join, answer_names(deck)))
    if hint or not unnamed:
        return ReadError(cause, f"{hint} {_choices(deck)}", "no_such_answer")
    in_play = "type 'colour N NAME' in 'play', or " if unnamed == "colour" else ""
    remedy = (
        f"This deck has no name for some answers to {unnamed}: type '{unnamed} of N', where N is "
        f"any card of that {unnamed}, or the numbers printed on the card. To name them, {in_play}"
        f"write the names in the {unnamed} column of your own deck: "
        "'cardsleuth deck new flower FILE'."
    )
    remedy = remedy if colour else f"{_choices(deck)} {remedy}"
    return ReadError(cause, remedy, "unnamed_answer", question=unnamed)


@lru_cache(maxsize=8)
def answer_names(deck: FlowerDeck) -> dict[tuple[str, ...], dict[CardSet, str]]:
    """What each name can mean, with a spelling that tells the meanings apart."""
    names: dict[tuple[str, ...], dict[CardSet, str]] = {}
    for question in deck.questions:
        for name, cards in question.answers:
            longer = f"{question.name} {name}"
            # What follows # cannot be typed in a record: such an answer is 'colour of 3'.
            for spelling in (name, longer) if words_of(name) and "#" not in name else ():
                names.setdefault(tuple(words_of(spelling)), {}).setdefault(
                    cards, f"{question.name} of {lowest(cards)}"
                )
    for cards in deck.shapes:
        for words in shape_names(cards, deck):
            names.setdefault(words, {cards: f"{COLOUR} of {lowest(cards)}"})
    return names


def shape_names(cards: CardSet, deck: FlowerDeck) -> list[tuple[str, ...]]:
    """A colour keeps its shape once it is named, so that older lines still read."""
    shape = deck.shapes.get(cards)
    return [(shape,), (COLOUR, shape), (COLOUR, SHAPES[shape])] if shape else []


def _choices(deck: FlowerDeck) -> str:
    names = [question.answers[0][0] for question in deck.questions[:3]]
    return f"Type an answer such as {listed(map(quoted, names), 'or')}, or the cards' numbers."


def _unnamed(deck: FlowerDeck) -> str:
    """The first question with answers that the deck knows only by a card, if there is one."""
    for question in deck.questions:
        if any(name == f"{question.name} of {lowest(cards)}" for name, cards in question.answers):
            return question.name
    return ""


def questions_with(cards: CardSet, deck: FlowerDeck) -> list[Question]:
    """The questions of which these cards are one answer."""
    return [q for q in deck.questions if any(cards == answer for _, answer in q.answers)]


@lru_cache(maxsize=1024)
def spell(cards: CardSet, deck: FlowerDeck) -> str:
    """The plainest words that a record reads as these cards."""
    numbers = members(cards)
    spellings = []
    for question in questions_with(cards, deck):
        name = question.answer_for(numbers[0])[0]
        longer = [f"{question.name} {name}", f"{question.name} of {numbers[0]}"]
        spellings += longer if name.isdigit() else [name, *longer]
    run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    plain = f"{numbers[0]}-{numbers[-1]}" if run else " ".join(map(str, numbers))
    for spelling in (*spellings, plain):
        try:
            if read_answer(words_of(spelling), deck) == Answer(cards):
                return spelling
        except (ReadError, RuleError):
            continue
    return f"cards {plain}"


def described(cards: CardSet, deck: FlowerDeck) -> str:
    """One of the deck's answers, in words that can follow 'is' whatever the deck calls it."""
    question = questions_with(cards, deck)[0]
    name, spelling = question.answer_for(lowest(cards))[0], spell(cards, deck)
    if spelling.startswith(f"{question.name} of "):
        return deck.unnamed_colours.get(cards, f"the {spelling}")
    if fold(name) in ("yes", "no", "y", "n", "true", "false"):
        return f"a {name} for {question.name}"
    if spelling == name and not is_range(words_of(name)[0]):
        return name
    first, last = lowest(cards), highest(cards)
    is_its_cards = words_of(name) == [f"{first}-{last}"] and cards.bit_count() == last - first + 1
    return f"{first} to {last}" if is_its_cards else f"{name} for {question.name}"
