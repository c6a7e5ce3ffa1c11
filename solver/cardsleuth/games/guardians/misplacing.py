"""Moves noted with the wrong place. Such a slip changes what every later line is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardsleuth.engines.search import find_world
from cardsleuth.explain.voice import Slip
from cardsleuth.games.guardians.record import Entry, Log
from cardsleuth.games.guardians.rules import Declare, Discard, Draw, Flip, Name, Swap
from cardsleuth.games.guardians.statements import Missed, Played, Stated, Statement, spell
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.reading.words import words_of

# Judgement, not measurement: a wrong tap is about as likely as a wrong word, and a banned move is rare.
_PLACE, _BANNED = 1.0, 0.05
_STATEMENTS_SEARCHED = 400


def wrong_places(view: GuardiansView, conflict: Sequence[int]) -> Iterator[Slip]:
    """Those after which the lines of the conflict no longer clash."""
    log = view.log
    entries = [entry for entry in log.entries if entry.line <= max(conflict)]
    # A move in an earlier turn changes nothing between those lines, except which cards face out.
    first = max((turn.line for turn in view.turns if turn.line <= min(conflict)), default=0)
    calls = any(entry.line in conflict and _is_a_call(entry.statement) for entry in entries)
    for at in range(len(entries))[-_STATEMENTS_SEARCHED:]:
        line = entries[at].line
        for choices in other_places(entries[at], log.me) if calls or line >= first else ():
            for statement in choices:
                mended = _replayed(log, at, statement)
                if mended and find_world(mended.position.keeping(conflict)):
                    banned = _BANNED ** (len(mended.warnings) - len(log.warnings))
                    yield Slip(
                        line, spell(statement), mended.position, _PLACE * banned / len(choices)
                    )


def _is_a_call(statement: Statement) -> bool:
    return isinstance(statement, Played) and isinstance(statement.move, Name | Declare)


def other_places(entry: Entry, me: int) -> Iterator[Sequence[Statement]]:
    """For each place in the line, the lines with another."""
    old, layout = entry.statement, entry.layout
    if isinstance(old, Missed):
        hand, lost = layout.hand(me), set(old.lost)
        yield [Missed(tuple(sorted(lost ^ {place}))) for place in hand]
        yield [Missed(tuple(sorted(lost ^ {a, b}))) for a in lost for b in hand if b not in lost]
    if not isinstance(old, Played) or not entry.spot_noted:
        return
    move, hand = old.move, layout.hand(old.seat)
    if isinstance(move, Draw | Flip | Swap | Declare | Discard):
        places = layout.spots if isinstance(move, Draw) else hand
        yield [replace(old, move=replace(move, place=p)) for p in places if p != move.place]
    if isinstance(move, Swap):
        others = (place for place in layout.places() if place not in (*hand, move.taken))
        yield [replace(old, move=Swap(move.place, taken)) for taken in others]


def _replayed(log: Log, at: int, statement: Statement) -> Log | None:
    """The log with another statement as its entry `at`. None if that breaks a rule."""
    new = log.before(at)
    try:
        new.take(log.entries[at].line, statement)
        for entry in log.entries[at + 1 :]:
            if isinstance(entry.statement, Stated):
                new.add(entry.line, words_of(log.record.lines[entry.line - 1]))
            else:
                new.take(entry.line, entry.as_typed)
    except CardsleuthError:
        return None
    return new
