"""What a puzzle asks for."""

import re
from contextlib import suppress

from cardsleuth.explain.voice import Voice
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.phrases import listed
from cardsleuth.reading.words import words_of

_EVERY_CARD = "every card"


def goal_slots(voice: Voice, goal: str) -> list[int]:
    """With no `goal`, the one that a puzzle's title gives, or else the game's own."""
    if not goal and (titled := re.match(r"puzzle\b.*: find (.+)", voice.view.record.title, re.I)):
        with suppress(CardsleuthError):
            return goal_slots(voice, titled[1].rstrip("."))
    words = [word for word in voice.view.seats.joined(words_of(goal)) if word != "and"]
    if " ".join(words) in ("all", "every", _EVERY_CARD):
        return list(voice.places)
    return voice.wanted() if words in ([], ["hand"]) else [*dict.fromkeys(map(voice.slot, words))]


def task_in_title(voice: Voice, slots: list[int]) -> str:
    """Words that `goal_slots` reads back, so that a puzzle's file needs no `--goal`."""
    if slots != voice.wanted():
        places = [voice.places[slot] for slot in slots]
        return f"find {_EVERY_CARD if len(slots) == len(voice.places) else listed(places)}"
    if voice.view.record.game == "flower":
        return "which card is the Secret Flower?"
    return f"what does seat {voice.view.name} hold?"


def task(voice: Voice, slots: list[int]) -> str:
    everything = len(slots) == len(voice.places)
    return f"Find {_EVERY_CARD if everything else listed(map(voice.place, slots))}."


def file_stem(game: str, tier: str, seed: int, number: int) -> str:
    """A made puzzle's name, on the page and on the disk alike, so that `calibrate` can match them."""
    return f"{game}-{tier}-{seed}-{number:03}"
