"""What else must change when a move is given another place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from cardsleuth.games.guardians.record import Entry, Log
from cardsleuth.games.guardians.rules import Declare, Draw, Flip, Name, Swap
from cardsleuth.games.guardians.statements import Missed, Played, Seen, Statement, spell
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.reading.words import words_of


def knock_on(log: Log, line: int, text: str) -> dict[int, str]:
    """By line, the new statements. What was seen of the card goes with the move, and so does the
    flip or the declaration that could only be noted at the same wrong place.
    """
    at = next((at for at, entry in enumerate(log.entries) if entry.line == line), None)
    try:
        new = log.grammar.statement(words_of(text) or [""])
    except CardsleuthError:
        return {}
    old = None if at is None else log.entries[at].statement
    if at is None or not isinstance(old, Played) or not isinstance(new, Played):
        return {}
    if old.seat != new.seat or type(old.move) is not type(new.move) or old.move == new.move:
        return {}
    changes = dict(_with_sightings(log.entries[at:], new))
    if changes[line] == new:
        del changes[line]
    if isinstance(old.move, Flip | Declare) and isinstance(new.move, Flip | Declare):
        cards = log.entries[at].layout.cards
        if new.move.place in cards:
            changes |= _partners(log.entries, at, cards[old.move.place], cards[new.move.place])
    return {line: spell(statement) for line, statement in changes.items()}


def _with_sightings(entries: Sequence[Entry], new: Played) -> Iterator[tuple[int, Statement]]:
    """The first entry as this move, and the `seen` lines that it gave rise to."""
    first, *later = entries
    old = first.statement
    assert isinstance(old, Played)
    yield first.line, new if new.look.names else replace(new, look=old.look)
    if isinstance(old.move, Name) or isinstance(new.move, Name):
        return
    moved = {old.move.place: new.move.place}
    if isinstance(old.move, Swap) and isinstance(new.move, Swap):
        moved[old.move.taken] = new.move.taken

    def follows_from_it(entry: Entry) -> bool:
        # The spot of a draw is seen again only once the discard lies there.
        said = entry.statement
        own_turn = isinstance(old.move, Draw) and not _starts_anew(said)
        return own_turn or not isinstance(said, Played | Missed)

    for entry in takewhile(follows_from_it, later):
        if (
            isinstance(seen := entry.statement, Seen)
            and moved.get(seen.place, seen.place) != seen.place
        ):
            yield entry.line, replace(seen, place=moved[seen.place])


def _starts_anew(said: Statement) -> bool:
    return isinstance(said, Missed) or (isinstance(said, Played) and isinstance(said.move, Draw))


def _partners(
    entries: Sequence[Entry], at: int, wrong: int, right: int
) -> Iterator[tuple[int, Statement]]:
    """The seat's flips and its declaration that stand or fall with entry `at`."""
    edited = entries[at].statement
    assert isinstance(edited, Played)
    backwards = isinstance(edited.move, Declare)
    if backwards and right in entries[at].layout.flipped:
        return
    for other in range(at - 1, -1, -1) if backwards else range(at + 1, len(entries)):
        said, layout = entries[other].statement, entries[other].layout
        if not isinstance(said, Played) or said.seat != edited.seat:
            continue
        places = {layout.cards[place]: place for place in layout.hand(said.seat)}
        if not isinstance(said.move, Flip | Declare) or not {wrong, right} <= places.keys():
            continue
        card, declares = layout.cards[said.move.place], isinstance(said.move, Declare)
        if card == (wrong if backwards or declares else right) and not (backwards and declares):
            place = places[wrong if card == right else right]
            yield from _with_sightings(
                entries[other:], replace(said, move=replace(said.move, place=place))
            )
        if declares or (backwards and card == wrong):
            return
