"""The games that a Guardians report plays, and what it says of them."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from cardsleuth.lab.match import HOUSE_RULE, Match
from cardsleuth.lab.report import (
    REPORT_TURNS,
    TABLE_SIZES,
    Estimate,
    Section,
    Subject,
    drawn,
    median,
    scaled,
    share,
    spread,
)
from cardsleuth.lab.simulation import MatchOptions, are_apart, arrange
from cardsleuth.lab.workers import Study
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.position import CONDITIONS
from cardsleuth.records.decks import Deck
from cardsleuth.records.words import LETTERS

BUDGET = 32
# Random bots finish too few games to say how games end.
_GAMES = {"greedy": 2_000, "best": 60}
_CONDITIONS = dict(zip(CONDITIONS, ("one colour", "four colours", "two pairs"), strict=True))


def _name(players: int) -> str:
    return "5 players by the house rule" if players == 5 else f"{players} players"


def subject_of(deck: Deck, options: MatchOptions, seed: int, *, every: bool) -> Subject:
    """On `every` number of players, or else on the one in the options."""
    if options.get("max_turns") is None:
        options = options | {"max_turns": REPORT_TURNS}
    match = arrange(deck, options)
    tables = TABLE_SIZES if every else [len(match.strategies)]
    return GuardiansSubject(deck, tables, match.max_turns, seed)


@dataclass
class GuardiansSubject(Subject):
    title = "Secret Guardians"
    stand_in_note = (
        "The deck is a stand-in: its colours and cities are invented, so the published game may "
        "differ."
    )

    deck: Deck
    tables: Sequence[int]
    max_turns: int
    seed: int

    @property
    def house_rules(self) -> list[str]:
        return [HOUSE_RULE] if 5 in self.tables else []

    def studies(self, scale: float) -> dict[Hashable, Study]:
        studies: dict[Hashable, Study] = {}
        for players, bot in self._each():
            match = Match(self.deck, (bot,) * players, budget=BUDGET, max_turns=self.max_turns)
            studies[players, bot] = scaled(match, _GAMES[bot], scale)
        return studies

    def sections(self) -> list[Section]:
        return [self._length(), self._seats(), self._conditions(), self._stalls()]

    def facts(self) -> dict[str, str]:
        games = (f"{self.counts[self.tables[0], bot]['games']:,} {bot}" for bot in _GAMES)
        return {
            "Setups": f"{listed(self.tables)} players, for at most "
            f"{counted(self.max_turns, 'turn')}.",
            "Games a setup": f"{listed(games)}.",
            "Bots": "Every seat has the same bot. Greedy goes for its own win and ignores opponents; "
            "best looks a turn ahead and blocks too. Neither forgets a card that it has seen.",
            "Budget of best": f"{BUDGET} sampled deals a move. That is small, to save time, so "
            "best is weaker here than it can be.",
        }

    def _each(self) -> list[tuple[int, str]]:
        return [*product(self.tables, _GAMES)]

    def _of_wins(self, name: str, players: int, bot: str) -> Estimate | None:
        counts = self.counts[players, bot]
        return share(counts[name], counts["games"] - counts["stalled"])

    def _by_bot(self, sentence: str, found: Mapping[tuple[int, str], Estimate | None]) -> str:
        return " ".join(
            spread(
                f"Among {bot} bots, {sentence}",
                {f"with {_name(players)}": found[players, bot] for players in self.tables},
                "numbers of players",
            )
            for bot in _GAMES
        )

    def _length(self) -> Section:
        found = {key: median(self.counts[key], "length") for key in self._each()}
        return drawn(
            "length",
            "How long a game lasts",
            self._by_bot("the median number of turns in a game that is won is", found),
            "A turn is one player's. Stalled games are left out.",
            columns=("", "players", "strategy"),
            estimates={("", _name(n), bot): turns for (n, bot), turns in found.items()},
            axis="Median turns",
            scale="linear",
        )

    def _seats(self) -> Section:
        shares = []
        for players in self.tables:
            if first := self._of_wins("seat_a", players, "greedy"):
                even = 1 / players
                verdict = "more than" if first.value > even else "less than"
                verdict = verdict if are_apart(first.interval, (even, even)) else "not clearly off"
                shares.append(f"{first} with {_name(players)}, {verdict} an even share")
        return drawn(
            "seats",
            "Seat advantage",
            f"Among greedy bots, the starting player's share of the wins is {'; '.join(shares)}."
            if shares
            else "Greedy bots finished no game, so the seats cannot be compared.",
            "Seat a starts. The dashed line is an even share.",
            columns=("players", "seat", "strategy"),
            estimates={
                (_name(players), seat, bot): self._of_wins(f"seat_{seat}", players, bot)
                for players, bot in self._each()
                for seat in LETTERS[:players]
            },
            axis="Share of the wins, by seat",
            marks={_name(players): 1 / players for players in self.tables},
        )

    def _conditions(self) -> Section:
        estimates = {
            (_name(players), label, bot): self._of_wins(condition, players, bot)
            for players, bot in self._each()
            for condition, label in _CONDITIONS.items()
        }
        table = _name(self.tables[0])
        finding = spread(
            f"With {table}, a condition's share of greedy bots' wins is",
            {f"for {label}": estimates[table, label, "greedy"] for label in _CONDITIONS.values()},
            "conditions",
        )
        return drawn(
            "conditions",
            "Wins by condition",
            finding,
            f"The condition on the card that the winner declared. A deck calls them {listed(CONDITIONS)}.",
            columns=("players", "condition", "strategy"),
            estimates=estimates,
            axis="Share of the wins",
        )

    def _stalls(self) -> Section:
        counts = self.counts
        found = {key: share(counts[key]["stalled"], counts[key]["games"]) for key in self._each()}
        return drawn(
            "stalls",
            "Games that stall",
            self._by_bot("the share of games that stall is", found),
            f"A game has stalled if nobody has won after {counted(self.max_turns, 'turn')}.",
            columns=("", "players", "strategy"),
            estimates={("", _name(n), bot): stalled for (n, bot), stalled in found.items()},
            axis="Games stalled",
        )
