"""Rates and differences of rates, with 95% intervals."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

from cardsleuth.strategy.advice import Z

Interval = tuple[float, float]


@dataclass(frozen=True)
class Rate:
    """`count` of `games`. With no games there is no rate."""

    count: int
    games: int

    @property
    def rate(self) -> float | None:
        """Returns the share, or None if there were no games."""
        return self.count / self.games if self.games else None

    @property
    def interval(self) -> Interval:
        """Returns Wilson's 95% interval, which stays honest near 0 and 1."""
        count, games = self.count, self.games
        if not games:
            return 0.0, 1.0
        middle = (count + Z * Z / 2) / (games + Z * Z)
        half = Z * sqrt(count * (games - count) / games + Z * Z / 4) / (games + Z * Z)
        return (middle - half if count else 0.0), (middle + half if count < games else 1.0)

    def to_json(self) -> dict[str, Any]:
        """Returns the rate as results list it."""
        return {"count": self.count, "rate": self.rate, "interval": list(self.interval)}


def paired_interval(gained: int, lost: int, games: int) -> Interval:
    """Bonett and Price's interval for `(gained - lost) / games`.

    The made-up game on each side keeps it from closing to a point when few games differ.
    """
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    half = Z * sqrt((up + down - (up - down) ** 2) / (games + 2))
    return max(up - down - half, -1.0), min(up - down + half, 1.0)
