"""Bot games, in bulk."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TypeVar

from cardsleuth.api.arguments import check_deck
from cardsleuth.games.catalogue import deck_of_game
from cardsleuth.lab.arranging import Strategy, arrange, checked_run
from cardsleuth.lab.simulation.archive import Archive
from cardsleuth.lab.simulation.batches import play_all
from cardsleuth.lab.simulation.job import Job, Played
from cardsleuth.lab.simulation.processes import hearing_ctrl_c
from cardsleuth.lab.simulation.results import Difference, Simulation
from cardsleuth.model.errors import CardsleuthError, ReadError
from cardsleuth.reading.deck import Deck

__all__ = ["Difference", "Interrupted", "Simulation", "compare", "simulate"]

DEFAULT_GAMES = 1_000

_Result = TypeVar("_Result", Simulation, Difference)
_Value = TypeVar("_Value")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `result` holds the games that had finished."""

    def __init__(self, result: Simulation | Difference) -> None:
        super().__init__()
        self.result = result


def simulate(
    game: str,
    *,
    level: str | None = None,
    players: int | None = None,
    rows: Sequence[int] | None = None,
    hands: Sequence[int] | None = None,
    need: int | None = None,
    deck: Deck | None = None,
    strategy: Strategy = "greedy",
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    jobs: int | None = None,
    budget: int | None = None,
    max_turns: int | None = None,
    alternate: bool = False,
    every_seat: bool = False,
    guess: str | None = None,
    reasoning: str | None = None,
    slips: float | None = None,
    save: str | PathLike[str] | None = None,
    per_game: bool = False,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Returns how bots fare at `flower` or `guardians`, whatever `jobs` or `scheduler` is.

    `strategy` is a name or a bot, or one a seat. A bot given for several seats is copied for each.
    `jobs` is every core unless set, so a script must call this under `if __name__ == "__main__":`.
    `progress` is given the games done and asked for.
    With `per_game`, the result keeps a row for each game.
    Raises ReadError or RuleError for a bad option or bot, LimitError if workers fail, and
    Interrupted at Ctrl-C.
    """
    check_deck(deck)
    match = arrange(
        deck_of_game(game, deck),
        strategy,
        level=level,
        players=players,
        rows=rows,
        hands=hands,
        need=need,
        budget=budget,
        max_turns=max_turns,
        alternate=alternate,
        every_seat=every_seat,
        guess=guess,
        reasoning=reasoning,
        slips=slips,
    )
    jobs = checked_run(games, seed, jobs, scheduler)
    archive = None if save is None else Archive(Path(save), match, seed)

    def add(result: Simulation, played: Played) -> Simulation:
        if archive:
            archive.keep(played)
        return result + played.batches[0]

    job = Job((match,), seed, records=archive is not None, rows=per_game)
    return _run(job, Simulation(match, seed, games), add, games, jobs, scheduler, progress)


def compare(
    game: str,
    *,
    level: str | None = None,
    players: int | None = None,
    rows: Sequence[int] | None = None,
    hands: Sequence[int] | None = None,
    need: int | None = None,
    deck: Deck | None = None,
    strategy: Strategy = "greedy",
    budget: int | None = None,
    vs_level: str | None = None,
    vs_players: int | None = None,
    vs_rows: Sequence[int] | None = None,
    vs_hands: Sequence[int] | None = None,
    vs_need: int | None = None,
    vs_deck: Deck | None = None,
    vs_strategy: Strategy | None = None,
    vs_budget: int | None = None,
    vs_guess: str | None = None,
    vs_reasoning: str | None = None,
    vs_slips: float | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    jobs: int | None = None,
    max_turns: int | None = None,
    alternate: bool = False,
    every_seat: bool = False,
    guess: str | None = None,
    reasoning: str | None = None,
    slips: float | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Difference:
    """Returns two matches, played on the same seeds. The `vs_` arguments say how the second
    differs.

    A second level or number of players starts from the rulebook's rows, hands and need. Raises as
    `simulate` does.
    """
    check_deck(deck)
    check_deck(vs_deck, "vs_deck")
    changes = (vs_level, vs_players, vs_rows, vs_hands, vs_need, vs_deck, vs_strategy, vs_budget)
    if all(change is None for change in (*changes, vs_guess, vs_reasoning, vs_slips)):
        raise ReadError(
            "There is nothing to compare.",
            "Say how the second differs, as in '--vs-strategy random' or '--vs-deck FILE'.",
            "usage",
        )
    arranged = partial(arrange, max_turns=max_turns, alternate=alternate, every_seat=every_seat)
    first = arranged(
        deck_of_game(game, deck),
        strategy,
        level=level,
        players=players,
        rows=rows,
        hands=hands,
        need=need,
        budget=budget,
        guess=guess,
        reasoning=reasoning,
        slips=slips,
    )
    seats = _either(vs_players, len(vs_rows or vs_hands or first.strategies))
    if vs_level is not None or seats != len(first.strategies):
        rows = hands = need = None
    try:
        second = arranged(
            deck_of_game(game, _either(vs_deck, deck)),
            strategy if vs_strategy is None else vs_strategy,
            level=_either(vs_level, level),
            players=seats,
            rows=_either(vs_rows, rows),
            hands=_either(vs_hands, hands),
            need=_either(vs_need, need),
            budget=_either(vs_budget, budget),
            guess=_either(vs_guess, guess),
            reasoning=_either(vs_reasoning, reasoning),
            slips=_either(vs_slips, slips),
        )
    except CardsleuthError as error:
        error.cause = f"In the second: {error.cause}"
        raise
    jobs = checked_run(games, seed, jobs, scheduler)
    empty = Difference(Simulation(first, seed, games), Simulation(second, seed, games))
    return _run(Job((first, second), seed), empty, _paired, games, jobs, scheduler, progress)


def _either(changed: _Value | None, usual: _Value) -> _Value:
    return usual if changed is None else changed


def _paired(result: Difference, played: Played) -> Difference:
    first, second = played.batches
    lost = sum(one and not other for one, other in zip(first.wins, second.wins, strict=True))
    return Difference(result.first + first, result.second + second, result.only_first + lost)


def _run(
    job: Job,
    result: _Result,
    add: Callable[[_Result, Played], _Result],
    games: int,
    jobs: int,
    scheduler: str | None,
    progress: Callable[[int, int], None] | None,
) -> _Result:
    try:
        if progress:
            progress(0, games)
        with hearing_ctrl_c(), closing(play_all(job, games, jobs, scheduler)) as batches:
            for played in batches:
                # One assignment, so that Ctrl-C never finds a batch half counted.
                result = add(result, played)
                if progress:
                    progress(result.games, games)
    except KeyboardInterrupt:
        raise Interrupted(result) from None
    return result
