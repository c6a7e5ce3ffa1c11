"""Secret Guardians' words for explanations, and the ways to get one thing wrong in a line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from cardsleuth.claims.reader import misworded
from cardsleuth.engines.count import count
from cardsleuth.engines.search import find_world
from cardsleuth.explain.voice import Slip, Voice
from cardsleuth.guardians.deck import (
    ANY,
    CARDS,
    GUARDIANS,
    HEADER,
    Card,
    GuardiansDeck,
    Look,
    looks_of,
    rulebook,
)
from cardsleuth.guardians.notation import (
    Dealt,
    Elsewhere,
    Missed,
    Played,
    Seen,
    Stated,
    Statement,
    Told,
    spell,
)
from cardsleuth.guardians.record import Entry, Log, clues_of, sightings
from cardsleuth.guardians.rules import Declare, Discard, Draw, Flip, Name, Swap
from cardsleuth.guardians.view import GuardiansView, view_of
from cardsleuth.model import formulas
from cardsleuth.model.cards import CardSet, lowest, members
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.phrases import listed, ordinal
from cardsleuth.model.position import Claimed, Clue, Declared, Some, Within
from cardsleuth.records.words import words_of

# Moves noted with the wrong place. Such a slip changes what every later line is about.

# Judgement, not measurement: a wrong tap is about as likely as a wrong word, and a banned move is rare.
_WRONG_PLACE, _BANNED = 1.0, 0.05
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
                        line,
                        spell(statement),
                        mended.position,
                        _WRONG_PLACE * banned / len(choices),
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
            said, then, now = entry.statement, entry.layout.cards, new.layout.cards
            if not isinstance(said, Stated):
                new.take(entry.line, entry.as_typed)
            elif then.keys() == now.keys():
                # The same words are now about other cards, which is quicker than reading them again.
                slots = [now[place] for place in sorted(then, key=then.__getitem__)]
                claim = replace(said.claim, formula=formulas.moved(said.claim.formula, slots))
                new.take(entry.line, Stated(claim))
            else:
                new.add(entry.line, words_of(log.record.lines[entry.line - 1]))
    except CardsleuthError:
        return None
    return new


# The ways to get one thing wrong in what a Guardians line tells.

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
        seats = [seat.called for seat in view.seats.all]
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


# Secret Guardians' words for explanations. A card goes by the place that it has now.


class GuardiansVoice(Voice):
    view: GuardiansView

    def __init__(self, view: GuardiansView) -> None:
        super().__init__(view)
        self._entries = {entry.line: entry for entry in view.log.entries}
        for ago, era in enumerate(reversed(view.log.earlier), 1):
            for place, card in self._entries[era.line].layout.cards.items():
                self.every_place[ago * CARDS + card] = f"{place} (before {view.cited([era.line])})"

    def _then(self, slot: int, line: int) -> str:
        cards = self._entries[line].layout.cards
        return next(place for place, card in cards.items() if card == slot % CARDS)

    def _moved(self, slot: int, line: int) -> bool:
        return self._then(slot, line) != self.every_place[slot].split()[0]

    def as_on(self, line: int, slots: Sequence[int]) -> str:
        moved = any(self._moved(slot, line) for slot in slots)
        return f"{'what are now ' if moved else ''}{self.several(slots)}"

    def named(self, cards: CardSet, last: str = "or") -> str:
        if last == "and":
            return listed(self._each(cards), last)
        return listed(self._parts(cards), last) or "nothing"

    def introduced(self, cards: CardSet) -> str:
        faces = self.view.deck.faces
        if self.view.deck.lacking(["city"]):
            return self.named(cards, "and")
        return listed(f"{self._card(c)} ({faces[c].city} back)" for c in members(cards))

    def _card(self, card: int) -> str:
        """Cards that look alike are counted off, since a proof may need to tell them apart."""
        words = [*self.view.deck.card_words.values()]
        which = f"{ordinal(words[: card + 1].count(words[card]))} "
        return f"the {which if words.count(words[card]) > 1 else ''}{words[card]}"

    def _each(self, cards: CardSet) -> Iterator[str]:
        """A guardian's cards go together where only a copy's number would tell their names apart."""
        deck = self.view.deck
        for name, group in deck.sets["guardian"].items():
            colours = {deck.faces[card].colour for card in members(group)}
            if not group & ~cards and len(colours) == 1 < group.bit_count():
                yield f"the {name} cards"
                cards &= ~group
        yield from map(self._card, members(cards))

    def _parts(self, cards: CardSet) -> list[str]:
        """Whole guardians and colours where it can, then single cards."""
        parts, left, sets = [], cards, self.view.deck.sets
        for column, wording in (("guardian", "a {}"), ("colour", "{}"), ("city", "a {} back")):
            for name, group in sets[column].items():
                whole = not group & ~cards and (group & left).bit_count() > 1
                # A few cards are clearer by name than by their back.
                if whole and (column != "city" or cards.bit_count() > 4):
                    word = wording.format(name)
                    parts.append(
                        f"an{word[1:]}" if word.startswith("a ") and name[0] in "aeiou" else word
                    )
                    left &= ~group
        return parts + [self._card(card) for card in members(left)]

    def told(self, clue: Within) -> str:
        entry = self._entries.get(clue.line)
        if entry is None or isinstance(entry.statement, Stated):
            return f"is {self.cards(clue.cards).replace('anything but', 'not')}"
        statement = entry.statement
        if isinstance(statement, Elsewhere):
            if not clue.cards:
                return "cannot be in a deck with all the cards seen elsewhere"
            return f"is not {self.named(ANY & ~clue.cards)}, seen elsewhere"
        then = self._then(clue.slot, clue.line)
        moved = (
            f" as {self.view.naming.card(then, again=True)}"
            if self._moved(clue.slot, clue.line)
            else ""
        )
        if isinstance(statement, Played) and isinstance(statement.move, Name):
            return f"faced out{moved} for a no to {statement.move.guardian}"
        if isinstance(statement, Told):
            return f"{'was' if moved else 'is'} not a {statement.guardian}{moved}"
        look = dict(sightings(statement))[then]
        return f"showed {' '.join(look.names)}{moved}"

    def moved_since(self, claim: Claimed) -> str:
        slots = claim.slots if claim.line in self._entries else ()
        moved = [
            f"{self.view.called(self._then(s, claim.line))} is now {self.place(s, again=True)}"
            for s in slots
            if self._moved(s, claim.line)
        ]
        return f", where {listed(moved)}" if moved else ""

    def heard(self, clue: Clue) -> str:
        entry = self._entries[clue.line]
        if isinstance(entry.statement, Told):
            return f"the answer to {entry.statement.guardian} was yes"
        assert isinstance(entry.statement, Played)
        seat, move = entry.statement.seat, entry.statement.move
        who = "you" if seat == self.view.seat else self.view.seats.all[seat].called
        if isinstance(move, Name):
            return f"{who} heard yes to {move.guardian}"
        assert isinstance(move, Declare)
        assert isinstance(clue, Declared)
        declared = self.place(clue.declared)
        return f"{who} declared {declared} and {'won' if entry.statement.yes else 'failed'}"

    def slot(self, word: str) -> int:
        return self.view.layout.card_at(self.view.log.grammar.place(word))

    def wanted(self) -> list[int]:
        return list(self.view.layout.held(self.view.log.me))

    def worth_fixing(self) -> list[int]:
        return self.wanted()

    def announced(self) -> list[Within]:
        possible = count(self.view.position).possible
        faces = {slot: self.view.deck.look_alikes(lowest(possible[slot])) for slot in self.wanted()}
        return [Within(slot, cards) for slot, cards in faces.items() if not possible[slot] & ~cards]

    def doubts_deck(self) -> bool:
        """Not if the record has no world even by its guardians alone."""
        view, deck = self.view, self.view.deck
        if deck == rulebook():
            return False
        bare = replace(deck, faces=tuple(Card(card.guardian) for card in deck.faces))
        if bare.sets["guardian"].keys() == set(GUARDIANS):
            bare = rulebook()
        try:
            return bool(find_world(view_of(replace(view.record, deck=bare), None).position))
        except CardsleuthError:
            return True

    def settling(self, slot: int) -> dict[str, int]:
        """The questions are the guardians that I could name."""
        view, found = self.view, dict.fromkeys(self.view.deck.sets["guardian"], 0)
        out = view.layout.face_out(view.log.me)
        for name, cards in view.deck.sets["guardian"].items():
            for answer in ([Some(out, cards)], [Within(card, ANY & ~cards) for card in out]):
                tally = count(view.position.plus(*answer))
                left = tally.possible[slot]
                if left and not left & ~view.deck.look_alikes(lowest(left)):
                    found[name] += tally.worlds
        return found

    def possible_clues(self) -> Iterator[tuple[str, Sequence[Clue]]]:
        for slot, place in self.places.items():
            for column, names in self.view.deck.sets.items():
                for name, cards in names.items():
                    yield f"seen {place} {name}", [Within(slot, cards)]
                    if column == "guardian":
                        yield f"clue {place} {name} no", [Within(slot, ANY & ~cards)]

    def slips(self, line: int) -> Iterator[Slip]:
        return slips_of(self.view, line)

    def slips_elsewhere(self, conflict: Sequence[int]) -> Iterator[Slip]:
        return wrong_places(self.view, conflict)
