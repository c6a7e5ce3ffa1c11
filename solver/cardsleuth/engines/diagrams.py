"""A formula as a decision diagram: its slots one after another, and what is left to hold after each.

One pass over it then says which cards can still make the formula true.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from cardsleuth.model.cards import CardSet, kinds_of, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.formulas import Formula, reduced, sets_of, slots_of

_MAX_NODES = 4_000
_Edges: TypeAlias = list[tuple[CardSet, int]]
"""The cards that lead to each node of the next layer. Those that falsify the formula lead nowhere."""


class TangledError(LimitError):
    def __init__(self) -> None:
        cause = "The claims tie too many cards together to be worked out in good time."
        super().__init__(
            cause, "Split them into shorter ones, or note more of the cards.", "tangled"
        )


class Diagram:
    def __init__(self, formula: Formula, deck: CardSet) -> None:
        self.slots = slots_of(formula)
        self._layers: list[list[_Edges]] = []
        self._false = formula is False
        domains, nodes, size = [deck] * (max(self.slots, default=0) + 1), [formula], 0
        kinds = kinds_of(deck, sets_of(formula))
        for slot in self.slots:
            following: dict[Formula, int] = {}
            layer = []
            for node in nodes:
                edges: dict[int, CardSet] = {}
                for kind in kinds:
                    domains[slot] = kind
                    if (left := reduced(node, domains)) is not False:
                        index = following.setdefault(left, len(following))
                        edges[index] = edges.get(index, 0) | kind
                layer.append([(cards, index) for index, cards in edges.items()])
                if size + len(following) > _MAX_NODES:
                    raise TangledError
            self._layers.append(layer)
            nodes, size = list(following), size + len(following)
        self.edges = sum(len(edges) for layer in self._layers for edges in layer)

    def supported(self, domains: Sequence[CardSet]) -> list[CardSet]:
        """For each of `slots`, its cards with which the others' can make the formula true."""
        reached = [{0}]
        for slot, layer in zip(self.slots, self._layers, strict=True):
            domain = domains[slot]
            reached.append(
                {to for node in reached[-1] for cards, to in layer[node] if cards & domain}
            )
        alive, kept = reached.pop(), []
        for slot, layer in zip(self.slots[::-1], self._layers[::-1], strict=True):
            onward = {
                node: domains[slot] & union(cards for cards, to in layer[node] if to in alive)
                for node in reached.pop()
            }
            alive = {node for node, cards in onward.items() if cards}
            kept.append(union(onward.values()))
        return kept[::-1]

    def can_hold(self, domains: Sequence[CardSet]) -> bool:
        return not self._false and all(self.supported(domains))

    def paths(self, domains: Sequence[CardSet]) -> Iterator[tuple[tuple[int, CardSet], ...]]:
        """Every way to make the formula true, as some slots with a set of cards each."""
        stack: list[tuple[int, int, tuple[tuple[int, CardSet], ...]]] = [(0, 0, ())]
        while stack and not self._false:
            depth, node, path = stack.pop()
            if depth == len(self.slots):
                yield tuple(sorted(path))
                continue
            slot = self.slots[depth]
            for cards, to in self._layers[depth][node]:
                if cards & domains[slot]:
                    step = ((slot, cards),) if domains[slot] & ~cards else ()
                    stack.append((depth + 1, to, path + step))


diagram_of = lru_cache(maxsize=256)(Diagram)


def narrow_by(diagrams: Iterable[Diagram], domains: list[CardSet]) -> bool:
    """Narrows `domains` in place, and says whether that changed any."""
    before = domains[:]
    for diagram in diagrams:
        for slot, cards in zip(diagram.slots, diagram.supported(domains), strict=True):
            domains[slot] = cards
    return domains != before
