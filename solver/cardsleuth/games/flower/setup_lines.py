"""The title and the set-up lines: all that must be read before a move can be."""

from dataclasses import replace

from cardsleuth.games.flower.deck import DECKS, FlowerDeck
from cardsleuth.games.flower.grammar import SETUP_WORDS, Grammar
from cardsleuth.games.flower.rules import CUSTOM, LEVELS, Setup, standard_setup, usual_need
from cardsleuth.model.errors import ReadError, RuleError, did_you_mean, quoted
from cardsleuth.reading.deck import noting_deck
from cardsleuth.reading.heading import Heading
from cardsleuth.reading.privacy import is_private, title_meant_private
from cardsleuth.reading.record import Record, with_lines
from cardsleuth.reading.seats import check_players
from cardsleuth.reading.words import number, only_number

_EXAMPLES = {"rows": "rows 5 5", "hands": "hands 3 2"}


def private_lines(record: Record) -> dict[int, str]:
    return {line: text for line, text in enumerate(record.lines, 1) if is_private(text)}


def read_heading(record: Record) -> Heading:
    """Private lines are blanked first, so that nothing read from here on can depend on them."""
    visible = with_lines(record, dict.fromkeys(private_lines(record), ""))
    heading = Heading(visible, lambda words: words[0] in SETUP_WORDS)
    # Every screen shows the title.
    for line, words in heading.above:
        if title_meant_private(words):
            with heading.deferring(line):
                raise ReadError(
                    "This looks like a private line, so it is cut short.",
                    f"Start it with 'private' and the seat, and move it below line "
                    f"{heading.game_line}. Put # before a title.",
                    "looks_private",
                )
    return heading


def read_grammar(heading: Heading) -> Grammar:
    level, players = _read_level(heading)
    deck = heading.deck(DECKS)
    with noting_deck(deck):
        setup = _read_setup(heading, level, players, deck)
        seats = heading.seats(setup.players, frozenset({"secret"}))
        named = (seats.joined(words)[1:2] for _, words in heading.moves if words[0] == "unsorted")
        unsorted = {seats.find("".join(word)) for word in named}
        return Grammar(setup, seats, deck, frozenset(seat for seat in unsorted if seat is not None))


def _read_level(heading: Heading) -> tuple[str, int | None]:
    """The level, and the number of players where the `game` line gives it."""
    with heading.requiring(heading.game_line):
        level, *rest = heading.game_words or [""]
        if level not in (*LEVELS, CUSTOM):
            cause = f"{quoted(level)} is not a level." if level else "The level is missing."
            raise ReadError(
                f"{cause}",
                f"{did_you_mean(level, [*LEVELS, CUSTOM])} Type simple, regular or expert and the "
                "number of players, as in 'game flower regular 3'.",
                "no_such_choice",
            )
        players = None
        if rest or level != CUSTOM:
            players = check_players(only_number(rest, f"game flower {level} 3"))
    return level, players


def _read_setup(heading: Heading, level: str, players: int | None, deck: FlowerDeck) -> Setup:
    if level == CUSTOM or players is None:
        setup = _custom(heading, players)
    else:
        setup = standard_setup(level, players)
        for keyword in ("rows", "hands", "need"):
            if line := heading.line_of(keyword):
                with heading.deferring(line):
                    raise RuleError(
                        f"The {level} level fixes its own '{keyword}'.",
                        "Remove this line, or start with 'game flower custom'.",
                        "fixed_by_level",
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
            f"'rows' has {len(setup.rows)} seats and 'hands' has {len(setup.hands)}.",
            "Give both one number a seat.",
            "bad_deal",
        )
    if setup.cards != len(deck):
        fix = "Change" if setup.level == CUSTOM else "Start with 'game flower custom', and give"
        raise RuleError(
            f"{sum(setup.rows)} Hidden cards, {sum(setup.hands)} Question cards and the Secret "
            f"Flower make {setup.cards}, but the deck has {len(deck)}.",
            f"{fix} 'rows' and 'hands' so that they add up to {len(deck) - 1}.",
            "bad_deal",
        )


def with_need(setup: Setup, need: int) -> Setup:
    if not 1 <= need <= setup.players:
        raise RuleError(
            f"{setup.players} players cannot need {need} right guesses.",
            f"Type a number from 1 to {setup.players}.",
            "bad_deal",
        )
    return replace(setup, need=need)


def _custom(heading: Heading, players: int | None) -> Setup:
    sizes: dict[str, tuple[int, ...]] = {}
    for keyword in sorted(_EXAMPLES, key=lambda keyword: heading.line_of(keyword) or 10**9):
        line, example = heading.line_of(keyword), _EXAMPLES[keyword]
        with heading.requiring(line or heading.game_line):
            if line is None:
                raise RuleError(
                    f"A custom game needs a '{keyword}' line, such as '{example}'.",
                    code="deal_unfinished",
                )
            sizes[keyword] = tuple(number(w, example) for w in heading.words_of(keyword) or [""])
            seats = check_players(len(sizes[keyword]))
            if players not in (None, seats):
                raise RuleError(
                    f"The game has {players} players.", "Give one number a seat.", "bad_deal"
                )
    return Setup(CUSTOM, sizes["rows"], sizes["hands"], usual_need(len(sizes["rows"])))
