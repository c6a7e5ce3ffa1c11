"""The sheets that open over the table: forms, and errors with their repairs."""

from collections.abc import Sequence

from cardsleuth import CardsleuthError, ContradictionError, Repair
from cardsleuth.flower.learning import Lesson
from cardsleuth.records.privacy import is_private
from cardsleuth_cli.present.blocks import about_repairs, disputed, fault, heading, say, why
from cardsleuth_cli.web.protocol import Button, Field, Form, PageBlock, RepairTaken, Send, Sheet
from cardsleuth_cli.web.screens.controls import (
    ADD,
    Teller,
    asks_options,
    button,
    buttons,
    deck_button,
    form,
    menu,
    panel,
    sheet,
)

_REPAIRS_SHOWN = 6
_OWN_REPAIRS_SHOWN = 3
_NEEDING_THE_DECK = ("needs_deck", "no_such_look", "no_such_face")


def statement_form(label: str) -> Form:
    typed: Field = {"name": "statement", "label": label, "required": True, "guarded": True}
    return form("statement", button("Add", ADD), typed)


def line_sheet(
    line: int, text: str, told: str, corrections: Sequence[Button], mending: Sequence[PageBlock]
) -> Sheet:
    """`told` is the line as a sentence, `text` what its form starts with, and `mending` its buttons."""
    typed: Field = {"name": "statement", "label": "Statement", "value": text}
    new: Field = {"name": "statement", "label": "A line to go before it", "required": True}
    edit: Send = {"op": "edit", "line": line}
    offered: list[PageBlock] = [
        heading("It should have been"),
        buttons(*corrections, layout="choices"),
    ]
    return sheet(
        told,
        *mending,
        *(offered if corrections else []),
        form("", button("Change it", edit), typed),
        form("", button("Insert it", {"op": "insert", "line": line}), new),
        buttons(button("Remove the line", edit)),
    )


def dispute_sheet(lesson: Lesson) -> Sheet:
    fields = (
        menu("statement", f"The {card} asks", asks_options(card, names, "not sure"))
        | {"radios": True}
        for card, names in lesson.disputed.items()
    )
    told = (say(disputed(card, *names)) for card, names in lesson.disputed.items())
    return sheet("Which is right?", *told, form("", button("Save", {"op": "settle_asks"}), *fields))


def error_sheet(error: CardsleuthError, refused: Send | None, teller: Teller) -> Sheet:
    """`refused` is the change that met the error, if a change did."""
    title = "That cannot be" if error.kind == "contradiction" else "That did not work"
    title = "That is not proved" if error.code == "unproven_flip" else title
    blocks = explanation(error, refused, teller)
    if refused and error.readings and error.typed == refused["statement"].strip():
        taps = (button(one, refused | {"statement": f"clue {one}"}) for one in error.readings)
        blocks[1:] = [say(f"{error.cause} Which do you mean?"), buttons(*taps, layout="choices")]
    if refused and refused["op"] in ("edit", "insert") and refused["statement"]:
        again: Send = {
            "op": "line_form",
            "line": refused["line"],
            "statement": refused["statement"],
        }
        blocks.append(buttons(button("Correct what I typed", again)))
    elif refused and refused.get("form") == "statement":
        blocks.append(buttons(button("Correct what I typed", {"op": "line_form"})))
    return sheet(title, *blocks)


def explanation(error: CardsleuthError, refused: Send | None, teller: Teller) -> list[PageBlock]:
    """A tap on a repair sends the `refused` change again, with that and the repairs before it."""
    blocks: list[PageBlock] = [*fault(error, teller.lines)]
    if teller.game and (error.fields.get("doubts_deck") or error.code in _NEEDING_THE_DECK):
        label = "Add my cards" if error.code == "needs_deck" else "Check my deck"
        blocks.append(buttons(deck_button(label, teller.game)))
    if not isinstance(error, ContradictionError):
        return blocks
    if refused:
        # Those of the line just entered come first: the player can see at a glance if that was the slip.
        entered = refused.get("line") or error.line
        own = [repair for repair in error.repairs if repair.line == entered][:_OWN_REPAIRS_SHOWN]
        taps = [
            _repair(repair, refused, teller) for repair in dict.fromkeys([*own, *error.repairs])
        ]
        blocks += [
            about_repairs(error, teller.when(error.line).lower()),
            buttons(*taps[:_REPAIRS_SHOWN], layout="choices"),
        ]
        if more := taps[_REPAIRS_SHOWN:]:
            blocks.append(
                panel(f"More repairs ({len(more)})", buttons(*more, layout="choices"), folded=True)
            )
    return [*blocks, *why(error)]


def _repair(repair: Repair, refused: Send, teller: Teller) -> Button:
    taken: RepairTaken = {"line": repair.line, "text": repair.text}
    label = teller.sentence(repair.text, repair.line) or "Leave it out"
    detail = "Add this" if repair.line is None else teller.when(repair.line)
    if refused.get("seat") and not is_private(repair.text):
        detail += ". This changes the open table, and the table is told."
    return button(label, refused | {"repair": [*refused.get("repair", ()), taken]}) | {
        "detail": detail
    }
