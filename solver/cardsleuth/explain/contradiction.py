"""A record with no world: where it first fails, which lines clash, why, and how to mend it."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress

from cardsleuth.engines.search import find_world
from cardsleuth.explain.lines import lean_argument, none_to_spare
from cardsleuth.explain.proof import proof_of
from cardsleuth.explain.repairs import repairs
from cardsleuth.explain.voice import Voice
from cardsleuth.model.clues import SUPPOSED
from cardsleuth.model.errors import ContradictionError, LimitError
from cardsleuth.model.phrases import cited, listed
from cardsleuth.reading.view import View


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
