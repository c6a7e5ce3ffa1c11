"""A Flower record, read in order and held to the rules."""

from dataclasses import dataclass, field, replace
from functools import partial

from cardsleuth.deck import noting_deck
from cardsleuth.errors import CardsleuthError, LineWarning, RuleError
from cardsleuth.flower.answers import questions_with, spell
from cardsleuth.flower.deck import built_in, parse_deck
from cardsleuth.flower.grammar import (
    SETUP_WORDS,
    Ask,
    Grammar,
    Guesses,
    NextTurn,
    Reveal,
    Statement,
)
from cardsleuth.flower.mistyped import meant_private, title_meant_private, withheld
from cardsleuth.flower.private import Private, read_private
from cardsleuth.flower.setup_lines import read_level, read_setup
from cardsleuth.heading import Heading, reads
from cardsleuth.record import Record, blaming, is_private, owner_word, with_lines
from cardsleuth.text.phrases import counted
from cardsleuth.text.words import is_number

_START = "Start it with 'private' and the seat, as in 'private a row 2 7 14 hand 5 12'"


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
    _owners: dict[int, int] = field(default_factory=dict)
    _played: dict[int, int] = field(default_factory=dict)
    _ending: dict[type, int] = field(default_factory=dict)

    def add(self, line: int, words: list[str]) -> None:
        if line in self._owners:
            private = read_private(self.grammar, self._owners[line], words)
            self.entries.append(Entry(line, self.turns, private))
            return
        try:
            statement = self.grammar.statement(words)
        except CardsleuthError:
            if meant_private(words, self.grammar.seats):
                raise withheld(self.record, line, f"{_START}.") from None
            raise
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


def read_log(record: Record, seat_name: str | None, *, every_seat: bool = False) -> Log:
    """Reads the public lines, and the private ones of the named seat or of every seat."""
    visible = with_lines(record, dict.fromkeys(_private_lines(record), ""))
    heading = Heading(visible, lambda words: words[0] in SETUP_WORDS)
    _check_title_for_cards(heading)
    level, players = read_level(heading)
    deck = heading.deck(built_in(), parse_deck)
    with noting_deck(deck):
        setup = read_setup(heading, level, players, deck)
        grammar = Grammar(setup, heading.seats(setup.players, frozenset({"secret"})), deck)
        log = Log(heading.record, grammar, None)
        if seat_name is not None:
            with blaming(record, None):
                log.seat = grammar.seats.chosen(seat_name)
        if seat_name is not None or every_seat:
            heading.restore(_own_lines(log, _private_lines(record)))
        log.record = replace(heading.record, _deck=deck)
        heading.check_title(lambda words: _is_statement(log, words), setup.players)
        heading.play(log.add)
    return log


def _check_title_for_cards(heading: Heading) -> None:
    """Every screen shows the title."""
    for line, words in heading.above:
        if title_meant_private(words):
            fix = f"{_START}, and move it below line {heading.game_line}. Put # before a title."
            with heading.deferring(line):
                raise withheld(heading.record, line, fix)


def _private_lines(record: Record) -> dict[int, str]:
    return {line: text for line, text in enumerate(record.lines, 1) if is_private(text)}


def _own_lines(log: Log, private: dict[int, str]) -> dict[int, str]:
    own, seats = {}, log.grammar.seats
    for line, text in private.items():
        seat = seats.find(owner_word(text, seats))
        if seat is not None and log.seat in (seat, None):
            own[line], log._owners[line] = text, seat
        elif seat is None and line > log.record._game_line:
            warning = "This private line names no seat, so it is not used. Start it 'private a'."
            log.warnings.append(LineWarning(line, warning))
    return own


def _is_statement(log: Log, words: list[str]) -> bool:
    if words[0] in ("rows", "hands", "need"):
        return len(words) > 1 and all(map(is_number, words[1:]))
    if is_private(words[0]):
        # Whether it can be read does not depend on whose it is.
        return reads(partial(read_private, log.grammar, 0), words)
    return reads(log.grammar.statement, words)
