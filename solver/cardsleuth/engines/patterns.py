"""Clues about several slots at once, as patterns that no world may match.

A pattern gives some slots a set of cards each. A world matches it if each of those slots holds one of
its cards. A yes forbids one pattern; a declaration forbids one for each way to get it wrong.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import TypeAlias, assert_never

from cardsleuth.engines.diagrams import TangledError, diagram_of
from cardsleuth.engines.narrow import narrow
from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import Claimed, Declared, Joint, Some, World, condition_met
from cardsleuth.model.formulas import Among, AnyOf, opposite

Pattern: TypeAlias = tuple[tuple[int, CardSet], ...]


_MAX_PATTERNS = 2_000


def forbidden(clues: Iterable[Joint], domains: Sequence[CardSet], deck: CardSet) -> list[Pattern]:
    patterns: dict[Pattern, None] = {}
    for clue in clues:
        match clue:
            case Some():
                patterns[tuple((slot, ~clue.cards) for slot in sorted(clue.slots))] = None
            case Declared():
                patterns.update(dict.fromkeys(_wrong_outcomes(clue, domains)))
            case Claimed() if pattern := one_pattern(clue):
                patterns[pattern] = None
            case Claimed():
                ways = diagram_of(opposite(clue.formula), deck).paths(domains)
                patterns.update(dict.fromkeys(islice(ways, _MAX_PATTERNS)))
                if next(ways, None) is not None:
                    raise TangledError
            case _:
                assert_never(clue)
    return list(patterns)


def one_pattern(claim: Claimed) -> Pattern:
    """What a claim forbids, if it is an `or` of single slots. Otherwise nothing."""
    parts = claim.formula.parts if isinstance(claim.formula, AnyOf) else ()
    alone = [part for part in parts if isinstance(part, Among) and len(part.slots) == 1]
    return tuple(sorted((p.slots[0], ~p.cards) for p in alone)) if len(alone) == len(parts) else ()


def _wrong_outcomes(clue: Declared, domains: Sequence[CardSet]) -> Iterator[Pattern]:
    slots = sorted(clue.slots)
    for condition, showing in enumerate(clue.conditions):
        left = [domains[slot] & (showing if slot == clue.declared else -1) for slot in slots]
        *firsts, lasts = ([c for c in clue.colours if c & cards] for cards in left)
        for three in product(*firsts):
            last = sum(c for c in lasts if (condition_met((*three, c)) == condition) != clue.met)
            if last:
                yield tuple(
                    (slot, colour & (showing if slot == clue.declared else -1))
                    for slot, colour in zip(slots, (*three, last), strict=True)
                )


def matches(world: World, pattern: Pattern) -> bool:
    return all(cards >> world[slot] & 1 for slot, cards in pattern)


def settle(
    domains: list[CardSet], rows: Sequence[Sequence[int]], patterns: list[Pattern]
) -> list[Pattern] | None:
    """Narrows `domains` in place. Gives the patterns still open, or None if no world is left."""
    while narrow(domains, rows):
        before = domains[:]
        still: dict[Pattern, None] = {}
        for pattern in patterns:
            undecided = []
            for slot, cards in pattern:
                if not domains[slot] & cards:
                    break
                if domains[slot] & ~cards:
                    undecided.append((slot, cards & domains[slot]))
            else:
                if not undecided:
                    return None
                if len(undecided) == 1:
                    domains[undecided[0][0]] &= ~undecided[0][1]
                else:
                    still[tuple(undecided)] = None
        patterns = list(still)
        if domains == before:
            return patterns
    return None
