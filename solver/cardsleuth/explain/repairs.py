"""One-line changes that give a contradictory record a world again, likeliest first."""

from collections.abc import Iterable, Sequence

from cardsleuth.engines.count import count
from cardsleuth.engines.search import find_world
from cardsleuth.explain.voice import Slip, Voice
from cardsleuth.model.errors import LimitError, Repair
from cardsleuth.model.position import Position

# The share of the counter's limits that ranking may spend on one repair.
_EFFORT = 0.0005


def repairs(voice: Voice, error_line: int, conflict: Sequence[int]) -> tuple[Repair, ...]:
    """Any repair must change what a line of the conflict tells, or those lines would still clash."""
    whole = voice.view.position
    for partial in (False, True):
        last = error_line if partial else len(voice.view.record.lines)
        lines = {line for line in whole.lines if line <= last}
        suspects = [line for line in conflict if find_world(whole.keeping(lines - {line}))]
        slips = [
            *(slip for line in suspects for slip in voice.slips(line)),
            *voice.slips_elsewhere(conflict),
        ]
        mended = [(slip, slip.position.through(last)) for slip in _distinct(slips)]
        if working := [(slip, position) for slip, position in mended if find_world(position)]:
            return tuple(_repair(voice, slip, partial) for slip in _ranked(working))
    return ()


def _distinct(slips: Iterable[Slip]) -> Iterable[Slip]:
    return {(slip.line, slip.text): slip for slip in slips}.values()


def _ranked(working: list[tuple[Slip, Position]]) -> list[Slip]:
    """By Bayes' rule: the chance of the slip, times the share of deals that give the mended record."""
    try:
        worlds = [count(position, effort=_EFFORT).worlds for _, position in working]
    except LimitError:
        worlds = [1] * len(working)
    scored = zip((slip for slip, _ in working), worlds, strict=True)
    return [slip for slip, _ in sorted(scored, key=lambda pair: -pair[0].weight * pair[1])]


def _repair(voice: Voice, slip: Slip, partial: bool) -> Repair:
    typed = "" if slip.line is None else voice.view.record.lines[slip.line - 1]
    _, mark, remark = typed.partition("#")
    return Repair(slip.line, f"{slip.text}  {mark}{remark}".rstrip(), partial)
