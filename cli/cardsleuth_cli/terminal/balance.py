"""The deals that `balance` found."""

from cardsleuth import Balance
from cardsleuth.model.phrases import counted, listed
from cardsleuth_cli.terminal.screen import Screen
from cardsleuth_cli.terminal.simulation import about_bots, skill_in_words


def show_balance(found: Balance) -> None:
    screen, settings, first = Screen(), found.settings, found.deals[0]
    bots = listed(dict.fromkeys(settings["strategies"]))
    players = counted(settings["players"], "player")
    screen.say(
        (f"Flower, {players}, need {settings['need']}: {bots}{skill_in_words(settings)}", "bold")
    )
    screen.say(
        f"Tried {found.tried:,} of {counted(found.candidates, 'deal')}, the most even first. These were then "
        f"played {first.games:,} times each, on a fresh seed."
    )
    screen.say()
    rows = [["Rows", "Hands", "Wins", "95% interval", "Right guesses by seat"]]
    for deal in found.deals:
        sizes = (",".join(map(str, cards)) for cards in (deal.rows, deal.hands))
        seats = " ".join(f"{share:.0%}" for share in deal.right_by_seat)
        rows.append(
            [*sizes, f"{deal.win_rate:.1%}", "{:.1%} to {:.1%}".format(*deal.interval), seats]
        )
    screen.table(rows)
    screen.say()
    if not found.reached:
        unreached = (
            f"The search found no deal within two points of {found.target:.1%}. "
            f"The nearest wins {first.win_rate:.1%}."
        )
        screen.say(("The target was not reached. ", "bold yellow"), unreached)
    about_bots(screen, [settings], "flower")
    screen.show()
