"""One batch of games: the unit of work in this process, in a worker and on a cluster."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from time import perf_counter
from typing import Protocol, cast

from cardsleuth.lab.bots.match import STRATEGIES, Batch, Match, Referee
from cardsleuth.lab.bots.user_bots import load_bot


@dataclass(frozen=True)
class Played:
    """`batches` has an entry for each match of the job."""

    games: range
    batches: tuple[Batch, ...]
    seconds: float


@dataclass(frozen=True)
class Job:
    """One match, or two to be played on the same seeds."""

    matches: tuple[Match, ...]
    seed: int
    records: bool = False

    def play(self, games: range) -> Played:
        started = perf_counter()
        batches = tuple(
            _referee(match).play(_seated(match), self.seed, games, self.records)
            for match in self.matches
        )
        return Played(games, batches, perf_counter() - started)


class Workers(Protocol):
    @property
    def count(self) -> int: ...

    def start(self, games: range) -> Callable[[], Played]:
        """Hands out a batch, and returns a function that waits for it."""
        ...


def _referee(match: Match) -> Referee:
    return cast(Referee, import_module(f"cardsleuth.lab.bots.{match.deck.game}_referee"))


def _seated(match: Match) -> Match:
    strategies = (
        load_bot(entry) if isinstance(entry, str) and entry not in STRATEGIES else entry
        for entry in match.strategies
    )
    return replace(match, strategies=tuple(strategies))
