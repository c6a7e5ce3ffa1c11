"""Lists, counts and chances as people say them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby


def listed(items: Iterable[object], last: str = "and") -> str:
    """`9, 12 and 14`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def runs(numbers: Iterable[int], spelt: Callable[[int], str] = str) -> list[str]:
    """Rising numbers, with four or more in a row as `5 to 8`."""
    parts = []
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [spelt(number) for _, number in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 3 else run
    return parts


def counted(number: int, noun: str) -> str:
    """`1 world`, `1,024 worlds`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(chance: Fraction) -> str:
    """A whole percentage that reads 0% or 100% only when that is exact."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def cited(lines: Sequence[int]) -> str:
    """`lines 4 and 6`."""
    return f"{'lines' if lines[1:] else 'line'} {listed(lines)}" if lines else "the rules alone"


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def ordinal(number: int) -> str:
    ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
