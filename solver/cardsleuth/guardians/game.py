"""A game whose deal is known: it answers names and declarations, and shows each seat its side."""

from copy import copy
from functools import lru_cache

from cardsleuth.clues import Declared, Some, World
from cardsleuth.guardians.clues import declaration
from cardsleuth.guardians.deck import CARDS, GuardiansDeck
from cardsleuth.guardians.knowledge import Knowledge, narrowed
from cardsleuth.guardians.looks import ANY, Look
from cardsleuth.guardians.rules import TABLE, Declare, Move, Name, Swap, Table
from cardsleuth.text.seats import LETTERS


@lru_cache(maxsize=8)
def _sides(deck: GuardiansDeck) -> tuple[tuple[Look, Look], ...]:
    """Each card's back and front."""
    sets = deck._sets
    return tuple(
        (
            Look((city,), sets["city"][city]),
            Look(
                (guardian, colour, condition),
                sets["guardian"][guardian] & sets["colour"][colour] & sets["condition"][condition],
            ),
        )
        for guardian, colour, city, condition in deck._faces
    )


class Game:
    def __init__(self, deck: GuardiansDeck, deal: World, table: Table) -> None:
        self.deck, self.deal, self.table = deck, deal, table.copy()
        self.domains = [[ANY] * CARDS for _ in range(table.players)]
        self.heard: tuple[Some | Declared, ...] = ()
        self._sides = _sides(deck)
        self.show(table)

    def copy(self) -> "Game":
        other = copy(self)
        other.table = self.table.copy()
        other.domains = [domains[:] for domains in self.domains]
        return other

    def knowledge(self) -> Knowledge:
        """What the seat whose turn it is knows."""
        return Knowledge(self.deck, self.table, narrowed(self.domains[self.table.seat]), self.heard)

    def look(self, seat: int, place: str) -> Look:
        """The side of a card that faces a seat."""
        return self._look(self.table, seat, place)

    def _look(self, table: Table, seat: int, place: str) -> Look:
        card = table.cards[place]
        front = place[0] != TABLE and (place[0] == LETTERS[seat]) == (card in table.flipped)
        return self._sides[self.deal[card]][front]

    def show(self, table: Table, places: list[str] | None = None) -> None:
        """Every seat sees these places, or all, as they lie on `table`."""
        for seat, domains in enumerate(self.domains):
            for place in places or table.cards:
                domains[table.cards[place]] &= self._look(table, seat, place).cards

    def hear(self, table: Table, move: Name | Declare) -> bool:
        """The true answer to a move made on `table`, which every seat hears."""
        clue: Some | Declared
        if isinstance(move, Declare):
            hand, card = table.held(table.seat), table.cards[move.place]
            clue = declaration(self.deck, hand, card, met=False)
            if not clue.holds(self.deal):
                return True
            self.heard += (clue,)
            return False
        clue = Some(table.face_out(table.seat), self.deck._sets["guardian"][move.guardian])
        if clue.holds(self.deal):
            self.heard += (clue,)
            return True
        for domains in self.domains:
            for card in clue.slots:
                domains[card] &= ~clue.cards
        return False

    def play(self, move: Move) -> bool:
        """Plays a legal move, and gives the answer to it, if it has one."""
        table = self.table
        yes = isinstance(move, Name | Declare) and self.hear(table, move)
        before = dict(table.cards)
        table.play(move, yes)
        if isinstance(move, Declare):
            self.show(table, table.hand(table.seat))
        elif isinstance(move, Swap):
            self.show(table, [move.place, move.taken])
        elif not isinstance(move, Name):
            moved = [place for place, card in table.cards.items() if before.get(place) != card]
            self.show(table, moved or [move.place])
        return yes
