"""The words that may follow those typed."""

from collections.abc import Mapping

from cardsleuth import FlowerTable, GuardiansTable, View
from cardsleuth.reading.words import fold, is_number
from cardsleuth_cli.present.flower import asks_known
from cardsleuth_cli.terminal.play.commands import COMMANDS


def next_words(view: View, words: list[str]) -> list[str]:
    """Give it the open view: what it offers is there for all to see."""
    table = view.table
    if words[:1] == ["edit"] and len(words) > 1:
        return [word for word in next_words(view, words[2:]) if word not in COMMANDS]
    if isinstance(table, FlowerTable):
        found = _flower(table, asks_known(view.deck), words)
    else:
        assert isinstance(table, GuardiansTable)
        found = _guardians(table, words)
    return list(dict.fromkeys(found if words else [*found, *COMMANDS]))


def _flower(table: FlowerTable, asks: Mapping[int, str], words: list[str]) -> list[str]:
    slots = [slot.name for slot in table.slots]
    match words:
        case []:
            cards = (move.using for move in table.moves if move.using)
            return [*cards, "flip", "clue", "out", "private", "unsorted", "guess", "secret"]
        case ["flip"]:
            return [slot.name for slot in table.slots if not slot.card]
        case ["hint" | "check" | "clue"]:
            return ["secret", *slots]
        case [first] if first == "?" or is_number(first):
            return slots
        case [first, _] | [first, _, "not"] if first in ("?", "clue", "check") or is_number(first):
            own = table.questions.get(asks.get(int(first[:9]), "") if is_number(first) else "", {})
            return [*own, *(answer for answers in table.questions.values() for answer in answers)]
    return []


def _guardians(table: GuardiansTable, words: list[str]) -> list[str]:
    looks = [*table.fronts, *(name for names in table.names.values() for name in names)]
    match words:
        case []:
            dealing = table.turn == 1 and table.step == "draw"
            return [
                *(move.line for move in table.moves),
                *(move.line.partition(" ")[2] for move in table.moves),
                *("seen", "elsewhere", "missed"),
                *(("hand", "table") if dealing else ()),
            ]
        case ["seen" | "hint" | "check"]:
            return list(table.places)
        case ["hand"]:
            return list(table.hands)
        case ["seen" | "check" | "hand" | "table" | "elsewhere", *_]:
            return looks
    mover = (table.due.letter, fold(table.due.name)) if table.due else ()
    rest = words[1:] if words[0] in mover else words
    tails = [move.line.split()[1:] for move in table.moves]
    if not rest or rest not in tails:
        return [" ".join(tail[len(rest) :]) for tail in tails if tail[: len(rest)] == rest]
    if rest[0] in ("names", "declares"):
        return ["yes", "no"]
    return looks if rest[0] in ("draws", "flips") else []
