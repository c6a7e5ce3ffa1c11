"""The sum of some playtests."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from cardsleuth.lab.ladder import LADDER_NOTE
from cardsleuth.lab.playtests.playtest import Playtest
from cardsleuth.lab.simulation.rates import Interval, Rate
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.proof import TIERS
from cardsleuth.reading.view import JSON_FORMAT
from cardsleuth.strategy.advice import Z
from cardsleuth.strategy.flower.players import QUICK_RUNGS

_FEWEST_GAMES = 10
_COUNTS = (
    *("answers", "wrong_answers"),
    *(f"{what}_{tier}" for what in ("due", "missed", "early") for tier in TIERS),
    *("early_never", "guesses", "guesses_likeliest", "guesses_best_for_team", "guesses_impossible"),
)


@dataclass(frozen=True)
class Playtests:
    """`skipped` holds the error of each record that could not be used.

    The totals are of the finished Flower games, or of the Guardians ones if there is none.
    """

    _tests: tuple[Playtest, ...] = field(repr=False)
    skipped: tuple[CardsleuthError, ...]

    @property
    def _total(self) -> Rate:
        flower = [test for test in self._tests if test.game == "flower"]
        return _won(flower or self._tests)

    @property
    def games(self) -> int:
        """Returns the number of finished games."""
        return self._total.games

    @property
    def wins(self) -> int:
        """Returns the number of games won."""
        return self._total.count

    @property
    def win_rate(self) -> float | None:
        """Returns the share of games won, or None if none was finished."""
        return self._total.rate

    @property
    def interval(self) -> Interval:
        """Returns the win rate's 95% interval."""
        return self._total.interval

    @property
    def setups(self) -> dict[str, Rate]:
        """Returns the wins by setup."""
        names = sorted({test.setup for test in self._tests})
        return {name: _won(test for test in self._tests if test.setup == name) for name in names}

    @property
    def counts(self) -> dict[str, int]:
        """Returns the sums of answers, flips and guesses, under the names that the CSV gives them."""
        total = sum((test.counts for test in self._tests), Counter[str]())
        return {name: total[name] for name in _COUNTS}

    @property
    def same_deals(self) -> dict[str, Rate]:
        """Returns the wins of the `players` and of each rung, on the deals that are wholly known."""
        known = [test for test in self._tests if test.bots and test.won is not None]
        rungs = {
            r.name: Rate(sum(test.bots[r.name] for test in known), len(known)) for r in QUICK_RUNGS
        }
        return {"players": _won(known), **rungs} if known else {}

    @property
    def most_alike(self) -> str | None:
        """Returns the rung whose choices were most like the players', or None if the games cannot tell."""
        best, *others = self._fitting or [""]
        places = {rung.name: at for at, rung in enumerate(QUICK_RUNGS)}
        return (
            best
            if best and all(abs(places[other] - places[best]) == 1 for other in others)
            else None
        )

    @property
    def _fitting(self) -> list[str]:
        """The rung that fits best, then those that the games cannot put behind it."""
        fits = [test.fits for test in self._tests if any(test.fits.values())]
        if len(fits) < _FEWEST_GAMES:
            return []
        best, *others = sorted(fits[0], key=lambda rung: -sum(fit[rung] for fit in fits))
        gaps = {other: [fit[best] - fit[other] for fit in fits] for other in others}
        return [
            best,
            *(r for r, gap in gaps.items() if fmean(gap) <= Z * stdev(gap) / sqrt(len(gap))),
        ]

    @property
    def findings(self) -> tuple[str, ...]:
        """Returns what the games show, in sentences."""
        low, high = self.interval
        won = f"{self.wins:,} of {counted(self.games, 'finished game')} were won"
        found = (
            [f"{won} ({self.win_rate:.0%}; 95% interval {low:.0%} to {high:.0%})."]
            if self.games
            else []
        )
        if unfinished := sum(test.won is None for test in self._tests):
            found.append(f"Not over, and so not in the win rate: {counted(unfinished, 'game')}.")
        if any(test.game == "flower" for test in self._tests):
            found += [*_about_play(self.counts), self._likeness]
        return tuple(found)

    @property
    def _likeness(self) -> str:
        if self.most_alike is None:
            return (
                "The games are too few, or too little of them is noted, "
                "to tell which rung played most alike."
            )
        near = (
            f", though {listed(self._fitting[1:], 'or')} fits about as well"
            if self._fitting[1:]
            else ""
        )
        stand_in = any(test.stand_in for test in self._tests if test.game == "flower")
        deck = " Questions are compared on the stand-in deck." if stand_in else ""
        return f"The rung that played most alike is {self.most_alike}{near}. {LADDER_NOTE}{deck}"

    @property
    def rows(self) -> list[dict[str, object]]:
        """Returns a dictionary for each game, ready for a DataFrame."""
        return [
            {"record": test.record, "game": test.game, "setup": test.setup, "won": test.won}
            | {name: test.counts[name] for name in _COUNTS}
            | {
                f"bot_{rung.name.replace(' ', '_')}": test.bots.get(rung.name)
                for rung in QUICK_RUNGS
            }
            for test in self._tests
        ]

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `review --json` prints for several records."""

        def each(rates: dict[str, Rate]) -> dict[str, Any]:
            return {
                name: {
                    "games": r.games,
                    "wins": r.count,
                    "win_rate": r.rate,
                    "interval": list(r.interval),
                }
                for name, r in rates.items()
            }

        return {
            "format": JSON_FORMAT,
            **each({"": self._total})[""],
            "stand_in": any(test.stand_in for test in self._tests),
            "setups": each(self.setups),
            "counts": self.counts,
            "same_deals": each(self.same_deals),
            "most_alike": self.most_alike,
            "findings": list(self.findings),
            "per_game": self.rows,
            "skipped": [error.to_json() for error in self.skipped],
        }


def _won(tests: Iterable[Playtest]) -> Rate:
    results = [test.won for test in tests if test.won is not None]
    return Rate(sum(results), len(results))


def _about_play(counts: dict[str, int]) -> Sequence[str]:
    answers = "No answer could be checked, since no finished game has every private row."
    if counts["answers"]:
        answers = (
            f"Wrong answers: {counts['wrong_answers']:,}, "
            f"in games with {counts['answers']:,} that could be checked."
        )
    missed = [
        f"{counts[f'missed_{t}']:,} of {counts[f'due_{t}']:,} {t}"
        for t in TIERS
        if counts[f"due_{t}"]
    ]
    early = [
        f"{counts[f'early_{t}']:,} later proved by {t} reasoning"
        for t in TIERS
        if counts[f"early_{t}"]
    ]
    early += [f"{counts['early_never']:,} never proved"] if counts["early_never"] else []
    found = [
        answers,
        f"Flips not made before the next question: {listed(missed)}."
        if missed
        else "No flip was ever due.",
        f"Flips made too early: {listed(early)}." if early else "No flip was made too early.",
    ]
    if judged := counts["guesses"]:
        likeliest, team, impossible = (
            counts[f"guesses_{kind}"] / judged
            for kind in ("likeliest", "best_for_team", "impossible")
        )
        found.append(
            f"Of {judged:,} guesses by seats whose rows are known, {likeliest:.0%} were the seat's likeliest "
            f"card, {team:.0%} were best for the team under the plan, and {impossible:.0%} were ruled out."
        )
    return found
