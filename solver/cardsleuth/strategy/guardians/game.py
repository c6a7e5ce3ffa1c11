"""A game whose deal is known: it answers names and declarations, and shows each seat its side."""

from copy import copy
from functools import lru_cache, reduce
from operator import and_

from cardsleuth.games.guardians.clues import declaration
from cardsleuth.games.guardians.deck import CARDS, Card, GuardiansDeck
from cardsleuth.games.guardians.looks import ANY, Look
from cardsleuth.games.guardians.rules import Declare, Layout, Move, Name, Swap
from cardsleuth.model.clues import Joint, Some, World
from cardsleuth.strategy.guardians.knowledge import Knowledge, narrowed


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


class Game:
    def __init__(self, deck: GuardiansDeck, deal: World, layout: Layout) -> None:
        self.deck, self.deal, self.layout = deck, deal, layout.copy()
        self.domains = [[ANY] * CARDS for _ in range(layout.players)]
        self.heard: tuple[Joint, ...] = ()
        self._sides = _sides(deck)
        self.show(layout)

    def copy(self) -> "Game":
        other = copy(self)
        other.layout = self.layout.copy()
        other.domains = [domains[:] for domains in self.domains]
        return other

    def knowledge(self) -> Knowledge:
        """What the seat whose turn it is knows."""
        return Knowledge(
            self.deck, self.layout, narrowed(self.domains[self.layout.seat]), self.heard
        )

    def look(self, seat: int, place: str) -> Look:
        """The side of a card that faces a seat."""
        return self._look(self.layout, seat, place)

    def _look(self, layout: Layout, seat: int, place: str) -> Look:
        return self._sides[self.deal[layout.cards[place]]][layout.shows_front(seat, place)]

    def show(self, layout: Layout, places: list[str] | None = None) -> None:
        """Every seat sees these places, or all, as they lie on `layout`."""
        for seat, domains in enumerate(self.domains):
            for place in places or layout.cards:
                domains[layout.cards[place]] &= self._look(layout, seat, place).cards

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

    def play(self, move: Move) -> bool:
        """Plays a legal move, and gives the answer to it, if it has one."""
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
        return yes
