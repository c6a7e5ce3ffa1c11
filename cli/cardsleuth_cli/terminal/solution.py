"""A solution, apart from the other results so that `solve` loads no explainer."""

from collections.abc import Sequence

from cardsleuth import Solution
from cardsleuth_cli.present.blocks import Block
from cardsleuth_cli.present.solutions import board
from cardsleuth_cli.present.views import warned
from cardsleuth_cli.terminal.drawing import show


def show_solution(solution: Solution, *more: Sequence[Block]) -> None:
    show(board(solution), warned(solution.view.warnings), *more)
