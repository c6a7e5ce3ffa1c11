"""A game whose deal is known: it answers names and declarations, and shows each seat its side."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache, partial, reduce
from operator import and_
from random import Random

from cardsleuth.games.guardians.clues import declaration
from cardsleuth.games.guardians.deck import CARDS, Card, GuardiansDeck
from cardsleuth.games.guardians.looks import ANY, Look
from cardsleuth.games.guardians.rules import Declare, Layout, Move, Name, Step, Swap, spell_move
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.clues import Joint, Some, World
from cardsleuth.reading.record import Record
from cardsleuth.strategy.dealt import Dealer
from cardsleuth.strategy.guardians.knowledge import Knowledge, narrowed
from cardsleuth.strategy.guardians.transcript import Transcript

USUAL_TURNS = 200
MAX_TURNS = 1_000  # Longer games would not fit in a record.


def deal_guardians(
    deck: GuardiansDeck, players: int, last_turn: int, seed: int, number: int
) -> tuple["GuardiansDealer", Iterator[int]]:
    """This game of this seed, and a seed for each of its moves."""
    rng = Random(f"guardians {seed} {number}")
    deal = tuple(rng.sample(range(CARDS), CARDS))
    seeds = iter(partial(rng.getrandbits, 32), None)
    return GuardiansDealer(deck, deal, Layout(players), last_turn), seeds


@lru_cache(maxsize=8)
def _sides(deck: GuardiansDeck) -> tuple[tuple[Look, Look], ...]:
    """Each card's back and front."""

    def look(card: Card, *columns: str) -> Look:
        names = {column: getattr(card, column) for column in columns if column in deck.columns}
        cards = reduce(and_, (deck.sets[column][name] for column, name in names.items()), ANY)
        return Look(tuple(names.values()), cards)

    return tuple(
        (look(card, "city"), look(card, "guardian", "colour", "condition")) for card in deck.faces
    )


class GuardiansDealer(Dealer[Knowledge, Move]):
    """The game stalls after `last_turn`. `played` has each move with its answer.

    One that starts from a later layout than the deal's can be played out, but has no record.
    """

    def __init__(self, deck: GuardiansDeck, deal: World, layout: Layout, last_turn: int) -> None:
        self.deck, self.deal, self.layout, self.last_turn = deck, deal, layout.copy(), last_turn
        self.domains = [[ANY] * CARDS for _ in range(layout.players)]
        self.heard: tuple[Joint, ...] = ()
        self.played: list[tuple[Move, bool]] = []
        self._sides = _sides(deck)
        self.transcripts: dict[int, Transcript] = {}
        self.show(layout)

    def copy(self) -> "GuardiansDealer":
        other = copy(self)
        other.layout, other.played, other.transcripts = self.layout.copy(), self.played[:], {}
        other.domains = [domains[:] for domains in self.domains]
        return other

    @property
    def mover(self) -> int | None:
        layout = self.layout
        return None if layout.step is Step.OVER or layout.turn > self.last_turn else layout.seat

    @property
    def winners(self) -> Sequence[int]:
        return [self.layout.seat] if self.layout.step is Step.OVER else []

    def legal(self) -> dict[str, Move]:
        moves = self.layout.legal_moves(tuple(self.deck.sets["guardian"]))
        return {spell_move(self.layout.seat, move): move for move in moves}

    def knowledge(self, seat: int) -> Knowledge:
        return Knowledge(self.deck, self.layout, narrowed(self.domains[seat]), self.heard)

    def view(self, seat: int) -> GuardiansView:
        return self._transcript(seat).view()

    def record(self, seat: int, /) -> Record:
        return self._transcript(seat).record()

    def _transcript(self, seat: int) -> Transcript:
        """Written only once it is wanted, since most games of bots need none."""
        if seat not in self.transcripts:
            self.transcripts[seat] = Transcript(self.deck, self.layout.players, seat, self._look)
        self.transcripts[seat].catch_up(self.played)
        return self.transcripts[seat]

    def _look(self, layout: Layout, seat: int, place: str) -> Look:
        """The side of a card that faces a seat."""
        return self._sides[self.deal[layout.cards[place]]][layout.shows_front(seat, place)]

    def show(self, layout: Layout, places: list[str] | None = None) -> None:
        """Every seat sees these places, or all, as they lie on `layout`."""
        for place in places or layout.cards:
            card = layout.cards[place]
            sides = self._sides[self.deal[card]]
            for seat, domains in enumerate(self.domains):
                domains[card] &= sides[layout.shows_front(seat, place)].cards

    def hear(self, layout: Layout, move: Name | Declare) -> bool:
        """The true answer to a move made on `layout`, which every seat hears."""
        clue: Joint
        if isinstance(move, Declare):
            hand, card = layout.held(layout.seat), layout.cards[move.place]
            clue = declaration(self.deck, hand, card, met=False)
            if not clue.holds(self.deal):
                return True
            self.heard += (clue,)
            return False
        clue = Some(layout.face_out(layout.seat), self.deck.sets["guardian"][move.guardian])
        if clue.holds(self.deal):
            self.heard += (clue,)
            return True
        for domains in self.domains:
            for card in clue.slots:
                domains[card] &= ~clue.cards
        return False

    def play(self, move: Move) -> None:
        layout = self.layout
        yes = isinstance(move, Name | Declare) and self.hear(layout, move)
        before = dict(layout.cards)
        layout.play(move, yes)
        if isinstance(move, Declare):
            self.show(layout, layout.hand(layout.seat))
        elif isinstance(move, Swap):
            self.show(layout, [move.place, move.taken])
        elif not isinstance(move, Name):
            moved = [place for place, card in layout.cards.items() if before.get(place) != card]
            self.show(layout, moved or [move.place])
        self.played.append((move, yes))
