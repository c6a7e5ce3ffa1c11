"""The two ways to keep a Guardians game: every move, or my own turns only."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from cardsleuth.engines.search import find_world
from cardsleuth.guardians.deck import Look
from cardsleuth.guardians.notation import Dealt, Elsewhere, Missed, Played, Seen, Statement, spell
from cardsleuth.guardians.record import my_draw, not_among, sightings, spelt_out
from cardsleuth.guardians.rules import (
    TABLE,
    UNNOTED,
    Discard,
    Flip,
    GuardiansTable,
    Swap,
    TurnStep,
    spell_move,
)
from cardsleuth.guardians.view import GuardiansView, view_of
from cardsleuth.guardians.voice import other_places
from cardsleuth.model.errors import CardsleuthError, ReadError, RuleError
from cardsleuth.play.edits import Change, Edit, changed
from cardsleuth.play.game import Game
from cardsleuth.records.words import words_of
from cardsleuth.ruleset import Advice

_MINE, _EVERY = "my turns only", "every move"


class Noting:
    """How the game in hand is kept, and the lines that each way of keeping it needs."""

    def __init__(self, game: Game) -> None:
        view = game.open_view()
        if not isinstance(view, GuardiansView):
            raise ReadError("The Secret Flower is kept in one way only.", code="usage")
        self._game, self._view, self._log = game, view, view.log

    @property
    def mine_only(self) -> bool:
        """As was chosen; or else as the record was last kept; or else with three players or more."""
        if {_MINE, _EVERY} & self._game.marks:
            return _MINE in self._game.marks
        me = self._view.name
        for said in (entry.statement for entry in reversed(self._log.entries)):
            if isinstance(said, Missed | Elsewhere):
                return True
            if (isinstance(said, Played) and said.seat != self._log.me) or (
                isinstance(said, Dealt) and said.owner != me
            ):
                return False
        return self._log.layout.players > 2

    def marks(self, *, mine_only: bool | None = None) -> frozenset[str]:
        """The marks with this way of keeping chosen; or the present one, so that a gap cannot alter it."""
        mine_only = self.mine_only if mine_only is None else mine_only
        return self._game.marks - {_MINE, _EVERY} | {_MINE if mine_only else _EVERY}

    @property
    def between_my_turns(self) -> bool:
        layout = self._log.layout
        return layout.step is TurnStep.DRAW or (
            layout.seat != self._log.me and layout.step is not TurnStep.OVER
        )

    @property
    def waiting(self) -> bool:
        """Whether my next draw is told by its back alone, since I do not follow the table."""
        table = self._view.table
        my_draw_is_known = table.due in (table.me, None) and table.spot_matters
        return self.mine_only and self.between_my_turns and not my_draw_is_known

    def before_my_draw(self, backs: Sequence[str] = ()) -> GuardiansView:
        """The view once the others have played, with these backs on the table's first spots."""
        if len(backs) > (room := len(self._log.layout.spots)):
            raise RuleError(
                f"The table has only {room} cards.", "Check the backs.", "no_such_backs"
            )
        *gap, _ = my_draw(self._log, "")
        spots = zip(self._log.layout.spots, backs, strict=False)
        lines = [*gap, *(f"seen {spot} {back}" for spot, back in spots)]
        view = view_of(changed(self._game.record, [Edit(None, line) for line in lines]), None)
        # What is ticked is in the other hands, so it is not on the table either.
        layout, ticked = view.layout, self._log.grammar.looks.several(self.in_sight or [UNNOTED])
        slots = (*layout.held(view.log.me), *map(layout.card_at, layout.spots[: len(backs) or 1]))
        clues = not_among([look for look in ticked if look.names], slots, len(view.record.lines))
        if find_world(position := view.position.plus(*clues)) is None:
            cause = "The table cannot show that, with your cards and the fronts that are ticked."
            raise RuleError(cause, "Check the backs and the ticks.", "no_such_backs")
        return replace(view, position=position)

    def short_move(self, text: str) -> Change:
        """The lines for a move that was typed without its seat or its verb. There are none for other text."""
        words = self._view.seats.joined(words_of(text))
        if not words or self._view.reads(text):
            return []
        return [Edit(None, line) for line in spelt_out(self._log, words, mine_only=self.mine_only)]

    def corrections(self, line: int) -> Iterator[Edit]:
        """The line with each other place; and, before a discard, each flip that may have been missed."""
        for entry in (entry for entry in self._log.entries if entry.line == line):
            for choices in other_places(entry, self._log.me):
                yield from (Edit(line, spell(statement)) for statement in choices)
            said, layout = entry.statement, entry.layout
            if isinstance(said, Played) and isinstance(said.move, Discard):
                flips = (move for move in layout.legal_moves(()) if isinstance(move, Flip))
                yield from (Edit(line, spell_move(said.seat, flip), "insert") for flip in flips)

    @cached_property
    def in_sight(self) -> list[str]:
        """The ticked fronts: those of the last `elsewhere` line, as my swaps have since changed them."""
        ticks: list[str] = []
        fronts: dict[int, str] = {}
        is_given: dict[int, bool] = {}
        gaps, known = iter(self._log.earlier), self._view.table.fronts
        for entry in self._log.entries:
            cards = entry.layout.cards
            match entry.statement:
                case Elsewhere(looks):
                    ticks = [str(look) for look in looks if look.names]
                case Missed():
                    fronts = {card: fronts[card] for card in next(gaps).kept if card in fronts}
                case Played(self._log.me, Swap(given, taken)) if taken[0] != TABLE:
                    is_given = {cards[taken]: False, cards[given]: True}
                case Played(_, Discard()):
                    is_given = {}
            for place, look in sightings(entry.statement):
                if str(look) in known:
                    fronts[cards[place]] = str(look)
            for card in [card for card in is_given if card in fronts]:
                if is_given.pop(card):
                    ticks.append(fronts[card])
                elif fronts[card] in ticks:
                    ticks.remove(fronts[card])
        return ticks

    def fronts(self) -> list[tuple[tuple[str, ...], bool]]:
        """For each card of the deck: its front, and whether it is ticked."""
        deck, in_sight = self._view.deck, Counter(self.in_sight)
        found = []
        for front in map(deck.front, deck.faces):
            found.append((front, in_sight[look := str(Look(front))] > 0))
            in_sight[look] -= 1
        return found

    def ticking(self, *cards: int) -> Change:
        """Ticks or unticks these cards. Until play goes on, that rewrites one line."""
        return [Edit(self._ticks_line, self._toggled(cards))]

    def with_old_ticks(self) -> tuple[Change, frozenset[str]]:
        """Release 0.2.0 stored ticks as marks, which no record held."""
        old = {mark for mark in self._game.marks if re.fullmatch(r"tick \d\d?", mark)}
        cards = (int(mark.split()[1]) for mark in old)
        return self.ticking(*cards) if old else [], self._game.marks - old

    def adding(self, lines: Sequence[str]) -> Change:
        """A card that comes to me from another hand loses its tick. If its front is not known, all do.

        The ticks go below a card that I lost, since I may have ticked that card first.
        """
        said = [*map(self._read, lines)]
        got = [one.look for one in said if isinstance(one, Seen)]
        lost = any(isinstance(one, Missed) and one.lost for one in said)
        change = [
            Edit(None, line)
            for line, one in zip(lines, said, strict=True)
            if not isinstance(one, Seen) or one.look.names
        ]
        if lost and (line := self._ticks_line):
            change.insert(0, Edit(line, how="remove"))
        unseen = got == [Look()] or (lost and not got)
        if not (self.in_sight and (lost or unseen)) or isinstance(said[-1], Elsewhere):
            return change
        left = Counter([] if unseen else self.in_sight) - Counter(map(str, got))
        return [*change, Edit(None, f"elsewhere {' '.join(left.elements()) or UNNOTED}")]

    def _read(self, line: str) -> Statement | None:
        """A line that does not read gets its error when it is added."""
        with suppress(CardsleuthError):
            return self._log.grammar.statement(words_of(line) or [""])
        return None

    def drawing(self, back: str) -> Change:
        """My draw, with the fronts that are ticked: it is none of those."""
        lines = my_draw(self._log, f"{self._view.name} draws {UNNOTED} {back}".strip())
        if self.in_sight:
            lines.append(self._toggled())
        return [Edit(None, line) for line in lines]

    def _toggled(self, toggled: Container[int] = ()) -> str:
        fronts = enumerate(self.fronts())
        seen = (Look(front) for card, (front, ticked) in fronts if ticked != (card in toggled))
        return spell(Elsewhere(tuple(seen)))

    @property
    def _ticks_line(self) -> int | None:
        """An `elsewhere` line that no move or gap has followed."""
        for entry in reversed(self._log.entries):
            if isinstance(entry.statement, Played | Missed | Elsewhere):
                return entry.line if isinstance(entry.statement, Elsewhere) else None
        return None

    @property
    def fronts_to_confirm(self) -> str:
        """The last `elsewhere` line, if I have just drawn and have not yet said what I see."""
        said, table = (
            self._log.entries[-1].statement if self._log.entries else None,
            self._view.table,
        )
        if not (self.mine_only and isinstance(said, Played) and table.step == "name"):
            return ""
        return " ".join(["elsewhere", *self.in_sight, ""]) if table.due == table.me else ""


def on_backs(advice: Advice, backs: Sequence[str]) -> Advice:
    """The `backs` were supposed on the table's first spots, so each draw is typed as its back."""
    table = advice.view.table
    assert isinstance(table, GuardiansTable)
    draws = zip(table.spots, backs or [""], strict=False)
    back_of = {f"{advice.view.name} draws {spot}": back for spot, back in draws}
    moves = (
        replace(
            move,
            line=back or "draw",
            words=f"Draw a card with {back} on its back" if back else "Draw any card",
            same_as=None,
            # Or it was compared with a card that is not offered.
            tied=move.tied and advice.moves[0].line in back_of,
        )
        for move in advice.moves
        if (back := back_of.get(move.line)) is not None
    )
    return replace(advice, moves=tuple(moves))
