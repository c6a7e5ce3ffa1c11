"""A Guardians record, read in order and held to the rules."""

from dataclasses import dataclass, field, replace

from cardsleuth.games.guardians.clues import clues_of
from cardsleuth.games.guardians.deck import GuardiansDeck, built_in, parse_deck
from cardsleuth.games.guardians.grammar import (
    Dealt,
    FirstTurn,
    Flipped,
    Grammar,
    Played,
    Stated,
    Statement,
    is_setup,
)
from cardsleuth.games.guardians.rules import TABLE, Layout, Step
from cardsleuth.model.clues import Clue
from cardsleuth.model.errors import LineWarning, ReadError, RuleError
from cardsleuth.model.notes import Note
from cardsleuth.reading.deck import noting_deck
from cardsleuth.reading.heading import Heading, reads
from cardsleuth.reading.record import GameRecord, blaming
from cardsleuth.reading.seats import LETTERS, check_players
from cardsleuth.reading.words import after_keyword, exactly, only_number


@dataclass(frozen=True, slots=True)
class Entry:
    """A statement, its line, and the table as it stood before it."""

    line: int
    statement: Statement
    layout: Layout


@dataclass
class Log:
    record: GameRecord
    deck: GuardiansDeck
    grammar: Grammar
    me: int
    layout: Layout
    entries: list[Entry] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)
    warnings: list[LineWarning] = field(default_factory=list)
    moved: bool = False
    _read: dict[tuple[str, ...], Statement] = field(default_factory=dict)

    def add(self, line: int, words: list[str]) -> None:
        if (
            words[0] == "clue"
            and words[-1] not in ("yes", "no")
            and not reads(self.grammar.statement, words)
        ):
            text = after_keyword(self.record.lines[line - 1])
            self.take(line, Stated(self.grammar.claim(text, self.layout, self.me)))
            return
        # A long game says the same few things again and again.
        key = tuple(words)
        if key not in self._read:
            try:
                self._read[key] = self.grammar.statement(words)
            except ReadError:
                self.grammar.explain_short_move(words, self.layout)
                raise
        self.take(line, self._read[key])

    def take(self, line: int, statement: Statement) -> None:
        before = self.layout
        if isinstance(statement, Played):
            before.check(statement.seat, statement.move)
            if ban := before.ban(statement.move):
                self.warnings.append(
                    LineWarning(line, Note(f"{ban} It is taken as played.", code="banned_move"))
                )
            self.layout = before.copy()
            self.layout.play(statement.move, statement.yes)
            self.moved = True
        elif isinstance(statement, Dealt | Flipped | FirstTurn):
            self._set_up(statement)
        self.clues += clues_of(statement, before, self.deck, line)
        self.entries.append(Entry(line, statement, before))

    def _set_up(self, statement: Dealt | Flipped | FirstTurn) -> None:
        layout = self.layout = self.layout.copy()
        if self.moved and (statement != FirstTurn(layout.turn) or layout.step is not Step.DRAW):
            fix = "Type 'seen PLACE LOOK'" if isinstance(statement, Dealt) else "Remove it"
            raise RuleError(
                "This line describes the start, but play has begun.",
                f"{fix}, or move it above the first move.",
                "play_begun",
            )
        match statement:
            case FirstTurn(turn):
                layout.turn = turn
            case Flipped(places):
                if any(place[0] == TABLE for place in places):
                    raise RuleError(
                        "Only a player's card can be flipped.",
                        "Type a place such as a1.",
                        "bad_move",
                    )
                layout.flipped |= set(map(layout.card_at, places))
            case Dealt(owner, looks) if owner == TABLE and len(looks) > len(layout.spots):
                raise RuleError(
                    f"The table ends at {layout.spots[-1]}, but this line gives {len(looks)} looks.",
                    "Join what was seen of one card with hyphens.",
                    "wrong_count",
                )


def read_log(record: GameRecord, seat_name: str | None) -> Log:
    heading = Heading(record, is_setup)
    deck = heading.deck(built_in(), parse_deck)
    with noting_deck(deck):
        with heading.requiring(heading.game_line):
            players = check_players(only_number(heading.game_words, "game guardians 2"))
        seats = heading.seats(players, frozenset({TABLE}))
        grammar = Grammar(seats, deck)
        log = Log(replace(record, deck=deck), deck, grammar, 0, Layout(players))
        if line := heading.line_of("me"):
            with heading.deferring(line):
                log.me = seats.seat(exactly(seats.joined(heading.words_of("me")), 1, "me b")[0])
        heading.check_title(lambda words: _is_statement(grammar, words), players)
        heading.play(log.add)
        with blaming(record, None):
            if seat_name is not None and seats.chosen(seat_name) != log.me:
                raise RuleError(
                    f"This record is what {seats.label(log.me)} saw, so it has no other view.",
                    f"Leave out --seat, or type '--seat {LETTERS[log.me]}'.",
                    "not_my_seat",
                )
    return log


def _is_statement(grammar: Grammar, words: list[str]) -> bool:
    if words[0] == "me" and len(words) == 2:
        return grammar.seats.find(words[1]) is not None
    return reads(grammar.statement, words)
