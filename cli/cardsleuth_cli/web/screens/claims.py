"""The sheet on which a claim is typed, or put together from menus."""

from collections.abc import Sequence

from cardsleuth import View
from cardsleuth_cli.web.protocol import Field, PageBlock, Send, Sheet
from cardsleuth_cli.web.screens.controls import button, form, menu, panel, sheet
from cardsleuth_cli.web.screens.screen import GAMES

_HAVING = ("has a", "has no", "has exactly 1", "has exactly 2", "has at least 2")


def claim_sheet(
    view: View, send: Send, typed: str = "", trouble: Sequence[PageBlock] = ()
) -> Sheet:
    """`trouble` says why what was `typed` could not be read."""
    table = view.table
    places = [(p, "the Secret Flower" if p == "secret" else p) for p in view.places]
    traits, questions, relations, example = GAMES[view.record.game].claim_terms(table)
    relations += [f"has the same {question} as" for question in questions]
    seats = [(f"seat {seat.letter}", seat.called) for seat in table.seats]

    def asking(label: str, *fields: Field) -> PageBlock:
        return form("", button(label, send, waiting="Your claim"), *fields)

    words: Field = {
        "name": "claim",
        "label": f"A claim, such as \u201c{example}\u201d, or a question",
    }
    one = menu("claim", "Card", places), menu("claim", "Is or is not", ["is", "is not"])
    two = menu("claim", "This card", places), menu("claim", "Compared how", relations)
    held = menu("claim", "Who", seats), menu("claim", "How many", _HAVING)
    return sheet(
        "Check or ask",
        *trouble,
        asking("Check these words", words | {"value": typed, "required": True}),
        panel("One card", asking("Check", *one, menu("claim", "What", traits))),
        panel(
            "Two cards",
            asking("Compare", *two, menu("claim", "That card", places[::-1])),
            folded=True,
        ),
        panel(
            "What someone holds",
            asking("Check the hand", *held, menu("claim", "Of which", traits)),
            folded=True,
        ),
    )
