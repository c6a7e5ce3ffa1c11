"""The games that a Flower report plays, and what it says of them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from math import log2
from random import Random

from cardsleuth.engines.count import count
from cardsleuth.flower.bots import Guessing, tier_that_fixes
from cardsleuth.flower.dealer import FlowerDealer
from cardsleuth.flower.deck import FlowerDeck, Question
from cardsleuth.flower.rules import LEVELS, Setup, standard_setup
from cardsleuth.lab import plots
from cardsleuth.lab.flower_referee import Referee
from cardsleuth.lab.match import GUESSES_IN_WORDS, LADDER_NOTE, REASONING, Match
from cardsleuth.lab.report import (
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
from cardsleuth.lab.simulation import Interval, MatchOptions, are_apart, arrange, seats_given
from cardsleuth.lab.workers import Study
from cardsleuth.model.cards import members
from cardsleuth.model.errors import RuleError
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.position import Out
from cardsleuth.model.proof import TIERS
from cardsleuth.records.decks import Deck

BUDGET = 200
_SHUFFLES = 5
_MILLIBITS = 1_000  # Counts are whole numbers, so that their sums do not depend on the order.
_GROUPS_NAMED = 6
_GREEDY: tuple[str, Guessing] = ("greedy", "favourite")
_GAMES_BY_BOT: dict[tuple[str, Guessing], int] = {
    ("random", "favourite"): 4_000,
    _GREEDY: 8_000,
    ("greedy", "plan"): 400,
    ("best", "plan"): 150,
}
_GAMES = {"traced": 150, "rung": 500, "other deck": 4_000}


def _trace(match: Match, seed: int, games: range) -> Counter[str]:
    """Greedy games, followed turn by turn on open information."""
    referee, counts = Referee(match, seed, games), Counter[str]()
    referee.play()
    for index, number in enumerate(games):
        game, known, tiers = referee.game(index), set[int](), set[str]()
        for turn in range(len(game.moves) + 1):
            tally = count(position := game.public(turn))
            counts[f"worlds {turn} {tally.worlds}"] += 1
            fixed = {slot for slot, cards in enumerate(tally.slots) if len(cards) == 1}
            tiers.update(tier_that_fixes(position, slot) for slot in fixed - known)
            known = fixed
        counts.update([*tiers, f"fixed {len(known)}"])
        # One turn a game, since an interval needs figures that do not hang together.
        name, bits = _bits(game, number % len(game.moves))
        counts[f"bits {name} {round(_MILLIBITS * bits)}"] += 1
    return counts


def _bits(game: FlowerDealer, turn: int) -> tuple[str, float]:
    """The question, and what the table could expect from its answer once it had seen the card."""
    card, slot = game.moves[turn]
    tally = count(game.public(turn).plus(Out(1 << card)))
    question = game.deck.question(game.deck.asks[card - 1])
    worlds = (
        sum(tally.slots[slot].get(c, 0) for c in members(cards)) for _, cards in question.answers
    )
    return question.name, sum(n / tally.worlds * log2(tally.worlds / n) for n in worlds if n)


def _name(setup: Setup) -> str:
    return f"{setup.level.capitalize()} for {setup.players}"


def _gap(one: Estimate, other: Estimate) -> Interval:
    """All the differences that their intervals allow."""
    return one.interval[0] - other.interval[1], one.interval[1] - other.interval[0]


def subject_of(deck: Deck, options: MatchOptions, seed: int, *, every: bool) -> Subject:
    """On `every` standard setup, or else on the one that the options describe."""
    assert isinstance(deck, FlowerDeck)
    standard = [standard_setup(level, players) for level in LEVELS for players in TABLE_SIZES]
    standard.remove(standard_setup("expert", 2))  # It is the same as Regular.
    dealt = standard[0].cards
    if len(deck) != dealt and not seats_given(options):
        raise RuleError(
            f"The deck has {counted(len(deck), 'card')}, and the rulebook's setups deal {dealt}.",
            "Give 'rows' and 'hands' that deal every card but the Secret Flower.",
            "bad_deal",
            source=deck.name,
        )
    setup = arrange(deck, options).setup
    assert setup is not None
    if not sum(setup.hands):
        raise RuleError("There is no question to report on.", "Give some seat a hand.", "bad_deal")
    return FlowerSubject(deck, standard if every else [setup], seed)


@dataclass
class FlowerSubject(Subject):
    title = "The Secret Flower"
    stand_in_note = (
        "The deck is a stand-in: which card asks which question is not public, nor how many ask "
        "each. The finding on other decks shows how much that matters."
    )

    deck: FlowerDeck
    setups: Sequence[Setup]
    seed: int

    @property
    def _deals(self) -> list[Setup]:
        """Expert has Regular's deal, and greedy asks the same questions in both."""
        return [setup for setup in self.setups if setup.level != "expert"] or [*self.setups]

    @property
    def _central(self) -> list[Setup]:
        """Those on which other decks and weaker bots are tried."""
        return [setup for setup in self.setups if setup.level == "regular"] or [*self.setups]

    @property
    def _asked(self) -> list[Question]:
        return [question for question in self.deck.questions if question.name in self.deck.asks]

    @cached_property
    def _other_decks(self) -> dict[str, dict[str, list[str]]]:
        """What their cards ask, by the kind of change and its name."""
        rng, asks = Random(f"decks {self.seed}"), self.deck.asks
        shuffles = {f"shuffle {n + 1}": rng.sample(asks, len(asks)) for n in range(_SHUFFLES)}
        mixes = {}
        for name in (question.name for question in self._asked if self._asked[1:]):
            others = sorted(
                (asked, rng.random(), at) for at, asked in enumerate(asks) if asked != name
            )
            changed = {at for *_, at in others[::2]}
            mix = [name if at in changed else asked for at, asked in enumerate(asks)]
            mixes[f"{mix.count(name)} cards ask {name}"] = mix
        return {
            "Shuffling the questions among the cards": shuffles,
            "Changing the mix of questions": mixes,
        }

    def studies(self, scale: float) -> dict[Hashable, Study]:
        studies: dict[Hashable, Study] = {}
        for setup, (bot, guess) in product(self.setups, _GAMES_BY_BOT):
            match = Match(self.deck, (bot,) * setup.players, setup, BUDGET, guess=guess)
            studies[setup, (bot, guess)] = scaled(match, _GAMES_BY_BOT[bot, guess], scale)
        for at, setup in enumerate(self._deals):
            greedy = studies[setup, _GREEDY].match
            size = len(scaled(greedy, _GAMES["traced"], scale).games)
            # Each has deals of its own, since their questions are pooled.
            studies[setup, "traced"] = Study(greedy, range(at * size, (at + 1) * size), _trace, 100)
        for setup in self._central:
            greedy = studies[setup, _GREEDY].match
            for tier in REASONING[:-1]:
                studies[setup, tier] = scaled(
                    replace(greedy, reasoning=tier), _GAMES["rung"], scale
                )
            for decks in self._other_decks.values():
                for name, asks in decks.items():
                    match = replace(greedy, deck=replace(self.deck, asks=tuple(asks)))
                    studies[setup, name] = scaled(match, _GAMES["other deck"], scale)
        return studies

    def sections(self) -> list[Section]:
        return [
            self._wins(),
            self._luck(),
            self._worlds(),
            self._questions(),
            self._twins(),
            self._deductions(),
            self._decks(),
            self._ladder(),
        ]

    def facts(self) -> dict[str, str]:
        setup = self._central[0]
        random, greedy, planned, best, traced, rung, deck = (
            f"{self.counts[setup, key]['games']:,}"
            for key in (*_GAMES_BY_BOT, "traced", "easy", "shuffle 1")
        )
        setups = "The rulebook's, for 2 to 5 players. Expert for 2 is the same as Regular for 2."
        if len(self.setups) == 1:
            setups = (
                f"{_name(setup)}. Hidden cards by seat: {listed(setup.rows)}. Question cards: "
                f"{listed(setup.hands)}. To win: {setup.need} right."
            )
        return {
            "Setups": setups,
            "Games a setup": f"Guessing favourites, {random} random and {greedy} greedy. With the plan, "
            f"{planned} greedy and {best} best. {traced} greedy games are followed turn by turn. Each "
            f"other deck has {deck}, and each lower rung {rung}.",
            "Bots": "Every seat has the same bot. Random asks anything; greedy asks what it expects "
            "to tell the table most; best plays its options out. Unless a figure says otherwise, it is "
            "of greedy bots that guess their favourites. No bot reads a signal into another's choice.",
            "Budget of best": f"{BUDGET} play-outs a move. That is small, to save time, so best is "
            "weaker here than it can be.",
        }

    def _won(self, setup: Setup, study: Hashable = _GREEDY) -> Estimate:
        won = share(self.counts[setup, study]["won"], self.counts[setup, study]["games"])
        assert won is not None
        return won

    def _wins(self) -> Section:
        findings = [
            spread(
                f"Guessing {GUESSES_IN_WORDS[way]}, greedy bots win",
                {f"in {_name(setup)}": self._won(setup, ("greedy", way)) for setup in self.setups},
                "setups",
            )
            for way in ("favourite", "plan")
        ]
        return drawn(
            "wins",
            "How often the team wins",
            " ".join(findings + self._disagreement()),
            "Bots that guess their favourites nearly all name one card, which hides what the number "
            "of right guesses needed does. A table that follows the plan shares its guesses out.",
            columns=("guessing", "setup", "strategy"),
            estimates={
                (GUESSES_IN_WORDS[way].capitalize(), _name(setup), bot): self._won(
                    setup, (bot, way)
                )
                for setup, (bot, way) in product(self.setups, _GAMES_BY_BOT)
            },
            axis="Games won",
        )

    def _disagreement(self) -> list[str]:
        """Between the two ways of guessing, on what Expert costs."""
        tables = []
        for regular, expert in product(self._central, self.setups):
            if regular.rows == expert.rows and regular.need < expert.need:
                favourite, plan = (
                    _gap(self._won(regular, ("greedy", way)), self._won(expert, ("greedy", way)))
                    for way in ("favourite", "plan")
                )
                if are_apart(favourite, plan) and plan > favourite:
                    tables.append(regular.players)
        said = (
            f"The two ways disagree: with {listed(tables)} players, Expert costs a table that follows "
            "the plan more than it costs one that guesses favourites."
        )
        return [said] if tables else []

    def _luck(self) -> Section:
        counts = {_name(setup): self.counts[setup, _GREEDY] for setup in self._deals}
        deduced = {name: share(each["deduced"], each["won"]) for name, each in counts.items()}
        return drawn(
            "luck",
            "Deduction or luck",
            spread(
                "The share of wins that need no lucky guess is",
                {f"in {name}": estimate for name, estimate in deduced.items()},
                "setups",
            ),
            "A win is deduced if enough players to win were certain of the Secret Flower.",
            columns=("", "setup", ""),
            estimates={("", name, ""): estimate for name, estimate in deduced.items()},
            axis="Wins that were deduced",
        )

    def _worlds(self) -> Section:
        def left(setup: Setup, turn: int) -> Estimate | None:
            return median(self.counts[setup, "traced"], f"worlds {turn}")

        return drawn(
            "worlds",
            "Worlds left by turn",
            spread(
                "After the last question, the median number of layouts that the cards can still have is",
                {f"in {_name(setup)}": left(setup, len(setup.turn_order)) for setup in self._deals},
                "setups",
            ),
            "A world is a layout of the Hidden cards and the Secret Flower that fits all open "
            "information; each player, who sees their own cards, has fewer.",
            columns=("level", "questions asked", "players"),
            estimates={
                (setup.level.capitalize(), str(turn), f"{setup.players} players"): left(setup, turn)
                for setup in self._deals
                for turn in range(len(setup.turn_order) + 1)
            },
            axis="Median worlds left, by the number of questions asked",
            scale="log",
        )

    def _questions(self) -> Section:
        played = sum((self.counts[setup, "traced"] for setup in self._deals), Counter[str]())
        bits = {q.name: median(played, f"bits {q.name}", 1 / _MILLIBITS) for q in self._asked}
        return drawn(
            "questions",
            "What each question is worth",
            spread(
                "The median worth of an answer, in bits, is",
                {f"for “{name}”": estimate for name, estimate in bits.items()},
                "questions",
            ),
            "What the table can expect to learn from the answer, on one turn of each game. A bit "
            "halves the worlds left, so a question with two answers is worth at most one. What "
            "showing the played card tells is left out, since any question tells that.",
            columns=("", "question", ""),
            estimates={("", name, ""): estimate for name, estimate in bits.items()},
            axis="Median bits an answer",
            scale="linear",
        )

    def _twins(self) -> Section:
        cards = range(1, len(self.deck) + 1)
        answers = {card: tuple(q.answer_for(card)[1] for q in self._asked) for card in cards}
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
        counts = {_name(setup): self.counts[setup, "traced"] for setup in self._deals}
        estimates = {
            (str(tier), name, ""): share(each[tier], each["games"])
            for tier in TIERS
            for name, each in counts.items()
        }
        fixed = spread(
            "The median number of cards that open information fixes is",
            {f"in {name}": median(each, "fixed") for name, each in counts.items()},
            "setups",
        )
        hard = spread(
            "The share of games with a hard deduction is",
            {f"in {name}": estimates["hard", name, ""] for name in counts},
            "setups",
        )
        return drawn(
            "deductions",
            "How hard the deductions are",
            f"{fixed} {hard}",
            "Each card is graded on the turn that fixes it, by the easiest "
            "techniques that prove it. Easy combines answers and cards seen; medium adds a row's "
            "order and a card with one place left; hard adds places that share their cards; "
            "fiendish needs a supposition. The tiers have not been tested on people.",
            columns=("tier", "setup", ""),
            estimates=estimates,
            axis="Games with a deduction of that tier",
        )

    def _decks(self) -> Section:
        findings = []
        studies: dict[str, Hashable] = {"this deck": _GREEDY}
        for change, decks in self._other_decks.items():
            studies |= {name: name for name in decks}
            pairs = len(self._central) * len(decks)
            moves = {
                (setup, name): abs(self._won(setup, name).value - self._won(setup).value)
                for setup, name in product(self._central, decks)
                if self._won(setup, name).differs_from(self._won(setup), pairs)
            }
            if moves:
                setup, name = max(moves, key=moves.__getitem__)
                findings.append(
                    f"{change} can take the win rate in {_name(setup)} from {self._won(setup)} to "
                    f"{self._won(setup, name)}: see “{name}”."
                )
            elif decks:
                findings.append(f"{change} made no difference that these games can show.")
        return drawn(
            "shuffles",
            "Does it matter what the cards ask?",
            " ".join(findings),
            "Every deck keeps each card's answers, and is played on the same deals. A shuffle also "
            "keeps the number of cards that ask each question. A mix gives one question to half of "
            "the cards that asked another. The dashed line is this deck's rate.",
            columns=("setup", "deck", ""),
            estimates={
                (_name(setup), name, ""): self._won(setup, study)
                for setup in self._central
                for name, study in studies.items()
            },
            axis="Games won",
            marks={_name(setup): self._won(setup).value for setup in self._central},
        )

    def _ladder(self) -> Section:
        estimates = {
            (_name(setup), str(tier), ""): self._won(setup, _GREEDY if tier == "exact" else tier)
            for setup, tier in product(self._central, REASONING)
        }
        name = max(
            map(_name, self._central),
            key=lambda name: estimates[name, "exact", ""].value - estimates[name, "easy", ""].value,
        )
        return drawn(
            "ladder",
            "How much reasoning matters",
            spread(
                f"In {name}, the bots win",
                {f"with {tier} reasoning": estimates[name, tier, ""] for tier in ("easy", "exact")},
                "two ends of the ladder",
            ),
            "Easy, medium and hard know only what that tier of deduction shows, and exact knows the "
            f"odds. {LADDER_NOTE}",
            columns=("setup", "reasoning", ""),
            estimates=estimates,
            axis="Games won",
        )
