"""A solution of either game."""

from cardsleuth import FlowerSolution, FlowerTable, GuardiansSolution, Solution
from cardsleuth.model.phrases import counted, listed
from cardsleuth_cli.present import flower, guardians
from cardsleuth_cli.present.blocks import Block, say
from cardsleuth_cli.present.views import HANDED_OVER, whose, whose_turn


def odds(solution: Solution) -> list[Block]:
    if isinstance(solution, FlowerSolution):
        return flower.odds(solution)
    assert isinstance(solution, GuardiansSolution)
    return guardians.odds(solution)


def ruling(solution: Solution) -> list[Block]:
    """What may be flipped or declared now, and no more."""
    if isinstance(solution, FlowerSolution):
        if not solution.flips:
            return [say("No card may be flipped.", "strong")]
        return [say(f"May be flipped: {listed(solution.flips)}.", "good")]
    assert isinstance(solution, GuardiansSolution)
    return guardians.declaration(solution)


def board(solution: Solution) -> list[Block]:
    view, table = solution.view, solution.view.table
    blocks = whose(view, f"{counted(solution.worlds, 'world')} left. {whose_turn(table)}.")
    if solution.handed_over:
        blocks.append(say(HANDED_OVER, "soft"))
    if isinstance(solution, FlowerSolution) and isinstance(table, FlowerTable):
        if table.me and not (table.my_row or table.my_hand):
            blocks.append(say("The record has no private line for this seat."))
        blocks += flower.flips(solution)
    return blocks + odds(solution)
