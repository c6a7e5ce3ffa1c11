"""The library's messages in the page's terms: a phone has no flags, commands or folders."""

import re
from typing import Any

from cardsleuth import CardsleuthError, ContradictionError

_TERMINAL = {
    r"Type in your own with 'cardsleuth deck new guardians'": (
        "Type in your own under Menu, My Guardians deck"
    ),
    r": 'cardsleuth deck new flower FILE'": ", under Menu, My Flower deck",
    r"See 'cardsleuth deck show guardians'": "See Menu, My Guardians deck",
    r"; 'cardsleuth deck new' writes one to fill in": ", or type the cards into the deck editor",
    r"'cardsleuth solve' still gives": "The help level Everything still gives",
    r"Use --at to stop at an earlier line": "Undo a move to get advice on it",
    r", or use --at to stop at an earlier line": " first",
    r"Add '--seat \w'": "Ask for it under My cards",
    r"Add a line such as 'private [^']*'": "Enter them under My cards",
    r"say so in your private line, as in 'hand .*'": "say so under My cards, Enter my cards",
    r"(so it is not shown)\. Start it with 'private'.*": (
        r"\1. Remove it, and enter the cards under My cards."
    ),
    r"This private line names no seat, so it is not used\..*": (
        "The cards on this line belong to no player now, so they are not used. If they are yours, "
        "enter them again."
    ),
    r"This record has no folder to look in\. Give its deck along with it": (
        "This record needs its deck. Open the deck's file under Menu, or remove this line to use "
        "the built-in deck"
    ),
}


def reworded(text: str) -> str:
    for terminal, page in _TERMINAL.items():
        text = re.sub(terminal, page, text)
    return text


def with_notes_reworded(reply: dict[str, Any]) -> dict[str, Any]:
    if "note" in reply:
        reply["note"] = reworded(reply["note"])
    if "notes" in reply:
        reply["notes"] = [*map(reworded, reply["notes"])]
    return reply


def shown_error(error: CardsleuthError) -> dict[str, Any]:
    """With the text of each line that it names, since the player has no file to look at."""
    shown = error.to_json() | {"text": reworded(error.text), "typed": error.typed}
    if isinstance(error, ContradictionError):
        shown["clash"] = [{"line": n, "text": text} for n, text in error.conflict.items()]
    return shown
