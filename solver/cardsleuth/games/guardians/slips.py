"""The ways to get one thing wrong in what a Guardians line tells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from cardsleuth.claims.reader import misworded
from cardsleuth.explain.voice import Slip
from cardsleuth.games.guardians.clues import clues_of
from cardsleuth.games.guardians.deck import HEADER, GuardiansDeck
from cardsleuth.games.guardians.looks import Look, looks_of
from cardsleuth.games.guardians.record import Entry
from cardsleuth.games.guardians.rules import Declare, Discard, Name
from cardsleuth.games.guardians.statements import (
    Dealt,
    Elsewhere,
    Played,
    Seen,
    Stated,
    Statement,
    Told,
    spell,
)
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.reading.words import words_of

# Judgement, not measurement: a slip seldom changes two words of a look, or its place.
_WORD, _SEVERAL_WORDS, _PLACE = 1.0, 0.2, 0.5


def slips_of(view: GuardiansView, line: int) -> Iterator[Slip]:
    position, entries = view.position, view.log.entries
    entry = next(entry for entry in entries if entry.line == line)
    later = (e.statement for e in entries if e.line > line and isinstance(e.statement, Played))
    changes = [*_changes(entry, next(later, None), view.deck), *_misworded(entry, view)]
    for weight, choices in changes:
        for statement in choices:
            clues = clues_of(statement, entry.layout, view.deck, view.log.me, line)
            text = spell(replace(entry, statement=statement).as_typed)
            yield Slip(line, text, position.with_line(line, clues), weight / len(choices))


def _misworded(entry: Entry, view: GuardiansView) -> Iterator[tuple[float, Sequence[Statement]]]:
    if isinstance(entry.statement, Stated):
        seats = [seat.name or seat.label for seat in view.seats.all]
        names = [list(view.deck.sets[column]) for column in view.deck.columns]
        places = map(
            view.log.grammar.vocabulary(entry.layout, view.log.me).name, entry.layout.cards.values()
        )
        kinds = [[*places], seats, [*"01234"], *names]
        read = partial(view.log.grammar.claim, layout=entry.layout, me=view.log.me)
        for claims in misworded(entry.statement.claim, kinds, read):
            yield _WORD, [*map(Stated, claims)]


def _changes(
    entry: Entry, following: Played | None, deck: GuardiansDeck
) -> Iterator[tuple[float, Sequence[Statement]]]:
    """Each thing that the line could have wrong: its weight, and the lines with it changed."""
    old = entry.statement
    match old:
        case Played(move=Name(guardian)):
            # An action after it needs the yes.
            if following is None or isinstance(following.move, Discard):
                yield _WORD, [replace(old, yes=not old.yes)]
            others = (name for name in deck.sets["guardian"] if name != guardian)
            yield _WORD, [replace(old, move=Name(name)) for name in others]
        case Told(places, guardian, yes):
            yield _WORD, [Told(places, guardian, not yes)]
            yield (
                _WORD,
                [Told(places, name, yes) for name in deck.sets["guardian"] if name != guardian],
            )
        case Played(move=Declare()):
            if following is None:
                yield _WORD, [replace(old, yes=not old.yes)]
        case Played() | Seen():
            for weight, looks in _other_looks(old.look, deck):
                yield weight, [replace(old, look=look) for look in looks]
            if isinstance(old, Seen):
                yield _PLACE, [Seen(p, old.look) for p in entry.layout.places() if p != old.place]
        case Elsewhere(looks):
            # A front that stayed ticked after it had gone.
            yield _WORD, [Elsewhere(looks[:at] + looks[at + 1 :]) for at in range(len(looks))]
            for at, seen in enumerate(looks):
                for weight, news in _other_looks(seen, deck):
                    yield (
                        weight / len(looks),
                        [Elsewhere((*looks[:at], new, *looks[at + 1 :])) for new in news],
                    )
        case Dealt(owner, dealt):
            for at, seen in enumerate(dealt):
                for weight, looks in _other_looks(seen, deck):
                    yield (
                        weight,
                        [Dealt(owner, (*dealt[:at], new, *dealt[at + 1 :])) for new in looks],
                    )


def _other_looks(look: Look, deck: GuardiansDeck) -> Iterator[tuple[float, list[Look]]]:
    """What the same side of any other card would have shown."""
    columns = [next((c for c in HEADER if name in deck.sets[c]), "") for name in look.names]
    shown = dict.fromkeys(
        tuple(
            getattr(card, column) if column else old if old in look.unchecked else name
            for column, old in zip(columns, look.names, strict=True)
        )
        for card, name in zip(deck.faces, deck.card_names, strict=True)
    )
    near: list[Look] = []
    far: list[Look] = []
    for names in shown:
        if changed := sum(new != old for new, old in zip(names, look.names, strict=True)):
            (near if changed == 1 else far).append(looks_of(deck).one(words_of("-".join(names))))
    yield _WORD, near
    yield _SEVERAL_WORDS, far
