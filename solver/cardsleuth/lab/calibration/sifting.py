"""Which attempts can be used, and what the designer should know about them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from cardsleuth.lab.calibration.attempts import TimedAttempt
from cardsleuth.model.errors import LineWarning, quoted
from cardsleuth.model.notes import Note
from cardsleuth.model.phrases import counted


def sifted(attempts: Sequence[TimedAttempt]) -> tuple[list[TimedAttempt], list[LineWarning]]:
    untimed = [attempt for attempt in attempts if attempt.seconds < 1]
    firsts: dict[tuple[str, str], TimedAttempt] = {}
    repeats = []
    for attempt in attempts:
        is_first = firsts.setdefault((attempt.puzzle, attempt.solver), attempt) is attempt
        if not is_first and attempt.seconds >= 1:
            repeats.append(attempt)
    firsts = {key: attempt for key, attempt in firsts.items() if attempt.seconds >= 1}
    usual = median([attempt.seconds for attempt in firsts.values() if attempt.finished] or [0])
    tried = {a.puzzle for a in firsts.values() if a.finished or a.seconds >= usual}
    kept = [attempt for attempt in firsts.values() if attempt.puzzle in tried]
    brief = [attempt for attempt in firsts.values() if attempt.puzzle not in tried]
    warnings = [
        *_left_out(untimed, "An unfinished attempt with no time tells nothing.", "untimed"),
        *_left_out(repeats, "Only a solver's first attempt at a puzzle counts.", "repeated"),
        *_left_out(brief, "Nobody finished this puzzle or stayed long enough to tell.", "untried"),
        *_apart(kept),
    ]
    return kept, warnings


def _left_out(attempts: Sequence[TimedAttempt], why: str, code: str) -> Iterator[LineWarning]:
    if attempts:
        more = f", with {counted(len(attempts) - 1, 'row')} like it" if attempts[1:] else ""
        yield LineWarning(attempts[0].line, Note(f"{why} The row is left out{more}.", "", code))


def _apart(attempts: Sequence[TimedAttempt]) -> Iterator[LineWarning]:
    groups = _groups(attempts)
    if groups[1:]:
        first = min(groups, key=len)[0]
        cause = (
            f"The solvers fall into {len(groups):,} groups that share no puzzle, and those of "
            f"{quoted(first.puzzle)} are one. The groups are taken to be equally quick; if they are "
            "not, the result misleads."
        )
        yield LineWarning(first.line, Note(cause, "Give them some puzzles in common.", "unlinked"))


def _groups(attempts: Sequence[TimedAttempt]) -> list[list[TimedAttempt]]:
    """The attempts that are joined by a chain of shared puzzles and solvers."""
    sharing = defaultdict(list)
    for attempt in attempts:
        sharing["puzzle", attempt.puzzle].append(attempt)
        sharing["solver", attempt.solver].append(attempt)
    groups = []
    while sharing:
        group, waiting = set(), [next(iter(sharing))]
        while waiting:
            for attempt in sharing.pop(waiting.pop(), ()):
                group.add(attempt)
                waiting += [("puzzle", attempt.puzzle), ("solver", attempt.solver)]
        groups.append(sorted(group, key=lambda attempt: attempt.line))
    return groups
