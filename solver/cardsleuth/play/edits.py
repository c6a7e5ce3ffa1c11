"""Edits of a record's lines, the states that they leave behind, and how cards stay with their owners."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from cardsleuth.catalogue import discretion_of
from cardsleuth.model.errors import ReadError, RuleError
from cardsleuth.records.heading import Heading, stays_last
from cardsleuth.records.privacy import is_private, owner_word
from cardsleuth.records.record import MAX_LINES, Record, record_of
from cardsleuth.records.view import View
from cardsleuth.records.words import LETTERS, Seats, words_of

# One action on a record: any number of lines edited, inserted, added and removed at once.


class Edit(NamedTuple):
    """`text` replaces `line`, goes before it, or is added at the end where there is no `line`.

    An empty text blanks a line, so that later ones keep their numbers; `remove` closes the gap.
    """

    line: int | None
    text: str = ""
    how: Literal["replace", "insert", "remove"] = "replace"


Change: TypeAlias = Sequence[Edit]
"""Every edit gives its line as the record numbers it before the change."""


def next_line(record: Record) -> int:
    """The number that an added line takes."""
    return len(record.lines) + 1 - stays_last(record.lines[-1])


def changed(record: Record, change: Change) -> Record:
    inserted: dict[int, list[str]] = {}
    replaced: dict[int, list[str]] = {}
    end, added_at = len(record.lines) + 1, next_line(record)
    for line, text, how in change:
        if re.search("[\r\n]", text := text.strip()):
            raise ReadError("That is more than one line.", "Give one at a time.", "several_lines")
        if line is None:
            inserted.setdefault(added_at, []).append(text)
        elif not 1 <= line < end:
            remedy = f"Type a number from 1 to {end - 1}."
            raise ReadError(
                f"There is no line {line}.", remedy, "no_such_line", source=record.source
            )
        elif how == "insert":
            inserted.setdefault(line, []).append(text)
        else:
            replaced[line] = [] if how == "remove" else [text]
    lines = []
    for line, text in enumerate(record.lines, 1):
        lines += inserted.get(line, []) + replaced.get(line, [text])
    return reread(record, lines + inserted.get(end, []))


def renumbered(line: int, change: Change) -> int:
    """Where a line stands after the change; if it is removed, where the one before it does."""
    shifts = {"insert": 1, "remove": -1, "replace": 0}
    return line + sum(shifts[edit.how] for edit in change if edit.line and edit.line <= line)


def keeping_remark(record: Record, edit: Edit) -> Edit:
    """A line keeps its remark, unless that would bring a private one into the open."""
    old = dict(enumerate(record.lines, 1)).get(edit.line or 0, "")
    _, mark, remark = old.partition("#")
    if not mark or "#" in edit.text or (is_private(old) and not is_private(edit.text)):
        return edit
    return edit._replace(text=f"{edit.text}  #{remark}") if edit.how == "replace" else edit


def reread(record: Record, lines: Sequence[str]) -> Record:
    """Other lines under the same file and deck."""
    text = "".join(f"{line}\n" for line in lines)
    new = record_of(text, record.source, record.folder, record.deck, None)
    return replace(new, default_deck=record.default_deck, out_of_sight=record.out_of_sight)


# The states that Undo and Redo lead to, and a small form in which a front end can store them.

STORED_DEPTH = 100


class State(NamedTuple):
    """`marks` are what a game knows beside the record, such as cards that were skipped."""

    lines: tuple[str, ...]
    marks: frozenset[str] = frozenset()


class Revision(TypedDict):
    """A state, told from its neighbour: that one's first `head` and last `tail` lines stay."""

    head: int
    tail: int
    lines: list[str]
    marks: list[str]


class Memory(TypedDict):
    """All of a game but its record. `past` and `future` have the nearest state first."""

    marks: list[str]
    past: list[Revision]
    future: list[Revision]


def packed(now: State, states: Sequence[State]) -> list[Revision]:
    """`states` is a stack, with the nearest last."""
    revisions: list[Revision] = []
    for near, far in pairwise([now, *reversed(states[-STORED_DEPTH:])]):
        head = _alike(near.lines, far.lines)
        tail = _alike(near.lines[head:][::-1], far.lines[head:][::-1])
        lines = list(far.lines[head : len(far.lines) - tail])
        revisions.append({"head": head, "tail": tail, "lines": lines, "marks": sorted(far.marks)})
    return revisions


def unpacked(now: State, revisions: Sequence[Revision]) -> list[State]:
    states, lines = [], now.lines
    for revision in revisions[:STORED_DEPTH]:
        tail = lines[revision["head"] :][::-1][: revision["tail"]][::-1]
        lines = (*lines[: revision["head"]], *revision["lines"], *tail)[: MAX_LINES + 1]
        states.append(State(lines, frozenset(revision["marks"])))
    return states[::-1]


def _alike(one: Sequence[str], other: Sequence[str]) -> int:
    """The number of lines with which both start."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


# What a change of the `players` line may do: cards stay with people, and turns with seats.


class Reseating:
    """Puts cards under their owner's name, where they wait unused while it has no seat.

    With `undoing`, `after` is a state that the game has been in, which knows whose its cards were.
    """

    def __init__(self, before: Record, after: Record, *, undoing: bool = False) -> None:
        self._old, self._new = _seats(before), _seats(after)
        self._holders = _holders(before.lines, self._old)
        self._known: dict[str, str] = {}
        if undoing and self._old != self._new:
            forward = Reseating(after, before)
            self._known = {forward.owner(word): word for word in forward._holders}

    def owner(self, word: str) -> str:
        """The word for the same person afterwards."""
        old, new = self._old, self._new
        if old == new or (seat := old.find(word)) is None:
            return self._known.get(word, word)
        was, now, letter = old.key(seat), new.key(seat), LETTERS[seat]
        taken = old.find(now) not in (None, seat)
        if was in self._known:
            return self._known[was]
        if was == letter:
            return "nobody" if taken else now
        # Only a name that is new to the game, in place of one that is gone, is a corrected one.
        corrected = new.find(was) is None and not taken and now not in (letter, *self._holders)
        return now if corrected else was

    def line(self, text: str) -> str:
        if self._old == self._new or not is_private(text):
            return text
        word = owner_word(text, self._old)
        if (owner := self.owner(word)) == owner_word(text, self._new):
            return text
        if ":" in owner:
            # A colon ends the owner's word, so such a name cannot stand there.
            owner = "nobody" if (seat := self._new.find(owner)) is None else LETTERS[seat]
        _, who, *rest = self._old.joined(words_of(text))
        statement = " ".join(["private", owner + who.removeprefix(word), *rest])
        _, mark, remark = text.partition("#")
        return f"{statement}  #{remark}" if mark else statement

    def seat(self, typed: str | None, *, or_letter: bool = False) -> str | None:
        """A screen stays its owner's too. `or_letter` keeps its place if the owner has none."""
        word = "".join(words_of(typed or ""))
        if self._old == self._new or (seat := self._old.find(word)) is None:
            return typed
        owner = self.owner(word)
        return LETTERS[seat] if or_letter and self._new.find(owner) is None else owner


def require_same_seats(view: View, after: Record) -> None:
    """What is noted belongs to seats, so a name that moved would get another player's turns."""
    heading = Heading(after, lambda words: words[0] == "players")
    new = heading.seats(view.seats.count)
    for seat, name in enumerate(view.seats.names):
        if new.find(view.seats.key(seat)) not in (None, seat) and (
            view.turns or view.position.lines
        ):
            raise RuleError(
                f"The game has begun, so moving {name} would give what is noted to other names.",
                "Keep the order, or take back the turns first. If the seats had the wrong names "
                "all along, remove the 'players' line and then add it anew.",
                "game_has_begun",
                line=heading.line_of("players"),
                source=after.source,
            )


def _seats(record: Record) -> Seats:
    """No seats where there are no private cards."""
    return shared.seats if (shared := discretion_of(record)) else Seats(0)


def _holders(lines: Iterable[str], seats: Seats) -> list[str]:
    return [owner_word(text, seats) for text in lines if is_private(text)]
