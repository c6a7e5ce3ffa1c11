"""Secret Guardians' table. Only the moves that the table lists as legal are offered."""

from collections.abc import Iterable

from cardsleuth import GuardiansTable, Place
from cardsleuth_cli.present.blocks import quoted_lines, say
from cardsleuth_cli.web.protocol import Button, Caption, Card, Form, Pile, Prompt
from cardsleuth_cli.web.screens.controls import (
    REVIEW,
    button,
    buttons,
    form,
    leading,
    menu,
    word,
)
from cardsleuth_cli.web.screens.puzzle import PLAY_ON, puzzle_prompt
from cardsleuth_cli.web.screens.scene import Scene, Tabletop

_ACTIONS = {"flips": "Flip", "swaps": "Swap", "declares": "Declare", "discards": "Just discard"}


def guardians_top(scene: Scene, table: GuardiansTable) -> Tabletop:
    piles: list[Pile] = []
    for seat in table.seats:
        title = f"{seat.called} (you)" if seat == table.me else seat.called
        cards = [_card(scene, table, place) for place in table.hands[seat.letter]]
        piles.append({"title": title, "due": seat == table.due, "cards": cards})
    spots: list[Card] = [
        _card(scene, table, place)
        if place
        else {"place": spot, "name": f"{spot}, empty", "face": "empty", "text": "empty"}
        for spot, place in table.spots.items()
    ]
    piles.append({"title": "Table", "due": False, "cards": spots})
    if scene.is_puzzle:
        return Tabletop(piles, [], {"start": _puzzle(scene, table)})
    if table.due is None:
        title = f"{(table.winner or table.me).called} has won"
        return Tabletop(piles, [], {"start": {"title": [title], "blocks": [buttons(REVIEW)]}})
    unnoted = [place for place in table.places.values() if not place.noted]
    if to_note := [place for place in unnoted if _side(place) not in scene.marks]:
        return Tabletop(piles, [], {"start": _noting(table, to_note)})
    again = button(
        "Note the skipped cards", {"op": "unmark", "statement": ",".join(map(_side, unnoted))}
    )
    return Tabletop(piles, [buttons(again)] if unnoted else [], _prompts(table, table.due.called))


def answer_form(table: GuardiansTable, only: str) -> Form:
    fronts = [(look, " ".join(names)) for look, names in table.fronts.items()]
    fields = (
        menu(
            place.name,
            f"{place.name} ({place.city})" if place.city else place.name,
            fronts,
            blank=True,
        )
        for place in _unsolved(table)
        if only in ("", place.name)
    )
    return form("answer", button("Check", {"op": "answer"}), *fields)


def _side(place: Place) -> str:
    """The mark of a side that was skipped."""
    return f"{place.card}{'f' if place.front else 'b'}"


def _unsolved(table: GuardiansTable) -> list[Place]:
    return [place for place in table.my_hand if not (place.guardian and place.colour)]


def _card(scene: Scene, table: GuardiansTable, place: Place) -> Card:
    front = " ".join(filter(None, (place.guardian, place.colour)))
    text = (front if place.front else place.city) or "?"
    captions: list[Caption] = [{"text": "flipped"}] if place.flipped else []
    if place.name in scene.safe:
        captions.append({"text": "\u2605 wins", "marked": True})
    if front and not place.front:
        captions.append({"text": front})
    name = f"{place.name}, {text}{', flipped' if place.flipped else ''}"
    card: Card = {
        "place": place.name,
        "name": name,
        "face": "guardian" if place.front else "city",
        "text": text,
        "captions": captions,
    }
    if place.guardian:
        card["sign"] = table.names["guardian"].index(place.guardian)
    if place.colour:
        card["colour"], card["tint"] = place.colour, table.names["colour"].index(place.colour)
    return card


def _noting(table: GuardiansTable, places: list[Place]) -> Prompt:
    place = places[0]
    looks = [word(city, f"seen {place.name} {city}") for city in table.names["city"]]
    if place.front:
        looks = [
            word(names[0], f"seen {place.name} {look}") | {"detail": " ".join(names[1:])}
            for look, names in table.fronts.items()
        ]
    skip = button("Skip", {"op": "mark", "statement": _side(place)})
    skip_all = button(
        f"Skip all {len(places)}", {"op": "mark", "statement": ",".join(map(_side, places))}
    )
    return {
        "title": [f"What do you see on the {'front' if place.front else 'back'} of {place.name}?"],
        "blocks": [
            buttons(*looks, layout="fronts"),
            buttons(skip, skip_all if places[1:] else None),
        ],
        "asked": place.name,
    }


def _prompts(table: GuardiansTable, who: str) -> dict[str, Prompt]:
    moves = {
        verb: [m for m in table.moves if m.verb == verb] for verb in ("draws", "names", *_ACTIONS)
    }
    yes_or_no = [buttons(word("Yes", "yes"), word("No", "no"), layout="even")]

    def tapping(title: list[str | int], taps: Iterable[Button]) -> Prompt:
        return {"title": title, "taps": {tap["label"]: tap for tap in taps}, "offered": True}

    def asking(verb: str, taps: Iterable[Button] | None = None) -> Prompt:
        whole = (word(move.target, move.line) for move in moves[verb])
        return tapping([f"Tap the card that {who} {verb}"], taps or whole)

    if table.step == "draw":
        return {
            "start": asking("draws")
            | {"title": [f"Turn {table.turn}: tap the card that {who} draws"]}
        }
    if table.step == "discard":
        return {"start": asking("discards")}
    if table.step == "name":
        names = (leading(move.target, "heard", move.line) for move in moves["names"])
        return {
            "start": {
                "title": [f"Which guardian does {who} name?"],
                "blocks": [buttons(*names, layout="even")],
            },
            "heard": {"title": ["Is there a ", 0, " facing out?"], "blocks": yes_or_no},
        }
    actions = (leading(label, verb, "") for verb, label in _ACTIONS.items() if moves[verb])
    swaps = moves["swaps"]
    return {
        "start": {
            "title": [f"A yes. What does {who} do?"],
            "blocks": [buttons(*actions, layout="even")],
        },
        "flips": asking("flips"),
        "discards": asking("discards"),
        "declares": asking(
            "declares", (leading(m.target, "met", m.line) for m in moves["declares"])
        ),
        "met": {"title": ["Do the four cards meet the condition on ", 1, "?"], "blocks": yes_or_no},
        "swaps": asking(
            "swaps", (leading(m.target, "takes", m.line.rpartition(" ")[0]) for m in swaps)
        ),
        "takes": tapping(
            [f"Tap the card that {who} takes for ", 1], (word(m.using) for m in swaps)
        ),
    }


def _puzzle(scene: Scene, table: GuardiansTable) -> Prompt:
    clues = quoted_lines(scene.clues)
    taps = {
        p.name: button(p.name, {"op": "answer_form", "statement": p.name}) for p in _unsolved(table)
    }
    if not taps:
        return {
            "title": ["Solved: all your cards are known"],
            "blocks": [clues, buttons(PLAY_ON)],
            "tall": True,
        }
    how = say("Tap one of your cards once you know it.", "soft")
    return puzzle_prompt([clues, how], {"op": "answer_form"}, taps) | {"offered": True}
