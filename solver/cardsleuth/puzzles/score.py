"""How hard a puzzle is for a model solver, who takes any one of the easiest inferences open to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

from cardsleuth.explain.reasoner import Reasoner, reached, size_of
from cardsleuth.explain.techniques import Supposed, Use, replay
from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import Within
from cardsleuth.model.position import Position
from cardsleuth.model.proof import TIERS, Tier
from cardsleuth.puzzles.canonical import canonical

RUNS = 24
_EFFORT: dict[Tier, float] = {"easy": 0.5, "medium": 1, "hard": 4, "fiendish": 8}
_EFFORT_OF_A_CLUE = 0.25

_State: TypeAlias = tuple[CardSet, ...]


@dataclass(frozen=True)
class Measures:
    """`steps` counts those of the printed solution. The rest are the model solver's, as means.

    `hardest` is 1 to 4 by tier, and 1 more for each nested supposition. `work` adds up the clues
    read and the inferences made, the harder ones counting for more. `depth` is the least number of
    inferences that must follow each other, and `open_steps` how many there are to choose from.
    `bottlenecks` counts the moments with no easy inference and only one other, and `split` the
    steps of the suppositions.
    """

    hardest: int
    steps: int
    depth: int
    open_steps: float
    work: float = 0.0
    bottlenecks: float = 0.0
    split: float = 0.0

    @property
    def score(self) -> float:
        """Returns the measures as one number, higher for a harder puzzle."""
        return round(4 * self.hardest + self.work + self.depth + self.bottlenecks + self.split, 1)


class _Choice(NamedTuple):
    """The easiest inferences that are open, by the states that they lead to."""

    tier: Tier
    outcomes: list[_State]
    supposed: Supposed | None = None


def measures_of(position: Position, goal: Sequence[Within], steps: int) -> Measures:
    """The goal must follow. The runs are seeded, so the figures repeat."""
    solver, rng = _Solver(*canonical(position, goal)), Random(0)
    choices = [choice for _ in range(RUNS) for choice in solver.run(rng)]
    tier = TIERS[max((TIERS.index(choice.tier) for choice in choices), default=0)]
    splits = [choice.supposed for choice in choices if choice.supposed]
    narrow = [choice for choice in choices if choice.tier != "easy" and len(choice.outcomes) == 1]
    return Measures(
        hardest=1 + TIERS.index(tier) + max(map(_nesting, splits), default=0),
        steps=steps,
        depth=solver.depth(tier),
        open_steps=round(fmean([len(choice.outcomes) for choice in choices] or [1]), 2),
        work=round(solver.reading + sum(_EFFORT[choice.tier] for choice in choices) / RUNS, 2),
        bottlenecks=round(len(narrow) / RUNS, 2),
        split=round(size_of(splits) / RUNS, 2),
    )


def _nesting(supposed: Supposed) -> int:
    inner = (use for use in supposed.argument if isinstance(use, Supposed))
    return max((1 + _nesting(use) for use in inner), default=0)


class _Solver:
    def __init__(self, position: Position, goal: tuple[Within, ...]) -> None:
        self._reasoner, self._goal = Reasoner(position), goal
        self._start = tuple(self._reasoner.read())
        self._choice = cache(self._easiest)
        self.reading = _EFFORT_OF_A_CLUE * len(position.every_clue)

    def run(self, rng: Random) -> Iterator[_Choice]:
        state = self._start
        while not reached(self._goal, state):
            yield (choice := self._choice(state))
            state = rng.choice(choice.outcomes)

    def depth(self, tier: Tier) -> int:
        """Reading is the first round. Each later one makes, side by side, every inference open."""
        state, rounds = self._start, 1
        while not reached(self._goal, state):
            after = list(state)
            for easier in TIERS[: TIERS.index(tier) + 1]:
                for use in self._reasoner.open_uses(state, easier):
                    after[use.slot] &= use.keep(state)
            state = self._choice(state).outcomes[0] if state == tuple(after) else tuple(after)
            rounds += 1
        return rounds

    def _easiest(self, state: _State) -> _Choice:
        for tier in TIERS:
            # All that one technique draws from the same cards is one inference.
            inferences: dict[object, list[Use]] = {}
            for use in self._reasoner.open_uses(state, tier):
                inferences.setdefault((use.name, frozenset(use.reads)), []).append(use)
            if inferences:
                outcomes = {tuple(replay(uses, state)) for uses in inferences.values()}
                return _Choice(tier, sorted(outcomes))
        supposed = self._reasoner.supposition(self._goal, list(state))
        return _Choice("fiendish", [tuple(replay([supposed], state))], supposed)
