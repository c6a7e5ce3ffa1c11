"""The deal that a designer asks for, checked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.rules import CUSTOM, LEVELS, Setup, standard_setup
from cardsleuth.games.flower.setup_lines import check_deal, with_need
from cardsleuth.model.errors import ReadError, RuleError
from cardsleuth.model.limits import one_of
from cardsleuth.model.phrases import counted
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.seats import check_players


class Deal(NamedTuple):
    """`setup` is Flower's."""

    players: int
    setup: Setup | None


def chosen_deal(
    deck: Deck,
    *,
    level: str | None,
    players: int | None,
    rows: Sequence[int] | None,
    hands: Sequence[int] | None,
    need: int | None = None,
) -> Deal:
    if players is None:
        players = len(rows or hands or ()) or (3 if isinstance(deck, FlowerDeck) else 2)
    check_players(players)
    if isinstance(deck, FlowerDeck):
        return Deal(players, _setup(deck, level, players, rows, hands, need))
    refuse_options("Flower", {"level": level, "rows": rows, "hands": hands, "need": need})
    return Deal(players, None)


def refuse_options(other_game: str, options: dict[str, object]) -> None:
    for name, value in options.items():
        if value is not None:
            raise ReadError(f"'{name}' is only for {other_game}.", "Leave it out.", "usage")


def _setup(
    deck: FlowerDeck,
    level: str | None,
    players: int,
    rows: Sequence[int] | None,
    hands: Sequence[int] | None,
    need: int | None,
) -> Setup:
    level = "regular" if level is None else level.strip().lower()
    if level != CUSTOM:
        one_of(level, LEVELS, "level")
    if level == CUSTOM and not (rows and hands):
        raise RuleError(
            "A custom game needs 'rows' and 'hands', such as 5,5 and 3,2.", code="bad_deal"
        )
    for name, sizes in (("rows", rows), ("hands", hands)):
        if sizes is not None and len(sizes) != players:
            raise RuleError(
                f"There are {players} players, but '{name}' has {counted(len(sizes), 'number')}.",
                "Give one a seat.",
                "bad_deal",
            )
        if sizes and min(sizes) < 0:
            raise RuleError(
                f"'{name}' cannot hold {min(sizes)}.", "Type numbers of cards.", "bad_deal"
            )
    usual = standard_setup(level, players)
    setup = replace(usual, rows=tuple(rows or usual.rows), hands=tuple(hands or usual.hands))
    if need is not None:
        setup = with_need(setup, need)
    # A record of a named level cannot change what that level fixes.
    custom = replace(setup, level=CUSTOM)
    check_deal(custom, deck)
    return setup if setup == usual else custom
