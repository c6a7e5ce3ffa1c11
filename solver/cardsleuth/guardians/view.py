"""What one seat knows of a Guardians game, and the ruleset that offers it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from cardsleuth.engines.rows import Tally
from cardsleuth.explain.voice import Voice
from cardsleuth.guardians.deck import (
    ANY,
    CARDS,
    DECKS,
    NEEDED,
    TO_WIN,
    GuardiansDeck,
    Look,
    deck_of,
    faults,
)
from cardsleuth.guardians.notation import Elsewhere, Missed, Played, Stated
from cardsleuth.guardians.record import Entry, Log, declaration, knock_on, read_log, sightings
from cardsleuth.guardians.rules import (
    HAND,
    TABLE,
    Draw,
    GuardiansSolution,
    GuardiansTable,
    Layout,
    Name,
    Place,
    Swap,
    TurnStep,
    spell_move,
)
from cardsleuth.model.cards import members
from cardsleuth.model.claim import Claim, Question
from cardsleuth.model.errors import CardsleuthError, LineWarning
from cardsleuth.model.naming import Naming
from cardsleuth.model.position import CONDITIONS, Clue, Some
from cardsleuth.model.table import LegalMove
from cardsleuth.records.heading import reads
from cardsleuth.records.practice import Terms
from cardsleuth.records.record import Record
from cardsleuth.records.view import TurnStart, View
from cardsleuth.records.words import after_keyword, words_of
from cardsleuth.ruleset import Advice, Host, Reviewer, Ruleset


class _Noted(NamedTuple):
    """A `number` that no other card of the record has, and all that was seen of the card."""

    number: int
    look: Look
    unchecked: dict[str, str]


@dataclass(frozen=True, eq=False)
class GuardiansView(View):
    """What `me` saw and heard."""

    deck: GuardiansDeck = field(repr=False)
    log: Log = field(repr=False)

    @property
    def layout(self) -> Layout:
        return self.log.layout

    @cached_property
    def slots(self) -> dict[str, int]:
        return {place: self.layout.cards[place] for place in self.layout.places()}

    @cached_property
    def naming(self) -> Naming:
        return Naming.among(self.seats.all, self.slots, self.seat)

    def pointed_at(self, places: Sequence[str], last: str = "and", look: str = "") -> str:
        """On the table a card is found by its back."""
        backs = {self._place(place).city if place[0] == TABLE else None for place in places}
        back = backs.pop() if len(backs) == 1 else None
        return super().pointed_at(places, last, look or (f"{back} back" if back else ""))

    @cached_property
    def turns(self) -> list[TurnStart]:
        return [
            TurnStart(entry.line, entry.layout.turn, self.seats.all[entry.layout.seat])
            for entry in self.log.entries
            if isinstance(entry.statement, Played) and isinstance(entry.statement.move, Draw)
        ]

    @cached_property
    def _entries(self) -> dict[int | None, Entry]:
        return {entry.line: entry for entry in self.log.entries}

    def told(self, text: str, line: int | None) -> str:
        from cardsleuth.guardians.wording import sentence

        entry = self._entries.get(line)
        if entry and text == self.record.lines[entry.line - 1]:
            return sentence(self.log, entry.as_typed)
        grammar, words = self.log.grammar, words_of(text) or [""]
        with suppress(CardsleuthError):
            return sentence(self.log, grammar.statement(words))
        if words[0] == "clue":
            # A claim is read against the cards as they then lay.
            layout = entry.layout if entry else self.layout
            with suppress(CardsleuthError):
                claim = grammar.claim(after_keyword(text), layout, self.log.me)
                return sentence(self.log, Stated(claim))
        return text

    @property
    def warnings(self) -> tuple[LineWarning, ...]:
        return tuple(self.log.warnings)

    @cached_property
    def table(self) -> GuardiansTable:
        layout, seats, deck = self.layout, self.seats.all, self.deck
        over = layout.step is TurnStep.OVER
        moves = (
            LegalMove(
                spell_move(seat, move),
                move.verb,
                move.guardian if isinstance(move, Name) else move.place,
                move.taken if isinstance(move, Swap) else None,
            )
            for seat in (range(len(seats)) if layout.anyone else [layout.seat])
            for move in layout.legal_moves(tuple(deck.sets["guardian"]))
        )
        return GuardiansTable(
            seats=seats,
            me=seats[self.log.me],
            turn=layout.turn,
            due=None if over or layout.anyone else seats[layout.seat],
            step=str(layout.step),
            moves=tuple(moves),
            claims=tuple(
                e.statement.claim.words for e in self.log.entries if isinstance(e.statement, Stated)
            ),
            hands={s.letter: tuple(map(self._place, layout.hand(n))) for n, s in enumerate(seats)},
            spots={s: self._place(s) if s in layout.cards else None for s in layout.spots},
            winner=seats[layout.seat] if over else None,
            in_sight=tuple(map(str, self._in_sight)),
            spot_matters=not layout.spot_may_be_unnoted,
            unsure=tuple(seats[seat] for seat in sorted(layout.unsure)),
            names={column: tuple(names) for column, names in deck.sets.items()},
            fronts={str(Look(names)): names for names in map(deck.front, deck.faces)},
        )

    @property
    def _in_sight(self) -> tuple[Look, ...]:
        statements = (entry.statement for entry in reversed(self.log.entries))
        return next((said.looks for said in statements if isinstance(said, Elsewhere)), ())

    @cached_property
    def _noted(self) -> list[_Noted]:
        """By slot."""
        noted = [_Noted(card, Look(), {}) for card in range(CARDS)]
        gaps = iter(enumerate(self.log.earlier, 1))
        for entry in self.log.entries:
            if isinstance(entry.statement, Missed):
                gap, era = next(gaps)
                noted = [
                    noted[c] if c in era.kept else _Noted(gap * CARDS + c, Look(), {})
                    for c in range(CARDS)
                ]
            for place, look in sightings(entry.statement):
                number, before, unchecked = noted[slot := entry.layout.cards[place]]
                noted[slot] = _Noted(number, before.and_also(look), unchecked | self._columns(look))
        return noted

    def _columns(self, look: Look) -> dict[str, str]:
        """Where to show a look's unchecked words. Beside a guardian, they are on the front."""
        conditions = [word for word in look.unchecked if word in CONDITIONS]
        columns = {"condition": conditions[-1]} if conditions else {}
        if others := " ".join(word for word in look.unchecked if word not in CONDITIONS):
            is_front = not self.deck.sets["guardian"].keys().isdisjoint(look.names)
            order = ("colour", "city") if is_front else ("city", "colour")
            columns[self.deck.lacking(order)[0]] = others
        return columns

    def _place(self, name: str) -> Place:
        card, deck = self.layout.cards[name], self.deck
        (number, look, unchecked), front = (
            self._noted[card],
            self.layout.shows_front(self.log.me, name),
        )
        seen = {c: next((n for n in look.names if n in deck.sets[c]), None) for c in deck.sets}
        fitting = (deck.faces[face] for face in members(look.cards))
        fronts = {(face.guardian, face.colour, face.condition) for face in fitting}
        shown = [column for column in ("guardian", "colour") if column in deck.columns]
        if len(fronts) == 1 and (front or all(seen[column] for column in shown)):
            seen["guardian"], seen["colour"], seen["condition"] = (n or None for n in fronts.pop())
        noted = all(seen[c] for c in (shown if front else ["city"]) if c in deck.columns)
        seen |= unchecked
        return Place(name, number, card in self.layout.flipped, front, noted=noted, **seen)

    @cached_property
    def questions(self) -> dict[tuple[str, str], Clue]:
        layout, me = self.layout, self.log.me
        questions: dict[tuple[str, str], Clue] = {
            ("naming", guardian): Some(layout.face_out(me), cards)
            for guardian, cards in self.deck.sets["guardian"].items()
        }
        hand = layout.held(me)
        if len(hand) > HAND and "colour" in self.deck.columns:
            for condition in CONDITIONS:
                # As if every card showed this condition.
                showing = tuple(ANY if other == condition else 0 for other in CONDITIONS)
                question = replace(declaration(self.deck, hand, hand[0]), conditions=showing)
                questions["conditions", condition] = question
            for place, card in zip(layout.hand(me), hand, strict=True):
                if card in layout.flipped and not self.deck.lacking(TO_WIN):
                    questions["declaring", place] = declaration(self.deck, hand, card)
        return questions

    def knock_on(self, line: int, text: str) -> dict[int, str]:
        return knock_on(self.log, line, text)

    def reads(self, text: str) -> bool:
        return reads(self.log.grammar.statement, words_of(text) or [""])

    def sentence(self, text: str) -> Claim | Question:
        from cardsleuth.claims.reader import read_sentence

        return read_sentence(text, self.log.grammar.vocabulary(self.layout, self.log.me))

    def card(self, card: int) -> str:
        return self.deck.card_names[card]


def view_of(record: Record, seat: str | None) -> GuardiansView:
    return view_of_log(read_log(record, seat))


def view_of_log(log: Log) -> GuardiansView:
    return GuardiansView(log.record, log.deck, log.grammar.seats, log.me, log.position, log)


# Secret Guardians, as the catalogue lists it. What `solve` does not need loads late.


def _solution_of(view: GuardiansView, engine: str, tally: Tally) -> GuardiansSolution:
    cards = {
        place: {view.card(card): count for card, count in tally.slots[slot].items()}
        for place, slot in view.slots.items()
    }
    answers: dict[str, dict[str, int]] = {"naming": {}, "conditions": {}, "declaring": {}}
    for (topic, name), count in zip(view.questions, tally.holds, strict=True):
        answers[topic][name] = count
    return GuardiansSolution(view, engine, tally.worlds, cards, *answers.values())


def _voice_of(view: GuardiansView) -> Voice:
    from cardsleuth.guardians.voice import GuardiansVoice

    return GuardiansVoice(view)


def _reviewer(record: Record, seat: str | None, _skill: bool) -> Reviewer:
    from cardsleuth.guardians.review import GuardiansReviewer

    return GuardiansReviewer(record, seat)


def _advise(view: GuardiansView, strategy: str, budget: int | None, seed: int) -> Advice:
    from cardsleuth.guardians.advice import advise

    return advise(view, strategy, budget, seed)


def _host(view: GuardiansView, terms: Terms, record: Record) -> Host[GuardiansView]:
    from cardsleuth.guardians.host import GuardiansHost

    return GuardiansHost(view, terms, record)


GUARDIANS_RULESET = Ruleset(
    NEEDED,
    DECKS,
    deck_of,
    faults,
    view_of,
    _solution_of,
    _voice_of,
    _reviewer,
    _advise,
    _host,
    glance=0.01,
)
