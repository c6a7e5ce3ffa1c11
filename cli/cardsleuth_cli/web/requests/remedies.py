"""The page's own remedies, by code: a phone has no flags, commands or folders."""

from cardsleuth import CardsleuthError
from cardsleuth.model.notes import Note
from cardsleuth_cli.present.errors import complaint
from cardsleuth_cli.web.protocol import Fault

_MY_CARDS = "Remove it, and enter the cards under My cards"
REMEDIES = {
    "advice_needs_cards": "Enter them under My cards.",
    "advice_needs_seat": "Ask for it under My cards.",
    "advice_out_of_turn": "Note that turn first.",
    "advice_too_early": "Add the moves up to your turn first.",
    "advice_too_late": "Undo a move to get advice on it.",
    "card_twice": "Renumber this one or that in row {first_row}.",
    "long_proof": "The help level Everything still gives the answer.",
    "looks_private": f"{_MY_CARDS}.",
    "may_be_private": f"Mend it if it is a turn. {_MY_CARDS}, if it is private.",
    "more_help_needed": "Choose more under Help.",
    "needs_deck": "Tap Add my cards, under the table.",
    "no_folder": "Open its file, or choose a deck, above.",
    "no_header": "You can also type the cards into the deck editor.",
    "no_owner": "If they are yours, enter them again.",
    "no_such_face": "See Menu, My Guardians deck.",
    "rows_not_given": "Each can be checked once the guesses and everybody's cards are noted.",
    "unnamed_answer": "Type '{question} of N', where N is any card of that {question}, or name the "
    "answers under Menu, My Flower deck.",
}


def in_page_words(value: object) -> object:
    """A reply, or any part of one, with every note in it worded for the page."""
    match value:
        case Note() if value.code in REMEDIES:
            return f"{value.cause} {REMEDIES[value.code].format_map(value.fields)}"
        case dict():
            return {key: in_page_words(part) for key, part in value.items()}
        case list() | tuple():
            return [*map(in_page_words, value)]
    return value


def fault_of(error: CardsleuthError) -> Fault:
    words = (str(in_page_words(note)) for note in (complaint(error), error.caveat) if note)
    is_private = error.code == "typed_in_the_open"
    return {"text": " ".join(words), "line": error.line, "private": is_private}
