"""Working a puzzle: a record of clues with no turn yet."""

from cardsleuth_cli.web.protocol import Button, PageBlock, Prompt, Send
from cardsleuth_cli.web.screens.controls import button, buttons
from cardsleuth_cli.web.screens.scene import PLAYING_ON

PLAY_ON = button("Play on from here", {"op": "mark", "statement": PLAYING_ON})


def puzzle_prompt(blocks: list[PageBlock], check: Send, taps: dict[str, Button]) -> Prompt:
    hint = button("Hint", {"op": "hint"}, waiting="Hint")
    controls = buttons(button("Check my answer", check, main=True), hint, PLAY_ON)
    return {
        "title": ["Solve the puzzle"],
        "blocks": [*blocks, controls],
        "taps": taps,
        "tall": True,
    }
