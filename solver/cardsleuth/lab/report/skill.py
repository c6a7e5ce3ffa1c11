"""The sections of a Flower report that are about who is playing: the ladder of bots, and playtests."""

from collections.abc import Sequence
from statistics import fmean

from cardsleuth.games.flower.rules import Setup
from cardsleuth.lab.ladder import GUESSES_IN_WORDS, LADDER_NOTE
from cardsleuth.lab.playtests.summary import Playtests
from cardsleuth.lab.report import plots
from cardsleuth.lab.report.flower_studies import PLAYED_ANYWAY
from cardsleuth.lab.report.sections import (
    RATE_COLUMNS,
    Point,
    Section,
    cells,
    percent,
    point,
    share,
)
from cardsleuth.lab.report.studies import Counts
from cardsleuth.lab.simulation.rates import Rate
from cardsleuth.strategy.advice import Z
from cardsleuth.strategy.flower.players import RUNGS


def ladder_section(setups: Sequence[Setup], counts: Counts) -> Section:
    table: list[Sequence[object]] = [["level", "players", "rung", "guessing", *RATE_COLUMNS]]
    means: dict[str, Point] = {}
    for rung in RUNGS:
        played = [counts[PLAYED_ANYWAY.get(rung.name, rung.name), setup] for setup in setups]
        rates = [Rate(each["won"], each["games"]) for each in played]
        table += (
            [s.level, s.players, rung.name, rung.guess, *cells(r)]
            for s, r in zip(setups, rates, strict=True)
        )
        mean = fmean(map(share, rates))
        half = Z * (sum(share(r) * (1 - share(r)) / r.games for r in rates) ** 0.5) / len(rates)
        means[rung.name] = mean, max(mean - half, 0), min(mean + half, 1)
    easy, exact, spoken, best = (
        percent(means[name][0]) for name in ("easy", "exact", "best with the plan", "best")
    )
    finding = (
        f"Skill moves the win rate from {easy} to {best}"
        f"{', on average over the setups' if setups[1:] else ''}. "
        f"Bots that guess {GUESSES_IN_WORDS['favourite']} win {easy} with only the easy deductions, "
        f"and {exact} with exact odds. The best questions win {spoken} "
        f"when guessing {GUESSES_IN_WORDS['plan']}, and {best} "
        f"{GUESSES_IN_WORDS['full']}."
    )
    method = (
        "Easy, medium and hard know only what that tier of deduction shows. They and exact ask greedy "
        f"questions and guess their favourites. {LADDER_NOTE} Expert is left out unless it is the one "
        "setup. Bars are 95% intervals."
    )
    svg = plots.bars("ladder", list(means), {"Games won": ([*means.values()], ".0%")})
    return Section("ladder", "How much skill matters", finding, method, svg, table)


def playtests_section(playtests: Playtests) -> Section:
    rates = {f"played: {name}": rate for name, rate in playtests.setups.items() if rate.games}
    rates |= {f"same deals: {name}": rate for name, rate in playtests.same_deals.items()}
    table: list[Sequence[object]] = [["games", *RATE_COLUMNS]]
    table += ([name, *cells(rate)] for name, rate in rates.items())
    svg = plots.bars(
        "playtests", list(rates) or [""], {"Games won": ([*map(point, rates.values())], ".0%")}
    )
    method = (
        "These are the records that were given as playtests; the report cannot tell who played them. Bots "
        "replay each deal that is wholly known. The rung most alike is the one that best predicts each "
        f"question, flip and guess. Records skipped: {len(playtests.skipped)}. Bars are 95% intervals."
    )
    return Section("playtests", "Playtests", " ".join(playtests.findings), method, svg, table)
