"""The public view of a Flower game, a seat's, and the whole table's once it is over."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardsleuth.cards import lowest
from cardsleuth.clues import Clue, Out, Position, Within
from cardsleuth.engines.search import find_world
from cardsleuth.errors import LineWarning
from cardsleuth.flower.clues import position_of
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.grammar import Ask, Flip, Guesses, Reveal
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
    def _guesses(self) -> tuple[int, ...]:
        statements = (entry.statement for entry in self._log.entries)
        return next((said.cards for said in statements if isinstance(said, Guesses)), ())

    @cached_property
    def _secret(self) -> int | None:
        """As the `secret` line gives it."""
        statements = (entry.statement for entry in self._log.entries)
        return next((said.card for said in statements if isinstance(said, Reveal)), None)

    @property
    def _secret_in_doubt(self) -> bool:
        return any(warning.line == self._log._ending.get(Reveal) for warning in self.warnings)

    @property
    def _won(self) -> bool | None:
        if not self._guesses or self._secret is None:
            return None
        return self._guesses.count(self._secret) >= self._setup.need

    @cached_property
    def _deal(self) -> Position:
        """What the private lines tell, without the others."""
        return self._position.keeping(self._log._owners)

    @cached_property
    def _true_cards(self) -> dict[int, int]:
        return {c.slot: lowest(c.cards) for c in self._deal.clues if isinstance(c, Within)}

    def _refuting(self, clue: Clue) -> list[int]:
        """The slots whose true cards show that this clue is false."""
        truth = self._true_cards
        if isinstance(clue, Out):
            return [slot for slot, card in truth.items() if clue.cards >> card & 1]
        assert isinstance(clue, Within)
        return [clue.slot] if clue.slot in truth and not clue.cards >> truth[clue.slot] & 1 else []

    @cached_property
    def _refuted(self) -> list[Clue]:
        return [clue for clue in self.public._position.clues if self._refuting(clue)]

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
        if self._secret is None:
            return
        card, refuted = self._secret, set(self._refuted)
        # An answer that a known row refutes says nothing against the Secret Flower.
        clues = tuple(clue for clue in self._position.clues if clue not in refuted)
        position = replace(self._position, clues=clues)
        text = next(filter(None, (self._elsewhere(card, clue) for clue in clues)), "")
        if text or (
            not find_world(position.plus(Within(SECRET, 1 << card))) and find_world(position)
        ):
            yield LineWarning(
                self._log._ending[Reveal],
                text
                or f"The other lines rule out {card} as the Secret Flower, so one of them or "
                "this line is wrong.",
            )

    def _elsewhere(self, card: int, clue: Clue) -> str:
        if isinstance(clue, Out) and clue.cards >> card & 1:
            where = "as a Question card"
        elif isinstance(clue, Within) and clue.slot != SECRET and clue.cards == 1 << card:
            where = f"at {self._setup.slot_names[clue.slot]}"
        else:
            return ""
        return (
            f"Line {clue.line} has {card} {where}, which rules it out as the Secret Flower. That "
            "line or this one is wrong."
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


@dataclass(frozen=True, eq=False)
class TableView(SeatView):
    """The public view, and every seat's private lines."""

    @property
    def name(self) -> str:
        return "all"


def table_view(record: Record, public: PublicView) -> TableView:
    return TableView(*_fields(read_log(record, None, every_seat=True)), public)


def view_of(record: Record, seat: str | None) -> FlowerView:
    log = read_log(record, seat)
    if seat is None:
        return PublicView(*_fields(log))
    return SeatView(*_fields(log), PublicView(*_fields(read_log(log.record, None))))


def _fields(log: Log) -> tuple[Record, FlowerDeck, Seats, int | None, Position, Log]:
    return log.record, log.grammar.deck, log.grammar.seats, log.seat, position_of(log), log
