"""An error: the file, the line, the cause and what to type instead."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardsleuth import CardsleuthError, ContradictionError, Repair
from cardsleuth.deck import BUILT_IN
from cardsleuth_cli.default_deck import is_default
from cardsleuth_cli.terminal import Screen

if TYPE_CHECKING:
    from cardsleuth import Step

REPAIRS_SHOWN = 5
EXIT_CODES = {"syntax": 2, "rule": 2, "contradiction": 3, "limit": 4}
_TITLES = {
    "syntax": "Error",
    "rule": "Against the rules",
    "contradiction": "Contradiction",
    "limit": "Past a limit",
}


def show_error(error: CardsleuthError) -> None:
    screen = Screen(stderr=True)
    title = (f"{_TITLES[error.kind]}: ", "bold red")
    if error.where:
        screen.say(title, error.where)
        if isinstance(error, ContradictionError):
            for line, typed in error.conflict.items():
                quote_line(screen, line, typed)
        elif error.line is not None and error.typed:
            quote_line(screen, error.line, error.typed)
        screen.say(error.text)
    else:
        screen.say(title, error.text)
    if error.deck not in ("", BUILT_IN):
        screen.say(f"Deck: {error.deck}")
    if is_default(error.deck):
        screen.say("That is your default. For the built-in deck, add '--deck built-in'.")
    if isinstance(error, ContradictionError):
        _why_and_repairs(screen, error)
    screen.show()


def _why_and_repairs(screen: Screen, error: ContradictionError) -> None:
    if error.steps:
        screen.heading("Why")
        show_steps(screen, error.steps)
    if not error.repairs:
        screen.say()
        screen.say("No repair was found. Check each of these lines against the table.")
        return
    screen.heading(
        f"Repairs as far as line {error.line}; none mends the whole record"
        if error.repairs[0].partial
        else "Likeliest repairs"
    )
    list_repairs(screen, error.repairs[:REPAIRS_SHOWN])
    if more := len(error.repairs[REPAIRS_SHOWN:]):
        screen.say((f"and {more} less likely, not shown", "dim"), indent=2)


def list_repairs(screen: Screen, repairs: Sequence[Repair]) -> None:
    for number, repair in enumerate(repairs, 1):
        where = "add a line" if repair.line is None else f"make line {repair.line}"
        screen.say(f"{number}. {where}: ", (repair.text, "bold"), indent=2, hang=3)


def show_steps(screen: Screen, steps: "Sequence[Step]") -> None:
    for step in steps:
        label = f"{step.number:>2}. "
        screen.say(label, step.text, indent=1 + 3 * min(step.depth, 8), hang=len(label))


def quote_line(screen: Screen, line: int, typed: str) -> None:
    typed = typed.strip()
    shown = typed if len(typed) <= 200 else f"{typed[:200]}..."
    screen.say((f"{line:>4} | ", "dim"), shown, hang=7)
