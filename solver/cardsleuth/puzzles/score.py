"""How hard a puzzle is for a model solver, whatever its seats' letters and however its lines fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias, assert_never

from cardsleuth.explain.reasoner import TECHNIQUES, Reasoner, reached, size_of
from cardsleuth.explain.techniques import OnePlace, Supposed, Use, replay
from cardsleuth.model.cards import CardSet, union
from cardsleuth.model.formulas import AllOf, Among, AnyOf, Formula, Sum, all_of, conjuncts
from cardsleuth.model.position import (
    SUPPOSED,
    Claimed,
    Clue,
    Declared,
    Era,
    Out,
    Position,
    Some,
    Within,
    by_subject,
    formula_of,
    renumbered,
    slots_in,
)
from cardsleuth.model.proof import TIERS, Tier

# A position in a form that does not depend on its seats' letters, or on how its clues are ordered
# and shared among lines.

_ITSELF = -1


def canonical(position: Position, goal: Sequence[Within]) -> tuple[Position, tuple[Within, ...]]:
    """The position must have a world, since who holds which Question card is left out."""
    eras = (replace(era, clues=_gathered(era.clues, position)) for era in position.earlier)
    position = replace(position, clues=_gathered(position.clues, position), earlier=tuple(eras))
    new = _numbering(position, goal)

    def in_order(clues: Sequence[Clue]) -> tuple[Clue, ...]:
        by_shape = {_shape(clue, new): _bare(renumbered(clue, new)) for clue in clues}
        return tuple(by_shape[shape] for shape in sorted(by_shape))

    rows = sorted(tuple(new[slot] for slot in row) for row in position.rows)
    earlier = (
        Era(in_order(era.clues), tuple(sorted(new[slot] for slot in era.kept)), SUPPOSED)
        for era in position.earlier
    )
    same = Position(
        position.cards, position.slots, tuple(rows), (), in_order(position.clues), tuple(earlier)
    )
    return same, tuple(Within(*part) for part in sorted((new[p.slot], p.cards) for p in goal))


def _gathered(clues: Sequence[Clue], position: Position) -> tuple[Clue, ...]:
    """One clue for the cards that are out, one for each slot, and one for each group of slots."""
    out = union(clue.cards for clue in clues if isinstance(clue, Out))
    told = replace(position, clues=tuple(clue for clue in clues if isinstance(clue, Within)))
    groups = by_subject(clue for clue in clues if isinstance(clue, Claimed))
    return (
        *([Out(out)] if out else []),
        *(Within(*left) for left in enumerate(told.domains()) if left[1] != position.cards),
        *(Claimed(all_of(group)) for group in groups),
        *(clue for clue in clues if isinstance(clue, Some | Declared)),
    )


def _bare(clue: Clue) -> Clue:
    if isinstance(clue, Some):
        return Some(tuple(sorted(clue.slots)), clue.cards)
    if isinstance(clue, Claimed):
        same = range(max(clue.slots, default=0) + 1)
        parts = sorted(conjuncts(clue.formula), key=lambda part: _formula_shape(part, same))
        return Claimed(all_of(parts))
    return replace(clue, line=SUPPOSED)


def _numbering(position: Position, goal: Sequence[Within]) -> list[int]:
    """Slots are ranked by what is said of them, and then by what is said of their neighbours.

    Those that are still alike after that mirror each other, so either may go first.
    """
    wanted = {part.slot for part in goal}
    ranks = _ranks([(slot in wanted, 0) for slot in range(position.slots)])
    while len(set(ranks)) < len(ranks):
        finer = _ranks([(rank, _said_of(slot, position, ranks)) for slot, rank in enumerate(ranks)])
        if finer == ranks:
            first = ranks.index(min(rank for rank in ranks if ranks.count(rank) > 1))
            finer = _ranks([(rank, slot != first) for slot, rank in enumerate(ranks)])
        ranks = finer
    return ranks


def _ranks(keys: Sequence[tuple[int, object]]) -> list[int]:
    in_order = sorted(set(keys))
    return [in_order.index(key) for key in keys]


def _said_of(slot: int, position: Position, ranks: Sequence[int]) -> str:
    names = [*ranks[:slot], _ITSELF, *ranks[slot + 1 :]]
    rows = [[names[other] for other in row] for row in position.rows if slot in row]
    eras = [
        (slot in era.kept, sorted({_shape(c, names) for c in era.clues if slot in slots_in(c)}))
        for era in (*position.earlier, Era(position.clues, (), SUPPOSED))
    ]
    return repr((rows, eras))


def _shape(clue: Clue, names: Sequence[int]) -> str:
    if isinstance(clue, Out):
        return f"out {clue.cards}"
    if isinstance(clue, Within):
        return f"{names[clue.slot]} in {clue.cards}"
    return _formula_shape(formula_of(clue), names)


def _formula_shape(formula: Formula, names: Sequence[int]) -> str:
    match formula:
        case bool():
            return str(formula)
        case Among(slots, cards, least, most):
            return f"{least} to {most} of {sorted(names[slot] for slot in slots)} in {cards}"
        case Sum(terms, least, most, modulus):
            weights = sorted((names[slot], worth.values[1:]) for slot, worth in terms)
            return f"{least} to {most} from {weights}, less any {modulus}"
        case AllOf(parts) | AnyOf(parts):
            return f"{type(formula).__name__} {sorted(_formula_shape(p, names) for p in parts)}"
        case _:
            assert_never(formula)


# How hard a puzzle is for a model solver, who takes any one of the easiest inferences open to it.

RUNS = 24
_EFFORT: dict[Tier, float] = {"easy": 0.5, "medium": 1, "hard": 4, "fiendish": 16}
_EFFORT_OF_A_CLUE = 0.25
# People look for a card's last place as readily as for a place's last card, whatever their tiers.
_LOOKED_FOR: dict[Tier, list[type[Use]]] = {
    tier: [one for one in TECHNIQUES if tier == ("easy" if one is OnePlace else one.tier)]
    for tier in TIERS
}

_State: TypeAlias = tuple[CardSet, ...]


@dataclass(frozen=True)
class Measures:
    """`steps` counts those of the printed solution. The rest are the model solver's, as means.

    `hardest` is 1 to 4 by tier, and 1 more for each nested supposition. `work` adds up the clues
    read and the inferences made, the harder ones counting for more. `depth` is the least number of
    inferences that must follow each other, and `open_steps` how many there are to choose from.
    `search` adds up 1 / that number over the inferences made. `bottlenecks` counts the moments with
    no easy inference and only one other, and `split` the steps of the suppositions.
    """

    hardest: int
    steps: int
    depth: int
    open_steps: float
    work: float = 0.0
    bottlenecks: float = 0.0
    split: float = 0.0
    search: float = 0.0

    @property
    def score(self) -> float:
        """Returns the measures as one number, higher for a harder puzzle."""
        return round(4 * self.hardest + self.work + self.search + self.depth + self.split, 1)


class _Choice(NamedTuple):
    """The easiest inferences that are open, by the states that they lead to."""

    tier: Tier
    outcomes: list[_State]
    supposed: Supposed | None = None


def measures_of(position: Position, goal: Sequence[Within], steps: int) -> Measures:
    """The goal must follow. The runs are seeded, so the figures repeat."""
    solver, rng = _Solver(*canonical(position, goal)), Random(0)
    choices = [choice for _ in range(RUNS) for choice in solver.run(rng)]
    splits = [choice.supposed for choice in choices if choice.supposed]
    narrow = [choice for choice in choices if choice.tier != "easy" and len(choice.outcomes) == 1]
    return Measures(
        hardest=1 + TIERS.index(solver.tier) + max(map(_nesting, splits), default=0),
        steps=steps,
        depth=solver.depth(),
        open_steps=round(fmean([len(choice.outcomes) for choice in choices] or [1]), 2),
        work=round(solver.reading + sum(_EFFORT[choice.tier] for choice in choices) / RUNS, 2),
        bottlenecks=round(len(narrow) / RUNS, 2),
        split=round(size_of(splits) / RUNS, 2),
        search=round(sum(1 / len(choice.outcomes) for choice in choices) / RUNS, 2),
    )


def _nesting(supposed: Supposed) -> int:
    inner = (use for use in supposed.argument if isinstance(use, Supposed))
    return max((1 + _nesting(use) for use in inner), default=0)


class _Solver:
    def __init__(self, position: Position, goal: tuple[Within, ...]) -> None:
        self._reasoner, self._goal = Reasoner(position), goal
        self._start = tuple(self._reasoner.read())
        self._choice = cache(self._easiest)
        self.tier = self._reasoner.tier_needed(goal)
        self.reading = _EFFORT_OF_A_CLUE * len(position.every_clue)

    def run(self, rng: Random) -> Iterator[_Choice]:
        state = self._start
        while not reached(self._goal, state):
            yield (choice := self._choice(state))
            state = rng.choice(choice.outcomes)

    def depth(self) -> int:
        """Reading is the first round. Each later one makes, side by side, every inference open."""
        state, rounds = self._start, 1
        while not reached(self._goal, state):
            after = list(state)
            for easier in TIERS[: TIERS.index(self.tier) + 1]:
                for use in self._reasoner.open_uses(state, _LOOKED_FOR[easier]):
                    after[use.slot] &= use.keep(state)
            state = self._choice(state).outcomes[0] if state == tuple(after) else tuple(after)
            rounds += 1
        return rounds

    def _easiest(self, state: _State) -> _Choice:
        for tier in TIERS:
            # All that one technique draws from the same cards is one inference.
            inferences: dict[object, list[Use]] = {}
            for use in self._reasoner.open_uses(state, _LOOKED_FOR[tier]):
                inferences.setdefault((use.name, frozenset(use.reads)), []).append(use)
            if inferences:
                outcomes = {tuple(replay(uses, state)) for uses in inferences.values()}
                return _Choice(tier, sorted(outcomes))
        supposed = self._reasoner.supposition(self._goal, list(state))
        return _Choice("fiendish", [tuple(replay([supposed], state))], supposed)
