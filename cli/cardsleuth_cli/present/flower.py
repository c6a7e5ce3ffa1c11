"""A Flower solution: the flips, then the Secret Flower, then the note sheet."""

from collections.abc import Iterator
from fractions import Fraction

from cardsleuth import Deck, FlowerSolution, FlowerTable
from cardsleuth.model.phrases import percent
from cardsleuth_cli.present.blocks import Block, bars, fold, grid, heading, likeliest_first, say
from cardsleuth_cli.present.views import before_the_reveal


def asks_known(deck: Deck) -> dict[int, str]:
    return {card: asks for card, (_, asks, *_) in enumerate(deck.table()[1:], 1) if asks}


def flips(solution: FlowerSolution) -> Iterator[Block]:
    yield heading("May be flipped" if solution.flips else "No card may be flipped.")
    for slot, card in solution.flips.items():
        owner = solution.view.table.seat(slot).name
        yield say(f" ({owner})" if owner else "", "good", lead=f"{slot} is {card}")


def odds(solution: FlowerSolution) -> list[Block]:
    table = solution.view.table
    assert isinstance(table, FlowerTable)
    cells = {
        place: [cell.removesuffix("%") or "." for cell in row]
        for place, row in sheet_cells(solution).items()
    }
    rows = [["", *map(str, range(1, table.cards + 1))], ["secret", *cells["secret"]]]
    for slot in table.slots:
        label = f"{slot.name}{'*' if slot.card else ' '} {table.seat(slot.name).name}"
        rows.append([label.strip(), *cells[slot.name]])
    key = ". ruled out" + ("   * flipped" if any(slot.card for slot in table.slots) else "")
    sheet, ranked = grid("Note sheet", rows, "notes"), likeliest_first(solution.odds)
    return [
        heading("The Secret Flower"),
        *before_the_reveal(solution.view),
        bars(ranked),
        fold("Note sheet, in percent", sheet, say(key, "soft")),
    ]


def sheet_cells(solution: FlowerSolution) -> dict[str, list[str]]:
    """By place, each card's percentage, or nothing where it is ruled out."""
    cards = range(1, len(solution.view.deck.card_names) + 1)
    return {
        place: [percent(Fraction(counts[c], solution.worlds)) if c in counts else "" for c in cards]
        for place, counts in ({"secret": solution.secret} | solution.hidden).items()
    }
