"""Pieces that several screens share."""

from fractions import Fraction

from cardsleuth import View
from cardsleuth.deck import BUILT_IN
from cardsleuth.text.phrases import percent
from cardsleuth_cli.terminal import Part, Screen, has_unicode

_BAR = 30


def whose(view: View) -> str:
    return (
        "Public view" if view._seat is None else f"Private view of {view._seats.label(view._seat)}"
    )


def show_heading(screen: Screen, view: View, detail: str = "") -> None:
    """Whose view it is, and on which deck."""
    if view.record.title:
        screen.say(view.record.title[:200])
    screen.say((whose(view), "bold"), f". {detail}" if detail else "")
    show_deck_used(screen, view)


def show_deck_used(screen: Screen, view: View) -> None:
    if view.deck.name != BUILT_IN:
        screen.say(f"Deck: {view.deck.name}")
    if view.deck._caveat:
        screen.say((view.deck._caveat, "yellow"))


def show_warnings(screen: Screen, view: View) -> None:
    if view.warnings:
        screen.say()
    for warning in view.warnings:
        screen.say((f"Warning, line {warning.line}: ", "yellow"), warning.text, hang=2)


def bar(chance: Fraction, width: int = _BAR) -> list[Part]:
    """The percentage, then a bar that is neither empty nor full unless that is exact."""
    if has_unicode():
        eighths = min(max(round(chance * width * 8), 1), width * 8 - (chance < 1))
        drawn = (
            "\u2588" * (eighths // 8) + " \u258f\u258e\u258d\u258c\u258b\u258a\u2589"[eighths % 8]
        )
    else:
        drawn = "#" * min(max(round(chance * width), 1), width - (chance < 1))
    return [f"{percent(chance):>5}  ", (drawn.rstrip() if chance else "", "cyan")]
