"""A Guardians record, read in order and held to the rules."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cardsleuth.games.guardians.clues import clues_of
from cardsleuth.games.guardians.deck import CARDS, DECKS, GuardiansDeck
from cardsleuth.games.guardians.grammar import Grammar, is_setup
from cardsleuth.games.guardians.looks import ANY
from cardsleuth.games.guardians.rules import HAND, TABLE, UNNOTED, Draw, Layout, Step
from cardsleuth.games.guardians.statements import (
    Dealt,
    Elsewhere,
    FirstTurn,
    Flipped,
    Missed,
    Played,
    Stated,
    Statement,
)
from cardsleuth.model.clues import Clue, slots_in
from cardsleuth.model.errors import CardsleuthError, LineWarning, ReadError, RuleError
from cardsleuth.model.notes import Note
from cardsleuth.model.phrases import listed
from cardsleuth.model.position import Era, Position
from cardsleuth.reading.deck import noting_deck
from cardsleuth.reading.heading import Heading, reads
from cardsleuth.reading.record import Record, blaming
from cardsleuth.reading.seats import LETTERS, check_players
from cardsleuth.reading.words import after_keyword, exactly, only_number, uncommented, words_of


@dataclass(frozen=True, slots=True)
class Entry:
    """A statement, its line, and the table as it stood before it. A draw has its spot here."""

    line: int
    statement: Statement
    layout: Layout
    spot_noted: bool = True

    @property
    def as_typed(self) -> Statement:
        if isinstance(self.statement, Played) and not self.spot_noted:
            return replace(self.statement, move=Draw(UNNOTED))
        return self.statement


@dataclass
class Log:
    record: Record
    deck: GuardiansDeck
    grammar: Grammar
    me: int
    layout: Layout
    entries: list[Entry] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)
    earlier: list[Era] = field(default_factory=list)
    warnings: list[LineWarning] = field(default_factory=list)
    moved: bool = False
    _read: dict[tuple[str, ...], Statement] = field(default_factory=dict)

    @property
    def position(self) -> Position:
        return Position(ANY, CARDS, clues=tuple(self.clues), earlier=tuple(self.earlier))

    def before(self, at: int) -> "Log":
        """As it stood before its entry `at`, which is a move or a gap."""
        line = self.entries[at].line
        earlier = [era for era in self.earlier if era.line < line]
        clues = [*(era.clues for era in self.earlier), self.clues][len(earlier)]
        return replace(
            self,
            layout=self.entries[at].layout,
            entries=self.entries[:at],
            clues=[clue for clue in clues if clue.line < line],
            earlier=earlier,
            warnings=[warning for warning in self.warnings if warning.line < line],
        )

    def add(self, line: int, words: list[str]) -> None:
        if (
            words[0] == "clue"
            and words[-1] not in ("yes", "no")
            and not reads(self.grammar.statement, words)
        ):
            text = after_keyword(self.record.lines[line - 1])
            self.take(line, Stated(self.grammar.claim(text, self.layout, self.me)))
            return
        if words[0] in ("hand", "table", "elsewhere") and self.deck.lacking(("colour", "city")):
            words = self._grouped(line, words)
        # A long game says the same few things again and again.
        key = tuple(words)
        if key not in self._read:
            try:
                self._read[key] = self.grammar.statement(words)
            except ReadError:
                self.grammar.explain_short_move(words, self.layout)
                raise
        self.take(line, self._read[key])

    def _grouped(self, line: int, words: list[str]) -> list[str]:
        """With no deck to say where a name ends, the commas do."""
        start = self.grammar.seats.joined(words)[: 2 if words[0] == "hand" else 1]
        parts = re.split("[,;]", uncommented(self.record.lines[line - 1]))
        first, *others = (self.grammar.seats.joined(words_of(part)) for part in parts)
        if len(first) < len(start):
            first, others = [*first, *others[0]] if others else first, others[1:]
        looks = [first[len(start) :], *others]
        return [*start, *self.grammar.looks.grouped([part for part in looks if part])]

    def take(self, line: int, statement: Statement) -> None:
        before, spot_noted = self.layout, True
        if isinstance(statement, Played):
            if before.anyone and isinstance(statement.move, Draw):
                before = before.handed_to(statement.seat)
            if statement.move == Draw(UNNOTED):
                statement, spot_noted = replace(statement, move=Draw(before.spots[0])), False
            self._play(line, statement, before, spot_noted=spot_noted)
        elif isinstance(statement, Dealt | Flipped | FirstTurn):
            self._set_up(statement)
        elif isinstance(statement, Missed):
            self._gap(line, statement)
        elif isinstance(statement, Elsewhere) and len(statement.looks) > CARDS - HAND:
            cause = f"Only {CARDS - HAND} cards are not in your hand."
            raise RuleError(cause, "Join what was seen of one card with hyphens.", "wrong_count")
        clues = list(clues_of(statement, before, self.deck, self.me, line))
        if self.layout.table_is_blank and clues:
            lying = {self.layout.cards.get(spot) for spot in self.layout.spots}
            self.layout = self.layout.copy()
            self.layout.table_is_blank = all(lying.isdisjoint(slots_in(clue)) for clue in clues)
        self.clues += clues
        self.entries.append(Entry(line, statement, before, spot_noted))

    def _play(self, line: int, played: Played, before: Layout, *, spot_noted: bool) -> None:
        before.check(played.seat, played.move)
        if not (spot_noted or before.spot_may_be_unnoted):
            raise RuleError(
                "The table's cards can be told apart, so it matters which was drawn.",
                "Type its spot, or 'missed' before this line if you have lost track of them.",
                "spot_needed",
            )
        if ban := before.ban(played.move):
            note = Note(f"{ban} It is taken as played.", code="banned_move")
            self.warnings.append(LineWarning(line, note))
        self.layout = before.copy()
        self.layout.play(played.move, played.yes)
        self.moved = True

    def _gap(self, line: int, missed: Missed) -> None:
        layout = self.layout
        layout.require_play()
        if layout.seat == self.me and layout.step is not Step.DRAW:
            cause = "Your own turn cannot be missed."
            raise RuleError(
                cause, "Note the rest of it first, as far as your discard.", "out_of_turn"
            )
        hand = layout.hand(self.me)
        if strays := [place for place in missed.lost if place not in hand]:
            raise RuleError(
                f"{strays[0]} is not one of your cards.",
                f"Name only those of {listed(hand)} that were swapped away.",
                "no_such_place",
            )
        kept = [place for place in hand if place not in missed.lost]
        self.earlier.append(Era(tuple(self.clues), tuple(map(layout.card_at, kept)), line))
        self.clues, self.layout, self.moved = [], layout.after_gap(self.me, kept), False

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
                layout.turn, layout.anyone = turn, False
            case Flipped(places):
                if any(place[0] == TABLE for place in places):
                    raise RuleError(
                        "Only a player's card can be flipped.",
                        "Type a place such as a1.",
                        "bad_move",
                    )
                layout.flipped |= set(map(layout.card_at, places))
            case Dealt(owner) if self.earlier and owner == LETTERS[self.me]:
                cause = "Your own cards stay where they are in a gap."
                raise RuleError(cause, "Type 'seen PLACE LOOK' for a new one.", "play_begun")
            case Dealt(owner) if owner != TABLE:
                layout.unsure -= {LETTERS.index(owner)}
            case Dealt(owner, looks) if owner == TABLE and len(looks) > len(layout.spots):
                raise RuleError(
                    f"The table ends at {layout.spots[-1]}, but this line gives {len(looks)} looks.",
                    "Join what was seen of one card with hyphens.",
                    "wrong_count",
                )


def read_log(record: Record, seat_name: str | None) -> Log:
    heading = Heading(record, is_setup)
    deck = heading.deck(DECKS)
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
    # These were titles before they could be read as statements, and records keep opening.
    if words[0] in ("missed", "elsewhere") or (
        UNNOTED in words[2:] and words[1] in ("names", "draws")
    ):
        return False
    # 'Table for two' too, though any word may be a city of a deck that has none.
    with suppress(CardsleuthError):
        if words[0] == "table" and any(look.unchecked for look in grammar.looks.several(words[1:])):
            return False
    return reads(grammar.statement, words)
