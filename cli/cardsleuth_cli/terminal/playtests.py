"""The summary of some playtests."""

from collections.abc import Sequence

from cardsleuth import Playtests, Rate
from cardsleuth.api.playtesting import summed_up
from cardsleuth.lab.arranging import checked_jobs
from cardsleuth.lab.simulation.chores import Crew
from cardsleuth_cli.storage.settings import chosen_deck, with_deck
from cardsleuth_cli.terminal.screen import Screen, note, progress_bar


def sum_up(paths: Sequence[str], deck: str | None, jobs: int | None) -> Playtests:
    """Each record gets the deck that it would get alone."""
    with progress_bar("Reviewing") as progress:
        chosen = chosen_deck(deck)
        return summed_up(
            paths,
            lambda record: with_deck(record, chosen),
            Crew(checked_jobs(1, jobs), None, progress),
        )


def show_playtests(playtests: Playtests) -> None:
    screen = Screen()
    screen.heading("Playtests")
    for finding in playtests.findings:
        screen.say(f"- {finding}", hang=2)
    if setups := {name: rate for name, rate in playtests.setups.items() if rate.games}:
        screen.heading("Wins by setup")
        _show_wins(screen, setups)
    if same := playtests.same_deals:
        screen.heading(f"Wins on the {same['players'].games:,} deals that are wholly known")
        _show_wins(
            screen,
            {name if name == "players" else f"bots: {name}": rate for name, rate in same.items()},
        )
    screen.show()


def _show_wins(screen: Screen, rates: dict[str, Rate]) -> None:
    rows = [["", "Won", "Rate", "95% interval"]]
    for name, rate in rates.items():
        interval = "{:.0%} to {:.0%}".format(*rate.interval)
        rows.append([name, f"{rate.count:,} of {rate.games:,}", f"{rate.rate:.0%}", interval])
    screen.table(rows)


def name_the_skipped(playtests: Playtests) -> None:
    for error in playtests.skipped:
        note(("Skipped ", "yellow"), str(error))
