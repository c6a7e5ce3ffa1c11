"""What the decks of both games have in common, and the CSV tables that they are read from."""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from cardsleuth.model.errors import CardsleuthError, Note, ReadError, quoted
from cardsleuth.model.phrases import listed
from cardsleuth.records.files import text_lines
from cardsleuth.records.words import fold, kept_name

# CSV tables as spreadsheets save them.

MAX_DECK_BYTES = 64 * 1024
# An apostrophe is among them because reading takes one off.
_FORMULA_START = ("=", "+", "-", "@", "'")


@dataclass(frozen=True)
class SheetKind:
    noun: str
    max_bytes: int
    header_remedy: str


_DECK = SheetKind("deck", MAX_DECK_BYTES, "'cardsleuth deck new' writes one to fill in.")


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Spreadsheet:
    source: str
    lines: Sequence[str]
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    def fault(
        self, cause: str, remedy: str, code: str, line: int | None = None, **fields: object
    ) -> ReadError:
        typed = "" if line is None else self.lines[line - 1]
        return ReadError(cause, remedy, code, line=line, source=self.source, typed=typed, **fields)


def read_sheet(
    data: bytes | str, source: str, headers: Sequence[Sequence[str]], kind: SheetKind = _DECK
) -> Spreadsheet:
    """The table under the first row that has all the columns of one of `headers`."""
    lines = text_lines(data, source, kind.max_bytes, sheet=True)
    for delimiter in ",;\t|":
        rows = _rows(lines, delimiter, source)
        for line, cells in rows:
            columns = [kept_name(cell, folded=True) for cell in cells]
            if any(set(header) <= set(columns) for header in headers):
                return _sheet(source, lines, line, columns, rows)
    wanted = listed((f"'{','.join(header)}'" for header in headers), "or")
    raise ReadError(
        f"The {kind.noun} has no header. Its first row must name the columns {wanted}.",
        kind.header_remedy,
        "no_header",
        source=source,
    )


def _sheet(
    source: str,
    lines: list[str],
    header_line: int,
    columns: list[str],
    rows: Iterable[tuple[int, list[str]]],
) -> Spreadsheet:
    named = tuple(column for column in columns if column)
    sheet = Spreadsheet(source, lines, named, ())
    if len(set(named)) < len(named):
        twice = next(column for column in named if named.count(column) > 1)
        raise sheet.fault(
            f"Two columns are called {quoted(twice)}.", "Rename one.", "twice", header_line
        )
    body = []
    for line, cells in rows:
        filled = [cell for cell in cells if cell]
        if not filled or filled[0].startswith("# ") or tuple(map(fold, filled)) == named:
            continue
        if any(cells[len(columns) :]):
            raise sheet.fault(
                "This row has more cells than the header.",
                "Remove the extra ones, or put quotes round a cell that holds a separator.",
                "bad_cell",
                line,
            )
        typed = dict(zip(columns, cells, strict=False))
        body.append(Row(line, {column: typed.get(column, "") for column in named}))
    return replace(sheet, rows=tuple(body))


def _rows(lines: list[str], delimiter: str, source: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    first = 1
    try:
        for cells in reader:
            yield first, [_cell(cell) for cell in cells]
            first = reader.line_num + 1
    except csv.Error:
        cause, remedy = "A cell here never ends.", "Close its quotation mark, or shorten it."
        raise ReadError(cause, remedy, "bad_cell", line=first, source=source) from None


def _cell(text: str) -> str:
    """A cell without the marks that make a spreadsheet keep it as text."""
    text = kept_name(text, folded=False)
    forced = re.fullmatch(r'="(.*)"', text)
    return kept_name(forced[1] if forced else text.removeprefix("'"), folded=False)


def csv_line(cells: Iterable[object]) -> str:
    """One row of CSV in which no cell can run as a formula."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerow(
        f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_START) else cell
        for cell in cells
    )
    return out.getvalue()


RULEBOOK = "rulebook"
"""The deck that has only what the rulebook gives."""
BUILT_IN = "built-in"
"""The sample deck, which we deal ourselves. What the rulebook does not give is invented."""


@dataclass(frozen=True)
class Deck(ABC):
    """A game's cards. `name` is the file that they came from, `rulebook` or `built-in`."""

    game: ClassVar[str]
    name: str = field(compare=False)

    @property
    @abstractmethod
    def stand_in(self) -> bool:
        """Returns whether the deck holds our invented stand-in for what is not public."""

    @property
    def caveat(self) -> Note | None:
        """Returns what a result says of the deck, if its cards are invented."""
        return None

    @property
    def warnings(self) -> tuple[Note, ...]:
        """Returns what is allowed, but looks like a slip."""
        return ()

    @property
    @abstractmethod
    def card_names(self) -> tuple[int | str, ...]:
        """Returns each card as results name it, in the order of the table's rows."""

    def in_words(self, card: int | str) -> str:
        """Returns one of `card_names` as a sentence says it."""
        return str(card)

    @abstractmethod
    def table(self) -> list[list[str]]:
        """Returns the header, then a row for each card."""

    @abstractmethod
    def whole(self) -> Self:
        """Returns the deck as it can be dealt. Raises RuleError if too little of it is known."""

    def to_csv(self) -> str:
        """Returns the table as a file that `read_deck` opens."""
        return "".join(map(csv_line, self.table()))


@contextmanager
def noting_deck(deck: Deck) -> Iterator[None]:
    """An error raised inside says which deck was used, since the deck may be its cause."""
    try:
        yield
    except CardsleuthError as error:
        if not error.deck:
            error.deck, error.caveat = deck.name, deck.caveat
        raise
