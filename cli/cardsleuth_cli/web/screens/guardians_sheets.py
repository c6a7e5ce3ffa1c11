"""Secret Guardians' sheets: advice, what is asked once it is taken, and the fronts to choose from."""

from collections.abc import Callable, Sequence

from cardsleuth import Advice, GuardiansTable, Place, RankedMove, View
from cardsleuth.model.position import CONDITIONS
from cardsleuth.play.noting import Noting, on_backs
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.present.reasons import about_advice, figures, first_moves
from cardsleuth_cli.web.protocol import Button, Buttons, PageBlock, Send, Sheet
from cardsleuth_cli.web.screens.controls import button, buttons, form, menu, sheet


def fronts(
    table: GuardiansTable, tap: Callable[[str], Button], guardian: str | None = None
) -> Buttons:
    """`tap` makes the button for a look. With a `guardian`, only its fronts are offered."""
    fitting = {look: names for look, names in table.fronts.items() if guardian in (None, names[0])}
    shown = (tap(look) | front_button(names) for look, names in (fitting or table.fronts).items())
    return buttons(*shown, layout="fronts")


GOT = "Which front did you get?"


def fronts_got(
    table: GuardiansTable, noting: Noting, tap: Callable[[str], Button]
) -> list[PageBlock]:
    """For a card from another hand. `tap` makes the button for what follows `seen PLACE`."""
    unsure = tap("?") | {"label": "Not sure"}
    if not noting.in_sight:
        return [fronts(table, tap), buttons(unsure)]
    unticked = tap(f"?\nelsewhere {' '.join(noting.in_sight)}") | {"label": "None that I ticked"}
    return [fronts(table, tap), buttons(unticked, unsure | {"detail": "clears the ticks"})]


def front_button(names: Sequence[str]) -> Button:
    guardian, *more = names
    if not more or more[0] in CONDITIONS:
        return {"label": guardian, "detail": " ".join(more)}
    return {"label": guardian, "detail": " ".join(more), "colour": more[0]}


def front_is_unnoted(place: Place) -> bool:
    return place.front and not place.noted


def advice_blocks(advice: Advice) -> list[PageBlock]:
    def taking(move: RankedMove) -> Send:
        alike = (other.line for other in advice.moves if move.line in (other.line, other.same_as))
        return {"op": "take_advice", "statement": "\n".join(alike)}

    return _advised(advice, taking)


def _advised(advice: Advice, taking: Callable[[RankedMove], Send]) -> list[PageBlock]:
    moves = (
        button(f"{m.words} (as good)" if m.tied else m.words, taking(m)) | {"detail": figures(m)}
        for m in first_moves(advice)
    )
    when = "to play it" if advice.view.record.practice_line else "once you have made it"
    how = say(f"Best first. Tap a move {when}.", "soft")
    return [how, buttons(*moves, layout="choices"), *about_advice(advice)]


def backs_form(table: GuardiansTable) -> list[PageBlock]:
    """Before advice on a draw from a table that is not followed. Nothing if there is no choice."""
    cities = table.names["city"]
    if not (cities[1:] and len(table.spots) > 1):
        return []
    backs = (
        menu("statement", city, [("", "No"), (str(number), "Yes")]) | {"radios": True}
        for number, city in enumerate(cities)
    )
    weigh = button("Weigh them", {"op": "advise"}, waiting="Advice")
    which = say("Which backs may you draw? Leave out the card that was just discarded.")
    return [which, form("", weigh, *backs)]


def advice_on_backs(advice: Advice, backs: Sequence[str]) -> list[PageBlock]:
    def drawing(move: RankedMove) -> Send:
        return {"op": "draw", "statement": move.line if backs else ""}

    return _advised(on_backs(advice, backs), drawing)


def advice_taken(view: View, noting: Noting, lines: Sequence[str]) -> Sheet | None:
    """What must still be asked, if anything, once one of these moves has been made."""
    table = view.table
    assert isinstance(table, GuardiansTable)
    moves = [line.split(maxsplit=2 if " names " in line else -1) for line in lines]
    _, verb, target, taken, *_ = [*moves[0], "", "", "", ""]
    if lines[1:]:
        at = 2 if any(move[2:3] != [target] for move in moves) else 3
        groups: dict[str, list[str]] = {}
        for line, move in zip(lines, moves, strict=True):
            groups.setdefault("".join(move[at : at + 1]), []).append(line)
        taps = (
            button(view.label(place), {"op": "take_advice", "statement": "\n".join(group)})
            for place, group in groups.items()
        )
        did = ("give" if at == 2 else "take") if verb == "swaps" else verb.removesuffix("s")
        return sheet(f"Which card did you {did}?", buttons(*taps, layout="fronts"))

    def noted(more: str) -> Send:
        return {"op": "note", "statement": lines[0] + more}

    if verb in ("names", "declares"):
        named = f"Is there a {target} facing out?"
        answers = (button(answer.title(), noted(f" {answer}")) for answer in ("yes", "no"))
        question = named if verb == "names" else f"Is the condition on {view.called(target)} met?"
        return sheet(question, buttons(*answers, layout="even"))
    if noting.mine_only and taken in table.places and front_is_unnoted(table.places[taken]):
        got = fronts_got(table, noting, lambda look: button(look, noted(f"\nseen {target} {look}")))
        return sheet(GOT, *got)
    return None
