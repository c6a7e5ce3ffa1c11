"""The results of many games, as text, JSON or CSV."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from cardsleuth import Balance, Playtests, Rate
from cardsleuth.api.simulations import Interrupted, summed_up
from cardsleuth.lab.balance import GUESSES_IN_WORDS, LADDER_NOTE
from cardsleuth.lab.simulation import Difference, Interval, Simulation, checked_jobs
from cardsleuth.lab.workers import Crew
from cardsleuth.model.phrases import counted, listed
from cardsleuth.records.decks import csv_line
from cardsleuth_cli.storage import chosen_deck, with_deck
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.screen import Printout, note, progress_bar

# The result of `simulate` or `compare`, as text, JSON or CSV.

_LABELS = {
    "all_right": "Every guess right",
    "deduced": "Won with certainty",
    "stalled": "Stalled",
}
_STAND_INS = {
    "flower": "which card asks which question is a stand-in",
    "guardians": "a stand-in, whose colours and cities are invented",
}


def play_and_show(play: Callable[..., Simulation | Difference], json: bool, csv: bool) -> None:
    try:
        with terminal.progress_bar("Playing") as progress:
            result = play(progress=progress)
    except Interrupted as stop:
        _show(stop.result, json, csv)
        raise
    _show(result, json, csv)


def _show(result: Simulation | Difference, json: bool, csv: bool) -> None:
    if json:
        terminal.print_json(result.to_json())
        return
    if isinstance(result, Simulation) and result.rows:
        terminal.print_data(csv_rows(result.rows))
        return
    if csv:
        terminal.print_data(_csv(result))
        return
    screen = Printout()
    runs = [result] if isinstance(result, Simulation) else [result.first, result.second]
    run = runs[0]
    if run.partial:
        stopped = f"stopped after {run.games:,} of {counted(run.games_asked, 'game')}."
        screen.say(("Partial: ", "bold yellow"), stopped)
    if isinstance(result, Simulation):
        _simulation(screen, result)
    else:
        _difference(screen, result)
    screen.say()
    about_bots(screen, [each.settings for each in runs], run.game)
    screen.show()


def about_bots(screen: Printout, settings: Sequence[Mapping[str, Any]], game: str) -> None:
    for deck, stand_in in dict.fromkeys((each["deck"], each["stand_in"]) for each in settings):
        screen.say(f"Deck: {deck}" + (f" ({_STAND_INS[game]})" if stand_in else ""), hang=2)
    if any(each.get("reasoning", "exact") != "exact" for each in settings):
        screen.say(LADDER_NOTE)
    screen.say("These are bots' results, not people's.")


def _simulation(screen: Printout, run: Simulation) -> None:
    screen.say((_match(run), "bold"))
    screen.say(f"{counted(run.games, 'game')}, seed {run.seed}")
    if not run.games:
        return
    rates = {_label(run, name): rate for name, rate in run.rates.items()}
    if run.game == "flower":
        rates = {"Won": Rate(run.wins, run.games)} | rates
    screen.say()
    _rates(screen, rates)
    screen.say()
    for name, mean in run.means.items():
        ends = run.turns_interval
        spread = f" (95% interval {ends[0]:.2f} to {ends[1]:.2f})" if ends else ""
        screen.say(f"{name.replace('_', ' ').capitalize()} a game: {mean:.2f}{spread}")


def _difference(screen: Printout, result: Difference) -> None:
    runs = {"First": result.first, "Second": result.second}
    two_decks = result.first.deck.name != result.second.deck.name
    for name, run in runs.items():
        deck = f"; deck {run.deck.name}" if two_decks else ""
        screen.say((f"{name}: ", "bold"), _match(run) + deck, hang=2)
    screen.say(f"{counted(result.games, 'game')} each, seed {result.first.seed}")
    if not result.games:
        return
    who = "won" if result.first.game == "flower" else "(player 1 won)"
    screen.say()
    _rates(screen, {f"{name} {who}": Rate(run.wins, run.games) for name, run in runs.items()})
    screen.say()
    screen.say((result.text, "bold"))
    screen.say(
        f"The first alone won {counted(result.only_first, 'game')}, and the second alone "
        f"{result.only_second:,}."
    )


def _match(run: Simulation) -> str:
    settings, names = run.settings, run.strategies
    parts = [run.game.capitalize(), counted(len(names), "player")]
    if level := settings.get("level"):
        parts.insert(1, level)
    if level == "custom":
        parts += [f"{key} {' '.join(map(str, settings[key]))}" for key in ("rows", "hands")]
        parts.append(f"need {settings['need']}")
    if settings.get("alternate"):
        parts.append(
            "each deal from every seat" if settings.get("every_seat") else "seats alternated"
        )
    if "max_turns" in settings:
        parts.append(f"at most {counted(settings['max_turns'], 'turn')}")
    bots = f"all {names[0]}" if len(set(names)) == 1 else listed(names)
    budget = f", budget {settings['budget']:,}" if settings["budget"] else ""
    return f"{', '.join(parts)}: {bots}{budget}{skill_in_words(settings)}"


def skill_in_words(settings: Mapping[str, Any]) -> str:
    """To follow the bots' names."""
    parts = (
        [f"{settings['reasoning']} reasoning"]
        if settings.get("reasoning", "exact") != "exact"
        else []
    )
    parts += [f"{settings['slips']:.0%} slips"] if settings.get("slips") else []
    ways = listed((GUESSES_IN_WORDS[way] for way in settings.get("guess", "").split()), "or")
    return "".join(f", {part}" for part in parts) + (f"; guessing {ways}" if ways else "")


def _label(run: Simulation, name: str) -> str:
    kind, _, which = name.partition("_")
    if kind == "player":
        return f"Player {which} ({run.strategies[int(which) - 1].rpartition(':')[2]}) won"
    if kind == "seat":
        return f"Seat {which} won"
    return _LABELS.get(name, f"Won by '{name}'")


def _rates(screen: Printout, rates: dict[str, Rate]) -> None:
    rows = [["Outcome", "Games", "Rate", "95% interval"]]
    for label, rate in rates.items():
        low, high = map(_percent, rate.interval)
        rows.append([label, f"{rate.count:,}", _percent(rate.rate or 0), f"{low} to {high}"])
    screen.table(rows)


def _percent(share: float) -> str:
    """Reads 0.0% or 100.0% only when that is exact."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def _csv(result: Simulation | Difference) -> str:
    """A row a measure, each with its settings, so that the rows of many runs can be stacked."""
    if isinstance(result, Simulation):
        rows = list(_rows(result))
    else:
        first, second = list(_rows(result.first)), list(_rows(result.second))
        shared = {key: cell if cell == second[0][key] else None for key, cell in first[0].items()}
        gain = result.only_second - result.only_first
        rows = [
            {"side": "second minus first"}
            | shared
            | _measure("wins", gain, result.difference, result.interval),
            *({"side": "first"} | row for row in first),
            *({"side": "second"} | row for row in second),
        ]
    return csv_rows(rows)


def _rows(run: Simulation) -> Iterator[dict[str, object]]:
    about = {"games": run.games, "partial": run.partial, "seed": run.seed, "game": run.game}
    cells = {key: _cell(value) for key, value in (about | run.settings).items()}
    del cells["deck_sha256"]
    for name, rate in ({"wins": Rate(run.wins, run.games)} | run.rates).items():
        yield _measure(name, rate.count, rate.rate, rate.interval) | cells
    for name, mean in run.means.items():
        yield _measure(name, round(mean * run.games), mean, run.turns_interval) | cells


def _measure(
    name: str, count: int, value: float | None, ends: Interval | None
) -> dict[str, object]:
    low, high = ends or (None, None)
    return {"measure": name, "count": count, "per_game": value, "low": low, "high": high}


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return " ".join(map(str, value)) if isinstance(value, list) else value


def csv_rows(rows: Sequence[Mapping[str, object]]) -> str:
    return csv_line(rows[0]) + "".join(csv_line(map(_cell, row.values())) for row in rows)


# The deals that `balance` found.


def show_balance(found: Balance) -> None:
    screen, settings, first = Printout(), found.settings, found.deals[0]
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


# The summary of some playtests.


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
    screen = Printout()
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


def _show_wins(screen: Printout, rates: dict[str, Rate]) -> None:
    rows = [["", "Won", "Rate", "95% interval"]]
    for name, rate in rates.items():
        interval = "{:.0%} to {:.0%}".format(*rate.interval)
        rows.append([name, f"{rate.count:,} of {rate.games:,}", f"{rate.rate:.0%}", interval])
    screen.table(rows)


def name_the_skipped(playtests: Playtests) -> None:
    for error in playtests.skipped:
        note(("Skipped ", "yellow"), str(error))
