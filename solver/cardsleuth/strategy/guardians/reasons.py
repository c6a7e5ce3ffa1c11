"""A move by what the player sees, and why it is good or bad."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from cardsleuth.games.guardians.rules import (
    TABLE,
    Declare,
    Discard,
    Draw,
    Flip,
    Layout,
    Move,
    Name,
    Swap,
)
from cardsleuth.games.guardians.table import GuardiansTable
from cardsleuth.model.cards import lowest
from cardsleuth.model.phrases import listed, percent
from cardsleuth.reading.seats import LETTERS
from cardsleuth.strategy.guardians.best import threat
from cardsleuth.strategy.guardians.knowledge import Knowledge
from cardsleuth.strategy.guardians.odds import Deals, Odds
from cardsleuth.strategy.guardians.playouts import Outcome

_WORTH_SAYING = 0.15


def how_it_goes(outcomes: Sequence[Outcome]) -> str:
    """What a chance to win is made of, from the play-outs that gave it."""

    def share(count: int) -> str:
        return percent(Fraction(count, len(outcomes)))

    soon = sum(outcome.won and outcome.rounds <= 1 for outcome in outcomes)
    later = sum(outcome.won for outcome in outcomes) - soon
    beaten = sum(outcome.lost and not outcome.rounds for outcome in outcomes)
    danger = f"; someone else wins before your next turn in {share(beaten)}" if beaten else ""
    return (
        f"You win by your next turn in {share(soon)} of the play-outs, "
        f"and later in {share(later)}{danger}."
    )


@dataclass(frozen=True)
class Reasons:
    """`exact` has the chance of a yes to each name and declaration."""

    table: GuardiansTable
    knowledge: Knowledge
    odds: Odds
    exact: dict[Move, Fraction]

    def words(self, alike: Sequence[Move]) -> str:
        """For moves that differ only in places that nothing tells apart."""
        move = alike[0]
        if isinstance(move, Name):
            return f"Name {move.guardian}"
        own = self._seen([other.place for other in alike if not isinstance(other, Name)])
        if isinstance(move, Swap):
            return f"Swap {own} for {self._seen([s.taken for s in alike if isinstance(s, Swap)])}"
        return f"{move.verb.removesuffix('s').title()} {own}"

    def _seen(self, places: Sequence[str]) -> str:
        table, place = self.table, self.table.places[places[0]]
        front = " ".join(filter(None, (place.guardian, place.colour)))
        back = f"{place.city} back" if place.city else ""
        look = (front or back) if place.front else (back or front)
        seat = None if place.name[0] == TABLE else table.seat(place.name)
        whose = "" if seat is None else "your " if seat == table.me else f"{seat.called}'s "
        return whose + listed(dict.fromkeys(places), "or") + (f" ({look})" if look else "")

    def why(self, move: Move) -> str:
        layout, odds = self.knowledge.layout, self.odds
        if isinstance(move, Name | Declare):
            return called(move, self.exact[move])
        after = layout.copy()
        after.play(move)
        if isinstance(move, Flip):
            won = odds.winning(layout.held(layout.seat), [layout.cards[move.place]])[0]
            return (
                "Shows you its front, and lets you declare it on a later turn. "
                f"Your four cards meet its condition {self._often(won)}."
            )
        if isinstance(move, Draw):
            return self._drawn(after)
        return self._kept(after) if isinstance(move, Discard) else self._swapped(after, move)

    def _often(self, deals: Deals) -> str:
        if deals in (0, self.odds.all):
            return "in every sampled deal" if deals else "in no sampled deal"
        return (
            f"in {percent(Fraction(deals.bit_count(), self.odds.all.bit_count()))} of sampled deals"
        )

    def _drawn(self, after: Layout) -> str:
        hand = after.held(after.seat)
        if flipped := [card for card in hand if card in after.flipped]:
            if won := max(self.odds.winning(hand, flipped), key=int.bit_count):
                return f"With it, your best declaration wins {self._often(won)}."
            return (
                "It does not seem to complete a flipped card's condition, so it builds for later."
            )
        yes = max(self.odds.naming(hand), key=int.bit_count)
        return f"You need a flip first. With it, your best name gets a yes {self._often(yes)}."

    def _kept(self, after: Layout) -> str:
        kept = after.held(self.knowledge.layout.seat)
        flipped = [card for card in kept if card in after.flipped]
        if not flipped:
            return "Leaves you no flipped card, so you cannot declare next turn."
        draws = {
            spot: max(self.odds.winning((*kept, after.cards[spot]), flipped), key=int.bit_count)
            for spot in after.spots
        }
        spot = max(draws, key=lambda spot: draws[spot].bit_count())
        if not draws[spot]:
            return "Keeps a flipped card, but no table card seems to complete its condition."
        card = self._seen([spot]) if self.table.spots[spot] else "your discard"
        return (
            f"The cards kept and {card} meet a flipped card's condition {self._often(draws[spot])}."
        )

    def _swapped(self, after: Layout, move: Swap) -> str:
        knowledge, layout = self.knowledge, self.knowledge.layout
        taken = knowledge.domains[layout.cards[move.taken]]
        known = knowledge.deck.card_names[lowest(taken)] if taken.bit_count() == 1 else ""
        text = f"Takes {known or 'a card that you do not know'}"
        if layout.cards[move.place] in layout.flipped:
            text += ", and gives up a flipped card"
        if move.taken[0] == TABLE:
            return f"{text}."
        seat, lying = LETTERS.index(move.taken[0]), knowledge.on_table()
        change = threat(self.odds, after, seat, lying) - threat(self.odds, layout, seat, lying)
        if abs(change) < _WORTH_SAYING:
            return f"{text}."
        effect, who = "sets back" if change < 0 else "helps", self.table.seats[seat].called
        return f"{text}. It {effect} {who}, who has a flipped card to declare."


def called(move: Name | Declare, chance: Fraction) -> str:
    if isinstance(move, Name):
        if chance in (0, 1):
            return "A yes is certain, so you may act." if chance else "A no is certain."
        return f"The chance of a yes, and so of an action, is {percent(chance)}."
    if chance in (0, 1):
        return f"Your four cards {'are certain to' if chance else 'cannot'} meet its condition."
    return (
        f"The chance that your four cards meet its condition is {percent(chance)}; "
        "if not, they all turn face out."
    )
