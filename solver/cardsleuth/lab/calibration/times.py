"""A column of times, as people type them and as spreadsheets rewrite them."""

import re
from collections.abc import Iterable

from cardsleuth.model.errors import ReadError, quoted
from cardsleuth.reading.words import fold

_CLOCK = re.compile(
    r"(?:([0-9]{1,4}):)?([0-9]{1,4}):([0-5][0-9](?:[.,][0-9]+)?)(?: ?([ap])\.?m\.?)?"
)
_NUMBER = re.compile(r"[0-9]{1,7}(?:[.,][0-9]+)?|[0-9](?:[.,][0-9]+)?e\+?0?[0-6]")
_GROUPED = re.compile(r"([0-9]{1,3})(?:[ ']|,(?=...\.)|\.(?=...,))([0-9]{3}(?:[.,][0-9]+)?)")
_UNIT = re.compile(r" ?(?:s|secs?|seconds?)$")
_REMEDY = "Type seconds, as in 95, or minutes and seconds, as in 1:35."


def has_two_readings(cell: str) -> bool:
    """A spreadsheet takes a typed 1:35 for hours and minutes, and may save it as 1:35:00."""
    clock = _CLOCK.fullmatch(fold(cell))
    return bool(clock and clock[1] and clock[3] == "00")


def keeps_hours(cells: Iterable[str]) -> bool:
    """Real hours, minutes and seconds seldom end in :00, and rewritten times always do."""
    long = [cell for cell in cells if cell.count(":") == 2]
    return 2 * sum(map(has_two_readings, long)) < len(long)


def seconds_of(cell: str, *, hours: bool) -> float:
    """`hours` says that 1:35:00 means what it says, and is not a rewritten 1:35."""
    text = _UNIT.sub("", fold(cell))
    if clock := _CLOCK.fullmatch(text):
        parts = [_decimal(part) for part in clock.groups()[:3] if part]
        if clock[4]:
            parts[0] = parts[0] % 12 + 12 * (clock[4] == "p")
        # From 24:00 up a spreadsheet adds :00 whatever the column's format.
        if has_two_readings(text) and (not hours or parts[0] >= 24):
            parts.pop()
        return sum(part * 60.0**power for power, part in enumerate(reversed(parts)))
    if re.fullmatch(r"[1-9][.,][0-9]{3}", text):
        raise ReadError(
            f"{quoted(cell)} could be thousands of seconds, or a few.",
            f"Type {text[0]}{text[2:]} or {text[0]}.",
            "bad_time",
        )
    if grouped := _GROUPED.fullmatch(text):
        text = grouped[1] + grouped[2]
    if not _NUMBER.fullmatch(text):
        raise ReadError(f"{quoted(cell)} is not a time.", _REMEDY, "bad_time")
    return _decimal(text)


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def clock_time(seconds: float) -> str:
    """`1:35`. The minutes run on past the hour."""
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"
