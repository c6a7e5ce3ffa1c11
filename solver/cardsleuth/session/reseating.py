"""What a change of the `players` line may do: cards stay with people, and turns with seats."""

from collections.abc import Iterable

from cardsleuth.games.flower.discretion import Discretion
from cardsleuth.model.errors import RuleError
from cardsleuth.reading.heading import Heading
from cardsleuth.reading.privacy import is_private, owner_word
from cardsleuth.reading.record import Record
from cardsleuth.reading.seats import LETTERS, Seats
from cardsleuth.reading.view import View
from cardsleuth.reading.words import words_of


class Reseating:
    """Puts cards under their owner's name, where they wait unused while it has no seat.

    With `undoing`, `after` is a state that the game has been in, which knows whose its cards were.
    """

    def __init__(self, before: Record, after: Record, *, undoing: bool = False) -> None:
        self._old, self._new = _seats(before), _seats(after)
        self._holders = _holders(before.lines, self._old)
        self._known: dict[str, str] = {}
        if undoing and self._old != self._new:
            forward = Reseating(after, before)
            self._known = {forward.owner(word): word for word in forward._holders}

    def owner(self, word: str) -> str:
        """The word for the same person afterwards."""
        old, new = self._old, self._new
        if old == new or (seat := old.find(word)) is None:
            return self._known.get(word, word)
        was, now, letter = old.key(seat), new.key(seat), LETTERS[seat]
        taken = old.find(now) not in (None, seat)
        if was in self._known:
            return self._known[was]
        if was == letter:
            return "nobody" if taken else now
        # Only a name that is new to the game, in place of one that is gone, is a corrected one.
        corrected = new.find(was) is None and not taken and now not in (letter, *self._holders)
        return now if corrected else was

    def line(self, text: str) -> str:
        if self._old == self._new or not is_private(text):
            return text
        word = owner_word(text, self._old)
        if (owner := self.owner(word)) == owner_word(text, self._new):
            return text
        if ":" in owner:
            # A colon ends the owner's word, so such a name cannot stand there.
            owner = "nobody" if (seat := self._new.find(owner)) is None else LETTERS[seat]
        _, who, *rest = self._old.joined(words_of(text))
        statement = " ".join(["private", owner + who.removeprefix(word), *rest])
        _, mark, remark = text.partition("#")
        return f"{statement}  #{remark}" if mark else statement

    def seat(self, typed: str | None, *, or_letter: bool = False) -> str | None:
        """A screen stays its owner's too. `or_letter` keeps its place if the owner has none."""
        word = "".join(words_of(typed or ""))
        if self._old == self._new or (seat := self._old.find(word)) is None:
            return typed
        owner = self.owner(word)
        return LETTERS[seat] if or_letter and self._new.find(owner) is None else owner


def require_same_seats(view: View, after: Record) -> None:
    """What is noted belongs to seats, so a name that moved would get another player's turns."""
    heading = Heading(after, lambda words: words[0] == "players")
    new = heading.seats(view.seats.count)
    for seat, name in enumerate(view.seats.names):
        if new.find(view.seats.key(seat)) not in (None, seat) and (
            view.turns or view.position.lines
        ):
            raise RuleError(
                f"The game has begun, so moving {name} would give what is noted to other names.",
                "Keep the order, or take back the turns first. If the seats had the wrong names "
                "all along, remove the 'players' line and then add it anew.",
                "game_has_begun",
                line=heading.line_of("players"),
                source=after.source,
            )


def _seats(record: Record) -> Seats:
    """No seats where there are no private cards."""
    return Discretion(record).seats if record.game == "flower" else Seats(0)


def _holders(lines: Iterable[str], seats: Seats) -> list[str]:
    return [owner_word(text, seats) for text in lines if is_private(text)]
