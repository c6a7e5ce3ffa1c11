"""The designers' lab: simulations, balance, reports and playtests."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TypedDict, TypeVar, Unpack, cast

from cardsleuth.api.records import check_deck
from cardsleuth.catalogue import deck_of_game
from cardsleuth.flower.dealer import check_keywords
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.lab.balance import Balance, any_deal, search, setups_like, usual_games
from cardsleuth.lab.match import Match
from cardsleuth.lab.playtests import Playtests, gathered, playtest_of
from cardsleuth.lab.report import Report, make_report
from cardsleuth.lab.simulation import (
    BotOptions,
    Difference,
    MatchOptions,
    RunOptions,
    SetupOptions,
    Simulation,
    Strategy,
    arrange,
    check_effect,
    checked_crew,
    checked_run,
    seats_given,
)
from cardsleuth.lab.workers import Crew, Job, Played, do_all, hearing_ctrl_c, play_all
from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError, check_seed
from cardsleuth.records.decks import Deck
from cardsleuth.records.files import make_folder, read_bytes, save_new
from cardsleuth.records.record import MAX_RECORD_BYTES, Record, record_of

# Bot games, in bulk.

__all__ = ["Difference", "Interrupted", "Simulation", "compare", "simulate"]

DEFAULT_GAMES = 1_000
_FEWEST_THE_OTHER_WAY = 200

_Result = TypeVar("_Result", Simulation, Difference)


class SimulateOptions(MatchOptions, RunOptions):
    """The command's options."""


class VersusOptions(TypedDict, total=False):
    vs_level: str | None
    vs_players: int | None
    vs_rows: Sequence[int] | None
    vs_hands: Sequence[int] | None
    vs_need: int | None
    vs_deck: Deck | None
    vs_strategy: Strategy | None
    vs_budget: int | None
    vs_guess: str | None
    vs_reasoning: str | None
    vs_slips: float | None


class CompareOptions(SimulateOptions, VersusOptions):
    """Those of the first match, and how the second differs."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `result` holds the games that had finished."""

    def __init__(self, result: Simulation | Difference) -> None:
        super().__init__()
        self.result = result


def simulate(
    game: str,
    *,
    deck: Deck | None = None,
    games: int = DEFAULT_GAMES,
    save: str | PathLike[str] | None = None,
    per_game: bool = False,
    **options: Unpack[SimulateOptions],
) -> Simulation:
    """Returns how bots fare at `flower` or `guardians`, whatever `jobs` or `scheduler` is.

    `strategy` is a name or a bot, or one a seat. A bot given for several seats is copied for each.
    `jobs` is every core unless set, so a script must call this under `if __name__ == "__main__":`.
    `progress` is given the games done and asked for.
    With `per_game`, the result keeps a row for each game.
    Raises ReadError or RuleError for a bad option or bot, LimitError if workers fail, and
    Interrupted at Ctrl-C.
    """
    check_keywords("simulate", options, SimulateOptions)
    check_deck(deck)
    match = arrange(deck_of_game(game, deck), options)
    check_effect(options, match)
    seed, crew = checked_run(games, options)
    if save is not None:
        make_folder(Path(save))

    def add(result: Simulation, played: Played) -> Simulation:
        [batch] = played.batches
        for number, record in enumerate(batch.records, played.games.start + 1):
            save_new(Path(save or "", f"{result.game}-{seed}-{number:06}.game"), record)
        return result + batch

    job = Job((match,), seed, records=save is not None, rows=per_game)
    return _run(job, Simulation(match, seed, games), add, games, crew)


def compare(
    game: str,
    *,
    deck: Deck | None = None,
    games: int = DEFAULT_GAMES,
    **options: Unpack[CompareOptions],
) -> Difference:
    """Returns two matches, played on the same seeds. The `vs_` arguments say how the second
    differs.

    A second level or number of players starts from the rulebook's rows, hands and need. Where the
    two need different shares of the table to be right, and no way of guessing is given, some of the
    games are also played the other way. Raises as `simulate` does.
    """
    check_keywords("compare", options, CompareOptions)
    check_deck(deck)
    check_deck(vs_deck := options.get("vs_deck"), "vs_deck")
    if not (changes := _changes(options)):
        raise ReadError(
            "There is nothing to compare.",
            "Say how the second differs, as in '--vs-strategy random' or '--vs-deck FILE'.",
            "usage",
        )
    first = arrange(deck_of_game(game, deck), options)
    seats = changes.setdefault("players", seats_given(changes) or len(first.strategies))
    usual: MatchOptions = options.copy()
    if "level" in changes or seats != len(first.strategies):
        usual |= {"rows": None, "hands": None, "need": None}
    try:
        second = arrange(deck_of_game(game, vs_deck or deck), usual | changes)
    except CardsleuthError as error:
        error.cause = f"In the second: {error.cause}"
        raise
    check_effect({name: options.get(name) for name in changes}, first)
    check_effect(changes, second, prefix="vs-")
    check_effect(options, first, second)
    seed, crew = checked_run(games, options)
    found = _compared((first, second), seed, games, crew)
    if not (others := _the_other_way(first, second)):
        return found
    # A plan takes a hundred times as long as favourites do.
    fewer = max(games // 10, min(games, _FEWEST_THE_OTHER_WAY))
    if progress := crew.progress:
        crew = replace(crew, progress=lambda done, of: progress(games + done, games + of))
    try:
        return replace(found, other_way=_compared(others, seed, fewer, crew))
    except Interrupted as stop:
        raise Interrupted(replace(found, other_way=cast(Difference, stop.result))) from None


def _the_other_way(*matches: Match) -> tuple[Match, ...]:
    """Bots that guess favourites nearly all guess alike, which hides what the need does."""
    needs = {match.setup and (match.setup.need, match.setup.players) for match in matches}
    if len(needs) == 1 or any(match.guess or not match.built_in for match in matches):
        return ()
    by_plan = all(match.ways == ["plan"] for match in matches)
    return tuple(replace(match, guess="favourite" if by_plan else "plan") for match in matches)


def _compared(matches: tuple[Match, ...], seed: int, games: int, crew: Crew) -> Difference:
    first, second = (Simulation(match, seed, games) for match in matches)
    return _run(Job(matches, seed), Difference(first, second), _paired, games, crew)


def _changes(options: VersusOptions) -> MatchOptions:
    given = {name: value for name, value in options.items() if value is not None}
    changes = {name.removeprefix("vs_"): given[name] for name in given if name.startswith("vs_")}
    return cast(MatchOptions, changes)


def _paired(result: Difference, played: Played) -> Difference:
    first, second = played.batches
    lost = sum(one and not other for one, other in zip(first.wins, second.wins, strict=True))
    return Difference(result.first + first, result.second + second, result.only_first + lost)


def _run(
    job: Job, result: _Result, add: Callable[[_Result, Played], _Result], games: int, crew: Crew
) -> _Result:
    try:
        if crew.progress:
            crew.progress(0, games)
        with hearing_ctrl_c(), closing(play_all(job, games, crew.jobs, crew.scheduler)) as batches:
            for played in batches:
                # One assignment, so that Ctrl-C never finds a batch half counted.
                result = add(result, played)
                if crew.progress:
                    crew.progress(result.games, games)
    except KeyboardInterrupt:
        raise Interrupted(result) from None
    return result


# Finding a Flower deal with a given win rate.


class BalanceOptions(SetupOptions, BotOptions, RunOptions):
    """The command's options."""


def balance(
    target: float,
    *,
    deck: Deck | None = None,
    games: int | None = None,
    **options: Unpack[BalanceOptions],
) -> Balance:
    """Returns the Flower deals whose win rate is nearest the target, a share from 0 to 1.

    `rows` or `hands` fixes that half of the deal. `games` is the number for each finalist, and
    scales the search. The rest is as for `simulate`, and it raises as that does.
    """
    check_keywords("balance", options, BalanceOptions)
    check_deck(deck)
    if not 0 <= target <= 1:
        remedy = "Type a share from 0 to 1, such as 0.6."
        raise ReadError(f"'target' cannot be {target:g}.", remedy, "out_of_range")
    deck = deck_of_game("flower", deck)
    strategy, rows, hands = options.get("strategy"), options.get("rows"), options.get("hands")
    named = strategy.split(",") if isinstance(strategy, str) else strategy
    seats = len(named) if isinstance(named, Sequence) and named[1:] else 3
    players = options.get("players") or len(rows or hands or ()) or seats
    options["rows"], options["hands"] = any_deal(len(deck.card_names), players, rows, hands)
    match = arrange(deck, cast(MatchOptions, options))
    check_effect(options, match)
    level = (options.get("level") or "regular").strip().lower()
    if level != "regular" and (level != "expert" or options.get("need")):
        cause = "'level' would do nothing here: every deal is searched, so it sets only the need."
        raise ReadError(cause, "Leave it out, or give 'expert' in place of 'need'.", "usage")
    games = usual_games(match) if games is None else games
    seed, crew = checked_run(games, options)
    assert match.setup is not None
    setups = setups_like(match.setup, keep_rows=bool(rows), keep_hands=bool(hands))
    return search(match, setups, target, games, seed, crew)


# The designer's report on a deck and its setups.

MAX_SCALE = 100


def report(
    game: str | None = None,
    *,
    deck: Deck | None = None,
    max_turns: int | None = None,
    playtests: Playtests | None = None,
    scale: float = 1,
    seed: int = 1,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    **setup: Unpack[SetupOptions],
) -> Report:
    """Returns a report on every standard setup, or on the one that the options describe.

    `game` is the deck's unless given, or else Flower. `scale` multiplies the sample sizes.
    `playtests`, from `review_playtests`, get a section of their own.
    `progress` is given the pieces of work done, and their number. It takes `jobs`, and raises, as
    `simulate` does, but Ctrl-C leaves no result.
    """
    check_keywords("report", setup, SetupOptions)
    check_deck(deck)
    deck = deck_of_game(game or (deck.game if deck else "flower"), deck)
    check_seed(seed)
    crew = checked_crew(jobs, progress)
    if not 0 < scale <= MAX_SCALE:
        kind = LimitError if scale > MAX_SCALE else ReadError
        raise kind(
            f"'scale' cannot be {scale:g}.",
            f"Type a number above 0, up to {MAX_SCALE}.",
            "out_of_range",
        )
    # Imported late, since these load matplotlib, and Flower's loads Numba.
    if isinstance(deck, FlowerDeck):
        from cardsleuth.lab.flower_report import subject_of
    else:
        from cardsleuth.lab.guardians_report import subject_of
    options = cast(MatchOptions, {**setup, "max_turns": max_turns})
    every = all(part is None for part in setup.values())
    return make_report(subject_of(deck, options, seed, every=every), scale, crew, playtests)


# Summing up many recorded games.

_SECONDS_A_GAME = 0.1


def review_playtests(
    paths: str | PathLike[str] | Sequence[str | PathLike[str]],
    *,
    deck: Deck | None = None,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Playtests:
    """Returns the summary of the records in some files, folders or ZIP archives.

    A bad record is listed in `skipped`. It takes `jobs` as `simulate` does. Raises ReadError if there
    is no record, and the first record's error if none can be used.
    """
    check_deck(deck)
    several = [paths] if isinstance(paths, str | PathLike) else paths
    return summed_up(several, partial(replace, deck=deck), checked_crew(jobs, progress))


def summed_up(
    paths: Sequence[str | PathLike[str]], with_deck: Callable[[Record], Record], crew: Crew
) -> Playtests:
    records, skipped = [], []
    with ExitStack() as keeping:
        for name, file in gathered([*map(Path, paths)], keeping).items():
            try:
                data = read_bytes(file, MAX_RECORD_BYTES)
                records.append(with_deck(record_of(data, name, file.parent, None, None)))
            except CardsleuthError as error:
                skipped.append(error)
        results = do_all(
            [partial(playtest_of, record) for record in records], _SECONDS_A_GAME, crew
        )
    skipped += (result for result in results if isinstance(result, CardsleuthError))
    tests = tuple(result for result in results if not isinstance(result, CardsleuthError))
    if not tests:
        raise skipped[0]
    real = tuple(test for test in tests if not test.practice)
    practice = tuple(test for test in tests if test.practice)
    return Playtests(real, tuple(skipped), Playtests(practice, ()) if practice else None)
