"""Fits log time = the puzzle's difficulty + the solver's pace + normal noise.

An unfinished attempt is right-censored: it would have taken longer than it ran.
"""

from collections.abc import Sequence
from math import erfc, exp, log, pi, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardsleuth.lab.calibration.attempts import TimedAttempt

Floats: TypeAlias = NDArray[np.float64]

# In attempts' worth of pull towards the mean. The first ties together solvers who share no
# puzzle, and the second keeps a puzzle that nobody finished from going to infinity.
_PACE_RIDGE, _PUZZLE_RIDGE = 0.25, 0.02
# Two imagined residuals, since a table can have as many unknowns as rows.
_PRIOR_ROWS, _PRIOR_NOISE = 2, 0.5
_MAX_ROUNDS, _SETTLED = 1000, 1e-6


class Estimate(NamedTuple):
    """The log of the average solver's seconds, and its standard error."""

    difficulty: float
    error: float


class _Equations:
    """Ridge least squares with the paces eliminated, since solvers may far outnumber puzzles."""

    def __init__(self, puzzle: NDArray[np.intp], solver: NDArray[np.intp], weights: Floats) -> None:
        self._puzzle, self._solver = puzzle, solver
        table = np.zeros((puzzle.max() + 1, solver.max() + 1))
        np.add.at(table, (puzzle, solver), weights)
        self._of_solver = table.sum(axis=0) + _PACE_RIDGE
        self._shares = table / self._of_solver
        self._centring = np.eye(len(table)) - 1 / len(table)
        self._inverse = np.linalg.inv(
            np.diag(table.sum(axis=1)) - self._shares @ table.T + _PUZZLE_RIDGE * self._centring
        )

    def solve(self, logs: Floats) -> tuple[Floats, Floats]:
        """The difficulties, and each attempt's fitted value."""
        by_puzzle, by_solver = np.bincount(self._puzzle, logs), np.bincount(self._solver, logs)
        difficulty = self._inverse @ (by_puzzle - self._shares @ by_solver)
        pace = by_solver / self._of_solver - difficulty @ self._shares
        return difficulty, difficulty[self._puzzle] + pace[self._solver]

    def freedom_used(self) -> float:
        """The trace of the hat matrix: the unknowns, less what the ridges decide."""
        paces = 1 / self._of_solver + ((self._inverse @ self._shares) * self._shares).sum(axis=0)
        held = _PACE_RIDGE * paces.sum() + _PUZZLE_RIDGE * self.variances().sum()
        return float(sum(self._shares.shape) - held)

    def variances(self) -> Floats:
        """Of each difficulty less their mean, for noise of 1."""
        return np.diag(self._centring @ self._inverse @ self._centring)


def fit(attempts: Sequence[TimedAttempt]) -> dict[str, Estimate]:
    """By expectation-maximisation. Some attempt must be finished, and every one have a time."""
    names, puzzle = np.unique([attempt.puzzle for attempt in attempts], return_inverse=True)
    _, solver = np.unique([attempt.solver for attempt in attempts], return_inverse=True)
    logs = np.array([log(attempt.seconds) for attempt in attempts])
    cut = np.array([not attempt.finished for attempt in attempts])
    filled, weights, noise = logs.copy(), np.ones(len(logs)), _PRIOR_NOISE
    equations = _Equations(puzzle, solver, weights)
    free_share = 1 - equations.freedom_used() / len(logs)
    for _ in range(_MAX_ROUNDS):
        difficulty, fitted = equations.solve(filled)
        stopped = (logs[cut] - fitted[cut]) / noise
        beyond = np.array([_mean_beyond(z) for z in stopped.tolist()])
        before = filled.copy()
        filled[cut] = fitted[cut] + noise * beyond
        # How much an unfinished attempt tells, where a finished one tells 1.
        weights[cut] = np.clip(beyond * (beyond - stopped), 0, 1)
        squares = ((filled - fitted) ** 2).sum() + _PRIOR_ROWS * _PRIOR_NOISE**2
        noise = sqrt(squares / (weights.sum() * free_share + _PRIOR_ROWS))
        if np.abs(filled - before).max() < _SETTLED:
            break
    # The second term is the variance of the mean, without which a lone puzzle would seem exact.
    errors = noise * np.sqrt(_Equations(puzzle, solver, weights).variances() + 1 / weights.sum())
    # Rounded, so that equal times tie in rank.
    return {
        str(name): Estimate(round(float(value), 6), float(error))
        for name, value, error in zip(names, difficulty, errors, strict=True)
    }


def _mean_beyond(z: float) -> float:
    """The mean of a standard normal that is known to exceed `z`."""
    if z > 30:  # The tail's area underflows.
        return z + 1 / z
    return sqrt(2 / pi) * exp(-z * z / 2) / erfc(z / sqrt(2))
