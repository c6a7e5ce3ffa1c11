"""A Flower record, read in order and held to the rules."""

from dataclasses import dataclass, field, replace
from functools import partial

from cardsleuth.deck import noting_deck
from cardsleuth.errors import LineWarning, RuleError
from cardsleuth.flower.answers import questions_with, spell
from cardsleuth.flower.deck import FlowerDeck, built_in, parse_deck
from cardsleuth.flower.grammar import (
    SETUP_WORDS,
    Ask,
    Grammar,
    Guesses,
    NextTurn,
    Reveal,
    Statement,
)
from cardsleuth.flower.private import Private, read_private
from cardsleuth.flower.rules import Setup
from cardsleuth.flower.setup_lines import read_level, read_setup
from cardsleuth.heading import Heading, reads
from cardsleuth.record import Record, blaming, is_private, owner_word, with_lines
from cardsleuth.text.phrases import counted
from cardsleuth.text.words import is_number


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
    _played: dict[int, int] = field(default_factory=dict)
    _ending: dict[type, int] = field(default_factory=dict)

    def add(self, line: int, words: list[str]) -> None:
        if self.seat is not None and is_private(words[0]):
            private = read_private(self.grammar, self.seat, words)
            self.entries.append(Entry(line, self.turns, private))
            return
        statement = self.grammar.statement(words)
        match statement:
            case Ask():
                self._ask(line, statement)
            case NextTurn():
                self._skip_to(statement.turn)
            case Guesses() | Reveal():
                first = self._ending.setdefault(type(statement), line)
                if first != line:
                    raise RuleError(f"Line {first} is the '{words[0]}' line already. Keep one.")
        self.entries.append(Entry(line, self.turns, statement))

    def _ask(self, line: int, ask: Ask) -> None:
        turns, deck = len(self.grammar.setup.turn_order), self.grammar.deck
        if self.turns == turns:
            raise RuleError(
                f"The game has only {counted(turns, 'Question card')}, and all are played. Check "
                "the 'game' line, or type 'clue' in place of the card if this took no turn."
            )
        if ask.card is not None and self._played.setdefault(ask.card, line) != line:
            raise RuleError(
                f"Card {ask.card} was played already, on line {self._played[ask.card]}. Type the "
                "right number, or ? if nobody noted it."
            )
        readings = (ask.answer.named, ask.answer.cards(deck))
        if not any(questions_with(cards, deck) for cards in readings):
            typed = spell(ask.answer.named, deck)
            text = f"No question of the deck has the answer '{typed}'. It is taken as typed."
            self.warnings.append(LineWarning(line, text))
        self.turns += 1

    def _skip_to(self, turn: int) -> None:
        turns = len(self.grammar.setup.turn_order)
        if turn > turns + 1:
            raise RuleError(f"The game has only {counted(turns, 'turn')}. Type an earlier one.")
        if turn <= self.turns:
            raise RuleError(
                f"Turn {turn} is over. Type 'turn {self.turns + 1}' or later, or remove this line."
            )
        self.turns = turn - 1


def read_log(record: Record, seat_name: str | None) -> Log:
    """Reads the public lines, and those of one seat if it is named."""
    visible = with_lines(record, dict.fromkeys(_private_lines(record), ""))
    heading = Heading(visible, lambda words: words[0] in SETUP_WORDS)
    level, players = read_level(heading)
    deck = heading.deck(built_in(), parse_deck)
    with noting_deck(deck):
        return _read_moves(
            record, heading, read_setup(heading, level, players, deck), deck, seat_name
        )


def _read_moves(
    record: Record, heading: Heading, setup: Setup, deck: FlowerDeck, seat_name: str | None
) -> Log:
    grammar = Grammar(setup, heading.seats(setup.players, frozenset({"secret"})), deck)
    log = Log(heading.record, grammar, None)
    if seat_name is not None:
        with blaming(record, None):
            log.seat = grammar.seats.chosen(seat_name)
        heading.restore(_own_lines(log, _private_lines(record)))
    log.record = replace(heading.record, _deck=deck)
    heading.check_title(lambda words: _is_statement(log, words), setup.players)
    heading.play(log.add)
    return log


def _private_lines(record: Record) -> dict[int, str]:
    return {line: text for line, text in enumerate(record.lines, 1) if is_private(text)}


def _own_lines(log: Log, private: dict[int, str]) -> dict[int, str]:
    own, seats = {}, log.grammar.seats
    for line, text in private.items():
        seat = seats.find(owner_word(text, seats))
        if seat == log.seat:
            own[line] = text
        elif seat is None and line > log.record._game_line:
            warning = "This private line names no seat, so it is not used. Start it 'private a'."
            log.warnings.append(LineWarning(line, warning))
    return own


def _is_statement(log: Log, words: list[str]) -> bool:
    if words[0] in ("rows", "hands", "need"):
        return len(words) > 1 and all(map(is_number, words[1:]))
    if log.seat is not None and is_private(words[0]):
        return reads(partial(read_private, log.grammar, log.seat), words)
    return reads(log.grammar.statement, words)
