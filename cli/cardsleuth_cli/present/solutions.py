"""A solution of either game."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from cardsleuth import (
    Deck,
    FlowerSolution,
    FlowerTable,
    Slot,
    Solution,
    View,
)
from cardsleuth.model.phrases import capitalised, counted, percent
from cardsleuth_cli.present.blocks import (
    HANDED_OVER,
    Block,
    bars,
    before_the_reveal,
    fold,
    grid,
    heading,
    likeliest_first,
    say,
    whose,
    whose_turn,
)

if TYPE_CHECKING:
    from cardsleuth import GuardiansSolution

# A Flower solution: the flips, then the Secret Flower, then the note sheet.


def asks_known(deck: Deck) -> dict[int, str]:
    return {card: asks for card, (_, asks, *_) in enumerate(deck.table()[1:], 1) if asks}


def flips(solution: FlowerSolution) -> Iterator[Block]:
    yield heading("May be flipped" if solution.flips else "No card may be flipped.")
    for slot, card in solution.flips.items():
        yield say(capitalised(f"{solution.view.pointed_at([slot])} is {card}"), "good")


def flower_odds(solution: FlowerSolution) -> list[Block]:
    table = solution.view.table
    assert isinstance(table, FlowerTable)
    cells = {
        place: [cell.removesuffix("%") or "." for cell in row]
        for place, row in sheet_cells(solution).items()
    }
    rows = [["", *map(str, range(1, table.cards + 1))]]
    for slot in (table.secret, *table.slots):
        rows.append([_row_label(solution.view, slot), *cells[slot.name]])
    key = ". ruled out" + ("   * flipped" if any(slot.card for slot in table.slots) else "")
    sheet, ranked = grid("Note sheet", rows, "notes"), likeliest_first(solution.odds)
    return [
        heading("The Secret Flower"),
        *before_the_reveal(solution.view),
        bars(ranked),
        fold("Note sheet, in percent", sheet, say(key, "soft")),
    ]


def _row_label(view: View, slot: Slot) -> str:
    if slot.name == "secret":
        return view.label(slot.name)
    owner = "" if view.record.out_of_sight else view.table.seat(slot.name).name
    return f"{view.label(slot.name)}{'*' if slot.card else ' '} {owner}".strip()


def sheet_cells(solution: FlowerSolution) -> dict[str, list[str]]:
    """By place, each card's percentage, or nothing where it is ruled out."""
    cards = range(1, len(solution.view.deck.card_names) + 1)
    return {
        place: [percent(Fraction(counts[c], solution.worlds)) if c in counts else "" for c in cards]
        for place, counts in ({"secret": solution.secret} | solution.hidden).items()
    }


# Either game. Guardians loads late, so that a Flower answer need not wait for it.


def odds(solution: Solution) -> list[Block]:
    if isinstance(solution, FlowerSolution):
        return flower_odds(solution)
    from cardsleuth_cli.present.guardians import guardians_odds

    return guardians_odds(cast("GuardiansSolution", solution))


def ruling(solution: Solution) -> list[Block]:
    """What may be flipped or declared now, and no more."""
    if isinstance(solution, FlowerSolution):
        if not solution.flips:
            return [say("No card may be flipped.", "strong")]
        return [say(f"May be flipped: {solution.view.pointed_at([*solution.flips])}.", "good")]
    from cardsleuth_cli.present.guardians import declaration

    return declaration(cast("GuardiansSolution", solution))


def board(solution: Solution) -> list[Block]:
    view, table = solution.view, solution.view.table
    blocks = whose(view, f"{counted(solution.worlds, 'world')} left. {whose_turn(table)}.")
    if solution.handed_over:
        blocks.append(say(HANDED_OVER, "soft"))
    if isinstance(solution, FlowerSolution) and isinstance(table, FlowerTable):
        if table.me and not (table.my_row or table.my_hand):
            blocks.append(say("The record has no private line for this seat."))
        blocks += flips(solution)
    return blocks + odds(solution)
