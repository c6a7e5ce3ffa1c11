"""A solution of either game."""

from importlib import import_module

from cardsleuth import Solution
from cardsleuth_cli.screens.parts import show_warnings
from cardsleuth_cli.terminal import Screen


def show_solution(solution: Solution) -> None:
    screen = Screen()
    import_module(f"cardsleuth_cli.screens.{solution.view.record.game}").board(screen, solution)
    show_warnings(screen, solution.view)
    screen.show()
