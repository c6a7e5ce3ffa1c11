"""Verdicts, hints and proofs."""

from cardsleuth import Hint, Verdict
from cardsleuth.text.phrases import counted, listed, percent
from cardsleuth_cli.screens.errors import show_steps
from cardsleuth_cli.screens.parts import show_heading, show_warnings
from cardsleuth_cli.terminal import Screen

_STYLES = {"certain": "bold green", "possible": "bold yellow", "impossible": "bold red"}


def show_verdict(verdict: Verdict) -> None:
    screen, view = Screen(), verdict.view
    show_heading(screen, view)
    screen.say()
    word = {"possible": "Possible, but not certain"}.get(verdict.verdict, verdict.verdict.title())
    screen.say((f"{word}: ", _STYLES[verdict.verdict]), f"{verdict.claim}.")
    if verdict.open_to_all is False:
        screen.say("That rests on your private cards, so it is not open to all.")
    if verdict.may_flip is not None:
        screen.say("It may be flipped." if verdict.may_flip else "It may not be flipped as that.")
    screen.say()
    if verdict.proof is not None:
        show_steps(screen, verdict.proof.steps)
        lines = verdict.proof.lines
        basis = f"line{'s' * (len(lines) > 1)} {listed(lines)}" if lines else "the rules alone"
        screen.say(f"This rests on {basis}.")
    elif verdict.example and verdict.counterexample:
        share = f"{verdict.holds:,} of {counted(verdict.worlds, 'world')}"
        screen.say(f"The chance is {percent(verdict.chance)}: {share}. Here is one of each kind.")
        screen.say()
        rows = [(p, str(verdict.example[p]), str(verdict.counterexample[p])) for p in view.places]
        screen.table([("", "it holds", "it fails"), *rows])
    show_warnings(screen, view)
    screen.show()


def show_hint(hint: Hint, degree: int, how_to_see_more: str) -> None:
    screen = Screen()
    show_heading(screen, hint.view)
    screen.say()
    for sentence in hint.degrees[:degree]:
        screen.say(sentence)
    if degree < len(hint.degrees):
        screen.say((how_to_see_more, "dim"))
    elif hint.proof is not None:
        screen.say()
        show_steps(screen, hint.proof.steps)
    show_warnings(screen, hint.view)
    screen.show()


def show_reasons(verdicts: list[Verdict]) -> None:
    screen = Screen()
    for verdict in verdicts:
        screen.heading(f"Why {verdict.claim}")
        show_steps(screen, verdict.proof.steps if verdict.proof else ())
    if not verdicts:
        screen.say()
        screen.say("There is no newly fixed card to explain.")
    screen.show()
