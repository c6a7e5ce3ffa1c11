"""The public view of a Flower game, a seat's and the whole table's; and the ruleset that offers them."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import assert_never

from cardsleuth.engines.count import Engine, possible
from cardsleuth.engines.rows import Tally
from cardsleuth.engines.search import find_world
from cardsleuth.explain.voice import Voice
from cardsleuth.flower.deck import DECKS, HEADER, FlowerDeck, deck_of, faults, spell
from cardsleuth.flower.discretion import Discretion
from cardsleuth.flower.notation import Ask, CardsOut, Flip, Guesses, Private, Reveal, Stated, Told
from cardsleuth.flower.record import Log, position_of, read_log
from cardsleuth.flower.rules import SECRET, FlowerSolution, FlowerTable, HiddenRow, Setup, Slot
from cardsleuth.model.cards import CardSet, card_set, lowest, members, union
from cardsleuth.model.claim import Claim, Question
from cardsleuth.model.errors import CardsleuthError, LineWarning, Note
from cardsleuth.model.naming import Naming
from cardsleuth.model.phrases import capitalised
from cardsleuth.model.position import Claimed, Clue, Declared, Out, Position, Some, Within
from cardsleuth.model.table import LegalMove
from cardsleuth.records.heading import reads
from cardsleuth.records.practice import Terms
from cardsleuth.records.record import Record
from cardsleuth.records.view import TurnStart, View
from cardsleuth.records.words import Seats, words_of
from cardsleuth.ruleset import Advice, Host, Reviewer, Ruleset


@dataclass(frozen=True, eq=False)
class FlowerView(View):
    """A view of The Secret Flower: the public one, or a seat's."""

    deck: FlowerDeck = field(repr=False)
    log: Log = field(repr=False)

    @property
    @abstractmethod
    def public(self) -> "PublicView":
        """What is open to all."""

    @property
    def open_position(self) -> Position:
        return self.public.position

    @property
    def setup(self) -> Setup:
        return self.log.grammar.setup

    @cached_property
    def slots(self) -> dict[str, int]:
        return {name: slot for slot, name in enumerate(self.setup.slot_names)}

    @cached_property
    def turns(self) -> list[TurnStart]:
        asks = (entry for entry in self.log.entries if isinstance(entry.statement, Ask))
        seats, order = self.seats.all, self.setup.turn_order
        return [TurnStart(ask.line, ask.turn, seats[order[ask.turn - 1]]) for ask in asks]

    @property
    def you(self) -> int | None:
        """Answers are read out to the table, so they name every seat but a lone person's among bots."""
        terms = self.record.practice
        return self.seat if terms and terms.people == (self.seat,) else None

    @cached_property
    def naming(self) -> Naming:
        return Naming.among(self.seats.all, self.slots, self.you)

    def told(self, text: str, line: int | None) -> str:
        from cardsleuth.flower.wording import sentence

        before = (e.turn for e in self.log.entries if line is None or e.line < line)
        try:
            statement = self.log.grammar.statement(words_of(text) or [""], text)
        except CardsleuthError:
            return text
        return sentence(self.log.grammar, statement, max(before, default=0) + 1, self.you)

    @cached_property
    def table(self) -> FlowerTable:
        seats, setup, deck = self.seats.all, self.setup, self.deck
        rows = (
            HiddenRow(
                seat, tuple(map(self._slot, row)), len(row) < 2 or row in self.position.rows, dealt
            )
            for seat, row, dealt in zip(seats, setup.row_slots, setup.hands, strict=True)
        )
        asks = dict(enumerate(deck.asks, 1)) | self.own_asks
        return FlowerTable(
            seats=seats,
            me=None if self.seat is None else seats[self.seat],
            turn=self.log.turns + 1,
            due=seats[self.due] if self.due is not None and self._step == "ask" else None,
            step=self._step,
            moves=tuple(self._moves()),
            claims=tuple(
                e.statement.claim.words for e in self.log.entries if isinstance(e.statement, Stated)
            ),
            level=setup.level,
            cards=len(deck),
            turns=len(setup.turn_order),
            secret=self._slot(SECRET),
            rows=tuple(rows),
            played=tuple(self.log.played),
            out=tuple(card for card in members(self.out) if card not in self.log.played),
            questions={
                question.name: {spell(c, deck): tuple(members(c)) for _, c in question.answers}
                for question in deck.questions
            },
            my_row=self.own_row,
            my_hand=self.own_hand,
            my_asks={card: name for card in self.own_hand if (name := asks[card])},
            need=setup.need,
            guesses=self.guesses,
            won=self.won,
            in_doubt=self.secret is not None and any(self._impossible_secret()),
        )

    @property
    def _step(self) -> str:
        if self.secret is not None:
            return "over"
        if self.guesses:
            return "reveal"
        return "guess" if self.due is None else "ask"

    def _slot(self, slot: int) -> Slot:
        statements = (entry.statement for entry in self.log.entries)
        heard = (s.answer for s in statements if isinstance(s, Ask | Told) and s.slot == slot)
        card = self.secret if slot == SECRET else self.flipped.get(slot)
        return Slot(self.setup.slot_names[slot], card, tuple(a.spelt(self.deck) for a in heard))

    def _moves(self) -> Iterator[LegalMove]:
        cards = members(self.deck.cards)
        if self._step == "guess":
            yield from (LegalMove(f"guess {card}", "guesses", str(card)) for card in cards)
        if self._step != "ask" or self.due is None:
            return
        if self.due == self.seat and len(self.own_hand) == self.setup.hands[self.due]:
            cards = sorted(self.own_hand)
        shown = {*self.log.played, *self.flipped.values()}
        for card in (card for card in cards if card not in shown):
            for slot in self.setup.slot_names[SECRET + 1 :]:
                yield LegalMove(f"{card} {slot}", "asks", slot, str(card))

    @property
    def due(self) -> int | None:
        """The seat that asks next, while any has a card."""
        order = self.setup.turn_order
        return order[self.log.turns] if self.log.turns < len(order) else None

    @cached_property
    def private(self) -> list[Private]:
        """The private lines of this view's own seat."""
        statements = (entry.statement for entry in self.log.entries)
        return [said for said in statements if isinstance(said, Private) and said.seat == self.seat]

    @property
    def own_row(self) -> tuple[int, ...]:
        return next((private.row for private in reversed(self.private) if private.row), ())

    @property
    def own_hand(self) -> tuple[int, ...]:
        """As dealt, so with the cards that have been played."""
        return tuple(dict.fromkeys(card for private in self.private for card in private.hand))

    @property
    def own_asks(self) -> dict[int, str]:
        return {card: name for private in self.private for card, name in private.asks}

    @property
    def out(self) -> CardSet:
        """The cards that everyone knows to be Question cards."""
        return union(clue.cards for clue in self.open_position.clues if isinstance(clue, Out))

    @cached_property
    def flipped(self) -> dict[int, int]:
        statements = (entry.statement for entry in self.log.entries)
        return {flip.slot: flip.card for flip in statements if isinstance(flip, Flip)}

    @cached_property
    def guesses(self) -> tuple[int, ...]:
        statements = (entry.statement for entry in self.log.entries)
        return next((said.cards for said in statements if isinstance(said, Guesses)), ())

    @cached_property
    def secret(self) -> int | None:
        """As the `secret` line gives it, once the questions are played or the guesses made."""
        statements = (entry.statement for entry in self.log.entries)
        return next((said.card for said in statements if isinstance(said, Reveal)), None)

    @property
    def won(self) -> bool | None:
        if not self.guesses or self.secret is None:
            return None
        return self.guesses.count(self.secret) >= self.setup.need

    @cached_property
    def deal(self) -> Position:
        """What the private lines tell, without the others."""
        return self.position.keeping(self.log.owners)

    @cached_property
    def true_cards(self) -> dict[int, int]:
        return {c.slot: lowest(c.cards) for c in self.deal.clues if isinstance(c, Within)}

    def refuting(self, clue: Clue) -> list[int]:
        """The slots whose true cards show that this clue is false."""
        truth = self.true_cards
        match clue:
            case Out():
                return [slot for slot, card in truth.items() if clue.cards >> card & 1]
            case Within(slot, cards):
                return [slot] if slot in truth and not cards >> truth[slot] & 1 else []
            case Some() | Declared() | Claimed():
                world = tuple(truth.get(slot, 0) for slot in range(self.position.slots))
                known = all(slot in truth for slot in clue.slots)
                return list(clue.slots) if known and not clue.holds(world) else []
            case _:
                assert_never(clue)

    @cached_property
    def refuted(self) -> list[Clue]:
        return [clue for clue in self.public.position.clues if self.refuting(clue)]

    @cached_property
    def warnings(self) -> tuple[LineWarning, ...]:
        found = [*self.log.warnings, *self._early_flips(), *self._impossible_secret()]
        return tuple(sorted(found, key=lambda warning: warning.line))

    @cached_property
    def shown_afterwards(self) -> set[int]:
        """The lines that tell of cards once the game is over, so that no guess rested on them."""
        if not self.log.ending:
            return set()
        end = max([min(self.log.ending.values()), *(turn.line for turn in self.turns)])
        late = (entry for entry in self.log.entries if entry.line > end)
        return {e.line for e in late if isinstance(e.statement, Flip | Told | Stated | CardsOut)}

    def _early_flips(self) -> Iterator[LineWarning]:
        judged = set()
        for entry in self.log.entries:
            flip = entry.statement
            if entry.line in self.shown_afterwards:
                break
            if isinstance(flip, Flip) and flip.slot not in judged:
                judged.add(flip.slot)
                before = self.public.position.through(entry.line - 1)
                if find_world(before.plus(Within(flip.slot, ~(1 << flip.card)))):
                    name = capitalised(self.called(self.setup.slot_names[flip.slot]))
                    cause = (
                        f"{name} was flipped too early: open information did not yet fix it as "
                        f"{flip.card}. It is taken as a fact."
                    )
                    yield LineWarning(entry.line, Note(cause, code="early_flip"))

    def _impossible_secret(self) -> Iterator[LineWarning]:
        if self.secret is None:
            return
        card, refuted = self.secret, set(self.refuted)
        # An answer that a known row refutes says nothing against the Secret Flower.
        clues = tuple(clue for clue in self.position.clues if clue.line and clue not in refuted)
        position = replace(self.position, clues=clues)
        text = next(filter(None, (self._elsewhere(card, clue) for clue in clues)), "")
        if text or (
            not find_world(position.plus(Within(SECRET, 1 << card))) and find_world(position)
        ):
            cause = text or (
                f"The other lines rule out {card} as the Secret Flower, so one of them or "
                "this line is wrong."
            )
            yield LineWarning(self.log.ending[Reveal], Note(cause, code="impossible_secret"))

    def _elsewhere(self, card: int, clue: Clue) -> str:
        if isinstance(clue, Out) and clue.cards >> card & 1:
            where = "as a Question card"
        elif isinstance(clue, Within) and clue.slot != SECRET and clue.cards == 1 << card:
            where = f"as {self.called(self.setup.slot_names[clue.slot])}"
        else:
            return ""
        cited = capitalised(self.cited([clue.line]))
        return (
            f"{cited} {'have' if cited.endswith('cards') else 'has'} {card} {where}, which rules "
            "it out as the Secret Flower. That line or this one is wrong."
        )

    def legal_flips(self, public: Sequence[CardSet]) -> dict[str, int]:
        """The face-down Hidden cards that the public view's possible cards fix."""
        return {
            name: lowest(public[slot])
            for name, slot in self.slots.items()
            if slot != SECRET and slot not in self.flipped and public[slot].bit_count() == 1
        }

    def reads(self, text: str) -> bool:
        return reads(self.log.grammar.statement, words_of(text) or [""])

    def sentence(self, text: str) -> Claim | Question:
        from cardsleuth.claims.reader import read_sentence

        return read_sentence(
            text, self.log.grammar.vocabulary(self.seat, card_set(self.log.played))
        )

    def card(self, card: int) -> int:
        return card


@dataclass(frozen=True, eq=False)
class PublicView(FlowerView):
    """Read from a text whose private lines were blanked first, so it cannot depend on them."""

    @cached_property
    def public(self) -> "PublicView":
        return replace(self, position=position_of(self.log), supposed=()) if self.supposed else self


@dataclass(frozen=True, eq=False)
class SeatView(FlowerView):
    """The public view, and one seat's private lines."""

    _public: PublicView = field(repr=False)

    @property
    def public(self) -> PublicView:
        return self._public


@dataclass(frozen=True, eq=False)
class TableView(SeatView):
    """The public view, and every seat's private lines."""

    @property
    def name(self) -> str:
        return "all"


def table_view(record: Record, public: PublicView) -> TableView:
    return TableView(*_fields(read_log(record, None, every_seat=True)), public)


def view_of(record: Record, seat: str | None) -> FlowerView:
    log = read_log(record, seat)
    if seat is None:
        return PublicView(*_fields(log))
    return SeatView(*_fields(log), PublicView(*_fields(read_log(log.record, None))))


def _fields(log: Log) -> tuple[Record, FlowerDeck, Seats, int | None, Position, Log]:
    return log.record, log.grammar.deck, log.grammar.seats, log.seat, position_of(log), log


# The Secret Flower, as the catalogue lists it. What `solve` does not need loads late.


def _solution_of(view: FlowerView, engine: Engine, tally: Tally) -> FlowerSolution:
    public = tally.possible if view.public is view else possible(engine, view.public.position)
    hidden = {name: tally.slots[slot] for name, slot in view.slots.items() if slot != SECRET}
    flips = view.legal_flips(public)
    return FlowerSolution(view, engine, tally.worlds, tally.slots[SECRET], hidden, flips)


def _voice_of(view: FlowerView) -> Voice:
    from cardsleuth.flower.voice import FlowerVoice

    return FlowerVoice(view)


def _reviewer(record: Record, seat: str | None, skill: bool) -> Reviewer:
    from cardsleuth.flower.advice import Judge

    return Judge(record, seat, skill=skill)


def _advise(view: FlowerView, strategy: str, budget: int | None, seed: int) -> Advice:
    from cardsleuth.flower.advice import advise

    return advise(view, strategy, budget, seed)


def _host(view: FlowerView, terms: Terms, record: Record) -> Host[FlowerView]:
    from cardsleuth.flower.host import FlowerHost

    return FlowerHost(view, terms, record)


FLOWER = Ruleset(
    HEADER,
    DECKS,
    deck_of,
    faults,
    view_of,
    _solution_of,
    _voice_of,
    _reviewer,
    _advise,
    _host,
    discretion=Discretion,
)
