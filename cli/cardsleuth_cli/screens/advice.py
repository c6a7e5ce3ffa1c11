"""Ranked moves."""

from cardsleuth import Advice
from cardsleuth.advice import chance_in_words
from cardsleuth_cli.screens.parts import show_heading, show_warnings
from cardsleuth_cli.terminal import Screen

_SHOWN = 6


def show_advice(advice: Advice) -> None:
    screen, shown = Screen(), advice.moves[:_SHOWN]
    show_heading(screen, advice.view)
    screen.heading("Best moves")
    width = max(len(move.line) for move in shown) + 2
    for move in shown:
        mark = "= " if move.tied else "  "
        figure = "" if move.win is None else f"{chance_in_words(move):<19}"
        hang = width + len(figure) + 2
        screen.say(mark, (move.line.ljust(width), "bold"), figure, move.reason, hang=hang)
    if more := len(advice.moves) - len(shown):
        screen.say((f"and {more} weaker, not shown", "dim"), indent=2)
    screen.say()
    if any(move.tied for move in shown):
        screen.say("A move marked = cannot be told apart from the first.")
    for note in advice.notes:
        screen.say(note)
    show_warnings(screen, advice.view)
    screen.show()
