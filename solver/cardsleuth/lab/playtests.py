"""Recorded games: found in folders and archives, gone through by each rung of the ladder, and summed up."""

import os
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import repeat
from math import log, sqrt
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile, ZipFile

from cardsleuth.catalogue import require_world
from cardsleuth.engines.search import find_world
from cardsleuth.flower.advice import Judge
from cardsleuth.flower.bots import QUICK_RUNGS, Outlook, Rung, fixed_cards, tier_that_fixes
from cardsleuth.flower.dealer import FlowerDealer
from cardsleuth.flower.learning import asking, asks_shown
from cardsleuth.flower.notation import Ask, Flip
from cardsleuth.flower.review import FlowerFindings, FlowerReviewer
from cardsleuth.flower.rules import CUSTOM, SECRET
from cardsleuth.guardians.view import view_of
from cardsleuth.lab.match import LADDER_NOTE
from cardsleuth.lab.simulation import Interval, Rate, in_percent
from cardsleuth.model.cards import card_set
from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.position import Position
from cardsleuth.model.proof import TIERS
from cardsleuth.records.record import Record
from cardsleuth.records.view import JSON_FORMAT
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import Z

# Finds the records in files, folders and ZIP archives.

_MAX_UNPACKED = 200 * 1024 * 1024


def is_a_collection(path: Path) -> bool:
    return os.path.isdir(path) or path.suffix.lower() == ".zip"  # noqa: PTH112 - never raises


def gathered(paths: Sequence[Path], keeping: ExitStack) -> dict[str, Path]:
    """Each record's file, by the name to call it. Unpacked ones last as long as `keeping`."""
    found = {name: file for path in paths for name, file in _records(path, keeping)}
    if not found:
        where = ", ".join(map(str, paths))
        raise ReadError(
            "There is no record there.",
            "A record's name ends in .game.",
            "no_records",
            source=where,
        )
    return found


def _records(path: Path, keeping: ExitStack) -> Iterator[tuple[str, Path]]:
    if not is_a_collection(path):
        yield str(path), path
        return
    folder = (
        path
        if path.is_dir()
        else _unpacked(path, Path(keeping.enter_context(TemporaryDirectory())))
    )
    for file in sorted(folder.rglob("*")):
        if file.suffix.lower() == ".game" and not file.name.startswith("."):
            yield str(path / file.relative_to(folder)), file


def _unpacked(archive: Path, folder: Path) -> Path:
    try:
        with ZipFile(archive) as packed:
            if sum(entry.file_size for entry in packed.infolist()) > _MAX_UNPACKED:
                cause = "The archive holds over 200 MB."
                raise LimitError(
                    cause, "Unpack it, and give the folder.", "too_large", source=str(archive)
                )
            packed.extractall(folder)
    except (OSError, BadZipFile, RuntimeError, EOFError, ValueError, zlib.error) as error:
        cause = "This cannot be opened as a ZIP archive."
        raise ReadError(
            cause, "Unpack it, and give the folder.", "unreadable", source=str(archive)
        ) from error
    return folder


# A recorded Flower game, gone through by each rung of the ladder: what would it have done there?

# Judgement, not measurement: how often players who are like a rung still do something else.
_STRAYING = 0.2


class Replay:
    """`flips` counts by tier the cards that came to be `due`, those `missed`, and those flipped `early`.

    An early flip has the tier that the game's questions give it in the end, or else `never`.
    """

    def __init__(self, reviewer: FlowerReviewer, bot_seats: str) -> None:
        """Where bots play, only people's choices count; and no flip, since anyone may have made it."""
        self._view, self._public = reviewer.view, reviewer.public
        # The bots ask what this game showed each card to ask.
        self._deck = asking(self._view.deck, asks_shown(self._view.log)).whole()
        people = (view for view in reviewer.seats.values() if view.name not in bot_seats)
        self._rows = {view.seat: view.own_row for view in people if view.own_row}
        entries, order = self._public.log.entries, self._public.setup.turn_order
        self._asks = [
            (e.line, order[e.turn - 1], e.statement)
            for e in entries
            if isinstance(e.statement, Ask)
        ]
        self._flipped = {
            e.statement.slot: e.line for e in entries[::-1] if isinstance(e.statement, Flip)
        }
        self.flips, self.fits = Counter[str](), {rung.name: 0.0 for rung in QUICK_RUNGS}
        if not bot_seats:
            self._follow_flips()
        self._follow_questions()
        self._follow_guesses()

    def _chose(self, rung: Rung, chosen: object, its_own: Collection[object], choices: int) -> None:
        agrees = (1 - _STRAYING) / len(its_own) if chosen in its_own else 0
        self.fits[rung.name] += log(agrees + _STRAYING / choices)

    def _follow_flips(self) -> None:
        position, judged = self._public.position, {SECRET}
        unflipped = position.keeping(set(position.lines) - set(self._flipped.values()))
        ends = [line for line, _, _ in self._asks[1:]] + [len(self._view.record.lines) + 1]
        for end in ends if self._view.guesses else ends[:-1]:
            before = unflipped.through(end - 1)
            now = {slot for slot, line in self._flipped.items() if line < end} - judged
            fixed = fixed_cards(before, "exact").keys() - judged
            for slot in now - fixed:
                proved = slot in fixed_cards(unflipped, "exact")
                self.flips[f"early_{tier_that_fixes(unflipped, slot) if proved else 'never'}"] += 1
            for slot in fixed:
                tier = tier_that_fixes(before, slot)
                self.flips.update({f"due_{tier}": 1, f"missed_{tier}": int(slot not in now)})
                for rung in QUICK_RUNGS:
                    sees = rung.reasoning == "exact" or TIERS.index(tier) <= TIERS.index(
                        rung.reasoning
                    )
                    self._chose(rung, slot in now, [sees], 2)
            judged |= now | fixed

    def _hand(self, seat: int, since: int = 0) -> list[int]:
        """The cards that the seat goes on to play, if all of them are noted."""
        cards = [ask.card for line, who, ask in self._asks if who == seat and line >= since]
        played = sum(who == seat for _, who, _ in self._asks)
        whole = played == self._public.setup.hands[seat] and None not in cards
        return [card for card in cards if card] if whole else []

    def _outlook(self, seat: int, public: Position, hand: list[int]) -> Outlook | None:
        if seat not in self._rows:
            return None
        outlook = Outlook(self._public.setup, self._deck, public, seat, self._rows[seat], hand)
        return outlook if find_world(outlook.own) else None

    def _follow_questions(self) -> None:
        for line, seat, ask in self._asks:
            public, hand = self._public.position.through(line - 1), self._hand(seat, line)
            if hand and (outlook := self._outlook(seat, public, hand)):
                for rung in QUICK_RUNGS:
                    best = outlook.best_questions(rung.reasoning)
                    self._chose(rung, (ask.card, ask.slot), best, len(hand) * (public.slots - 1))

    def _follow_guesses(self) -> None:
        public = self._public.position
        for seat, guess in enumerate(self._view.guesses):
            if outlook := self._outlook(seat, public, []):
                for rung in QUICK_RUNGS:
                    self._chose(rung, guess, rung.guesses(outlook), public.slots)

    def bots(self) -> dict[str, bool]:
        """By rung, whether it wins the same deal. Nothing unless all of that is known."""
        view, setup = self._view, self._public.setup
        cards = self._public.flipped | view.true_cards | {SECRET: view.secret or 0}
        world = [cards.get(slot, 0) for slot in range(len(setup.slot_names))]
        hands = [self._hand(seat) for seat in range(setup.players)]
        dealt = card_set([*world, *(card for hand in hands for card in hand)]) == view.deck.cards
        games = {rung: FlowerDealer(setup, self._deck, world, hands) for rung in QUICK_RUNGS}
        if not dealt or not games[QUICK_RUNGS[0]].public().allows(tuple(world)):
            return {}
        for rung, game in games.items():
            game.play_out([rung.choose] * setup.players, repeat(0))
        return {rung.name: bool(game.winners) for rung, game in games.items()}


# What one recorded game shows.


@dataclass(frozen=True)
class Playtest:
    """`won` is None for a game that is not over; in Guardians it is the record's own seat that wins.

    A `practice` game has `bot_seats`, and may have been `helped`.
    By rung, `fits` has the log-likelihood of the players' choices, and `bots` whether it wins this deal.
    """

    record: str
    game: str
    setup: str
    won: bool | None
    stand_in: bool
    counts: Counter[str] = field(default_factory=Counter)
    fits: dict[str, float] = field(default_factory=dict)
    bots: dict[str, bool] = field(default_factory=dict)
    practice: bool = False
    bot_seats: str = ""
    helped: bool = False


def playtest_of(record: Record) -> Playtest | CardsleuthError:
    """An error is given back, so that one bad record stops no other."""
    try:
        terms = record.practice
        seats = "".join(terms.bots) if terms else ""
        found = _flower(record, seats) if record.game == "flower" else _guardians(record, seats)
    except CardsleuthError as error:
        return error
    if not terms:
        return found
    setup = f"{found.setup}, {counted(len(seats), f'{terms.skill} bot')}"
    found = replace(found, setup=setup, bot_seats=seats, helped=terms.helped, practice=True)
    # Choices that were made with help are not the players' own.
    return (
        replace(found, setup=f"{setup}, helped", counts=Counter(), fits={})
        if terms.helped
        else found
    )


def _guardians(record: Record, bot_seats: str) -> Playtest:
    require_world(view := view_of(record, None))
    table = view.table
    won = None if table.winner is None else table.winner == table.me
    if table.winner and bot_seats:
        won = table.winner.letter not in bot_seats
    return Playtest(
        record.source, "guardians", f"guardians {len(table.seats)}", won, view.deck.stand_in
    )


def _flower(record: Record, bot_seats: str) -> Playtest:
    reviewer = Judge(record, None, skill=False)
    for view in reviewer.must_be_consistent():
        require_world(view)
    findings, view, setup = reviewer.review().findings, reviewer.view, reviewer.view.setup
    name = f"{setup.level} {setup.players}"
    if setup.level == CUSTOM:
        name = "rows {} hands {} need {}".format(
            *(",".join(map(str, n)) for n in (setup.rows, setup.hands)), setup.need
        )
    found = Playtest(
        record.source, "flower", name, view.won, view.deck.stand_in, _counts(findings, bot_seats)
    )
    if findings["no_world_from"]:
        return found
    replay = Replay(reviewer, bot_seats)
    found.counts.update(replay.flips)
    return replace(found, fits=replay.fits, bots={} if record.practice else replay.bots())


def _counts(findings: FlowerFindings, bot_seats: str) -> Counter[str]:
    counts = Counter[str]()
    # Against bots, the game gives the answers.
    if not bot_seats:
        counts["answers"] = len(findings["turns"]) if findings["answers"] != "consistent" else 0
        counts["wrong_answers"] = len({wrong["line"] for wrong in findings["wrong"]})
    for letter, guess in zip(LETTERS, findings["guesses"], strict=False):
        # Without its row, a guess cannot be told good or bad.
        if letter not in bot_seats and guess["view"] != "public" and (team := guess["team"]):
            counts["guesses"] += 1
            counts["guesses_likeliest"] += guess["guess"] in guess["best"]
            counts["guesses_best_for_team"] += guess["guess"] in team["best"]
            counts["guesses_impossible"] += not guess["chance"]
    return counts


# The sum of some playtests.

_FEWEST_GAMES = 10
_PRACTICE_NOTE = (
    "Practice games are counted apart, in what follows. Bots share in their wins; the guesses and "
    "the rung are of people's seats alone, in games with no help."
)
_COUNTS = (
    *("answers", "wrong_answers"),
    *(f"{what}_{tier}" for what in ("due", "missed", "early") for tier in TIERS),
    *("early_never", "guesses", "guesses_likeliest", "guesses_best_for_team", "guesses_impossible"),
)


@dataclass(frozen=True)
class Playtests:
    """`skipped` holds the error of each record that could not be used.

    The totals are of the finished Flower games, or of the Guardians ones if there is none. Games
    against bots are in none of them, but are summed up apart in `practice`.
    """

    _tests: tuple[Playtest, ...] = field(repr=False)
    skipped: tuple[CardsleuthError, ...]
    practice: "Playtests | None" = None

    @property
    def _total(self) -> Rate:
        flower = [test for test in self._tests if test.game == "flower"]
        return _won(flower or self._tests)

    @property
    def games(self) -> int:
        """Returns the number of finished games."""
        return self._total.games

    @property
    def wins(self) -> int:
        """Returns the number of games won."""
        return self._total.count

    @property
    def win_rate(self) -> float | None:
        """Returns the share of games won, or None if none was finished."""
        return self._total.rate

    @property
    def interval(self) -> Interval:
        """Returns the win rate's 95% interval."""
        return self._total.interval

    @property
    def setups(self) -> dict[str, Rate]:
        """Returns the wins by setup."""
        names = sorted({test.setup for test in self._tests})
        return {name: _won(test for test in self._tests if test.setup == name) for name in names}

    @property
    def counts(self) -> dict[str, int]:
        """Returns the sums of answers, flips and guesses, under the names that the CSV gives them."""
        total = sum((test.counts for test in self._tests), Counter[str]())
        return {name: total[name] for name in _COUNTS}

    @property
    def same_deals(self) -> dict[str, Rate]:
        """Returns the wins of the `players` and of each rung, on the deals that are wholly known."""
        known = [test for test in self._tests if test.bots and test.won is not None]
        rungs = {
            r.name: Rate(sum(test.bots[r.name] for test in known), len(known)) for r in QUICK_RUNGS
        }
        return {"players": _won(known), **rungs} if known else {}

    @property
    def most_alike(self) -> str | None:
        """Returns the rung whose choices were most like the players', or None if the games cannot tell."""
        best, *others = self._fitting or [""]
        places = {rung.name: at for at, rung in enumerate(QUICK_RUNGS)}
        return (
            best
            if best and all(abs(places[other] - places[best]) == 1 for other in others)
            else None
        )

    @property
    def _fitting(self) -> list[str]:
        """The rung that fits best, then those that the games cannot put behind it."""
        fits = [test.fits for test in self._tests if any(test.fits.values())]
        if len(fits) < _FEWEST_GAMES:
            return []
        best, *others = sorted(fits[0], key=lambda rung: -sum(fit[rung] for fit in fits))
        gaps = {other: [fit[best] - fit[other] for fit in fits] for other in others}
        return [
            best,
            *(r for r, gap in gaps.items() if fmean(gap) <= Z * stdev(gap) / sqrt(len(gap))),
        ]

    @property
    def findings(self) -> tuple[str, ...]:
        """Returns what the games show, in sentences."""
        is_practice, found = any(test.practice for test in self._tests), []
        if self.games:
            low, high = map(in_percent, self.interval)
            games = counted(
                self.games, "finished practice game" if is_practice else "finished game"
            )
            rate = f"{in_percent(self.wins / self.games)}; 95% interval {low} to {high}"
            found.append(f"{self.wins:,} of {games} were won ({rate}).")
        if unfinished := sum(test.won is None for test in self._tests):
            found.append(f"Not over, and so not in the win rate: {counted(unfinished, 'game')}.")
        if any(test.game == "flower" for test in self._tests):
            found += [] if is_practice else _about_the_table(self.counts)
            found += [*_about_guesses(self.counts), self._likeness]
        if self.practice:
            found += [_PRACTICE_NOTE, *self.practice.findings]
        return tuple(found)

    @property
    def _likeness(self) -> str:
        if self.most_alike is None:
            return (
                "The games are too few, or too little of them is noted, "
                "to tell which rung played most alike."
            )
        near = (
            f", though {listed(self._fitting[1:], 'or')} fits about as well"
            if self._fitting[1:]
            else ""
        )
        stand_in = any(test.stand_in for test in self._tests if test.game == "flower")
        deck = " Questions are compared on the stand-in deck." if stand_in else ""
        return f"The rung that played most alike is {self.most_alike}{near}. {LADDER_NOTE}{deck}"

    @property
    def rows(self) -> list[dict[str, object]]:
        """Returns a dictionary for each game, ready for a DataFrame."""
        return [
            {"record": test.record, "game": test.game, "setup": test.setup, "won": test.won}
            | {name: test.counts[name] for name in _COUNTS}
            | {
                f"bot_{rung.name.replace(' ', '_')}": test.bots.get(rung.name)
                for rung in QUICK_RUNGS
            }
            | {"practice": test.practice, "bot_seats": test.bot_seats, "helped": test.helped}
            for test in self._tests
        ] + (self.practice.rows if self.practice else [])

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `review --json` prints for several records."""
        return {
            "format": JSON_FORMAT,
            **_wins_json(self._total),
            "stand_in": any(test.stand_in for test in self._tests),
            "setups": {name: _wins_json(rate) for name, rate in self.setups.items()},
            "counts": self.counts,
            "same_deals": {name: _wins_json(rate) for name, rate in self.same_deals.items()},
            "most_alike": self.most_alike,
            "findings": list(self.findings),
            "per_game": self.rows,
            "skipped": [error.to_json() for error in self.skipped],
            "practice": self.practice and self.practice.to_json(),
        }


def _wins_json(wins: Rate) -> dict[str, Any]:
    interval = list(wins.interval)
    return {"games": wins.games, "wins": wins.count, "win_rate": wins.rate, "interval": interval}


def _won(tests: Iterable[Playtest]) -> Rate:
    results = [test.won for test in tests if test.won is not None]
    return Rate(sum(results), len(results))


def _about_the_table(counts: dict[str, int]) -> list[str]:
    answers = "No answer could be checked, since no finished game has every private row."
    if counts["answers"]:
        answers = (
            f"Wrong answers: {counts['wrong_answers']:,}, "
            f"in games with {counts['answers']:,} that could be checked."
        )
    missed = [
        f"{counts[f'missed_{t}']:,} of {counts[f'due_{t}']:,} {t}"
        for t in TIERS
        if counts[f"due_{t}"]
    ]
    early = [
        f"{counts[f'early_{t}']:,} later proved by {t} reasoning"
        for t in TIERS
        if counts[f"early_{t}"]
    ]
    early += [f"{counts['early_never']:,} never proved"] if counts["early_never"] else []
    return [
        answers,
        f"Flips not made before the next question: {listed(missed)}."
        if missed
        else "No flip was ever due.",
        f"Flips made too early: {listed(early)}." if early else "No flip was made too early.",
    ]


def _about_guesses(counts: dict[str, int]) -> Iterator[str]:
    if judged := counts["guesses"]:
        likeliest, team, impossible = (
            counts[f"guesses_{kind}"] for kind in ("likeliest", "best_for_team", "impossible")
        )
        yield (
            f"Of {judged:,} guesses by seats whose rows are known, {likeliest:,} named the seat's likeliest "
            f"card, {team:,} the best for the team under the plan, and {impossible:,} a ruled-out card."
        )
