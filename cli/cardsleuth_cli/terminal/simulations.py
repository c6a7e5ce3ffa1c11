"""The results of many games, as text, JSON or CSV."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from cardsleuth import Balance, Playtests, Rate, Report
from cardsleuth.api.simulations import Interrupted, summed_up
from cardsleuth.lab.match import GUESSES_IN_WORDS, LADDER_NOTE, STRATEGIES
from cardsleuth.lab.simulation import Difference, Interval, Simulation, checked_crew, in_percent
from cardsleuth.model.phrases import counted, listed
from cardsleuth.records.decks import csv_line
from cardsleuth_cli.present.blocks import Block, grid, heading, items, say
from cardsleuth_cli.storage import chosen_deck, with_deck
from cardsleuth_cli.terminal.screen import note, print_data, print_json, progress_bar, show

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
        with progress_bar("Playing") as progress:
            result = play(progress=progress)
    except Interrupted as stop:
        _show(stop.result, json, csv)
        raise
    _show(result, json, csv)


def _show(result: Simulation | Difference, json: bool, csv: bool) -> None:
    if json:
        print_json(result.to_json())
    elif isinstance(result, Difference):
        if csv:
            print_data(csv_rows([*_paired_rows(result)]))
        else:
            _show_difference(result)
    elif result.rows or csv:
        print_data(csv_rows(result.rows or [*_rows(result)]))
    else:
        _show_simulation(result)


def _show_simulation(run: Simulation) -> None:
    title = [say(_match(run), "strong"), say(f"{counted(run.games, 'game')}, seed {run.seed}")]
    rates = {"Won": Rate(run.wins, run.games)} if run.game == "flower" else {}
    # Unless the players move on, the seats' rows would repeat theirs.
    names = (name for name in run.rates if run.settings.get("alternate") or "seat_" not in name)
    rates |= {_label(run, name): run.rates[name] for name in names}
    ends = run.turns_interval
    spread = f" (95% interval {ends[0]:.2f} to {ends[1]:.2f})" if ends else ""
    means = [
        say(f"{name.replace('_', ' ').capitalize()} a game: {mean:.2f}{spread}")
        for name, mean in run.means.items()
    ]
    show([*_stopped(run), *title], _table(rates), means, _about_bots(run.game, run.settings))


def _show_difference(result: Difference) -> None:
    runs = {"First": result.first, "Second": result.second}
    first, other = result.first, result.other_way
    two_decks = first.deck.name != result.second.deck.name
    title = [
        say(
            _match(run) + (f"; deck {run.deck.name}" if two_decks else ""),
            "strong",
            lead=f"{name}: ",
        )
        for name, run in runs.items()
    ]
    title.append(say(f"{counted(result.games, 'game')} each, seed {first.seed}"))
    who = "won" if first.game == "flower" else "(player 1 won)"
    rates = {f"{name} {who}": Rate(run.wins, run.games) for name, run in runs.items()}
    if other:
        way = "with the plan" if other.first.settings["guess"] == "plan" else "by favourites"
        for name, run in zip(runs, (other.first, other.second), strict=True):
            rates[f"{name} won {way}"] = Rate(run.wins, run.games)
    alone = (
        f"Of the {counted(result.games, 'game')}, the first alone won {result.only_first:,}, and "
        f"the second alone {result.only_second:,}."
    )
    show(
        [*_stopped(other.first if other else first), *title],
        _table(rates),
        [say(result.text, "strong"), say(alone)] if result.games else [],
        _about_bots(first.game, first.settings, result.second.settings),
    )


def _stopped(run: Simulation) -> list[Block]:
    stopped = f"stopped after {run.games:,} of {counted(run.games_asked, 'game')}."
    return [say(stopped, "warning", lead="Partial: ")] if run.partial else []


def _about_bots(game: str, *settings: Mapping[str, Any]) -> list[Block]:
    lines = [
        f"Deck: {each['deck']}" + (f" ({_STAND_INS[game]})" if each["stand_in"] else "")
        for each in settings
    ]
    lines += (each["house_rule"] for each in settings if each.get("house_rule"))
    lines += (LADDER_NOTE for each in settings if each.get("reasoning") not in (None, "exact"))
    return [*map(say, dict.fromkeys(lines)), say("These are bots' results, not people's.")]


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
    return f"{', '.join(parts)}: {_bots(settings)}"


def _bots(settings: Mapping[str, Any]) -> str:
    names = settings["strategies"]
    bots = f"all {names[0]}" if len(set(names)) == 1 else listed(names)
    skill = f", budget {settings['budget']:,}" if settings["budget"] else ""
    if settings.get("reasoning") not in (None, "exact"):
        skill += f", {settings['reasoning']} reasoning"
    if settings.get("slips"):
        skill += f", {100 * settings['slips']:g}% slips"
    if ways := settings.get("guess"):
        skill += f"; guessing {listed((GUESSES_IN_WORDS[way] for way in ways.split()), 'or')}"
    only = " (the built-in bots only)" if skill and set(names) - set(STRATEGIES) else ""
    return bots + skill + only


def _label(run: Simulation, name: str) -> str:
    kind, _, which = name.partition("_")
    if kind == "player":
        return f"Player {which} ({run.strategies[int(which) - 1].rpartition(':')[2]}) won"
    if kind == "seat":
        return f"Seat {which} won"
    return _LABELS.get(name, f"Won by '{name}'")


def _table(rates: Mapping[str, Rate], title: str = "Outcome") -> list[Block]:
    rows = [
        [label, f"{rate.count:,} of {rate.games:,}", *_figures(rate.rate, rate.interval)]
        for label, rate in rates.items()
        if rate.rate is not None
    ]
    return [grid(title, [[title, "Games", "Rate", "95% interval"], *rows])] if rows else []


def _figures(rate: float, interval: Interval) -> tuple[str, str]:
    return in_percent(rate, 1), " to ".join(in_percent(end, 1) for end in interval)


def _paired_rows(result: Difference, way: str = "") -> Iterator[dict[str, object]]:
    first, second = [*_rows(result.first)], [*_rows(result.second)]
    shared = {key: cell if cell == second[0][key] else None for key, cell in first[0].items()}
    gain = result.only_second - result.only_first
    difference = shared | _measure("wins", gain, result.difference, result.interval)
    for side, rows in {
        "second minus first": [difference],
        "first": first,
        "second": second,
    }.items():
        yield from ({"side": side + way} | row for row in rows)
    if result.other_way:
        yield from _paired_rows(result.other_way, ", the other way")


def _rows(run: Simulation) -> Iterator[dict[str, object]]:
    """A row a measure, each with its settings, so that the rows of many runs can be stacked."""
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
    settings, first = found.settings, found.deals[0]
    title = f"Flower, {settings['players']} players, need {settings['need']}: {_bots(settings)}"
    tried = (
        f"Tried {found.tried:,} of {counted(found.candidates, 'deal')}, the most even first. These were then "
        f"played {first.games:,} times each, on a fresh seed."
    )
    rows = [["Rows", "Hands", "Wins", "95% interval", "Right guesses by seat"]]
    for deal in found.deals:
        sizes = (",".join(map(str, cards)) for cards in (deal.rows, deal.hands))
        seats = " ".join(map(in_percent, deal.right_by_seat))
        rows.append([*sizes, *_figures(deal.win_rate, deal.interval), seats])
    unreached = (
        f"The search found no deal within two points of {found.target:.1%}. "
        f"The nearest wins {first.win_rate:.1%}."
    )
    warning = (
        [] if found.reached else [say(unreached, "warning", lead="The target was not reached. ")]
    )
    show(
        [say(title, "strong"), say(tried)],
        [grid("Deals", rows)],
        [*warning, *_about_bots("flower", settings)],
    )


def show_report(report: Report, output: str) -> None:
    wrote = say(f": {report.games:,} games, seed {report.seed}.", "strong", lead=f"Wrote {output}")
    show([items(("-", finding) for finding in report.findings)], [say(report.caveat), wrote])


# The summary of some playtests.


def sum_up(paths: Sequence[str], deck: str | None, jobs: int | None) -> Playtests:
    """Each record gets the deck that it would get alone."""
    with progress_bar("Reviewing") as progress:
        chosen = chosen_deck(deck)
        crew = checked_crew(jobs, progress)
        return summed_up(paths, lambda record: with_deck(record, chosen), crew)


def show_playtests(playtests: Playtests) -> None:
    same = {n if n == "players" else f"bots: {n}": rate for n, rate in playtests.same_deals.items()}
    show(
        [heading("Playtests"), items(("-", finding) for finding in playtests.findings)],
        _table(playtests.setups, "Wins by setup"),
        _table(same, "Wins on the same deals"),
        _table(playtests.practice.setups if playtests.practice else {}, "Wins in practice"),
    )


def name_the_skipped(playtests: Playtests) -> None:
    for error in playtests.skipped:
        note(("Skipped ", "yellow"), str(error))
