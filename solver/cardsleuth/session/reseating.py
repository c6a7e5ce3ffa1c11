"""Private cards follow their owner when the `players` line changes."""

from cardsleuth.games.flower.discretion import Discretion
from cardsleuth.reading.privacy import is_private, owner_word
from cardsleuth.reading.record import GameRecord
from cardsleuth.reading.seats import LETTERS, Seats
from cardsleuth.reading.words import words_of
from cardsleuth.session.change import Edit, changed, keeping_remark


def reseated(before: GameRecord, after: GameRecord) -> GameRecord:
    """`after`, with the private lines that it has from `before` given to the same people."""
    kept = {
        n: text
        for n, text in enumerate(after.lines, 1)
        if is_private(text) and text in before.lines
    }
    if not kept or after.game != "flower":
        return after
    old, new = Discretion(before).seats, Discretion(after).seats
    if old.names == new.names:
        return after
    edits = [Edit(line, _for_its_owner(text, old, new)) for line, text in kept.items()]
    return changed(after, [keeping_remark(after, edit) for edit in edits])


def _for_its_owner(text: str, old: Seats, new: Seats) -> str:
    """If the owner has left and another player has the seat, it waits unused under the owner's name."""
    word = owner_word(text, old)
    if (seat := old.find(word)) is None:
        return text
    now = _seat_of(old, seat, new)
    if now is None:
        # A name that nobody had before is a corrected one, or a newcomer who takes over the cards.
        if _seat_of(new, seat, old) is not None:
            return _given_to(
                "".join(words_of("".join(old.names[seat : seat + 1]))) or "nobody", text, old
            )
        now = seat
    return text if new.find(word) == now else _given_to(LETTERS[now], text, old)


def _given_to(owner: str, text: str, seats: Seats) -> str:
    _, who, *rest = seats.joined(words_of(text))
    return " ".join(["private", owner + who.removeprefix(owner_word(text, seats)), *rest])


def _seat_of(seats: Seats, seat: int, among: Seats) -> int | None:
    """Where the player in this seat sits among other seats."""
    name = "".join(seats.names[seat : seat + 1])
    return among.find("".join(words_of(name))) if name else None
