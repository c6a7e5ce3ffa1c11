"""An error on the terminal, with its file, its deck and its repairs by number."""

from collections.abc import Sequence

from cardsleuth import CardsleuthError, ContradictionError, Repair
from cardsleuth.reading.deck import BUILT_IN, RULEBOOK
from cardsleuth_cli.present.blocks import Block, Item, say
from cardsleuth_cli.present.errors import about_repairs, fault, repair_in_words, title_of, why
from cardsleuth_cli.storage.settings import is_default
from cardsleuth_cli.terminal.drawing import show

REPAIRS_SHOWN = 5
EXIT_CODES = {"syntax": 2, "rule": 2, "contradiction": 3, "limit": 4}


def show_error(error: CardsleuthError) -> None:
    blocks = [
        say(error.where or error.text, "bad", lead=f"{title_of(error)}: "),
        *(fault(error) if error.where else ()),
    ]
    if error.caveat or error.deck not in ("", BUILT_IN, RULEBOOK):
        blocks.append(say(f"Deck: {error.deck}{f'. {error.caveat}' if error.caveat else ''}"))
    if is_default(error.deck):
        others = "'--deck rulebook' or '--deck built-in'"
        blocks.append(say(f"That is your default. To do without it, add {others}."))
    if isinstance(error, ContradictionError):
        blocks += [*why(error), about_repairs(error), numbered(error.repairs[:REPAIRS_SHOWN])]
        if more := len(error.repairs[REPAIRS_SHOWN:]):
            blocks.append(say(f"and {more} less likely, not shown", "soft"))
    show(blocks, stderr=True)


def numbered(repairs: Sequence[Repair]) -> Block:
    shown: list[Item] = [
        {"label": f"{number}.", "text": repair_in_words(repair), "depth": 0}
        for number, repair in enumerate(repairs, 1)
    ]
    return {"kind": "steps", "items": shown}
