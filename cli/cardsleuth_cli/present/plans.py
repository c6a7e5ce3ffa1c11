"""The table's plan for its guesses."""

from fractions import Fraction

from cardsleuth import Plan
from cardsleuth.model.phrases import counted, percent
from cardsleuth_cli.present.blocks import Block, fold, heading, items, say


def plan_blocks(plan: Plan) -> list[Block]:
    def chance(wins: int) -> str:
        return percent(Fraction(wins, plan.worlds))

    lines = [(f"{seat.called}:", f"{plan.lines[seat.letter]}.") for seat in plan.view.table.seats]
    figures = (
        f"With this plan the team wins {chance(plan.wins)}: {plan.wins:,} of "
        f"{counted(plan.worlds, 'world')}. If each guesses their own favourite, it wins "
        f"{chance(plan.favourite_wins)}."
    )
    blocks: list[Block] = [
        heading("How to guess"),
        items(lines),
        say(figures, "strong"),
        say(plan.why),
    ]
    if plan.favourite_wins > plan.wins:
        blocks = [
            heading("How to guess"),
            say("Each guess your own favourite: the card that is likeliest, given your own row."),
            say(
                f"That wins {chance(plan.favourite_wins)}: {plan.favourite_wins:,} of "
                f"{counted(plan.worlds, 'world')}. The best short lists that were found win "
                f"{chance(plan.wins)}.",
                "strong",
            ),
            fold("The short lists", items(lines), say(plan.why)),
        ]
    if most := plan.ceiling:
        ceiling = f"CP-SAT proves that the best possible guessing wins {chance(most.wins)}."
        if not most.proved:
            ceiling = (
                f"The best guessing that CP-SAT found wins {chance(most.wins)}, and it proves that "
                f"none wins more than {chance(most.bound)}."
            )
        blocks.append(say(ceiling))
    return blocks
