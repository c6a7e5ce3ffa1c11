"""The Secret Flower's table, and a turn in three taps: card, slot, answer."""

from collections.abc import Callable, Container, Iterator, Mapping
from itertools import chain
from typing import Literal

from cardsleuth import FlowerTable, Slot, Table
from cardsleuth.play.audience import Help
from cardsleuth_cli.present.blocks import ending, items, say, whose_turn
from cardsleuth_cli.present.reasons import best_moves
from cardsleuth_cli.present.solutions import asks_known
from cardsleuth_cli.web.protocol import Button, Buttons, Caption, Card, PageBlock, Pile, Prompt
from cardsleuth_cli.web.screens.controls import (
    REVIEW,
    ClaimTerms,
    GameScreens,
    Scene,
    Tabletop,
    button,
    buttons,
    form,
    leading,
    menu,
    puzzle_prompts,
    word,
)


def _tabletop(scene: Scene) -> Tabletop:
    table = scene.view.table
    assert isinstance(table, FlowerTable)
    piles: list[Pile] = [
        {"title": "Flower", "due": False, "cards": [_card(scene, table, table.secret)]}
    ]
    for row in table.rows:
        cards = [_card(scene, table, slot) for slot in row.slots]
        is_due = row.seat == table.due and not scene.attempt
        title = row.seat.called if row.rising else f"{row.seat.called}, in any order"
        piles.append({"title": title, "due": is_due, "cards": cards})
    known = {"Played": table.played, "Out": table.out}
    under: list[PageBlock] = [
        say(f"{word}: {', '.join(map(str, cards))}", "soft")
        for word, cards in known.items()
        if cards
    ]
    if scene.attempt:
        under.append(items(scene.attempt.written_clues.items(), "lines"))
        return Tabletop(piles, under, puzzle_prompts(scene.attempt, "numbers"))
    under += (say(f"{claim}.", lead="Clue: ") for claim in table.claims)
    return Tabletop(piles, under, _prompts(table, scene.help, asks_known(scene.view.deck)))


def _claim_terms(table: Table) -> ClaimTerms:
    assert isinstance(table, FlowerTable)
    traits = [(f"card {card}", str(card)) for card in range(1, table.cards + 1)]
    for answer in chain(*table.questions.values()):
        numbers = _numbers_of(table, answer)
        traits.append((answer, f"{answer} ({numbers})" if numbers else answer))
    relations = ["is lower than", "is higher than"]
    return ClaimTerms(traits, [*table.questions], relations, "b2 is odd and below 10")


FLOWER = GameScreens(
    _tabletop,
    _claim_terms,
    best_moves,
    setup="game flower {level} {players}\n",
    link_caution="It holds no private line and no remark.",
)


def _unnamed_answers(table: Table) -> dict[str, str]:
    """An answer such as 'colour of 10' has no name on the cards, so it is known by its numbers."""
    questions = table.questions if isinstance(table, FlowerTable) else {}
    return {
        answer: " ".join(map(str, cards))
        for question, answers in questions.items()
        for answer, cards in answers.items()
        if answer == f"{question} of {cards[0]}"
    }


def colours_of(table: Table) -> dict[tuple[int, ...], str]:
    """Each colour's cards, with its name if it has one."""
    colours = table.questions.get("colour", {}) if isinstance(table, FlowerTable) else {}
    return {
        cards: "" if name in _unnamed_answers(table) else name for name, cards in colours.items()
    }


def _numbers_of(table: FlowerTable, said: str) -> str:
    return _unnamed_answers(table).get(said.removeprefix("not "), "")


def _card(scene: Scene, table: FlowerTable, slot: Slot) -> Card:
    captions: list[Caption] = [{"text": a, "detail": _numbers_of(table, a)} for a in slot.answers]
    card = slot.card
    if scene.attempt and slot.name in scene.attempt.face_up:
        card, captions = scene.attempt.face_up[slot.name], []
    name = f"{slot.name}, {card or 'face down'}"
    if slot.name in scene.safe:
        name += ", may be flipped"
        captions.insert(0, {"text": "\u2605 may flip", "marked": True})
    back: Literal["secret", "flower"] = "secret" if slot is table.secret else "flower"
    return {
        "place": slot.name,
        "name": name,
        "face": "number" if card else back,
        "text": str(card or ""),
        "captions": captions,
    }


def _numbers(table: FlowerTable, tap: Callable[[int], Button], off: Container[int] = ()) -> Buttons:
    cards = range(1, table.cards + 1)
    return buttons(
        *(tap(c) | {"look": "disabled"} if c in off else tap(c) for c in cards), layout="numbers"
    )


def _answers(table: FlowerTable, first: str) -> Iterator[Buttons]:
    for question, answers in sorted(table.questions.items(), key=lambda pair: pair[0] != first):
        plain = question in ("range", "parity")
        taps = (
            word(a) | {"detail": "" if plain else " ".join(map(str, cards))}
            for a, cards in answers.items()
        )
        yield buttons(*taps, layout="even", label=question)


def _asking(table: FlowerTable, question: str) -> dict[str, Prompt]:
    """The rest of a turn, for a card that asks this question; or whose question is not known."""
    colours = colours_of(table)
    label = "Rename the colours" if all(colours.values()) else "Name the colours"
    naming = button(label, {"op": "colours_form"}) if colours else None
    return {
        f"slot {question}": {
            "title": ["Card ", 0, ": tap the Hidden card that it asks about"],
            "taps": {slot.name: leading(slot.name, f"answer {question}") for slot in table.slots},
            "offered": True,
        },
        f"answer {question}": {
            "title": [0, " at ", 1, ": the answer?"],
            "blocks": [*_answers(table, question), buttons(word("Nobody remembers", "?"), naming)],
        },
    }


def _prompts(table: FlowerTable, help: Help, asks: Mapping[int, str]) -> dict[str, Prompt]:
    face_down = [slot.name for slot in table.slots if not slot.card]
    questions = dict.fromkeys(["", *asks.values()]) if table.due else {}
    return {
        "start": _start(table, help, asks)
        | {"taps": {s: leading(s, "flip", f"flip {s}") for s in face_down}},
        **{key: prompt for q in questions for key, prompt in _asking(table, q).items()},
        "flip": {
            "title": ["Flip ", 0, ": which number is it?"],
            "blocks": [_numbers(table, word, table.played)],
        },
    }


def _start(table: FlowerTable, help: Help, asks: Mapping[int, str]) -> Prompt:
    if table.due:
        cards = _numbers(
            table, lambda card: leading(card, f"slot {asks.get(card, '')}"), table.played
        )
        cards["buttons"].append(leading("?", "slot ") | {"name": "? (number not noted)"})
        return {
            "title": [
                f"Turn {table.turn} of {table.turns}: which card does {table.due.called} play?"
            ],
            "blocks": [cards, say("To flip a Hidden card, tap it.", "soft")],
        }
    if table.step == "guess":
        deck = range(1, table.cards + 1)
        guesses = (menu("statement", seat.called, deck, blank=True) for seat in table.seats)
        submit = button("Note the guesses", {"op": "add", "statement": "guess"})
        plan = (
            button("How should we guess?", {"op": "plan"}, waiting="The plan")
            if help.gives_answers
            else None
        )
        return {
            "title": ["Everyone guesses"],
            "blocks": [buttons(plan), form("guesses", submit, *guesses)],
        }
    if table.step == "reveal":
        numbers = _numbers(table, lambda card: word(card, f"secret {card}"))
        return {"title": ["Turn up the Secret Flower"], "blocks": [numbers]}
    return {"title": [whose_turn(table)], "blocks": [say(ending(table)), buttons(REVIEW)]}
