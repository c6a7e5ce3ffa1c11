"""What a change or an Undo did to the record."""

from collections.abc import Sequence

from cardsleuth.games.flower.learning import Lesson
from cardsleuth.reading.deck_line import is_deck_line
from cardsleuth.session.session import LineChange
from cardsleuth_cli.present.blocks import Block, say


def noted(changes: Sequence[LineChange], verb: str) -> list[Block]:
    return [
        say(
            after or before,
            "good",
            lead=f"{verb} line {line}: " if after else f"{verb} without line {line}: ",
        )
        for line, before, after in changes
    ]


def taken_back(changes: Sequence[LineChange]) -> list[Block]:
    """For an Undo."""
    blocks: list[Block] = []
    for line, before, after in changes:
        if before == after and is_deck_line(before):
            # Its cards are cut from the line as shown, and they are all that differs.
            blocks.append(say("Took back the change to this game's deck.", "strong"))
            continue
        if before:
            blocks.append(say(before, "strong", lead=f"Took back line {line}: "))
        if after:
            blocks.append(say(after, "strong", lead=f"Put back line {line}: "))
    return blocks


def learnt(lesson: Lesson) -> list[Block]:
    if not lesson.learnt:
        return []
    known, cards = sum(map(bool, lesson.deck.asks)), len(lesson.deck)
    return [say(f"Your deck now knows what {known} of its {cards} cards ask.", "soft")]


def disputed(card: int, earlier: str, now: str) -> str:
    return f"The {card} asked {now} in this game, but {earlier} before. Look at the card."
