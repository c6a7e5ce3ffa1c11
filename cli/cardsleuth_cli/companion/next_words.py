"""What comes next in a game: whose turn it is, and the words that may follow those typed."""

from cardsleuth import View
from cardsleuth.flower.answers import spell
from cardsleuth.flower.view import FlowerView
from cardsleuth.guardians.rules import Step, spell_move
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.text.words import is_number
from cardsleuth_cli.companion.commands import COMMANDS

_STEPS = {
    Step.DRAW: "draw",
    Step.NAME: "name a guardian",
    Step.ACT: "act or discard",
    Step.DISCARD: "discard",
}


def whose_turn(view: View) -> str:
    if isinstance(view, FlowerView):
        order, taken = view._setup.turn_order, view._log.turns
        if view._secret is not None:
            result = {True: ", the team has won", False: ", the team has lost", None: ""}
            return f"Game over{'' if view._secret_in_doubt else result[view._won]}"
        if view._guesses:
            return "Turn up the Secret Flower: 'secret N'"
        if taken == len(order):
            return "Flips and guesses"
        return f"Turn {taken + 1} of {len(order)}, {view._seats.label(order[taken])}"
    assert isinstance(view, GuardiansView)
    table = view._table
    who = view._seats.label(table.seat)
    if table.step is Step.OVER:
        return f"Game over, {who} has won"
    return f"Turn {table.turn}, {who}: {_STEPS[table.step]}"


def next_words(view: View, words: list[str]) -> list[str]:
    """Give it the public view: what it offers is there for all to see."""
    if words == ["hint"] or words == ["check"]:
        return list(view.places)
    if words[:1] == ["edit"] and len(words) > 1:
        return [word for word in next_words(view, words[2:]) if word not in COMMANDS]
    if isinstance(view, FlowerView):
        found = _flower(view, words)
    else:
        assert isinstance(view, GuardiansView)
        found = _guardians(view, words)
    return list(dict.fromkeys(found if words else [*found, *COMMANDS]))


def _flower(view: FlowerView, words: list[str]) -> list[str]:
    cards = range(1, len(view.deck) + 1)
    slots = [place for place in view.places if place != "secret"]
    if not words:
        playing = view._log.turns < len(view._setup.turn_order)
        unplayed = [str(card) for card in cards if playing and card not in view._log._played]
        return [*unplayed, "flip", "clue", "out", "private", "unsorted", "guess", "secret"]
    first, *rest = words
    if first == "flip" and not rest:
        return [slot for slot in slots if view._slots[slot] not in view._flipped]
    if first not in ("?", "clue", "check") and not is_number(first):
        return []
    if not rest:
        return list(view.places) if first == "clue" else slots
    if rest[1:] not in ([], ["not"]):
        return []
    answers = (answer for question in view.deck._questions for _, answer in question.answers)
    return [spell(answer, view.deck) for answer in answers]


def _guardians(view: GuardiansView, words: list[str]) -> list[str]:
    table, sets = view._table, view.deck._sets
    moves = [spell_move(table.seat, move) for move in table.legal_moves(tuple(sets["guardian"]))]
    looks = [*view.deck._ids, *(name for names in sets.values() for name in names)]
    if not words:
        return [*moves, "seen", *(() if view._log._moved else ("hand", "table"))]
    first, *rest = words
    if first == "seen" and not rest:
        return list(view.places)
    if first == "hand" and not rest:
        return [place[0] for place in view.places if place[0] != "t"]
    if first in ("seen", "check", "hand", "table"):
        return looks
    if view._seats.find(first) != table.seat:
        return []
    tails = [move.split()[1:] for move in moves]
    if rest in tails:
        return {
            "names": ["yes", "no"],
            "declares": ["yes", "no"],
            "draws": looks,
            "flips": looks,
        }.get(rest[0], [])
    return [" ".join(tail[len(rest) :]) for tail in tails if tail[: len(rest)] == rest]
