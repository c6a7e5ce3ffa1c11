"""What one seat knows of a Guardians game."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from cardsleuth.clues import CONDITIONS, Clue, Position, Some
from cardsleuth.errors import LineWarning
from cardsleuth.guardians.clues import declaration
from cardsleuth.guardians.deck import CARDS, GuardiansDeck
from cardsleuth.guardians.grammar import Played
from cardsleuth.guardians.looks import ANY
from cardsleuth.guardians.record import Log, read_log
from cardsleuth.guardians.rules import HAND, Draw, Table
from cardsleuth.record import Record
from cardsleuth.view import View


@dataclass(frozen=True, eq=False)
class GuardiansView(View):
    """What `me` saw and heard."""

    deck: GuardiansDeck = field(repr=False)
    _log: Log = field(repr=False)

    @property
    def _table(self) -> Table:
        return self._log.table

    @cached_property
    def _slots(self) -> dict[str, int]:
        return {place: self._table.cards[place] for place in self._table.places()}

    @property
    def _turn_lines(self) -> list[int]:
        played = (
            (e.line, e.statement) for e in self._log.entries if isinstance(e.statement, Played)
        )
        return [line for line, statement in played if isinstance(statement.move, Draw)]

    @property
    def warnings(self) -> tuple[LineWarning, ...]:
        return tuple(self._log.warnings)

    @cached_property
    def _questions(self) -> dict[tuple[str, str], Clue]:
        table, me = self._table, self._log.me
        questions: dict[tuple[str, str], Clue] = {
            ("naming", guardian): Some(table.face_out(me), cards)
            for guardian, cards in self.deck._sets["guardian"].items()
        }
        hand = table.held(me)
        if len(hand) > HAND:
            for condition in CONDITIONS:
                # As if every card showed this condition.
                showing = tuple(ANY if other == condition else 0 for other in CONDITIONS)
                question = replace(declaration(self.deck, hand, hand[0]), conditions=showing)
                questions["conditions", condition] = question
            for place, card in zip(table.hand(me), hand, strict=True):
                if card in table.flipped:
                    questions["declaring", place] = declaration(self.deck, hand, card)
        return questions

    def _card(self, card: int) -> str:
        return self.deck._ids[card]


def view_of(record: Record, seat: str | None) -> GuardiansView:
    return view_of_log(read_log(record, seat))


def view_of_log(log: Log) -> GuardiansView:
    position = Position(ANY, CARDS, clues=tuple(log.clues))
    return GuardiansView(log.record, log.deck, log.grammar.seats, log.me, position, log)
