"""The public view of a Flower game, and a seat's."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from cardsleuth.clues import Position, Within
from cardsleuth.engines.search import find_world
from cardsleuth.errors import LineWarning
from cardsleuth.flower.clues import position_of
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.grammar import Ask, Flip, Reveal
from cardsleuth.flower.record import Log, read_log
from cardsleuth.flower.rules import SECRET, Setup
from cardsleuth.record import Record
from cardsleuth.text.seats import Seats
from cardsleuth.view import View


@dataclass(frozen=True, eq=False)
class FlowerView(View):
    """A view of The Secret Flower: the public one, or a seat's."""

    deck: FlowerDeck = field(repr=False)
    _log: Log = field(repr=False)

    @property
    @abstractmethod
    def public(self) -> "PublicView":
        """What is open to all."""

    @property
    def _open_position(self) -> Position:
        return self.public._position

    @property
    def _setup(self) -> Setup:
        return self._log.grammar.setup

    @cached_property
    def _slots(self) -> dict[str, int]:
        return {name: slot for slot, name in enumerate(self._setup.slot_names)}

    @property
    def _turn_lines(self) -> list[int]:
        return [entry.line for entry in self._log.entries if isinstance(entry.statement, Ask)]

    @cached_property
    def _flipped(self) -> dict[int, int]:
        statements = (entry.statement for entry in self._log.entries)
        return {flip.slot: flip.card for flip in statements if isinstance(flip, Flip)}

    @cached_property
    def warnings(self) -> tuple[LineWarning, ...]:
        found = [*self._log.warnings, *self._early_flips(), *self._impossible_secret()]
        return tuple(sorted(found, key=lambda warning: warning.line))

    def _early_flips(self) -> Iterator[LineWarning]:
        judged = set()
        for entry in self._log.entries:
            flip = entry.statement
            if isinstance(flip, Flip) and flip.slot not in judged:
                judged.add(flip.slot)
                before = self.public._position.through(entry.line - 1)
                if find_world(before.plus(Within(flip.slot, ~(1 << flip.card)))):
                    yield LineWarning(
                        entry.line,
                        f"{self._setup.slot_names[flip.slot]} was flipped too early: open "
                        f"information did not yet fix it as {flip.card}. It is taken as a fact.",
                    )

    def _impossible_secret(self) -> Iterator[LineWarning]:
        for entry in self._log.entries:
            if isinstance(entry.statement, Reveal):
                card = entry.statement.card
                if not find_world(self._position.plus(Within(SECRET, 1 << card))):
                    yield LineWarning(
                        entry.line,
                        f"The other lines rule out {card} as the Secret Flower, so an answer or "
                        "this line is wrong.",
                    )

    def _card(self, card: int) -> int:
        return card


@dataclass(frozen=True, eq=False)
class PublicView(FlowerView):
    """Read from a text whose private lines were blanked first, so it cannot depend on them."""

    @property
    def public(self) -> "PublicView":
        return self


@dataclass(frozen=True, eq=False)
class SeatView(FlowerView):
    """The public view, and one seat's private lines."""

    _public: PublicView = field(repr=False)

    @property
    def public(self) -> PublicView:
        return self._public


def view_of(record: Record, seat: str | None) -> FlowerView:
    log = read_log(record, seat)
    if seat is None:
        return PublicView(*_fields(log))
    return SeatView(*_fields(log), PublicView(*_fields(read_log(log.record, None))))


def _fields(log: Log) -> tuple[Record, FlowerDeck, Seats, int | None, Position, Log]:
    return log.record, log.grammar.deck, log.grammar.seats, log.seat, position_of(log), log
