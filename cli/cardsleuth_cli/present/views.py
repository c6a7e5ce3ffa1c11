"""What is said of any view: whose it is, its deck, its warnings, and whose turn it is."""

from collections.abc import Iterable

from cardsleuth import FlowerTable, GuardiansTable, LineWarning, Table, View
from cardsleuth.reading.deck import BUILT_IN, RULEBOOK
from cardsleuth_cli.present.blocks import Block, say

HANDED_OVER = "CP-SAT listed these worlds, since that was quicker than the counter. They are exact."
_STEPS = {
    "draw": "draws",
    "name": "names a guardian",
    "act": "may flip, swap or declare, then discards",
    "discard": "discards",
}


def whose(view: View, detail: str = "") -> list[Block]:
    me = view.table.me
    name = f"Private view of {me.label}" if me else "Public view"
    title = [say(view.record.title[:200])] if view.record.title else []
    supposed = [say(f"{claim}.", "warning", lead="Supposing that ") for claim in view.supposed]
    return [
        *title,
        say(f". {detail}" if detail else "", "strong", lead=name),
        *supposed,
        *deck_used(view),
    ]


def deck_called(name: str) -> str:
    return {RULEBOOK: "the rulebook's", BUILT_IN: "the sample"}.get(name, name)


def deck_used(view: View) -> list[Block]:
    """Flower's usual decks answer alike, so they go without saying."""
    deck = view.deck
    if deck.name in (RULEBOOK, BUILT_IN) and deck.game == "flower":
        return []
    only = ", which has only the guardians" if deck.name == RULEBOOK else ""
    return [say(f"Deck: {deck.name}{only}{f'. {deck.caveat}' if deck.caveat else ''}")]


def warned(warnings: Iterable[LineWarning]) -> list[Block]:
    return [say(w.text, "warning", lead=f"Warning, line {w.line}: ") for w in warnings]


def whose_turn(table: Table) -> str:
    """Without a full stop, so that it can be a prompt."""
    if isinstance(table, GuardiansTable):
        if table.due:
            return f"Turn {table.turn}: {table.due.label} {_STEPS[table.step]}"
        return (
            f"Game over, {table.winner.label} has won" if table.winner else "Anyone may draw next"
        )
    assert isinstance(table, FlowerTable)
    if table.due:
        return f"Turn {table.turn} of {table.turns}: {table.due.label}"
    if table.step == "guess":
        return "All questions are played"
    if table.step == "reveal":
        return "The guesses are in; next is 'secret N'"
    if table.won is None or table.in_doubt:
        return "Game over"
    return f"Game over, the team has {'won' if table.won else 'lost'}"


def ending(table: FlowerTable) -> str:
    """For a game whose Secret Flower is shown."""
    result = "won" if table.won else "lost"
    if table.in_doubt:
        cause = f"The record gives the Secret Flower as {table.secret.card}."
        effect = f"If that is right, the team {result}."
    else:
        cause, effect = f"The Secret Flower was {table.secret.card}.", f"The team {result}."
    return cause if table.won is None else f"{cause} {effect}"


def before_the_reveal(view: View) -> list[Block]:
    if not (isinstance(table := view.table, FlowerTable) and table.secret.card):
        return []
    return [
        say(
            "This leaves out the Secret Flower that was turned up: it is what was known before.",
            "warning",
        )
    ]
