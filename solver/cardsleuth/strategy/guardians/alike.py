"""Moves that differ only in places that nothing tells apart."""

from collections.abc import Iterable
from dataclasses import replace

from cardsleuth.engines.patterns import Pattern, forbidden, settle
from cardsleuth.games.guardians.looks import ANY
from cardsleuth.games.guardians.rules import HAND, TABLE, Move, Name, Swap
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.strategy.guardians.knowledge import Knowledge


def alike_moves(view: GuardiansView, knowledge: Knowledge) -> dict[Move, list[Move]]:
    """By the first of them."""
    first, groups = _first_alike(view, knowledge), dict[Move, list[Move]]()
    for move in knowledge.moves():
        key = move if isinstance(move, Name) else replace(move, place=first[move.place])
        key = replace(key, taken=first[key.taken]) if isinstance(key, Swap) else key
        groups.setdefault(key, []).append(move)
    return {moves[0]: moves for moves in groups.values()}


def _first_alike(view: GuardiansView, knowledge: Knowledge) -> dict[str, str]:
    layout, domains = knowledge.layout, list(knowledge.domains)
    patterns = {*(settle(domains, (), forbidden(knowledge.heard, domains, ANY)) or ())}
    gap = max((era.line for era in view.log.earlier), default=0)
    # Whoever has seen a card's front knows it, though I may not.
    layouts = [*(entry.layout for entry in view.log.entries if entry.line > gap), layout]
    held = {card for then in layouts for place, card in then.cards.items() if place[0] != TABLE}

    def standing(place: str) -> object:
        card = layout.cards[place]
        marked = (card in cards for cards in (layout.flipped, layout.protected, held))
        return place[0], place[1:] == f"{HAND + 1}" and place[0] != TABLE, domains[card], *marked

    def are_alike(one: str, other: str) -> bool:
        pair = layout.cards[one], layout.cards[other]
        return standing(one) == standing(other) and _exchanged(patterns, *pair) == patterns

    places = layout.places()
    return {place: next(other for other in places if are_alike(other, place)) for place in places}


def _exchanged(patterns: Iterable[Pattern], one: int, other: int) -> set[Pattern]:
    new = {one: other, other: one}
    return {tuple(sorted((new.get(s, s), cards) for s, cards in pattern)) for pattern in patterns}
