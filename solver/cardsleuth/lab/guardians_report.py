"""The games that a Guardians report plays, and what it says of them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from cardsleuth.lab import match as guardians_referee
from cardsleuth.lab import plots
from cardsleuth.lab.match import STRATEGIES, Match
from cardsleuth.lab.sections import (
    RATE_COLUMNS,
    Counts,
    Point,
    Section,
    Study,
    cells,
    histogram,
    middle,
    percent,
    point,
    scaled,
    share,
    with_interval,
)
from cardsleuth.lab.simulation import Rate
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.position import CONDITIONS
from cardsleuth.records.decks import Deck
from cardsleuth.records.words import LETTERS

# The games that a Guardians report plays, and what it counts in them.

BUDGET = 32
MAX_TURNS = 100
SIZES = {"random": 50, "greedy": 2_000, "best": 60}
_COSTS = {"random": 0.01, "greedy": 0.002, "best": 0.08}  # For each player.


def plan(deck: Deck, tables: Sequence[int], max_turns: int, scale: float) -> dict[Hashable, Study]:
    return {
        (strategy, players): Study(
            Match(deck, (strategy,) * players, budget=BUDGET, max_turns=max_turns),
            range(scaled(games, scale)),
            _outcomes,
            _COSTS[strategy] * players,
        )
        for players in tables
        for strategy, games in SIZES.items()
    }


def _outcomes(match: Match, seed: int, games: range) -> Counter[str]:
    """One game at a time, since the referee gives only the sum of the lengths."""
    counts: Counter[str] = Counter()
    for number in games:
        game = guardians_referee.play(match, seed, range(number, number + 1), records=False).counts
        counts.update(game)
        if not game["stalled"]:
            counts[f"length {game['turns']}"] += 1
    return counts


# What a Guardians report says of its games.

_PLAYING = ("greedy", "best")  # Random bots finish too few games to say how games end.
_CONDITIONS = dict(zip(CONDITIONS, ("one colour", "four colours", "two pairs"), strict=True))


@dataclass(frozen=True)
class GuardiansResults:
    tables: Sequence[int]
    max_turns: int
    counts: Counts

    def sections(self) -> list[Section]:
        return [self._length(), self._seats(), self._conditions(), self._stalls()]

    def facts(self) -> dict[str, str]:
        games = (f"{self.counts[s, self.tables[0]]['games']:,} {s}" for s in STRATEGIES)
        return {
            "Setups": f"{listed(self.tables)} players, for at most "
            f"{counted(self.max_turns, 'turn')}.",
            "Games a setup": f"{listed(games)}.",
            "Bots": "Every seat has the same bot. Random makes any legal move; greedy goes for its "
            "own win and ignores opponents; best looks a turn ahead and blocks too. None forgets "
            "a card that it has seen.",
            "Budget of best": f"{BUDGET} sampled deals a move. That is small, to save time, so "
            "best is weaker here than it can be.",
        }

    def _of_wins(self, name: str, strategy: str, tables: Sequence[int]) -> Rate:
        counts = [self.counts[strategy, players] for players in tables]
        return Rate(sum(c[name] for c in counts), sum(c["games"] - c["stalled"] for c in counts))

    def _length(self) -> Section:
        table: list[Sequence[object]] = [
            ["strategy", "players", "games won", "median", "10th percentile", "90th percentile"]
        ]
        series: dict[str, list[Point | None]] = {strategy: [] for strategy in _PLAYING}
        sentences = []
        for strategy in _PLAYING:
            medians = {}
            for players in self.tables:
                lengths = histogram(self.counts[strategy, players], "length")
                found = middle(lengths) if lengths else None
                series[strategy].append(found)
                table.append([strategy, players, len(lengths), *(found or (None,) * 3)])
                if found:
                    medians[players] = found[0]
            sentences.append(
                f"Among {strategy} bots, a game that is won takes a median of "
                f"{listed(medians.values())} turns with {listed(medians)} players."
                if medians
                else f"No {strategy} bot won a game."
            )
        labels = ("Players", "Turns")
        svg = plots.dots("length", {"": series}, [*map(str, self.tables)], labels, scale="linear")
        method = (
            "A turn is one player's. Points are medians, and bars cover the middle 80% of games. "
            "Stalled games are left out."
        )
        return Section("length", "How long a game lasts", " ".join(sentences), method, svg, table)

    def _seats(self) -> Section:
        table: list[Sequence[object]] = [["strategy", "players", "seat", *RATE_COLUMNS]]
        panels: dict[str, dict[str, list[Point | None]]] = {}
        for players in self.tables:
            series = panels[f"{players} players"] = {}
            for strategy in _PLAYING:
                seats = LETTERS[:players]
                rates = [self._of_wins(f"seat_{seat}", strategy, [players]) for seat in seats]
                series[strategy] = [*map(point, rates)]
                table += [
                    [strategy, players, n, *cells(r)] for n, r in zip(seats, rates, strict=True)
                ]
        first = {players: self._of_wins("seat_a", "greedy", [players]) for players in self.tables}
        first = {players: rate for players, rate in first.items() if rate.games}
        finding = "Greedy bots finished no game, so the seats cannot be compared."
        if first:
            ahead = [n for n, rate in first.items() if rate.interval[0] > 1 / n]
            behind = [n for n, rate in first.items() if rate.interval[1] < 1 / n]
            verdicts = [
                f"Going first is a clear {word} with {listed(tables)} players."
                for word, tables in (("advantage", ahead), ("handicap", behind))
                if tables
            ]
            finding = (
                "Among greedy bots, the starting player takes "
                f"{listed(percent(share(rate)) for rate in first.values())} of the wins with "
                f"{listed(first)} players, where an even share is "
                f"{listed(percent(1 / players) for players in first)}. "
                + (" ".join(verdicts) or "These games cannot tell that from chance.")
            )
        ticks = [str(seat) for seat in range(1, max(self.tables) + 1)]
        even = [1 / players for players in self.tables]
        svg = plots.dots("seats", panels, ticks, ("Seat", "Share of the wins"), levels=even)
        method = (
            "Seat 1 starts. The dashed line is an even share, and bars are 95% Wilson intervals. A "
            "difference is called clear if the interval leaves out the even share."
        )
        return Section("seats", "Seat advantage", finding, method, svg, table)

    def _conditions(self) -> Section:
        table: list[Sequence[object]] = [["strategy", "players", "condition", *RATE_COLUMNS]]
        rows: list[str] = []
        parts: dict[str, list[float]] = {label: [] for label in _CONDITIONS.values()}
        sentences = []
        for strategy in _PLAYING:
            for players in self.tables:
                rows.append(f"{strategy}, {players} players")
                for name, label in _CONDITIONS.items():
                    rate = self._of_wins(name, strategy, [players])
                    parts[label].append(share(rate))
                    table.append([strategy, players, name, *cells(rate)])
            rates = {v: self._of_wins(k, strategy, self.tables) for k, v in _CONDITIONS.items()}
            ranked = sorted(rates, key=lambda label: -rates[label].count)
            if rates[ranked[0]].games:
                shares = listed(f"{percent(share(rates[label]))} by {label}" for label in ranked)
                sentences.append(f"{strategy.capitalize()} bots take their wins {shares}.")
        finding = " ".join(sentences) or "No game was won, by any condition."
        svg = plots.stacks("conditions", rows, parts, "Share of the wins")
        method = (
            "The condition on the card that the winner declared. The deck and the data call them "
            f"{listed(CONDITIONS)}, and the data has their intervals."
        )
        return Section("conditions", "Wins by condition", finding, method, svg, table)

    def _stalls(self) -> Section:
        def stalled(strategy: str, players: int) -> Rate:
            counts = self.counts[strategy, players]
            return Rate(counts["stalled"], counts["games"])

        sentences = []
        for strategy in _PLAYING:
            rates = {players: stalled(strategy, players) for players in self.tables}
            worst = max(rates, key=lambda players: rates[players].count)
            sentences.append(
                f"{strategy.capitalize()} bots stall in {with_interval(rates[worst])} of games with "
                f"{worst} players{', their worst table' if len(rates) > 1 else ''}."
                if rates[worst].count
                else f"No game of {strategy} bots stalled."
            )
        order = (*_PLAYING, "random")
        table: list[Sequence[object]] = [["strategy", "players", *RATE_COLUMNS]]
        table += [[s, n, *cells(stalled(s, n))] for s in order for n in self.tables]
        series = {s: [point(stalled(s, n)) for n in self.tables] for s in order}
        ticks = [*map(str, self.tables)]
        svg = plots.dots("stalls", {"": series}, ticks, ("Players", "Games stalled"))
        method = (
            f"A game has stalled if nobody has won after {counted(self.max_turns, 'turn')}. Bars "
            "are 95% Wilson intervals. Random bots seldom declare."
        )
        return Section("stalls", "Games that stall", " ".join(sentences), method, svg, table)
