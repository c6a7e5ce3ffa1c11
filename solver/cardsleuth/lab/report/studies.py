"""Plays a report's many small runs on one set of workers."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial

from cardsleuth.lab.simulation.chores import Crew, do_all
from cardsleuth.strategy.match import Match

Counts = Mapping[Hashable, Counter[str]]
"""For each study, its sums over the games, with the number of `games`."""

_PIECE_SECONDS = 0.3


@dataclass(frozen=True)
class Study:
    """`cost` is a rough guess at the seconds a game. It paces the work, and changes no result."""

    match: Match
    games: range
    measure: Callable[[Match, int, range], Counter[str]]
    cost: float


def scaled(games: int, scale: float) -> int:
    return max(round(games * scale), 2)


def run(studies: Mapping[Hashable, Study], seed: int, crew: Crew) -> Counts:
    keys, tasks = [], []
    for key, study in studies.items():
        size = max(int(_PIECE_SECONDS / study.cost), 1)
        for start in range(0, len(study.games), size):
            keys.append(key)
            tasks.append(partial(_measured, study, seed, study.games[start : start + size]))
    seconds = sum(study.cost * len(study.games) for study in studies.values())
    counts: Counts = {key: Counter() for key in studies}
    for key, measured in zip(keys, do_all(tasks, seconds / len(tasks), crew), strict=True):
        counts[key].update(measured)
    return counts


def _measured(study: Study, seed: int, games: range) -> Counter[str]:
    counts = study.measure(study.match, seed, games)
    counts["games"] = len(games)
    return counts
