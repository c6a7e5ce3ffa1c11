"""The `game`, `rows`, `hands` and `need` lines."""

from dataclasses import replace

from cardsleuth.errors import ReadError, RuleError, did_you_mean, quoted
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.rules import CUSTOM, LEVELS, Setup, standard_setup, usual_need
from cardsleuth.heading import Heading
from cardsleuth.text.seats import check_players
from cardsleuth.text.words import number, only_number

_EXAMPLES = {"rows": "rows 5 5", "hands": "hands 3 2"}


def read_level(heading: Heading) -> tuple[str, int | None]:
    """The level, and the number of players where the `game` line gives it."""
    with heading.requiring(heading.game_line):
        level, *rest = heading.game_words or [""]
        if level not in (*LEVELS, CUSTOM):
            cause = f"{quoted(level)} is not a level." if level else "The level is missing."
            raise ReadError(
                f"{cause}{did_you_mean(level, [*LEVELS, CUSTOM])} Type simple, regular or expert "
                "and the number of players, as in 'game flower regular 3'."
            )
        players = None
        if rest or level != CUSTOM:
            players = check_players(only_number(rest, f"game flower {level} 3"))
    return level, players


def read_setup(heading: Heading, level: str, players: int | None, deck: FlowerDeck) -> Setup:
    if level == CUSTOM or players is None:
        setup = _custom(heading, players)
    else:
        setup = standard_setup(level, players)
        for keyword in ("rows", "hands", "need"):
            if line := heading.line_of(keyword):
                with heading.deferring(line):
                    raise RuleError(
                        f"The {level} level fixes its own '{keyword}'. Remove this line, or start "
                        "with 'game flower custom'."
                    )
    last = max(heading.line_of("rows") or 0, heading.line_of("hands") or 0)
    with heading.requiring(last if level == CUSTOM else heading.game_line):
        check_deal(setup, deck)
    if level == CUSTOM and (line := heading.line_of("need")):
        with heading.deferring(line):
            setup = with_need(setup, only_number(heading.words_of("need"), "need 2"))
    return setup


def check_deal(setup: Setup, deck: FlowerDeck) -> None:
    if len(setup.hands) != len(setup.rows):
        raise RuleError(
            f"'rows' has {len(setup.rows)} seats and 'hands' has {len(setup.hands)}. Give both "
            "one number a seat."
        )
    if setup.cards != len(deck):
        fix = "Change" if setup.level == CUSTOM else "Start with 'game flower custom', and give"
        raise RuleError(
            f"{sum(setup.rows)} Hidden cards, {sum(setup.hands)} Question cards and the Secret "
            f"Flower make {setup.cards}, but the deck has {len(deck)}. {fix} 'rows' and 'hands' "
            f"so that they add up to {len(deck) - 1}."
        )


def with_need(setup: Setup, need: int) -> Setup:
    if not 1 <= need <= setup.players:
        raise RuleError(
            f"{setup.players} players cannot need {need} right guesses. Type a number from 1 to "
            f"{setup.players}."
        )
    return replace(setup, need=need)


def _custom(heading: Heading, players: int | None) -> Setup:
    sizes: dict[str, tuple[int, ...]] = {}
    for keyword in sorted(_EXAMPLES, key=lambda keyword: heading.line_of(keyword) or 10**9):
        line, example = heading.line_of(keyword), _EXAMPLES[keyword]
        with heading.requiring(line or heading.game_line):
            if line is None:
                raise RuleError(f"A custom game needs a '{keyword}' line, such as '{example}'.")
            sizes[keyword] = tuple(number(w, example) for w in heading.words_of(keyword) or [""])
            seats = check_players(len(sizes[keyword]))
            if players not in (None, seats):
                raise RuleError(f"The game has {players} players. Give one number a seat.")
    return Setup(CUSTOM, sizes["rows"], sizes["hands"], usual_need(len(sizes["rows"])))
