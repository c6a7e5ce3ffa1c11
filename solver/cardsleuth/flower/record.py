"""A Flower record, read in order and held to the rules; and what its lines tell of the cards."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import assert_never

from cardsleuth.flower.deck import FORGOTTEN, questions_with, spell
from cardsleuth.flower.discretion import discreetly
from cardsleuth.flower.notation import (
    Ask,
    CardsOut,
    Flip,
    Grammar,
    Guesses,
    NextTurn,
    Private,
    Reveal,
    Stated,
    Statement,
    Told,
    Unsorted,
    private_lines,
    read_grammar,
    read_heading,
    read_private,
)
from cardsleuth.model.cards import card_set
from cardsleuth.model.errors import CardsleuthError, LineWarning, Note, RuleError
from cardsleuth.model.phrases import counted
from cardsleuth.model.position import Clue, Out, Position, Within, clues_claimed
from cardsleuth.records.decks import noting_deck
from cardsleuth.records.heading import reads
from cardsleuth.records.privacy import is_private, owner_word
from cardsleuth.records.record import Record, blaming
from cardsleuth.records.words import is_number

_NO_TITLE = Note(
    "This line may hold private cards, so it is left out of the title and of links.",
    "For cards, start it with 'private' and the seat, and move it below the 'game' line.",
    "title_withheld",
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A statement, its line, and the turn that it takes or that came last before it."""

    line: int
    turn: int
    statement: Statement | Private


@dataclass
class Log:
    """The statements that one view may see."""

    record: Record
    grammar: Grammar
    seat: int | None
    entries: list[Entry] = field(default_factory=list)
    warnings: list[LineWarning] = field(default_factory=list)
    turns: int = 0
    owners: dict[int, int] = field(default_factory=dict)
    played: dict[int, int] = field(default_factory=dict)
    ending: dict[type, int] = field(default_factory=dict)

    def add(self, line: int, words: list[str]) -> None:
        if line in self.owners:
            private = read_private(self.grammar, self.owners[line], words)
            self.entries.append(Entry(line, self.turns, private))
            return
        statement = self.grammar.statement(words, self.record.lines[line - 1])
        if isinstance(statement, Ask | NextTurn):
            self.pass_over_secret()
        match statement:
            case Ask():
                self._ask(line, statement)
            case NextTurn():
                self._skip_to(statement.turn)
            case Guesses() | Reveal():
                first = self.ending.setdefault(type(statement), line)
                if first != line:
                    raise RuleError(
                        f"Line {first} is the '{words[0]}' line already.", "Keep one.", "twice"
                    )
        self.entries.append(Entry(line, self.turns, statement))

    def pass_over_secret(self) -> None:
        """A `secret` line from before the end is likelier a claim, so it ends nothing."""
        if line := self.ending.pop(Reveal, None):
            self.entries = [entry for entry in self.entries if entry.line != line]
            note = Note(
                "Questions remained at this 'secret' line, so it is not used.",
                "Remove it, or move it below the guesses. To check a card, claim 'secret is 7'.",
                "early_secret",
            )
            self.warnings.append(LineWarning(line, note))

    def _ask(self, line: int, ask: Ask) -> None:
        turns, deck = len(self.grammar.setup.turn_order), self.grammar.deck
        if self.turns == turns:
            raise RuleError(
                f"The game has only {counted(turns, 'Question card')}, and all are played.",
                "Check the 'game' line, or type 'clue' in place of the card if this took no turn.",
                "no_turn_left",
            )
        if ask.card is not None and self.played.setdefault(ask.card, line) != line:
            raise RuleError(
                f"Card {ask.card} was played already, on line {self.played[ask.card]}.",
                "Type the right number, or ? if nobody noted it.",
                "played_already",
            )
        readings = (ask.answer.named, ask.answer.cards(deck))
        if ask.answer != FORGOTTEN and not any(questions_with(cards, deck) for cards in readings):
            typed = spell(ask.answer.named, deck)
            cause = f"No question of the deck has the answer '{typed}'. It is taken as typed."
            self.warnings.append(LineWarning(line, Note(cause, code="odd_answer")))
        self.turns += 1

    def _skip_to(self, turn: int) -> None:
        turns = len(self.grammar.setup.turn_order)
        if turn > turns + 1:
            raise RuleError(
                f"The game has only {counted(turns, 'turn')}.",
                "Type an earlier one.",
                "no_turn_left",
            )
        if turn <= self.turns:
            raise RuleError(
                f"Turn {turn} is over.",
                f"Type 'turn {self.turns + 1}' or later, or remove this line.",
                "out_of_turn",
            )
        self.turns = turn - 1


def read_log(record: Record, seat_name: str | None, *, every_seat: bool = False) -> Log:
    """Reads the public lines, and the private ones of the named seat or of every seat."""
    with discreetly(record):
        heading = read_heading(record)
        grammar = read_grammar(heading)
        log = Log(heading.record, grammar, None)
        with noting_deck(grammar.deck):
            if seat_name is not None:
                heading.require_names()
                with blaming(record, None):
                    log.seat = grammar.seats.chosen(seat_name)
            if seat_name is not None or every_seat:
                heading.restore(_own_lines(log, private_lines(record)))
            log.record = replace(heading.record, deck=grammar.deck)
            heading.check_title(lambda words: _is_statement(log, words), grammar.setup.players)
            heading.play(log.add)
    if log.turns < len(grammar.setup.turn_order) and Guesses not in log.ending:
        log.pass_over_secret()
    log.warnings += (
        LineWarning(line, _NO_TITLE)
        for line, _ in heading.above
        if line not in log.owners and not record.is_title(record.lines[line - 1])
    )
    return log


def _own_lines(log: Log, private: dict[int, str]) -> dict[int, str]:
    own, seats = {}, log.grammar.seats
    for line, text in private.items():
        seat = seats.find(owner_word(text, seats))
        if seat is not None and log.seat in (seat, None):
            own[line], log.owners[line] = text, seat
        elif seat is None and line > log.record.game_line:
            cause = "The cards on this line belong to no player, so they are not used."
            remedy = "Name its owner in the 'players' line, or start it 'private a'."
            log.warnings.append(LineWarning(line, Note(cause, remedy, "no_owner")))
    return own


def _is_statement(log: Log, words: list[str]) -> bool:
    if words[0] in ("rows", "hands", "need"):
        return len(words) > 1 and all(map(is_number, words[1:]))
    if is_private(words[0]):
        # Whether it can be read does not depend on whose it is.
        return reads(partial(read_private, log.grammar, 0), words)
    # These were titles before they could be read as statements, and records keep opening.
    with suppress(CardsleuthError):
        said = log.grammar.statement(words)
        return not (
            isinstance(said, Stated) or (isinstance(said, Ask) and said.answer == FORGOTTEN)
        )
    if words[0] == "clue":
        return reads(log.grammar.slot_and_answer, log.grammar.seats.joined(words)[1:])
    return reads(log.grammar.statement, words)


# What each Flower statement tells.


def position_of(log: Log) -> Position:
    setup = log.grammar.setup
    unsorted = log.grammar.unsorted
    return Position(
        cards=log.grammar.deck.cards,
        slots=len(setup.slot_names),
        rows=tuple(
            row for seat, row in enumerate(setup.row_slots) if seat not in unsorted and len(row) > 1
        ),
        hands=setup.hands,
        clues=tuple(clue for entry in log.entries for clue in clues_of(entry, log.grammar)),
    )


def clues_of(entry: Entry, grammar: Grammar) -> Iterator[Clue]:
    line = entry.line
    match entry.statement:
        case Ask(card, slot, answer):
            if card is not None:
                yield Out(1 << card, line, holder=grammar.setup.turn_order[entry.turn - 1])
            yield Within(slot, answer.cards(grammar.deck), line)
        case Told(slot, answer):
            yield Within(slot, answer.cards(grammar.deck), line)
        case Stated(claim):
            yield from clues_claimed(claim.formula, claim.words, grammar.deck.cards, line)
        case Flip(slot, card):
            yield Within(slot, 1 << card, line)
        case CardsOut(cards):
            yield Out(card_set(cards), line)
        case Private(seat, row, hand):
            for slot, card in zip(grammar.setup.row_slots[seat], row, strict=False):
                yield Within(slot, 1 << card, line)
            if hand:
                yield Out(card_set(hand), line, holder=seat)
        case Unsorted() | NextTurn() | Guesses() | Reveal():
            pass
        case _:
            assert_never(entry.statement)
