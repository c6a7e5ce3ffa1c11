"""Working a puzzle: a record of clues with no turn yet."""

from collections.abc import Iterator

from cardsleuth.puzzles.attempt import Attempt
from cardsleuth.puzzles.goal import task
from cardsleuth.puzzles.rules import deck_for_solvers, rules_of_puzzles
from cardsleuth_cli.present.blocks import grid, say
from cardsleuth_cli.web.protocol import Button, Layout, PageBlock, Prompt, Send
from cardsleuth_cli.web.screens.controls import button, buttons, leading, panel, word
from cardsleuth_cli.web.screens.scene import PLAYING_ON

_PLAY_ON = button("Play on from here", {"op": "mark", "statement": PLAYING_ON})
_ANSWER: Send = {"op": "answer"}


def puzzle_prompts(attempt: Attempt, layout: Layout) -> dict[str, Prompt]:
    puzzle = attempt.puzzle
    if not attempt.unsolved:
        another = button("Another puzzle", {"op": "next_puzzle"}, main=True)
        return {
            "start": {"title": ["Solved"], "blocks": [buttons(another, _PLAY_ON)], "tall": True}
        }
    hint = button("Hint", {"op": "hint"}, waiting="Hint")
    answers = (word(_card(attempt, card), str(card), _ANSWER) for card in attempt.cards)
    return {
        "start": {
            "title": [task(puzzle.voice, puzzle.slots)],
            "blocks": [say("Tap a marked card once you know it.", "soft"), buttons(hint, _PLAY_ON)],
            "taps": {
                place: leading(puzzle.voice.place(slot), "card", place)
                for place, slot in zip(puzzle.goal, puzzle.slots, strict=True)
                if place in attempt.unsolved
            },
            "offered": True,
            "tall": True,
        },
        "card": {
            "title": ["Which card is ", 0, "?"],
            "blocks": [buttons(*answers, layout=layout)],
        },
    }


def puzzle_panels(attempt: Attempt) -> list[PageBlock]:
    deck = attempt.puzzle.view.deck
    how = say("Tap a box to cross it out, again to ring it, and again to clear it.", "soft")
    rules = [*map(say, rules_of_puzzles(deck))]
    return [
        panel("Note sheet", how, *_note_sheet(attempt)),
        panel("The rules and the deck", *rules, grid("The deck", deck_for_solvers(deck))),
    ]


def _note_sheet(attempt: Attempt) -> Iterator[PageBlock]:
    view = attempt.puzzle.view
    for place in (place for place in view.places if place not in attempt.given):
        boxes = (_box(attempt, place, card) for card in attempt.in_question(place))
        yield buttons(*boxes, layout="boxes", label=place)


def _box(attempt: Attempt, place: str, card: int) -> Button:
    label, pencil = _card(attempt, card), attempt.pencil(place, card)
    box = button(label, {"op": "pencil", "statement": f"{place} {card}"})
    box |= {"toggles": True, "name": f"{place} {label} {pencil}".strip()}
    return box | {"look": pencil} if pencil else box


def _card(attempt: Attempt, card: int) -> str:
    return str(attempt.puzzle.view.card(card)).replace("-", " ", 1)
