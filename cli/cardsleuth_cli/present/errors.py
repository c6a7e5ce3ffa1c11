"""An error: the lines at fault, the cause, what to do instead, and why."""

from collections.abc import Callable, Mapping

from cardsleuth import CardsleuthError, ContradictionError, Repair
from cardsleuth.model.notes import Note
from cardsleuth_cli.present.blocks import Block, fold, heading, quoted_lines, say, steps

_TITLES = {
    "syntax": "Error",
    "rule": "Against the rules",
    "contradiction": "Contradiction",
    "limit": "Past a limit",
}


def title_of(error: CardsleuthError) -> str:
    """Not having said what one's cards show breaks no rule."""
    is_unknown = error.code in ("needs_deck", "needs_question")
    return "More is needed" if is_unknown else _TITLES[error.kind]


def complaint(error: CardsleuthError) -> Note:
    return Note(error.cause, error.remedy, error.code, **error.fields)


def fault(
    error: CardsleuthError, quoted: Callable[[Mapping[int, str]], Block] = quoted_lines
) -> list[Block]:
    lines = {error.line: error.typed} if error.line and error.typed else {}
    return [
        quoted(error.conflict if isinstance(error, ContradictionError) else lines),
        say(complaint(error)),
    ]


def why(error: ContradictionError) -> list[Block]:
    return [fold("Why", steps(error.steps))] if error.steps else []


def about_repairs(error: ContradictionError, where: str = "") -> Block:
    if error.code == "wrong_supposition":
        return say("The record itself is sound.", "soft")
    if not error.repairs:
        return say("No repair was found. Check each of these lines against the table.")
    if error.repairs[0].partial:
        return heading(
            f"Repairs as far as {where or f'line {error.line}'}; none mends the whole record"
        )
    return heading("Likeliest repairs")


def repair_in_words(repair: Repair) -> str:
    return f"{'add a line' if repair.line is None else f'make line {repair.line}'}: {repair.text}"
