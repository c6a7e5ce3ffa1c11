"""Which lines of a Flower record were read as open, and how much of the others may be shown."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cardsleuth.flower.notation import (
    Grammar,
    read_grammar,
    read_heading,
)
from cardsleuth.flower.rules import CUSTOM
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.records.heading import Heading
from cardsleuth.records.privacy import before_numbers, discreet, is_private
from cardsleuth.records.record import Record
from cardsleuth.records.words import LETTERS, Seats, after_keyword, split_names, words_of

# The errors whose words repeat nothing of their line.
_SAY_NO_CARD = ("looks_private", "fixed_by_level", "twice", "above_game_line")


class Discretion:
    """It works on any record, sound or not. `open_lines` were read as open."""

    def __init__(self, record: Record) -> None:
        self._record, heading = record, read_heading(record)
        self._grammar: Grammar | None = None
        with suppress(CardsleuthError):
            self._grammar = read_grammar(heading)
        custom = heading.game_words[:1] == [CUSTOM]
        self._deal_lines = {heading.line_of("rows"), heading.line_of("hands")} if custom else set()
        self.seats = self._grammar.seats if self._grammar else _seats_named(heading)
        self.open_lines = {n for n, _ in heading.above if record.is_title(record.lines[n - 1])}
        self.open_lines |= {
            line for line, _ in heading.moves if self._reads(record.lines[line - 1])
        }
        if self._grammar:
            self.open_lines |= heading.sound_setup()

    def line(self, line: int) -> str:
        text = self._record.lines[line - 1]
        if line in self.open_lines:
            return text
        if line < self._record.game_line:
            return before_numbers(text)
        return discreet(text, self.seats, deal=line in self._deal_lines)

    def typed(self, text: str) -> str:
        """For a statement that is not in the record yet."""
        return text if self._reads(text) else discreet(text, self.seats)

    def _reads(self, text: str) -> bool:
        words = words_of(text)
        with suppress(CardsleuthError):
            return bool(words and self._grammar and self._grammar.statement(words, text))
        return False


def _seats_named(heading: Heading) -> Seats:
    line = heading.line_of("players")
    names = split_names(after_keyword(heading.record.lines[line - 1]), 0) if line else []
    return Seats(len(LETTERS), tuple(names[: len(LETTERS)]))


@contextmanager
def discreetly(record: Record) -> Iterator[None]:
    """An error raised inside shows no more of its line than the table may see."""
    try:
        yield
    except CardsleuthError as error:
        # Only a seat's own view can fail on a private line.
        if error.source == record.source and error.line and not is_private(error.typed):
            whole, error.typed = error.typed, Discretion(record).line(error.line)
            if error.typed != whole and error.code not in _SAY_NO_CARD:
                raise _cut_short(error) from None
        raise


def _cut_short(error: CardsleuthError) -> CardsleuthError:
    cut = type(error)(
        "This line cannot be read. It may hold private cards, so it is cut short.",
        "A turn is the Question card, the slot and the answer. Start it with 'private' and the "
        "seat if it is private, and keep it on one line.",
        "may_be_private",
        line=error.line,
        source=error.source,
        typed=error.typed,
    )
    cut.deck = error.deck
    return cut
