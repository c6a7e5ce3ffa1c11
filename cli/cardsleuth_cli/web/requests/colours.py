"""Naming the Flower colours whose names the built-in deck does not know."""

from dataclasses import replace

from cardsleuth import ReadError, parse_deck
from cardsleuth.reading.sheet import csv_line
from cardsleuth.reading.words import fold, tidy
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import Field, Reply
from cardsleuth_cli.web.requests.playing import changed_reply
from cardsleuth_cli.web.requests.request import DECK_NAME, Request
from cardsleuth_cli.web.screens.controls import button, form, sheet
from cardsleuth_cli.web.screens.flower import unnamed_answers


def names_form(asked: Request) -> Reply:
    unnamed = unnamed_answers(asked.view.table)
    fields: list[Field] = [
        {"name": answer, "label": f"Cards {cards}"} for answer, cards in unnamed.items()
    ]
    how = say(
        "Look at these cards, and type what you call their colour. Later games keep the names."
    )
    submit = button("Use these names", {"op": "name_colours"})
    return {"sheet": sheet("Name the colours", how, form("colours", submit, *fields))}


def name_them(asked: Request) -> Reply:
    view = asked.view
    names = {answer: tidy(asked.string(answer)) or answer for answer in unnamed_answers(view.table)}
    rows = view.deck.table()
    answers = [names.get(cell, cell) for cell in {cell for row in rows[1:] for cell in row[2:]}]
    for name in names.values():
        if [*map(fold, answers)].count(fold(name)) > 1:
            raise ReadError(
                f"'{name}' would stand for two answers.", "Give each its own name.", "twice"
            )
    text = "".join(csv_line(names.get(cell, cell) for cell in row) for row in rows)
    deck = parse_deck(text, source=DECK_NAME).to_csv()
    with_it = replace(asked, fields=asked.fields | {"deck": deck})
    with_it.session.view()
    reply = changed_reply(with_it, None, [say("The colours have their names.", "good")])
    return reply | {"deck": deck, "names_deck": "flower"}
