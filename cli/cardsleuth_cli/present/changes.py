"""What a change or an Undo did to the record."""

from collections.abc import Sequence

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
        if before:
            blocks.append(say(before, "strong", lead=f"Took back line {line}: "))
        if after:
            blocks.append(say(after, "strong", lead=f"Put back line {line}: "))
    return blocks
