"""One action on a record: any number of lines edited, inserted, added and removed at once."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from cardsleuth.model.errors import ReadError
from cardsleuth.reading.deck_line import stays_last
from cardsleuth.reading.privacy import is_private
from cardsleuth.reading.record import Record, record_of


class Edit(NamedTuple):
    """`text` replaces `line`, goes before it, or is added at the end where there is no `line`.

    An empty text blanks a line, so that later ones keep their numbers; `remove` closes the gap.
    """

    line: int | None
    text: str = ""
    how: Literal["replace", "insert", "remove"] = "replace"


Change: TypeAlias = Sequence[Edit]
"""Every edit gives its line as the record numbers it before the change."""


def changed(record: Record, change: Change) -> Record:
    inserted: dict[int, list[str]] = {}
    replaced: dict[int, list[str]] = {}
    end = len(record.lines) + 1
    added_at = end - stays_last(record.lines[-1])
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
