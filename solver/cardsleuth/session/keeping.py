"""The two ways to keep a Guardians game: every move, or my own turns only."""

from collections.abc import Iterator

from cardsleuth.games.guardians.looks import Look
from cardsleuth.games.guardians.misplacing import other_places
from cardsleuth.games.guardians.rules import UNNOTED, Discard, Flip, Step, spell_move
from cardsleuth.games.guardians.shorthand import my_draw, spelt_out
from cardsleuth.games.guardians.statements import Dealt, Elsewhere, Missed, Played, spell
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.errors import ReadError
from cardsleuth.reading.words import words_of
from cardsleuth.session.change import Change, Edit
from cardsleuth.session.session import Session

_MINE, _EVERY = "my turns only", "every move"
_TICK = "tick "


class Keeping:
    """The fronts that I can see are those of the last `elsewhere` line, but for the ones ticked or
    unticked since. They are no evidence until my next draw writes them down.
    """

    def __init__(self, session: Session) -> None:
        view = session.open_view()
        if not isinstance(view, GuardiansView):
            raise ReadError("The Secret Flower is kept in one way only.", code="usage")
        self._session, self._view, self._log = session, view, view.log

    @property
    def mine_only(self) -> bool:
        """As was chosen; or else as the record was last kept; or else with three players or more."""
        if {_MINE, _EVERY} & self._session.marks:
            return _MINE in self._session.marks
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
        return self._session.marks - {_MINE, _EVERY} | {_MINE if mine_only else _EVERY}

    @property
    def between_my_turns(self) -> bool:
        layout = self._log.layout
        return layout.step is Step.DRAW or (
            layout.seat != self._log.me and layout.step is not Step.OVER
        )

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

    def fronts(self) -> Iterator[tuple[str, tuple[str, ...], bool]]:
        """For each card of the deck: the mark that ticks it, its front, and whether it is ticked."""
        table, deck = self._view.table, self._view.deck
        looks = {names: look for look, names in table.fronts.items()}
        in_sight = list(table.in_sight)
        for card, front in enumerate(map(deck.front, deck.faces)):
            if was_seen := looks[front] in in_sight:
                in_sight.remove(looks[front])
            yield (mark := f"{_TICK}{card}"), front, was_seen != (mark in self._session.marks)

    def is_marked(self, mark: str) -> bool:
        return mark in self._session.marks

    def drawing(self, back: str) -> tuple[Change, frozenset[str]]:
        """My draw with the fronts that are ticked, and the marks that are then left."""
        lines = my_draw(self._log, f"{self._view.name} draws {UNNOTED} {back}".strip())
        seen = [str(Look(front)) for _, front, ticked in self.fronts() if ticked]
        if seen or self._view.table.in_sight:
            lines.append(" ".join(["elsewhere", *(seen or [UNNOTED])]))
        marks = frozenset(mark for mark in self.marks() if not mark.startswith(_TICK))
        return [Edit(None, line) for line in lines], marks

    @property
    def fronts_to_confirm(self) -> str:
        """The last `elsewhere` line, if I have just drawn and have not yet said what I see."""
        said, table = (
            self._log.entries[-1].statement if self._log.entries else None,
            self._view.table,
        )
        if not (self.mine_only and isinstance(said, Played) and table.step == "name"):
            return ""
        return " ".join(["elsewhere", *table.in_sight, ""]) if table.due == table.me else ""
