"""The two ways to keep a Guardians game: every move, or my own turns only."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from cardsleuth.guardians.deck import Look
from cardsleuth.guardians.notation import Dealt, Elsewhere, Missed, Played, spell
from cardsleuth.guardians.record import my_draw, spelt_out
from cardsleuth.guardians.rules import UNNOTED, Discard, Flip, TurnStep, spell_move
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.guardians.voice import other_places
from cardsleuth.model.errors import ReadError
from cardsleuth.play.edits import Change, Edit
from cardsleuth.play.game import Game
from cardsleuth.records.words import words_of

_MINE, _EVERY = "my turns only", "every move"


class Keeping:
    """The fronts that I can see, and have ticked, are those of the last `elsewhere` line."""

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

    def fronts(self) -> list[tuple[tuple[str, ...], bool]]:
        """For each card of the deck: its front, and whether it is ticked."""
        deck, in_sight = self._view.deck, Counter(self._view.table.in_sight)
        found = []
        for front in map(deck.front, deck.faces):
            found.append((front, in_sight[look := str(Look(front))] > 0))
            in_sight[look] -= 1
        return found

    def ticking(self, *cards: int) -> Change:
        """Ticks or unticks these cards. Until play goes on, that rewrites one line."""
        return [Edit(self._ticks_line, self._in_sight(cards))]

    def with_old_ticks(self) -> tuple[Change, frozenset[str]]:
        """Release 0.2.0 stored ticks as marks, which no record held."""
        old = {mark for mark in self._game.marks if re.fullmatch(r"tick \d\d?", mark)}
        cards = (int(mark.split()[1]) for mark in old)
        return self.ticking(*cards) if old else [], self._game.marks - old

    def noting(self, lines: Sequence[str]) -> Change:
        """The ticks go below a card that I lost, since I may have ticked that card first."""
        change = [Edit(None, line) for line in lines]
        is_a_loss = any(words[1:] and words[0] == "missed" for words in map(words_of, lines))
        if is_a_loss and (line := self._ticks_line):
            return [Edit(line, how="remove"), *change, Edit(None, self._in_sight())]
        return change

    def drawing(self, back: str) -> Change:
        """My draw, with the fronts that are ticked: it is none of those."""
        lines = my_draw(self._log, f"{self._view.name} draws {UNNOTED} {back}".strip())
        if self._view.table.in_sight:
            lines.append(self._in_sight())
        return [Edit(None, line) for line in lines]

    def _in_sight(self, toggled: Container[int] = ()) -> str:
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
        return " ".join(["elsewhere", *table.in_sight, ""]) if table.due == table.me else ""
