"""Bot games, in bulk."""

from collections.abc import Callable, Sequence
from contextlib import closing
from os import PathLike
from pathlib import Path
from typing import TypedDict, TypeVar, Unpack, cast

from cardsleuth.api.arguments import check_deck
from cardsleuth.games.catalogue import deck_of_game
from cardsleuth.games.deal_options import check_keywords
from cardsleuth.lab.arranging import (
    MatchOptions,
    RunOptions,
    Strategy,
    arrange,
    checked_run,
    seats_given,
)
from cardsleuth.lab.simulation.archive import Archive
from cardsleuth.lab.simulation.batches import play_all
from cardsleuth.lab.simulation.chores import Crew
from cardsleuth.lab.simulation.job import Job, Played
from cardsleuth.lab.simulation.processes import hearing_ctrl_c
from cardsleuth.lab.simulation.results import Difference, Simulation
from cardsleuth.model.errors import CardsleuthError, ReadError
from cardsleuth.reading.deck import Deck

__all__ = ["Difference", "Interrupted", "Simulation", "compare", "simulate"]

DEFAULT_GAMES = 1_000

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
    seed, crew = checked_run(games, options)
    archive = None if save is None else Archive(Path(save), match, seed)

    def add(result: Simulation, played: Played) -> Simulation:
        if archive:
            archive.keep(played)
        return result + played.batches[0]

    job = Job((match,), seed, records=archive is not None, rows=per_game)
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

    A second level or number of players starts from the rulebook's rows, hands and need. Raises as
    `simulate` does.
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
    seed, crew = checked_run(games, options)
    empty = Difference(Simulation(first, seed, games), Simulation(second, seed, games))
    return _run(Job((first, second), seed), empty, _paired, games, crew)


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
