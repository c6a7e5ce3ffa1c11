"""The Guardians prompts that ask what the player sees."""

from collections.abc import Callable, Container, Iterable, Sequence

from cardsleuth import GuardiansTable, Place, Seat
from cardsleuth.model.clues import CONDITIONS
from cardsleuth.session.keeping import Keeping
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import Button, Buttons, Prompt, Send
from cardsleuth_cli.web.screens.controls import NOTE, button, buttons, leading, word
from cardsleuth_cli.web.screens.scene import Scene


def side_of(place: Place) -> str:
    """The mark of a side that was skipped."""
    return f"{place.card}{'f' if place.front else 'b'}"


def fronts(
    table: GuardiansTable, tap: Callable[[str], Button], only: Container[str] = ()
) -> Buttons:
    """`tap` makes the button for a look."""
    shown = ((look, names) for look, names in table.fronts.items() if not only or look in only)
    return buttons(*(tap(look) | _front(names) for look, names in shown), layout="fronts")


def _front(names: Sequence[str]) -> Button:
    guardian, *more = names
    if not more or more[0] in CONDITIONS:
        return {"label": guardian, "detail": " ".join(more)}
    return {"label": guardian, "detail": " ".join(more), "colour": more[0]}


def _backs(table: GuardiansTable, tap: Callable[[str], Button], any_back: str = "") -> Buttons:
    """`any_back` labels the one button of a deck that has no cities."""
    if not table.names["city"]:
        return buttons(tap("?") | {"label": any_back, "look": "main"})
    return buttons(*(tap(city) | {"label": city} for city in table.names["city"]), layout="fronts")


def noting_prompts(
    scene: Scene, table: GuardiansTable, places: Sequence[Place]
) -> dict[str, Prompt]:
    place, (line, last) = places[0], [*scene.statements.items()][-1]
    start, send = f"seen {place.name}", NOTE
    # What a flip or a draw showed goes on its own line, so that a repair moves the two together.
    match last.split():
        case [_, "flips", place.name]:
            start, send = last, {"op": "edit", "line": line}
        case [seat, "draws", _] if place.name == f"{seat}4":
            start, send = last, {"op": "edit", "line": line}
    skip = button("Skip", {"op": "mark", "statement": side_of(place)})
    skip_all = button(
        f"Skip all {len(places)}", {"op": "mark", "statement": ",".join(map(side_of, places))}
    )
    joining = place in table.my_hand and not place.front and not scene.turns
    flipped = leading("It is flipped", "flipped", f"flipped {place.name}\n") if joining else None

    def seen(look: str) -> Button:
        return word(look, f"{start} {look}", send)

    looks = fronts(table, seen) if place.front else _backs(table, seen)
    prompts: dict[str, Prompt] = {
        "start": {
            "title": [
                f"What do you see on the {'front' if place.front else 'back'} of {place.name}?"
            ],
            "blocks": [looks, buttons(skip, skip_all if places[1:] else None, flipped)],
            "asked": place.name,
        }
    }
    if flipped:
        prompts["flipped"] = {
            "title": [f"What do you see on the front of {place.name}?"],
            "blocks": [fronts(table, lambda look: word(look, f"{start} {look}", NOTE))],
            "asked": place.name,
        }
    return prompts


def waiting_prompt(table: GuardiansTable, keeping: Keeping) -> Prompt:
    """Between my turns, when only those are noted."""
    ticks: Iterable[Button] = (
        button("", {"op": "tick", "number": card})
        | _front(front)
        | {"look": "pressed" if ticked else "released", "toggles": True}
        for card, (front, ticked) in enumerate(keeping.fronts())
    )
    how = "On your turn, tap the back that you draw."
    lost = leading("Someone took a card of mine", "gap", "missed")
    return {
        "title": ["Tick the fronts that you can see"],
        "blocks": [
            buttons(*ticks, layout="fronts", label="Fronts in sight"),
            *([say(how, "strong")] if table.names["city"] else []),
            _backs(table, lambda city: button(city, {"op": "draw", "statement": city}), "I draw"),
            buttons(lost),
        ],
    }


def flipped_prompt(table: GuardiansTable) -> Prompt:
    """It follows a tap whose word is `flipped`."""
    taps = {p.name: word(p.name, send=NOTE) for p in table.my_hand if not p.flipped}
    return {"title": ["Tap the card whose front you see"], "taps": taps, "offered": True}


def gap_prompt(table: GuardiansTable, send: Send) -> Prompt:
    """It follows a tap whose word is `missed`, and leads back to itself."""
    here = "catching up" if send.get("follow") else "gap"
    hand = [place for place in table.my_hand if not place.name.endswith("4")]
    return {
        "title": ["Tap any card of yours that was swapped away"],
        "taps": {place.name: leading(place.name, here) for place in hand},
        "offered": True,
        "blocks": [buttons(word("Done", "", send) | {"look": "main"})],
    }


def hand_prompts(table: GuardiansTable, marks: Container[str]) -> dict[str, Prompt]:
    """After a gap: the next hand that has not been given, a card at a time. Nothing if none is left."""

    def skipped(seat: Seat) -> str:
        return f"hand {table.hands[seat.letter][0].card}"

    seat = next((seat for seat in table.unsure if skipped(seat) not in marks), None)
    if seat is None:
        return {}
    names = [place.name for place in table.hands[seat.letter]]
    skip = buttons(button(f"Skip {seat.called}'s hand", {"op": "mark", "statement": skipped(seat)}))
    prompts = [
        _hand_card(table, seat, name, then)
        for name, then in zip(names, [*names[1:], ""], strict=True)
    ]
    prompts[0]["blocks"] = [*prompts[0]["blocks"], skip]
    return dict(zip(["start", *names[1:]], prompts, strict=True))


def _hand_card(table: GuardiansTable, seat: Seat, place: str, following: str) -> Prompt:
    def tap(lines: str) -> Button:
        if following:
            return leading("", following, f"{lines}\n")
        return word("", f"{lines}\nhand {seat.letter} ? ? ?", NOTE)

    return {
        "title": [f"{seat.called}'s {place}: its front, or its back if it is flipped"],
        "blocks": [
            fronts(table, lambda look: tap(f"seen {place} {look}")),
            _backs(table, lambda city: tap(f"flipped {place}\nseen {place} {city}"), "Flipped"),
        ],
        "asked": place,
    }
