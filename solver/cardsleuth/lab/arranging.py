"""Turns what a user asked for into a checked match."""

from collections.abc import Sequence
from dataclasses import replace

from cardsleuth.advice import MAX_BUDGET
from cardsleuth.deck import Deck
from cardsleuth.errors import ReadError, RuleError, did_you_mean, quoted
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.rules import CUSTOM, LEVELS, Setup, standard_setup
from cardsleuth.flower.setup_lines import check_deal, with_need
from cardsleuth.guardians.best import SAMPLES
from cardsleuth.lab.bots.match import FLOWER_BUDGET, STRATEGIES, Bot, Match
from cardsleuth.lab.bots.user_bots import checked_bot, load_bot
from cardsleuth.lab.simulation.processes import cores
from cardsleuth.limits import check_number, check_seed
from cardsleuth.text.phrases import counted, listed
from cardsleuth.text.seats import check_players

Strategy = str | Bot | Sequence[str | Bot]
"""One for every seat, or one a seat."""

MAX_JOBS = 256
MAX_TURNS = 1_000  # Longer games would not fit in a record.


def checked_jobs(seed: int, jobs: int | None) -> int:
    check_seed(seed)
    return cores() if jobs is None else check_number("jobs", jobs, 1, MAX_JOBS)


def arrange(
    deck: Deck,
    strategy: Strategy,
    *,
    level: str | None,
    players: int | None,
    rows: Sequence[int] | None,
    hands: Sequence[int] | None,
    need: int | None,
    budget: int | None,
    max_turns: int | None,
    alternate: bool,
) -> Match:
    strategies = _strategies(strategy)
    if players is None:
        usual = 3 if isinstance(deck, FlowerDeck) else 2
        players = len(rows or hands or ()) or (len(strategies) if strategies[1:] else usual)
    check_players(players)
    if len(strategies) not in (1, players):
        raise RuleError(
            f"There are {players} players and {len(strategies)} strategies. Give one strategy for "
            "all, or one a seat."
        )
    if budget is not None:
        check_number("budget", budget, 1, MAX_BUDGET)
    elif "best" in strategies:
        # Results state the number, since a later version's default may differ.
        budget = FLOWER_BUDGET if isinstance(deck, FlowerDeck) else SAMPLES
    match = Match(deck, strategies * (players // len(strategies)), budget=budget)
    if isinstance(deck, FlowerDeck):
        _refuse("Guardians", {"max-turns": max_turns, "alternate": alternate or None})
        return replace(match, setup=_setup(deck, level, players, rows, hands, need))
    _refuse("Flower", {"level": level, "rows": rows, "hands": hands, "need": need})
    turns = match.max_turns if max_turns is None else max_turns
    check_number("max-turns", turns, 1, MAX_TURNS)
    return replace(match, max_turns=turns, alternate=alternate)


def _refuse(other_game: str, options: dict[str, object]) -> None:
    for name, value in options.items():
        if value is not None:
            raise ReadError(f"'{name}' is only for {other_game}. Leave it out.")


def _strategies(strategy: Strategy) -> tuple[str | Bot, ...]:
    if isinstance(strategy, str):
        strategy = strategy.split(",")
    return tuple(map(_strategy, strategy if isinstance(strategy, Sequence) else [strategy]))


def _strategy(strategy: str | Bot) -> str | Bot:
    if not isinstance(strategy, str):
        return checked_bot(strategy)
    name = strategy.strip()
    if ":" in name:
        load_bot(name)
        return name
    if name.lower() not in STRATEGIES:
        raise ReadError(
            f"There is no strategy {quoted(name)}.{did_you_mean(name.lower(), STRATEGIES)} Type "
            f"{listed(STRATEGIES, 'or')}, or 'file.py:Class' for a bot of your own."
        )
    return name.lower()


def _setup(
    deck: FlowerDeck,
    level: str | None,
    players: int,
    rows: Sequence[int] | None,
    hands: Sequence[int] | None,
    need: int | None,
) -> Setup:
    level = "regular" if level is None else level.strip().lower()
    if level not in (*LEVELS, CUSTOM):
        raise ReadError(
            f"{quoted(level)} is not a level.{did_you_mean(level, LEVELS)} "
            f"Type {listed(LEVELS, 'or')}."
        )
    if level == CUSTOM and not (rows and hands):
        raise RuleError("A custom game needs 'rows' and 'hands', such as 5,5 and 3,2.")
    for name, sizes in (("rows", rows), ("hands", hands)):
        if sizes is not None and len(sizes) != players:
            raise RuleError(
                f"There are {players} players, but '{name}' has {counted(len(sizes), 'number')}. "
                "Give one a seat."
            )
        if sizes and min(sizes) < 0:
            raise RuleError(f"'{name}' cannot hold {min(sizes)}. Type numbers of cards.")
    usual = standard_setup(level, players)
    setup = replace(usual, rows=tuple(rows or usual.rows), hands=tuple(hands or usual.hands))
    if need is not None:
        setup = with_need(setup, need)
    # A record of a named level cannot change what that level fixes.
    custom = replace(setup, level=CUSTOM)
    check_deal(custom, deck)
    return setup if setup == usual else custom
