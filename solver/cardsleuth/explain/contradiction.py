"""A record with no world: where it first fails, which lines clash, and the one-line changes that mend it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress

from cardsleuth.engines.count import count
from cardsleuth.engines.search import find_world
from cardsleuth.explain.reasoner import lean_argument, none_to_spare
from cardsleuth.explain.verdicts import proof_of
from cardsleuth.explain.voice import Slip, Voice
from cardsleuth.model.errors import ContradictionError, LimitError, Repair
from cardsleuth.model.phrases import cited, listed
from cardsleuth.model.position import SUPPOSED, Position
from cardsleuth.records.view import View

# One-line changes that give a contradictory record a world again, likeliest first.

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


# A record with no world: where it first fails, which lines clash, why, and how to mend it.


def contradiction(voice: Voice) -> ContradictionError:
    view = voice.view
    lines = [SUPPOSED, *view.position.lines]
    at = bisect_left(lines, True, key=lambda line: not find_world(view.position.through(line)))
    line, position = lines[at], view.position.through(lines[at])
    try:
        proof = proof_of(lean_argument(position, None), None, voice)
        conflict, steps = proof.lines, proof.steps
    except LimitError:
        conflict, steps = tuple(none_to_spare(position, None, position.lines)), ()
    error = (
        _wrong_supposition(view, conflict) if view.supposed else _wrong_lines(voice, line, conflict)
    )
    error.conflict = {number: view.record.lines[number - 1] for number in conflict}
    error.steps = steps
    return error


def _wrong_lines(voice: Voice, line: int, conflict: Sequence[int]) -> ContradictionError:
    record = voice.view.record
    clash = f"lines {listed(conflict)} cannot {'both' if len(conflict) == 2 else 'all'} be true"
    cause = f"No world is left: {clash if conflict[1:] else f'line {line} cannot be true'}."
    if record.out_of_sight:
        cause = (
            f"No world is left: {'these cannot all' if conflict[1:] else 'this cannot'} be true."
        )
    remedy = "" if conflict[1:] else voice.remedy(line)
    doubts_deck = not (remedy or voice.view.is_puzzle) and voice.doubts_deck()
    error = ContradictionError(
        cause,
        "The slip may also be in the deck: hold it against your cards." if doubts_deck else remedy,
        "no_world",
        line=line,
        source=record.source,
        typed=record.lines[line - 1],
        doubts_deck=doubts_deck,
    )
    with suppress(LimitError):
        error.repairs = repairs(voice, line, conflict)
    return error


def _wrong_supposition(view: View, conflict: Sequence[int]) -> ContradictionError:
    """The record has a world, so it needs no repair."""
    return ContradictionError(
        f"No world is left if {', and '.join(view.supposed)}: that is ruled out by {cited(conflict)}.",
        "Suppose something else.",
        "wrong_supposition",
        source=view.record.source,
    )
