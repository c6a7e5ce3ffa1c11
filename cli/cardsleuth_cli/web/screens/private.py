"""One Flower seat's own cards. They are in the page only while these sheets are open."""

from collections.abc import Container, Iterable

from cardsleuth import CardsleuthError, FlowerTable, Seat, Solution, Table
from cardsleuth.session.help import Help
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.present.solutions import odds
from cardsleuth_cli.web.protocol import Field, Form, PageBlock, Sheet
from cardsleuth_cli.web.screens.controls import asks_options, button, buttons, form, menu, sheet
from cardsleuth_cli.web.screens.screen import asking
from cardsleuth_cli.web.screens.sheets import explanation
from cardsleuth_cli.web.screens.telling import Teller


def seats_sheet(table: Table) -> Sheet:
    seats = (button(seat.called, {"op": "private", "seat": seat.letter}) for seat in table.seats)
    how = "Pick up the phone first. Your cards hide again when you close this, or after 45 idle seconds."
    return sheet("Whose cards?", say(how), buttons(*seats, layout="choices"))


def own_sheet(seat: Seat, *blocks: PageBlock) -> Sheet:
    return sheet(f"{seat.called}: private", *blocks, private=True)


def cards_blocks(table: FlowerTable, seat: Seat, help: Help, solution: Solution) -> list[PageBlock]:
    row, hand = (
        ", ".join(map(str, cards)) or "not entered" for cards in (table.my_row, table.my_hand)
    )
    enter = button(
        "Enter my cards", {"op": "cards_form", "seat": seat.letter}, main=not table.my_row
    )
    return [
        say(f"Row: {row}. Question cards: {hand}."),
        buttons(enter, *asking(help, seat.letter, None, advice=True)),
        *(odds(solution) if help.gives_answers else ()),
    ]


def trouble_blocks(error: CardsleuthError, seat: Seat, teller: Teller) -> list[PageBlock]:
    enter = button("Enter my cards", {"op": "cards_form", "seat": seat.letter}, main=True)
    clear = button("Clear my cards", {"op": "private", "seat": seat.letter, "statement": ""})
    return [
        *explanation(error, {"op": "mend", "seat": seat.letter}, teller),
        buttons(enter, clear),
    ]


def cards_form(table: FlowerTable, seat: Seat, known: Container[int]) -> Form:
    """`table` has the cards to start from, if it is the seat's own. What the `known` ask is not asked."""
    row = table.rows[table.seats.index(seat)]
    deck = range(1, table.cards + 1)

    def picks(name: str, label: str, most: int, cards: Iterable[int]) -> Field:
        return menu(name, f"{label}: pick {most}", deck) | {
            "most": most,
            "value": " ".join(map(str, cards)),
        }

    def asks(card: int) -> Field:
        options = asks_options(card, table.questions, "not said")
        value = {name: said for said, name in options}.get(table.my_asks.get(card, ""), str(card))
        return menu("asks", f"{card} asks", options) | {
            "value": value,
            "when": ("hand", [str(card)]),
        }

    label = "My Hidden cards" if row.rising else "My Hidden cards, from left to right"
    return form(
        f"cards/{seat.letter}/{seat.name}",
        button("Save", {"op": "enter_cards", "seat": seat.letter}),
        picks("row", label, len(row.slots), table.my_row) | {"in_order": not row.rising},
        picks("hand", "My Question cards", row.dealt, table.my_hand),
        *(asks(card) for card in deck if card not in known),
    )
