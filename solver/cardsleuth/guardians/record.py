"""A Guardians record, read in order and held to the rules: what its lines tell, and may leave out."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile

from cardsleuth.guardians.deck import ANY, CARDS, DECKS, TO_WIN, GuardiansDeck, Look
from cardsleuth.guardians.notation import (
    Dealt,
    Elsewhere,
    FirstTurn,
    Flipped,
    Grammar,
    Missed,
    Played,
    Seen,
    Stated,
    Statement,
    Told,
    is_setup,
    spell,
    verb_in,
)
from cardsleuth.guardians.rules import (
    HAND,
    TABLE,
    UNNOTED,
    Declare,
    Draw,
    Flip,
    Layout,
    Name,
    Swap,
    TurnStep,
)
from cardsleuth.model.cards import CardSet
from cardsleuth.model.errors import CardsleuthError, LineWarning, Note, ReadError, RuleError
from cardsleuth.model.formulas import among
from cardsleuth.model.phrases import listed
from cardsleuth.model.position import (
    Clue,
    Declared,
    Era,
    Position,
    Some,
    Within,
    clues_claimed,
    slots_in,
)
from cardsleuth.records.decks import noting_deck
from cardsleuth.records.heading import Heading, reads
from cardsleuth.records.record import Record, blaming
from cardsleuth.records.words import (
    LETTERS,
    after_keyword,
    check_players,
    exactly,
    only_number,
    uncommented,
    words_of,
)

# What each Guardians statement tells. A slot is a physical card, so evidence follows it.


def clues_of(
    statement: Statement, layout: Layout, deck: GuardiansDeck, me: int, line: int
) -> Iterator[Clue]:
    """`layout` is as it stood before the statement."""
    for place, look in sightings(statement):
        slot = layout.card_at(place)
        if look.cards != ANY:
            yield Within(slot, look.cards, line)
    match statement:
        case Played(seat) if seat in layout.unsure:
            pass
        case Played(seat, Name(guardian), _, bool(yes)) if guardian != UNNOTED:
            yield from _heard(layout.face_out(seat), deck.sets["guardian"][guardian], yes, line)
        case Elsewhere(looks):
            yield from not_among(looks, layout.held(me), line)
        case Stated(claim):
            yield from clues_claimed(claim.formula, claim.words, ANY, line)
        case Told(places, guardian, yes):
            slots = tuple(map(layout.card_at, places))
            yield from _heard(slots, deck.sets["guardian"][guardian], yes, line)
        case Played(seat, Declare(place), _, bool(yes)) if not deck.lacking(TO_WIN):
            yield declaration(deck, layout.held(seat), layout.cards[place], yes, line)


def _heard(slots: tuple[int, ...], cards: CardSet, yes: bool, line: int) -> list[Clue]:
    return [Some(slots, cards, line)] if yes else [Within(s, ANY & ~cards, line) for s in slots]


def not_among(looks: Sequence[Look], hand: tuple[int, ...], line: int) -> Iterator[Clue]:
    """By Hall's theorem: every group of the looks must be left as many cards as it has looks."""
    sets = [look.cards for look in looks]
    groups = dict.fromkeys(sets)
    for group in (waiting := list(groups)):
        for wider in (group | cards for cards in sets if cards & group):
            if wider not in groups:
                groups[wider] = None
                waiting.append(wider)
    for group in groups:
        inside = [look for look in looks if not look.cards & ~group]
        spare = group.bit_count() - len(inside)
        if spare < len(hand):
            words = (
                f"with {listed(inside)} seen elsewhere, you hold at most {spare} more of that kind"
            )
            yield from clues_claimed(among(hand, group, 0, spare), words, ANY, line)


def sightings(statement: Statement) -> list[tuple[str, Look]]:
    match statement:
        case Dealt(owner, looks):
            return [(f"{owner}{n}", look) for n, look in enumerate(looks, 1)]
        case Seen(place, look) | Played(_, Draw(place) | Flip(place), look):
            return [(place, look)]
    return []


def declaration(
    deck: GuardiansDeck, hand: tuple[int, ...], declared: int, met: bool = True, line: int = 0
) -> Declared:
    colours, conditions = (tuple(deck.sets[column].values()) for column in ("colour", "condition"))
    return Declared(hand, declared, met, colours, conditions, line)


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
        if layout.seat == self.me and layout.step is not TurnStep.DRAW:
            cause = "Your own turn cannot be missed."
            raise RuleError(
                cause, "Note the rest of it first, as far as your discard.", "out_of_turn"
            )
        if missed.winner == self.me:
            raise RuleError(
                "Your own win cannot be missed.",
                "Note your turn, as far as your declaration.",
                "out_of_turn",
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
        if missed.winner is not None:
            self.layout = self.layout.handed_to(missed.winner)
            self.layout.step = TurnStep.OVER

    def _set_up(self, statement: Dealt | Flipped | FirstTurn) -> None:
        layout = self.layout = self.layout.copy()
        if self.moved and (statement != FirstTurn(layout.turn) or layout.step is not TurnStep.DRAW):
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
    unnoted = UNNOTED in words[2:] and words[1] in ("names", "draws")
    if unnoted or words[0] in ("missed", "elsewhere") or words[-1] == "wins":
        return False
    # 'Table for two' too, though any word may be a city of a deck that has none.
    with suppress(CardsleuthError):
        if words[0] == "table" and any(look.unchecked for look in grammar.looks.several(words[1:])):
            return False
    return reads(grammar.statement, words)


# What else must change when a move is given another place.


def knock_on(log: Log, line: int, text: str) -> dict[int, str]:
    """By line, the new statements. What was seen of the card goes with the move, and so does the
    flip or the declaration that could only be noted at the same wrong place.
    """
    at = next((at for at, entry in enumerate(log.entries) if entry.line == line), None)
    try:
        new = log.grammar.statement(words_of(text) or [""])
    except CardsleuthError:
        return {}
    old = None if at is None else log.entries[at].statement
    if at is None or not isinstance(old, Played) or not isinstance(new, Played):
        return {}
    if old.seat != new.seat or type(old.move) is not type(new.move) or old.move == new.move:
        return {}
    changes = dict(_with_sightings(log.entries[at:], new))
    if changes[line] == new:
        del changes[line]
    if isinstance(old.move, Flip | Declare) and isinstance(new.move, Flip | Declare):
        cards = log.entries[at].layout.cards
        if new.move.place in cards:
            changes |= _partners(log.entries, at, cards[old.move.place], cards[new.move.place])
    return {line: spell(statement) for line, statement in changes.items()}


def _with_sightings(entries: Sequence[Entry], new: Played) -> Iterator[tuple[int, Statement]]:
    """The first entry as this move, and the `seen` lines that it gave rise to."""
    first, *later = entries
    old = first.statement
    assert isinstance(old, Played)
    yield first.line, new if new.look.names else replace(new, look=old.look)
    if isinstance(old.move, Name) or isinstance(new.move, Name):
        return
    moved = {old.move.place: new.move.place}
    if isinstance(old.move, Swap) and isinstance(new.move, Swap):
        moved[old.move.taken] = new.move.taken

    def follows_from_it(entry: Entry) -> bool:
        # The spot of a draw is seen again only once the discard lies there.
        said = entry.statement
        own_turn = isinstance(old.move, Draw) and not _starts_anew(said)
        return own_turn or not isinstance(said, Played | Missed)

    for entry in takewhile(follows_from_it, later):
        if (
            isinstance(seen := entry.statement, Seen)
            and moved.get(seen.place, seen.place) != seen.place
        ):
            yield entry.line, replace(seen, place=moved[seen.place])


def _starts_anew(said: Statement) -> bool:
    return isinstance(said, Missed) or (isinstance(said, Played) and isinstance(said.move, Draw))


def _partners(
    entries: Sequence[Entry], at: int, wrong: int, right: int
) -> Iterator[tuple[int, Statement]]:
    """The seat's flips and its declaration that stand or fall with entry `at`."""
    edited = entries[at].statement
    assert isinstance(edited, Played)
    backwards = isinstance(edited.move, Declare)
    if backwards and right in entries[at].layout.flipped:
        return
    for other in range(at - 1, -1, -1) if backwards else range(at + 1, len(entries)):
        said, layout = entries[other].statement, entries[other].layout
        if not isinstance(said, Played) or said.seat != edited.seat:
            continue
        places = {layout.cards[place]: place for place in layout.hand(said.seat)}
        if not isinstance(said.move, Flip | Declare) or not {wrong, right} <= places.keys():
            continue
        card, declares = layout.cards[said.move.place], isinstance(said.move, Declare)
        if card == (wrong if backwards or declares else right) and not (backwards and declares):
            place = places[wrong if card == right else right]
            yield from _with_sightings(
                entries[other:], replace(said, move=replace(said.move, place=place))
            )
        if declares or (backwards and card == wrong):
            return


# Moves typed without what the table already knows: whose turn it is, and which step.


def spelt_out(log: Log, words: list[str], *, mine_only: bool) -> list[str]:
    """The whole statements that the words stand for. There are none if they are no short move."""
    layout, seat = log.layout, LETTERS[log.layout.seat]
    verb = verb_in(words[0])
    rest = words[1:] if verb else words
    starting = layout.step is TurnStep.DRAW or layout.seat != log.me
    if mine_only and starting and verb in ("", "draws") and layout.step is not TurnStep.OVER:
        draws = ([LETTERS[log.me], "draws", *spot, *rest] for spot in ([], [UNNOTED]))
        draw = next(filter(None, (_statement(log, whole, verb) for whole in draws)), "")
        return my_draw(log, draw) if draw else []
    verbs = [verb] if verb else layout.due_verbs
    meant = [_statement(log, [seat, one, *rest], verb) for one in verbs]
    meant = [statement for statement in meant if statement]
    if meant and layout.anyone:
        remedy = f"Start with the seat, as in '{meant[0]}'."
        raise ReadError("After a gap, anyone may draw.", remedy, "short_move")
    if meant[1:]:
        remedy = f"Type 'flip {rest[0]}' or 'discard {rest[0]}'."
        raise ReadError("That could be a flip or the discard.", remedy, "short_move")
    return meant


def my_draw(log: Log, draw: str) -> list[str]:
    """The draw, after a gap if others have played since the last line."""
    return [draw] if log.layout.anyone or log.layout.seat == log.me else ["missed", draw]


def _statement(log: Log, words: list[str], typed_verb: str) -> str:
    try:
        said = log.grammar.statement(words)
    except CardsleuthError:
        return ""
    if typed_verb or not isinstance(said, Played):
        return spell(said)
    # On a deck that lacks a column, any sentence would pass for what was seen of a card.
    is_a_sentence = words[4:] and said.look.unchecked and said.look.names[0] in said.look.unchecked
    return "" if is_a_sentence else spell(said)
