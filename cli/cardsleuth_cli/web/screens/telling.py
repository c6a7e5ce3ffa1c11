"""Lines of the record as the page tells them: by turn, in sentences, with the players' names."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from cardsleuth import CardsleuthError, Game, LineWarning, Record, View
from cardsleuth.games.catalogue import view_of
from cardsleuth.reading.deck_line import deck_name, is_deck_line
from cardsleuth.reading.privacy import is_private, owner_word
from cardsleuth.reading.words import words_of
from cardsleuth.session.privacy import MASK
from cardsleuth_cli.present.blocks import Block, items, say
from cardsleuth_cli.present.views import deck_called


class Teller:
    """Where a record cannot be read, its lines are given as they stand, by number."""

    def __init__(self, record: Record | None, view: View | None = None) -> None:
        self._record, self._view = record, view
        self.game = record.game if record else ""
        if record and not view:
            with suppress(CardsleuthError):
                self._view = view_of(record, None)

    def sentence(self, text: str, line: int | None) -> str:
        if is_deck_line(text):
            return f"The deck is {deck_called(deck_name(text))}"
        if self._view and is_private(text):
            seats = self._view.seats
            if (seat := seats.find(owner_word(text, seats))) is not None:
                return f"{seats.all[seat].called}'s cards: {' '.join(seats.joined(words_of(text))[2:])}"
        return self._view.told(text, line) if self._view else text

    def when(self, line: int | None) -> str:
        if line is None or (self._record and line > len(self._record.lines)):
            return "Just now"
        if not (self._record and self._view):
            return f"Line {line}"
        if is_private(self._record.lines[line - 1]):
            return "Private"
        turn = self._view.turn_of(line)
        return f"Turn {turn}" if turn else "Set-up"

    def lines(self, lines: Mapping[int, str]) -> Block:
        return items(
            (self.when(n), self.sentence(text.strip()[:200], n)) for n, text in lines.items()
        )

    def warnings(self, warnings: Iterable[LineWarning]) -> list[Block]:
        return [say(w.text, "warning", lead=f"{self.when(w.line)}: ") for w in warnings]


def what_changed(game: Game, before: Record, lead: str, *, undone: bool = False) -> list[Block]:
    """For the whole table to read, so it has no private line, even if one seat's sheet made the change."""
    changes = Game(game.record).since(before)
    new = [(line, text) for line, _, text in changes if text not in ("", MASK)]
    old = [(line, text) for line, text, _ in changes if text not in ("", MASK)]
    blocks: list[Block] = []
    if old and (undone or not new):
        blocks.append(_told(Teller(before), old, "Took back" if undone else f"{lead}, removed"))
    if new:
        blocks.append(_told(teller_of(game), new, lead))
    return blocks


def teller_of(game: Game) -> Teller:
    with suppress(CardsleuthError):
        return Teller(game.record, game.open_view())
    return Teller(game.record)


def _told(teller: Teller, lines: Iterable[tuple[int, str]], lead: str) -> Block:
    sentences = (teller.sentence(text, line) for line, text in lines)
    return say(f"{'. '.join(sentences)}.", "good", lead=f"{lead}: ")
