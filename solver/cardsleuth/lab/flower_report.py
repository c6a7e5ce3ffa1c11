"""The games that a Flower report plays, and what it says of them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from math import log2, sqrt
from random import Random
from statistics import fmean, variance

from cardsleuth.engines.count import count
from cardsleuth.flower.bots import RUNGS, tier_that_fixes
from cardsleuth.flower.deck import FlowerDeck, Question
from cardsleuth.flower.rules import Setup
from cardsleuth.lab import flower_referee, plots
from cardsleuth.lab.balance import GUESSES_IN_WORDS, LADDER_NOTE, match_of, seconds_a_game
from cardsleuth.lab.match import STRATEGIES, Match
from cardsleuth.lab.playtests import Playtests
from cardsleuth.lab.sections import (
    RATE_COLUMNS,
    Counts,
    Point,
    Section,
    Study,
    cells,
    histogram,
    mean,
    middle,
    percent,
    point,
    scaled,
    share,
    with_interval,
)
from cardsleuth.lab.simulation import Rate
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.proof import TIERS
from cardsleuth.ruleset import Z

# The games that a Flower report plays, and what it counts in them.

BUDGET = 200
SHUFFLES = 12
MILLIBITS = 1_000  # Counts are whole numbers, so that their sums do not depend on the order.
SIZES = {
    "random": 4_000,
    "greedy": 8_000,
    "best": 150,
    "rung": 250,
    "traced": 150,
    "one question": 4_000,
    "shuffled": 2_000,
}
PLAYED_ANYWAY = {"exact": "greedy", "best": "best"}
"""The rungs that are also strategies, with the names of their studies."""

_COSTS = {"random": 1e-4, "greedy": 2.5e-4, "best": 2e-4 * BUDGET}


def asked(deck: FlowerDeck) -> list[Question]:
    return [question for question in deck.questions if question.name in deck.asks]


def traced(setups: Sequence[Setup]) -> list[Setup]:
    """Expert has Regular's deal, and greedy asks the same questions in both."""
    return [setup for setup in setups if setup.level != "expert"] or list(setups)


def central(setups: Sequence[Setup]) -> list[Setup]:
    """Those on which changes to the deck are tried."""
    return [setup for setup in setups if setup.level == "regular"] or list(setups)


def plan(
    deck: FlowerDeck, setups: Sequence[Setup], seed: int, scale: float
) -> dict[Hashable, Study]:
    sizes = {name: scaled(games, scale) for name, games in SIZES.items()}

    def study(setup: Setup, strategy: str, games: range, asks: Sequence[str]) -> Study:
        match = Match(replace(deck, asks=tuple(asks)), (strategy,) * setup.players, setup, BUDGET)
        return Study(match, games, _outcomes, _COSTS[strategy])

    studies: dict[Hashable, Study] = {}
    for setup in setups:
        for strategy in _COSTS:
            studies[strategy, setup] = study(setup, strategy, range(sizes[strategy]), deck.asks)
    for setup in traced(setups):
        match = studies["greedy", setup].match
        studies["traced", setup] = Study(match, range(sizes["traced"]), _trace, 0.02)
    for setup, rung in product(traced(setups), RUNGS):
        games = range(sizes["rung"] // 2 if rung.strategy == "best" else sizes["rung"])
        match = match_of(rung, deck, setup, BUDGET)
        if rung.name not in PLAYED_ANYWAY:
            studies[rung.name, setup] = Study(match, games, _outcomes, seconds_a_game(match))
    for setup in central(setups):
        games = range(max(sizes["one question"] // len(central(setups)), 1))
        for question in asked(deck):
            asks = [question.name] * len(deck)
            studies["only", question.name, setup] = study(setup, "greedy", games, asks)
        for number in range(SHUFFLES):
            asks = Random(f"shuffle {seed} {number}").sample(deck.asks, len(deck))
            # Each has deals of its own, so that the spread due to sampling is known.
            games = range(number * sizes["shuffled"], (number + 1) * sizes["shuffled"])
            studies["shuffled", number, setup] = study(setup, "greedy", games, asks)
    return studies


def _outcomes(match: Match, seed: int, games: range) -> Counter[str]:
    batch = flower_referee.play(match, seed, games, records=False)
    batch.counts["won"] = sum(batch.wins)
    return batch.counts


def _trace(match: Match, seed: int, games: range) -> Counter[str]:
    """Greedy games, followed turn by turn on open information."""
    referee, counts = flower_referee.Referee(match, seed, games), Counter[str]()
    referee.play()
    opening = count(referee.game(0).public(0)).worlds
    counts[f"worlds 0 {opening}"] = len(games)
    for game in map(referee.game, range(len(games))):
        before, known = opening, set[int]()
        for turn, (card, _) in enumerate(game.moves, 1):
            tally = count(position := game.public(turn))
            counts[f"worlds {turn} {tally.worlds}"] += 1
            bits = round(MILLIBITS * log2(before / tally.worlds))
            counts[f"bits {game.deck.asks[card - 1]} {bits}"] += 1
            forced = {slot for slot, cards in enumerate(tally.slots) if len(cards) == 1}
            counts.update(tier_that_fixes(position, slot) for slot in forced - known)
            before, known = tally.worlds, forced
    return counts


# The sections of a Flower report that are about who is playing: the ladder of bots, and playtests.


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


# What a Flower report says of its games.

_GROUPS_NAMED = 6


def _name(setup: Setup) -> str:
    return f"{setup.level.capitalize()} with {setup.players} players"


def _short(setup: Setup) -> str:
    return f"{setup.level.capitalize()}, {setup.players} players"


def _where(setups: Sequence[Setup]) -> str:
    return _name(setups[0]) if len(setups) == 1 else f"the {setups[0].level.capitalize()} setups"


@dataclass(frozen=True)
class FlowerResults:
    deck: FlowerDeck
    setups: Sequence[Setup]
    counts: Counts

    def sections(self) -> list[Section]:
        return [
            self._wins(),
            self._luck(),
            self._worlds(),
            self._questions(),
            self._twins(),
            self._deductions(),
            self._shuffles(),
            ladder_section(traced(self.setups), self.counts),
        ]

    def facts(self) -> dict[str, str]:
        setup = central(self.setups)[0]
        games = {s: self.counts[s, setup]["games"] for s in (*STRATEGIES, "traced")}
        shuffled = self.counts["shuffled", 0, setup]["games"]
        setups = "Simple, Regular and Expert, with 2 to 5 players, as in the rulebook."
        if len(self.setups) == 1:
            setups = (
                f"{_name(setup)}. Hidden cards by seat: {listed(setup.rows)}. Question cards: "
                f"{listed(setup.hands)}. To win: {setup.need} right."
            )
        return {
            "Setups": setups,
            "Games a setup": f"{listed(f'{games[s]:,} {s}' for s in STRATEGIES)}. "
            f"{games['traced']:,} of the greedy games are followed turn by turn, and each of "
            f"{SHUFFLES} shuffles has {shuffled:,} games.",
            "Bots": "Every seat has the same bot. Random asks anything; greedy asks what it expects "
            "to tell the table most; best plays its options out. Random and greedy guess "
            f"{GUESSES_IN_WORDS['favourite']}, from exact odds; "
            f"best guesses {GUESSES_IN_WORDS['full']}. Only the lower rungs of the ladder miss a deduction, "
            "and no bot reads a signal into another's choice.",
            "Budget of best": f"{BUDGET} play-outs a move. That is small, to save time, so best is "
            "weaker here than it can be.",
        }

    def _won(self, key: Hashable) -> Rate:
        return Rate(self.counts[key]["won"], self.counts[key]["games"])

    def _pooled(self, keys: Sequence[Hashable]) -> Counter[str]:
        return sum((self.counts[key] for key in keys), Counter())

    def _wins(self) -> Section:
        def greedy(setup: Setup) -> Rate:
            return self._won(("greedy", setup))

        def average(strategy: str) -> str:
            return percent(fmean(share(self._won((strategy, setup))) for setup in self.setups))

        def spread(setups: Sequence[Setup]) -> tuple[Setup, Setup]:
            ranked = sorted(setups, key=lambda setup: share(greedy(setup)))
            return ranked[0], ranked[-1]

        hardest, easiest = spread(self.setups)
        finding = (
            f"Greedy bots win {with_interval(greedy(hardest))} of games in {_name(hardest)}. "
            f"Random bots win {average('random')}, and best {average('best')}."
        )
        if len(self.setups) > 1:
            low, high = spread(central(self.setups))
            finding = (
                f"Greedy bots win from {percent(share(greedy(hardest)))} of games in "
                f"{_name(hardest)} to {percent(share(greedy(easiest)))} in {_name(easiest)}. In "
                f"Regular they win {listed(percent(share(greedy(s))) for s in central(self.setups))}"
                f" with {listed(s.players for s in central(self.setups))} players, a gap of "
                f"{100 * (share(greedy(high)) - share(greedy(low))):.0f} points. Over all setups "
                f"random wins {average('random')}, greedy {average('greedy')} and best "
                f"{average('best')}."
            )
        panels: dict[str, dict[str, list[Point | None]]] = {}
        table: list[Sequence[object]] = [["level", "players", "strategy", *RATE_COLUMNS]]
        for setup in self.setups:
            for strategy in STRATEGIES:
                rate = self._won((strategy, setup))
                series = panels.setdefault(setup.level.capitalize(), {})
                series.setdefault(strategy, []).append(point(rate))
                table.append([setup.level, setup.players, strategy, *cells(rate)])
        ticks = [*dict.fromkeys(str(setup.players) for setup in self.setups)]
        svg = plots.dots("wins", panels, ticks, ("Players", "Games won"))
        method = (
            f"Random and greedy guess {GUESSES_IN_WORDS['favourite']}, and best {GUESSES_IN_WORDS['full']}. "
            "Bars are 95% Wilson intervals. Best plays fewer games, so its bars are longer."
        )
        return Section("wins", "How often the team wins", finding, method, svg, table)

    def _luck(self) -> Section:
        def outcomes(counts: Counter[str]) -> list[int]:
            won, deduced = counts["won"], counts["deduced"]
            return [deduced, won - deduced, counts["games"] - won]

        names = ["won by deduction", "won with luck", "lost"]
        every = self._pooled([("greedy", setup) for setup in self.setups])
        rates = {
            setup: Rate(counts["won"] - counts["deduced"], counts["won"])
            for setup in self.setups
            if (counts := self.counts["greedy", setup])["won"]
        }
        finding = "Greedy bots won no game, by deduction or by luck."
        if rates:
            finding = (
                f"{percent(every['deduced'] / every['won']).capitalize()} of greedy bots' wins are "
                "deduced; the rest need a lucky guess."
            )
        if len(rates) > 1:
            luckiest = max(rates, key=lambda setup: share(rates[setup]))
            finding += (
                f" Luck counts most in {_name(luckiest)}, where it gives "
                f"{percent(share(rates[luckiest]))} of the wins."
            )
        table: list[Sequence[object]] = [["level", "players", "strategy", *names]]
        table += [
            [setup.level, setup.players, strategy, *outcomes(self.counts[strategy, setup])]
            for setup in self.setups
            for strategy in STRATEGIES
        ]
        rows = [outcomes(self.counts["greedy", setup]) for setup in self.setups]
        parts = {name: [row[at] / sum(row) for row in rows] for at, name in enumerate(names)}
        svg = plots.stacks("luck", [*map(_short, self.setups)], parts, "Games of greedy bots")
        method = (
            "A win is deduced if enough players to win were certain of the Secret Flower. The data "
            "has the other strategies too."
        )
        return Section("luck", "Deduction or luck", finding, method, svg, table)

    def _worlds(self) -> Section:
        panels: dict[str, dict[str, list[Point]]] = {}
        table: list[Sequence[object]] = [
            ["level", "players", "turn", "median", "10th percentile", "90th percentile"]
        ]
        courses = {}
        for setup in traced(self.setups):
            counts, turns = self.counts["traced", setup], range(len(setup.turn_order) + 1)
            courses[setup] = course = [middle(histogram(counts, f"worlds {t}")) for t in turns]
            panels.setdefault(setup.level.capitalize(), {})[f"{setup.players} players"] = course
            table += [[setup.level, setup.players, turn, *course[turn]] for turn in turns]
        widest = max(courses, key=lambda setup: courses[setup][-1][0])
        finding = (
            f"In {_name(widest)}, the questions cut {courses[widest][0][0]:,} possible layouts of "
            f"the cards to a median of {courses[widest][-1][0]:,}."
        )
        if len(courses) > 1:
            finding += " No setup leaves more open."
        ticks = [str(turn) for turn in range(max(map(len, courses.values())))]
        labels = ("Questions asked", "Worlds left")
        svg = plots.dots("worlds", panels, ticks, labels, scale="log", joined=True)
        method = (
            "A world is a layout of the Hidden cards and the Secret Flower that fits all open "
            "information; each player, who sees their own cards, has fewer. Points are medians of "
            "greedy games, and bars cover the middle 80%. Expert has the same deal as Regular."
        )
        return Section("worlds", "Worlds left by turn", finding, method, svg, table)

    def _questions(self) -> Section:
        setups = central(self.setups)
        played = self._pooled([("traced", setup) for setup in traced(self.setups)])
        bits: dict[str, Point | None] = {}
        alone: dict[str, Rate] = {}
        table: list[Sequence[object]] = [
            ["question", "cards", "times asked", "bits", "bits low", "bits high"]
            + [f"alone: {column}" for column in RATE_COLUMNS]
        ]
        for name in (question.name for question in asked(self.deck)):
            told = [number / MILLIBITS for number in histogram(played, f"bits {name}")]
            bits[name] = mean(told) if len(told) > 1 else None
            counts = self._pooled([("only", name, setup) for setup in setups])
            alone[name] = Rate(counts["won"], counts["games"])
            about = [name, self.deck.asks.count(name), len(told)]
            table.append([*about, *(bits[name] or (None,) * 3), *cells(alone[name])])
        worth = {name: told[0] for name, told in bits.items() if told}
        finding = "Too few questions were asked to say what they are worth."
        if worth:
            most, least = (pick(worth, key=worth.__getitem__) for pick in (max, min))
            finding = (
                f"A turn that asks “{most}” tells the table {worth[most]:.1f} bits on average."
            )
            if most != least:
                finding = (
                    f"The question “{most}” tells the table most, {worth[most]:.1f} bits a turn, "
                    f"and “{least}” least, {worth[least]:.1f}. If every card asked “{most}”, greedy "
                    f"bots would win {percent(share(alone[most]))} of games in {_where(setups)}; "
                    f"with “{least}”, {percent(share(alone[least]))}."
                )
        svg = plots.bars(
            "questions",
            list(bits),
            {
                "Bits a turn": (list(bits.values()), ".1f"),
                "Games won if every card asked it": ([*map(point, alone.values())], ".0%"),
            },
        )
        method = (
            "One bit halves the worlds left. A turn's bits include what showing the played card "
            f"tells. The win rates are from {counted(next(iter(alone.values())).games, 'game')} a "
            f"question in {_where(setups)}. Bars are 95% intervals; those for bits treat turns as "
            "independent."
        )
        return Section("questions", "What each question is worth", finding, method, svg, table)

    def _twins(self) -> Section:
        cards = range(1, len(self.deck) + 1)
        answers = {card: tuple(q.answer_for(card)[1] for q in asked(self.deck)) for card in cards}
        apart = {
            (low, high): sum(a != b for a, b in zip(answers[low], answers[high], strict=True))
            for low, high in combinations(cards, 2)
        }
        groups: dict[tuple[int, ...], list[int]] = {}
        for card in cards:
            groups.setdefault(answers[card], []).append(card)
        twins = [listed(group) for group in groups.values() if len(group) > 1]
        fewest = min(apart.values())
        closest = sum(number == fewest for number in apart.values())
        finding = (
            f"Every two cards can be told apart by at least {counted(fewest, 'question')}; "
            f"{closest} of the {counted(len(apart), 'pair')} differ in no more than that."
        )
        if twins:
            more = len(twins) - _GROUPS_NAMED
            rest = f"; and {counted(more, 'more group')}" if more > 0 else ""
            finding = (
                f"No question tells these cards apart: {'; '.join(twins[:_GROUPS_NAMED])}{rest}. "
                "Only their order in a row, or seeing one elsewhere, can."
            )
        table: list[Sequence[object]] = [["card", "other card", "questions that tell them apart"]]
        table += [[*pair, number] for pair, number in apart.items()]
        svg = plots.pairs("pairs", apart, len(cards))
        method = (
            "For each pair of cards, the number of questions that they answer differently. Darker "
            "is closer, and 0 means that no question tells them apart. This is exact, not sampled."
        )
        return Section("pairs", "Cards that are hard to tell apart", finding, method, svg, table)

    def _deductions(self) -> Section:
        setups = traced(self.setups)
        rows = [[self.counts["traced", setup][tier] for tier in TIERS] for setup in setups]
        totals = [sum(column) for column in zip(*rows, strict=True)]
        games = self._pooled([("traced", setup) for setup in setups])["games"]
        finding = "Open information fixed no card in the games that were followed."
        if forced := sum(totals):
            shares = (f"{percent(n / forced)} {t}" for n, t in zip(totals, TIERS, strict=True))
            finding = (
                f"Open information fixes {forced / games:.1f} cards a game. Of those deductions, "
                f"{listed(shares).replace(' easy', ' are easy')}."
            )
        table: list[Sequence[object]] = [["level", "players", "games", *TIERS]]
        for setup, row in zip(setups, rows, strict=True):
            table.append([setup.level, setup.players, self.counts["traced", setup]["games"], *row])
        parts = {str(t): [row[at] / (sum(row) or 1) for row in rows] for at, t in enumerate(TIERS)}
        names = [f"{_short(setup)} ({sum(row):,})" for setup, row in zip(setups, rows, strict=True)]
        svg = plots.stacks("deductions", names, parts, "Deductions (their number in brackets)")
        method = (
            "Each card is graded on the turn that fixes it in a greedy game, by the easiest "
            "techniques that prove it. Easy combines answers and cards seen; medium adds a row's "
            "order and a card with one place left; hard adds places that share their cards; "
            "fiendish needs a supposition. The tiers have not been tested on people."
        )
        return Section("deductions", "How hard the deductions are", finding, method, svg, table)

    def _shuffles(self) -> Section:
        table: list[Sequence[object]] = [["level", "players", "shuffle", *RATE_COLUMNS]]
        rows, beyond_chance, moved = {}, [], {}
        for setup in central(self.setups):
            own = self._won(("greedy", setup))
            rates = [self._won(("shuffled", number, setup)) for number in range(SHUFFLES)]
            for label, rate in [("none", own), *enumerate(rates, 1)]:
                table.append([setup.level, setup.players, label, *cells(rate)])
            shares = [*map(share, rates)]
            rows[_short(setup)] = (share(own), *own.interval), shares
            noise = fmean(p * (1 - p) for p in shares) / (rates[0].games - 1)
            beyond_chance.append(variance(shares) - noise)
            moved[setup] = share(own), min(shares), max(shares)
        setup = max(moved, key=lambda s: max(abs(moved[s][0] - end) for end in moved[s]))
        usual, low, high = map(percent, moved[setup])
        finding = (
            f"When the questions are shuffled among the cards, greedy bots win {low} to {high} of "
            f"games in {_name(setup)}, against {usual} with this deck"
            f"{', and no Regular setup moves further' if len(moved) > 1 else ''}. "
        )
        deviation = 100 * sqrt(max(fmean(beyond_chance), 0))
        finding += (
            "With sampling error taken out, the shuffles' standard deviation is roughly "
            f"{deviation:.1f} points."
            if deviation >= 0.05
            else "The shuffles differ from each other no more than sampling error would explain."
        )
        svg = plots.swarms("shuffles", rows, "Games won by greedy bots")
        method = (
            f"{SHUFFLES} shuffles, each of which keeps every card's answers and the number of cards "
            "that ask each question. Each has deals of its own, so part of their spread is sampling "
            "error. The bar is a 95% interval."
        )
        title = "Does it matter which card asks what?"
        return Section("shuffles", title, finding, method, svg, table)
