"""The Secret Flower's table, and a turn in three taps: card, slot, answer."""

from collections.abc import Callable, Collection, Container, Iterator, Mapping
from itertools import chain
from typing import Literal

from cardsleuth import FlowerSolution, FlowerTable, Seat, Slot, View
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.model.cards import card_set
from cardsleuth.play.audience import Help
from cardsleuth_cli.present.blocks import ending, heading, say, whose_turn
from cardsleuth_cli.present.practice import cards_in_hand, questions_held
from cardsleuth_cli.present.reasons import best_moves
from cardsleuth_cli.present.solutions import asks_known
from cardsleuth_cli.web.protocol import (
    Button,
    Buttons,
    Caption,
    Card,
    PageBlock,
    Pile,
    Prompt,
    Send,
    Suit,
)
from cardsleuth_cli.web.screens.controls import (
    ANOTHER_GAME,
    REVIEW,
    ClaimTerms,
    GameScreens,
    Scene,
    Tabletop,
    button,
    buttons,
    form,
    instead,
    leading,
    menu,
    puzzle_prompts,
    word,
)

_MOST_WORN = 4


def _table_and_deck(view: View) -> tuple[FlowerTable, FlowerDeck]:
    assert isinstance(view.table, FlowerTable)
    assert isinstance(view.deck, FlowerDeck)
    return view.table, view.deck


def _tabletop(scene: Scene) -> Tabletop:
    table, _ = _table_and_deck(scene.view)
    piles: list[Pile] = [
        {"title": "Flower", "due": False, "cards": [_card(scene, table, table.secret)]}
    ]
    for row in table.rows:
        cards = [_card(scene, table, slot) for slot in row.slots]
        is_due = row.seat == table.due and not scene.attempt
        title = "You" if row.seat == table.me else row.seat.called
        title += "" if row.rising else ", in any order"
        piles.append({"title": title, "due": is_due, "cards": cards})
    known = {"Played": table.played, "Out": table.out}
    gone = [f"{word}: {', '.join(map(str, cards))}" for word, cards in known.items() if cards]
    under: list[PageBlock] = [say(". ".join(gone), "soft")] if gone else []
    if scene.attempt:
        return Tabletop(piles, under, puzzle_prompts(scene.attempt, "numbers"))
    under += (say(f"{claim}.", lead="Clue: ") for claim in table.claims)
    if scene.practice:
        return Tabletop(piles, under, {})
    return Tabletop(piles, under, _prompts(scene.view, scene.help))


def _claim_terms(view: View) -> ClaimTerms:
    table, deck = _table_and_deck(view)
    traits = [(f"card {card}", str(card)) for card in range(1, table.cards + 1)]
    traits += ((answer, deck.label(answer)) for answer in chain(*table.questions.values()))
    relations = ["is lower than", "is higher than"]
    example = f"{view.called(view.places[-1])} is odd and below 10"
    return ClaimTerms(traits, [*table.questions], relations, example)


def colours_of(view: View) -> dict[tuple[int, ...], str]:
    """Each colour's cards, with its name if it has one."""
    if not isinstance(view.table, FlowerTable):
        return {}
    table, deck = _table_and_deck(view)
    colours = table.questions.get("colour", {}).items()
    return {
        cards: "" if card_set(cards) in deck.unnamed_colours else name for name, cards in colours
    }


def _suits(view: View) -> dict[str, Suit]:
    """A colour whose name is not known has its shape alone."""
    (table, deck), suits = _table_and_deck(view), dict[str, Suit]()
    for cards, name in colours_of(view).items():
        shape = deck.shapes.get(card_set(cards), "")
        suits |= {str(card): {"shape": shape, "colour": name, "stem": ""} for card in cards}
    for stem in ("woody", "herbaceous"):
        for card in table.questions.get("stem", {}).get(stem, ()):
            suits.setdefault(str(card), {"shape": "", "colour": "", "stem": ""})["stem"] = stem
    return suits


def _card(scene: Scene, table: FlowerTable, slot: Slot) -> Card:
    _, deck = _table_and_deck(scene.view)
    captions: list[Caption] = [{"text": deck.label(answer)} for answer in slot.answers]
    card = slot.card
    if slot.name in scene.face_up:
        card, captions = scene.face_up[slot.name], []
    own = None if card else _own_cards(table).get(slot.name)
    name = f"{scene.view.called(slot.name)}, {card or 'face down'}{f', your {own}' if own else ''}"
    if slot.name in scene.safe:
        name += ", may be flipped"
        captions.insert(0, {"text": "\u2605 may flip", "marked": True})
    if own:
        return {
            "place": slot.name,
            "name": name,
            "face": "own",
            "text": str(own),
            "captions": captions,
        }
    back: Literal["secret", "flower"] = "secret" if slot is table.secret else "flower"
    return {
        "place": slot.name,
        "name": name,
        "face": "number" if card else back,
        "text": str(card or ""),
        "captions": captions,
        "candidates": "" if card else _candidates(scene, slot.name),
    }


def _own_cards(table: FlowerTable) -> dict[str, int]:
    slots = (slot.name for row in table.rows if row.seat == table.me for slot in row.slots)
    return dict(zip(slots, table.my_row, strict=False))


def _candidates(scene: Scene, place: str) -> str:
    """In a puzzle they are those that the solver's own marks leave."""
    cards: Collection[int] = ()
    if scene.attempt:
        marks = {card: scene.attempt.pencil(place, card) for card in scene.attempt.boxes[place]}
        ringed, blank = ([c for c in marks if marks[c] == mark] for mark in ("ringed", ""))
        cards = ringed or (blank if any(marks.values()) else ())
    elif isinstance(found := scene.solution, FlowerSolution):
        cards = found.secret if place == "secret" else found.hidden[place]
    return f"1 of {len(cards)}" if len(cards) > _MOST_WORN else " ".join(map(str, sorted(cards)))


def _numbers(
    table: FlowerTable, tap: Callable[[int], Button], off: Container[int | None] = ()
) -> Buttons:
    cards = range(1, table.cards + 1)
    return buttons(
        *(tap(c) | {"look": "disabled"} if c in off else tap(c) for c in cards), layout="numbers"
    )


def _answers(view: View, first: str, tap: Callable[[str], Button] = word) -> Iterator[Buttons]:
    table, deck = _table_and_deck(view)
    for question, answers in sorted(table.questions.items(), key=lambda pair: pair[0] != first):
        plain = question in ("range", "parity")
        taps = (
            tap(a) | {"label": deck.label(a), "detail": "" if plain else " ".join(map(str, cards))}
            for a, cards in answers.items()
        )
        yield buttons(*taps, layout="even", label=question)


def _asking(view: View, question: str) -> dict[str, Prompt]:
    """The rest of a turn, for a card that asks this question; or whose question is not known."""
    colours = colours_of(view)
    label = "Rename the colours" if all(colours.values()) else "Name the colours"
    naming = button(label, {"op": "colours_form"}) if colours else None
    return {
        f"slot {question}": {
            "title": ["Card ", 0, ": tap the Hidden card that it asks about"],
            "taps": {p: leading(view.label(p), f"answer {question}", p) for p in view.places[1:]},
            "offered": True,
        },
        f"answer {question}": {
            "title": [0, " at ", 1, ": the answer?"],
            "blocks": [*_answers(view, question), buttons(word("Nobody remembers", "?"), naming)],
        },
    }


def _prompts(view: View, help: Help) -> dict[str, Prompt]:
    (table, _), asks = _table_and_deck(view), asks_known(view.deck)
    questions = dict.fromkeys(["", *asks.values()]) if table.due else {}
    asking = {key: prompt for q in questions for key, prompt in _asking(view, q).items()}
    return {"start": _start(table, help, asks), **asking}


def _turning_up(view: View, place: str) -> Iterator[PageBlock]:
    table, _ = _table_and_deck(view)
    if any(slot.name == place and not slot.card for slot in table.slots):
        is_dealt = view.record.practice_line is not None
        yield heading(
            "To flip it, name its number" if is_dealt else "If it is flipped, tap its number"
        )
        yield _numbers(table, lambda card: word(card, f"flip {place} {card}"), table.played)


def _mending(view: View, words: list[str], edit: Send) -> Iterator[PageBlock]:
    table, _ = _table_and_deck(view)
    places = [slot.name for slot in table.slots]
    is_turn = words[0].isdigit() or words[0] == "?"
    has_place = words[2:] and words[1] in places
    if is_turn and has_place:
        yield heading("The answer")
        yield from _answers(view, "", lambda answer: instead(words, slice(2, None), answer, edit))
    if has_place and (is_turn or words[0] == "flip"):
        yield heading("The Hidden card")
        yield buttons(
            *(instead(words, 1, place, edit) | {"label": view.label(place)} for place in places)
        )
    numbered = {"flip": 2, "secret": 1}.get(words[0], 0)
    if (is_turn and has_place) or (numbered and words[-1].isdigit() and len(words) == numbered + 1):
        yield heading("The Question card" if is_turn else "Its number")
        yield _numbers(table, lambda card: instead(words, numbered, card, edit))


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
            "blocks": [cards],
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
    result = say(ending(table), "good" if table.won else "strong")
    return {"title": [whose_turn(table)], "blocks": [result, buttons(REVIEW, ANOTHER_GAME)]}


# A person's move in a game against bots.


def _moving(scene: Scene, seat: Seat) -> dict[str, Prompt]:
    """At a shared table, the move starts on the person's private sheet."""
    table, _ = _table_and_deck(scene.view)
    asking = table.step == "ask"
    blocks: list[PageBlock] = [*_move_buttons(table)]
    title = "Play a Question card, or tap a card to flip it"
    title = title if asking else "Flip any last cards, then guess"
    if table.me is None:
        own = button(
            f"Show {seat.called}'s cards", {"op": "private", "seat": seat.letter}, main=True
        )
        title, blocks = f"{seat.called} {'asks' if asking else 'guesses'} next", [buttons(own)]
    if not asking:
        blocks.append(buttons(button("Ask for the plan", {"op": "plan"}, waiting="The plan")))
    return {
        "start": {"title": [title], "blocks": blocks},
        "slot": {
            "title": ["Tap the Hidden card that the ", 0, " asks about"],
            "taps": {slot.name: word(slot.name) for slot in table.slots},
            "offered": True,
        },
    }


def _move_buttons(table: FlowerTable) -> Iterator[Buttons]:
    if table.step != "ask":
        gone = {*table.played, *table.my_row, *(slot.card for slot in table.slots)}
        yield _numbers(table, lambda card: word(card, f"guess {card}"), gone)
    elif held := questions_held(table):
        cards = (leading(card, "slot") | {"detail": f"asks {asks}"} for card, asks in held.items())
        yield buttons(*cards, layout="hand", label="My Question cards")


def own_move(table: FlowerTable, *, is_due: bool) -> list[PageBlock]:
    """For a private sheet."""
    row = say(f"{', '.join(map(str, table.my_row)) or 'none'}.", lead="My row: ")
    if not is_due:
        return [row, *cards_in_hand(table)]
    what = "Play a Question card" if table.step == "ask" else "Guess the Secret Flower"
    return [row, heading(what), *_move_buttons(table)]


FLOWER = GameScreens(
    _tabletop,
    _claim_terms,
    best_moves,
    setup="game flower {level} {players}\n",
    link_caution="It holds no private line and no remark.",
    mending=_mending,
    moving=_moving,
    turning_up=_turning_up,
    suits=_suits,
)
