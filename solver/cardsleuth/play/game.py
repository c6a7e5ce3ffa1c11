"""A game in progress, with Undo and Redo. Its record's text is its whole state, its deck included."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import starmap, zip_longest
from typing import NamedTuple

from cardsleuth.catalogue import deck_of_record, for_game, ruleset, solution_of, view_of, working_on
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.learning import Lesson, asks_shown, is_same_box, lesson
from cardsleuth.flower.record import read_log
from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError, Repair, expect
from cardsleuth.play.audience import Audience
from cardsleuth.play.edits import (
    Change,
    Edit,
    Memory,
    Reseating,
    State,
    changed,
    keeping_remark,
    packed,
    renumbered,
    require_same_seats,
    reread,
    unpacked,
)
from cardsleuth.records.decks import BUILT_IN, Deck
from cardsleuth.records.heading import holding, stays_last
from cardsleuth.records.privacy import holds_cards, is_private
from cardsleuth.records.record import Record, statements, with_lines
from cardsleuth.records.view import View
from cardsleuth.records.words import fold, is_number, words_of
from cardsleuth.ruleset import Solution

_Repairs = Repair | Sequence[Repair] | None
# No statement has one of these near its start.
_WORDED = frozenset(words_of("is are has have what where why which who can may could if"))
_SET_UP = ("players", "rows", "hands", "need", "me")


class LineChange(NamedTuple):
    """A line as the audience saw it `before` and sees it `after`; empty if it held no statement."""

    line: int
    before: str
    after: str


class Game:
    """A record that changes a line at a time. Its text is its whole state.

    A change that would be an error raises it and changes nothing. To take one of a contradiction's
    `repairs`, make the same change again with `repair`. If that meets another contradiction, give
    a list of the repairs taken so far.

    The screen is that of `seat`, or of the whole table. With `cards_apart`, private lines come from
    a screen of their own, so Undo leaves them alone.
    """

    record: Record

    def __init__(
        self, record: Record, seat: str | None = None, *, cards_apart: bool = False
    ) -> None:
        expect(record, Record, "record")
        self.record, self.seat, self.marks = record, seat, frozenset[str]()
        self._cards_apart = cards_apart
        self._past: list[State] = []
        self._future: list[State] = []
        self._views: dict[tuple[Record, str | None], View] = {}

    @property
    def audience(self) -> Audience:
        return Audience(self.record, self.seat)

    @property
    def text(self) -> str:
        """Returns the record's text."""
        return self.record.text

    @property
    def turns(self) -> int:
        """Returns the number of turns that the record has begun. Raises as `take_view` does."""
        return len(self.open_view().turns)

    @property
    def has_evidence(self) -> bool:
        """Whether any open line tells something of a card."""
        return bool(self.open_view().position.lines)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def depth(self) -> int:
        """The number of changes that led here, less those taken back."""
        return len(self._past)

    def open_view(self) -> View:
        return self._view_of(self.record, None)

    def view(self, seat: str | None = None, *, turn: int | None = None) -> View:
        """Returns the view now, or after this many turns. Raises as `take_view` does."""
        seat = self.seat if seat is None else seat
        if turn is not None and turn < 0:
            remedy = "Type 0 for the start, or a later one."
            raise ReadError(f"There is no turn {turn}.", remedy, "out_of_range")
        view = self._view_of(self.record, seat)
        if turn is None or turn >= len(view.turns):
            return view
        end = view.turns[turn].line - 1
        later = (text if _holds_throughout(text) else "" for text in self.record.lines[end:])
        return view_of(replace(self.record, lines=(*self.record.lines[:end], *later)), seat)

    def glance(self, turn: int | None = None) -> Solution | None:
        """For a board that nobody asked for. None where so little is noted that it would take seconds."""
        with working_on(view := self.view(turn=turn)):
            if (effort := ruleset(self.record.game).glance) is None:
                return solution_of(view)
            with suppress(LimitError):
                return solution_of(view, effort)
        return None

    def add(self, statement: str, *, repair: _Repairs = None) -> None:
        """Adds a line at the end. Raises the CardsleuthError that it would cause."""
        self._change_as_its_owner(Edit(None, statement), repair)

    def edit(self, line: int, statement: str, *, repair: _Repairs = None) -> None:
        """Replaces a line, and raises as `add` does. An empty statement blanks it."""
        self._change_as_its_owner(Edit(line, statement), repair)

    def mend(self, repair: Repair) -> None:
        """Takes a repair of the record as it stands, and raises as `add` does.

        A partial one leaves a later contradiction.
        """
        self._change_as_its_owner(Edit(repair.line, repair.text), None)

    def _change_as_its_owner(self, edit: Edit, repair: _Repairs) -> None:
        """A program sees every line, so a private one is judged in its own seat's view."""
        seat, self.seat = self.seat, self.audience.owner(edit.text)
        try:
            self.change([edit], [repair] if isinstance(repair, Repair) else repair or ())
        finally:
            self.seat = seat

    def change(
        self, change: Change, repairs: Sequence[Repair] = (), marks: frozenset[str] | None = None
    ) -> None:
        """Makes the edits and then the repairs, and judges the result as a whole."""
        record = changed(self.record, [*change, *self._knock_on(change)])
        for repair in repairs:
            record = changed(record, [Edit(repair.line, repair.text)])
        record, seat = self._reseated(record)
        # An open line is held to open lines alone, and another seat's private line to nothing:
        # even a refusal would tell the table something.
        self._require_progress(record, None, change)
        if seat is not None:
            texts = [edit.text for edit in change] + [repair.text for repair in repairs]
            own = any(map(Audience(record, seat).owns, texts))
            # An open line is not held to a view that was broken before it, unless by a bad seat.
            if own or not (fault := self._fault(self.record, self.seat)) or fault.line is None:
                self._require_progress(record, seat, change)
        self.seat = seat
        self.become(record, self.marks if marks is None else marks)

    def is_claim(self, text: str) -> bool:
        """Whether a typed line is a claim or a question. What reads as a statement is one,
        but for `secret 7` while the game is still on.

        A line that is plainly meant as a claim counts too, so that it gets a claim's error.
        """
        try:
            view = self.view()
        except CardsleuthError:
            return False
        first, *rest = view.seats.joined(words_of(text)) or [""]
        # 'Ben 3 9 11' could be about b3, but is likelier to be Ben's row.
        like_a_row = view.seats.find(first) is not None and all(map(is_number, rest))
        if not first or like_a_row or is_private(text):
            return False
        if view.reads(text):
            return first == "secret" and view.table.step == "ask"
        try:
            view.sentence(text)
        except CardsleuthError as error:
            is_worded = first in view.places or not _WORDED.isdisjoint([first, *rest[:3]])
            return bool(error.readings) or (is_worded and not holds_cards(text))
        return True

    def give_cards(self, statement: str, repairs: Sequence[Repair] = ()) -> None:
        """Puts this private line, or none, in place of all the seat's own."""
        owns = self.audience.owns
        edits = [Edit(line) for line, text in enumerate(self.record.lines, 1) if owns(text)]
        # The old lines go first, so that their faults excuse none in the new one.
        before, self.record = self.record, changed(self.record, edits)
        depth = self.depth
        try:
            self.change([Edit(None, statement)] if statement else [], repairs)
        except CardsleuthError:
            self.record = before
            raise
        if self.depth > depth:
            self._past[-1] = self._past[-1]._replace(lines=before.lines)

    def mark(self, marks: Iterable[str]) -> None:
        self.become(self.record, frozenset(marks))

    def undo(self) -> bool:
        """Takes back the last change or, in a game just opened, its last statement; never a puzzle's.

        Returns False if there is none.
        """
        earlier = self._past.pop() if self._past else self._without_last_statement()
        if earlier:
            self._future.append(self._state)
            self._restore(earlier)
        return earlier is not None

    def redo(self) -> bool:
        """Puts back what `undo` took. Returns False if there is nothing."""
        if not self._future:
            return False
        self._past.append(self._state)
        self._restore(self._future.pop())
        return True

    def since(self, before: Record | None) -> list[LineChange]:
        """The lines that differ from those of an earlier record."""
        old = Audience(before, self.seat).statements() if before else {}
        new = self.audience.statements()
        matcher = SequenceMatcher(None, before.lines if before else (), self.record.lines)
        changes = []
        for how, old_start, old_end, start, end in matcher.get_opcodes():
            pairs = zip_longest(
                range(old_start + 1, old_end + 1), range(start + 1, end + 1), fillvalue=0
            )
            for was, now in pairs if how != "equal" else ():
                if was in old or now in new:
                    changes.append(LineChange(now or was, old.get(was, ""), new.get(now, "")))
        return changes

    @property
    def memory(self) -> Memory:
        past, future = (packed(self._state, states) for states in (self._past, self._future))
        return {"marks": sorted(self.marks), "past": past, "future": future}

    def recall(self, memory: Memory) -> None:
        self.marks = frozenset(memory["marks"])
        self._past = unpacked(self._state, memory["past"])
        self._future = unpacked(self._state, memory["future"])

    @property
    def _state(self) -> State:
        return State(self.record.lines, self.marks)

    def _knock_on(self, change: Change) -> Change:
        match change:
            case [Edit(int(line), text, "replace")]:
                with suppress(CardsleuthError):
                    edits = starmap(Edit, self.open_view().knock_on(line, text).items())
                    return [keeping_remark(self.record, edit) for edit in edits]
        return []

    def _reseated(self, record: Record) -> tuple[Record, str | None]:
        """The changed record and this screen's seat, once cards have followed their owners."""
        if _players(record) == _players(self.record):
            return record, self.seat
        if (view := self._readable()) is not None:
            require_same_seats(view, record)
        reseating, old = Reseating(self.record, record), set(self.record.lines)
        lines = [reseating.line(text) if text in old else text for text in record.lines]
        return reread(record, lines), reseating.seat(self.seat)

    def _readable(self) -> View | None:
        with suppress(CardsleuthError):
            return self.open_view()
        return None

    def _view_of(self, record: Record, seat: str | None) -> View:
        """Those of the latest record are kept, since a change is judged and then drawn."""
        if (record, seat) not in self._views:
            kept = {key: view for key, view in self._views.items() if key[0] == record}
            view = view_of(record, seat)
            # A record that is one seat's own has only the one view.
            seats = () if ruleset(record.game).discretion else (None, view.name)
            self._views = kept | {(record, each): view for each in (seat, *seats)}
        return self._views[record, seat]

    def _fault(self, record: Record, seat: str | None) -> CardsleuthError | None:
        try:
            with working_on(self._view_of(record, seat)):
                return None
        except CardsleuthError as error:
            return error

    def _require_progress(self, record: Record, seat: str | None, change: Change) -> None:
        """A record with several mistakes is mended one at a time, earliest first."""
        if error := self._fault(record, seat):
            old = self._fault(self.record, seat)
            if old is None or _distance(error, []) <= _distance(old, change):
                raise error

    def become(self, record: Record, marks: frozenset[str]) -> None:
        open_lines = [_open_lines(lines) for lines in (record.lines, self.record.lines)]
        if not self._cards_apart or marks != self.marks or open_lines[0] != open_lines[1]:
            self._past.append(self._state)
            self._future.clear()
        self.record, self.marks = record, marks

    def _restore(self, state: State) -> None:
        lines = list(state.lines)
        reseating = Reseating(self.record, reread(self.record, lines), undoing=True)
        if self._cards_apart:
            cards = [reseating.line(text) for text in self.record.lines if is_private(text)]
            lines = [text if text in cards or not is_private(text) else "" for text in lines]
            end = len(lines) - stays_last(lines[-1])
            lines[end:end] = [text for text in cards if text not in lines]
        self.record, self.marks = reread(self.record, lines), state.marks
        self.seat = reseating.seat(self.seat, or_letter=True)

    def _without_last_statement(self) -> State | None:
        if (view := self._readable()) is not None and view.is_puzzle:
            return None
        lines = list(self.record.lines)
        for at in reversed(range(self.record.game_line, len(lines))):
            words = words_of(lines[at])
            # A `deck` line may have been added below the moves.
            if not words or words[0] == "deck" or (self._cards_apart and is_private(lines[at])):
                continue
            if words[0] in _SET_UP:
                break
            _, mark, remark = lines[at].partition("#")
            lines[at : at + 1] = [mark + remark] if mark else []
            return State(tuple(lines), self.marks)
        return None


def _distance(error: CardsleuthError, change: Change) -> tuple[bool, int]:
    """How far into the record, once changed, the reading gets."""
    return error.kind == "contradiction", renumbered(error.line or 0, change)


def _holds_throughout(text: str) -> bool:
    """Whether a line is about the whole game, wherever in the record it stands."""
    return is_private(text) or "".join(words_of(text)[:1]) in (*_SET_UP, "deck", "unsorted")


def _players(record: Record) -> list[str]:
    below = record.lines[record.game_line :]
    return [text for text in below if words_of(text)[:1] == ["players"]]


def _open_lines(lines: Iterable[str]) -> list[str]:
    return [text for text in lines if text and not is_private(text)]


# Giving the game in hand another deck, and what a finished game teaches the user's own.

_FINISHED = ("reveal", "over")


def take_deck(game: Game, deck: Deck) -> None:
    """One step of Undo. It is taken even if the game then needs mending: the deck may be the right one."""
    record = game.record
    for_game(record.game, deck)
    with suppress(CardsleuthError):
        for old, new in _renamed(deck_of_record(record), deck):
            record = _respelt(record, old, new)
    record = holding(record, deck)
    try:
        view_of(record)
    except CardsleuthError as error:
        if error.code == "bad_deal":
            raise
    if record.lines != game.record.lines:
        game.become(record, game.marks)


def held(record: Record) -> Record:
    """The record as we write it: holding whichever deck it is read with, if that can be had."""
    with suppress(CardsleuthError):
        return holding(record, deck_of_record(record))
    return record


def _renamed(old: Deck, new: Deck) -> Iterator[tuple[str, str]]:
    """The names that are gone, each with the one that the very same cards have now."""
    if old.name == BUILT_IN:
        return
    before, after = _names(old), _names(new)
    kept = {fold(name) for name in after.values()}
    for (column, cards), name in before.items():
        is_a_word = re.search(r"[^\W\d]", name) and not name.startswith(f"{column} of ")
        if is_a_word and fold(name) not in kept and (column, cards) in after:
            yield name, after[column, cards]


def _names(deck: Deck) -> dict[tuple[str, frozenset[int]], str]:
    """By column and the cards that have it."""
    return {
        (column, frozenset(card for card, cell in enumerate(cells) if cell == name)): name
        for column, *cells in zip(*deck.table(), strict=True)
        for name in set(cells)
        if name and column not in ("card", "asks", "condition")
    }


def _respelt(record: Record, old: str, new: str) -> Record:
    spelling = "[ -]?".join(map(re.escape, re.split("[ -]+", old)))
    pattern, edits = re.compile(rf"(?i)(?<!\w){spelling}(?![\w'])"), {}
    if record.game == "guardians":
        new = new.replace(" ", "-")
    for line, words in statements(record):
        said, mark, remark = record.lines[line - 1].partition("#")
        if words[0] == "players" and words_of(old)[0] in words:
            # A player has that name too, so only the user can tell which is meant.
            return record
        if line > record.game_line and words[0] != "deck":
            edits[line] = pattern.sub(lambda _: new, said) + mark + remark
    return with_lines(record, edits)


def change_cards(
    game: Game, own: Deck, change: Callable[[FlowerDeck], FlowerDeck]
) -> FlowerDeck | None:
    """Changes the game's Flower deck, and gives the user's `own` changed alike if it is the same box."""
    deck = deck_of_record(game.record)
    if not isinstance(deck, FlowerDeck):
        raise ReadError("That is only for The Secret Flower.", code="usage")
    changed = change(own) if isinstance(own, FlowerDeck) and is_same_box(own, deck) else None
    take_deck(game, change(deck))
    return changed


def lesson_of(game: Game, before: Record, own: Deck) -> Lesson | None:
    """What the user's `own` deck learns, if the change since `before` has finished a game on its cards."""
    with suppress(CardsleuthError):
        view = game.open_view()
        if game.record.practice_line:
            return None
        if not (isinstance(own, FlowerDeck) and isinstance(view.deck, FlowerDeck)):
            return None
        if view.table.step not in _FINISHED or not is_same_box(own, view.deck):
            return None
        if Game(before).open_view().table.step in _FINISHED:
            return None
        shown = asks_shown(read_log(game.record, None))
        # Every Question card is down by now, so the private lines have nothing left to hide.
        with suppress(CardsleuthError):
            shown = asks_shown(read_log(game.record, None, every_seat=True))
        found = lesson(own, shown)
        return found if found.learnt or found.disputed else None
    return None
