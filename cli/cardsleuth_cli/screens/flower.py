"""A Flower solution: the flips, then the Secret Flower, then the note sheet."""

from fractions import Fraction

from cardsleuth import FlowerSolution
from cardsleuth.flower.private import Private
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.view import FlowerView
from cardsleuth.text.phrases import counted, percent
from cardsleuth_cli.screens.parts import bar, show_heading
from cardsleuth_cli.terminal import Part, Screen, fitted

_LABEL = 14
_CELL = 4


def board(screen: Screen, solution: FlowerSolution) -> None:
    view = solution.view
    show_heading(screen, view, f"{counted(solution.worlds, 'world')} left. {_progress(view)}")
    if view.public is not view and not any(
        isinstance(entry.statement, Private) for entry in view._log.entries
    ):
        screen.say("The record has no private line for this seat.")
    _flips(screen, solution)
    screen.heading("The Secret Flower")
    for card, chance in sorted(solution.odds.items(), key=lambda odds: -odds[1]):
        screen.say((f"{card:>4}", "bold"), *bar(chance))
    _note_sheet(screen, solution)


def _progress(view: FlowerView) -> str:
    order, taken = view._setup.turn_order, view._log.turns
    if taken == len(order):
        return "All questions are played."
    return f"Turn {taken + 1} of {len(order)}: {view._seats.label(order[taken])}."


def _flips(screen: Screen, solution: FlowerSolution) -> None:
    if not solution.flips:
        screen.heading("No card may be flipped.")
        return
    screen.heading("May be flipped")
    for slot, card in solution.flips.items():
        owner = _owner(solution.view, slot)
        screen.say((f"{slot} is {card}", "bold green"), f"  ({owner})" if owner else "", indent=2)


def _owner(view: FlowerView, slot: str) -> str:
    seats = view._seats
    return seats.names[seats.seat(slot[0])] if seats.names and slot != "secret" else ""


def _note_sheet(screen: Screen, solution: FlowerSolution) -> None:
    view = solution.view
    screen.heading("Note sheet, in percent")
    cards = range(1, len(view.deck) + 1)
    across = max((screen.width - _LABEL - 2) // _CELL, 4)
    for start in range(0, len(cards), across):
        block = cards[start : start + across]
        if start:
            screen.say()
        screen.say(" " * _LABEL, ("".join(f"{card:>{_CELL}}" for card in block), "bold"), indent=2)
        for name, slot in view._slots.items():
            counts = solution.secret if slot == SECRET else solution.hidden[name]
            mark = "*" if slot in view._flipped else " "
            label = fitted(f"{name}{mark} {_owner(view, name)}", _LABEL)
            cells = (_cell(Fraction(counts.get(card, 0), solution.worlds)) for card in block)
            screen.say(label, *cells, indent=2)
    screen.say((". ruled out" + ("   * flipped" if view._flipped else ""), "dim"), indent=2)


def _cell(chance: Fraction) -> Part:
    if not chance:
        return f"{'.':>{_CELL}}", "dim"
    return f"{percent(chance)[:-1]:>{_CELL}}", "bold green" if chance == 1 else ""
