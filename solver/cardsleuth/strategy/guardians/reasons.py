"""Why a move is good or bad, in the game's words."""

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
from cardsleuth.model.phrases import percent
from cardsleuth.reading.seats import LETTERS
from cardsleuth.strategy.guardians.best import threat
from cardsleuth.strategy.guardians.knowledge import Knowledge
from cardsleuth.strategy.guardians.odds import Deals, Odds

_WORTH_SAYING = 0.15


def reason(knowledge: Knowledge, odds: Odds, exact: dict[Move, Fraction], move: Move) -> str:
    """`exact` has the chance of a yes to each name and declaration."""
    layout, me = knowledge.layout, knowledge.layout.seat
    if isinstance(move, Name):
        if exact[move] in (0, 1):
            return "A yes is certain, so you may act." if exact[move] else "A no is certain."
        return f"The chance of a yes, and so of an action, is {percent(exact[move])}."
    if isinstance(move, Declare):
        if exact[move] in (0, 1):
            verb = "are certain to" if exact[move] else "cannot"
            return f"Your four cards {verb} meet its condition."
        return (
            f"The chance that your four cards meet its condition is {percent(exact[move])}; "
            "if not, they all turn face out."
        )
    after = layout.copy()
    after.play(move)
    if isinstance(move, Flip):
        won = odds.winning(layout.held(me), [layout.cards[move.place]])[0]
        return (
            "Shows you its front, and lets you declare it on a later turn. "
            f"Your four cards meet its condition {_often(odds, won)}."
        )
    if isinstance(move, Draw):
        hand = after.held(me)
        if flipped := [card for card in hand if card in after.flipped]:
            won = max(odds.winning(hand, flipped), key=int.bit_count)
            if won:
                return f"With it, your best declaration wins {_often(odds, won)}."
            return (
                "It does not seem to complete a flipped card's condition, so it builds for later."
            )
        yes = max(odds.naming(hand), key=int.bit_count)
        return f"You need a flip first. With it, your best name gets a yes {_often(odds, yes)}."
    if isinstance(move, Discard):
        return _kept(odds, after, me)
    return _swapped(knowledge, odds, after, move)


def _often(odds: Odds, deals: Deals) -> str:
    if deals in (0, odds.all):
        return "in every sampled deal" if deals else "in no sampled deal"
    return f"in {percent(Fraction(deals.bit_count(), odds.all.bit_count()))} of sampled deals"


def _kept(odds: Odds, after: Layout, me: int) -> str:
    kept = after.held(me)
    flipped = [card for card in kept if card in after.flipped]
    if not flipped:
        return "Leaves you no flipped card, so you cannot declare next turn."
    draws = {
        spot: max(odds.winning((*kept, after.cards[spot]), flipped), key=int.bit_count)
        for spot in after.spots
    }
    spot = max(draws, key=lambda spot: draws[spot].bit_count())
    if not draws[spot]:
        return "Keeps a flipped card, but no table card seems to complete its condition."
    return f"The cards kept and {spot} meet a flipped card's condition {_often(odds, draws[spot])}."


def _swapped(knowledge: Knowledge, odds: Odds, after: Layout, move: Swap) -> str:
    layout = knowledge.layout
    taken = layout.cards[move.taken]
    likely = [card for card, deals in enumerate(odds.holding[taken]) if deals]
    known = knowledge.domains[taken].bit_count() == 1
    text = (
        f"Takes {knowledge.deck.card_names[likely[0]] if known else 'a card that you do not know'}"
    )
    if layout.cards[move.place] in layout.flipped:
        text += ", and gives up a flipped card"
    if move.taken[0] == TABLE:
        return f"{text}."
    seat, lying = LETTERS.index(move.taken[0]), knowledge.on_table()
    change = threat(odds, after, seat, lying) - threat(odds, layout, seat, lying)
    if abs(change) < _WORTH_SAYING:
        return f"{text}."
    effect = "sets back" if change < 0 else "helps"
    return f"{text}. It {effect} seat {move.taken[0]}, who has a flipped card to declare."
