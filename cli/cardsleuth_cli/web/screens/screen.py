"""The whole screen: the table and what comes next; a seat's private sheet; and the sheet for a claim."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Literal

from cardsleuth import CardsleuthError, FlowerTable, Seat, Solution, View
from cardsleuth.model.phrases import counted, listed
from cardsleuth.play.audience import Chapter, Help, chapters
from cardsleuth_cli.present.blocks import Block, fold, heading, items, say, whose_turn
from cardsleuth_cli.present.practice import finish_of, latest_moves, result_of
from cardsleuth_cli.present.solutions import odds
from cardsleuth_cli.web.protocol import (
    Button,
    Buttons,
    Field,
    Form,
    PageBlock,
    Panel,
    Players,
    Screen,
    Send,
    Sheet,
)
from cardsleuth_cli.web.screens.controls import (
    Scene,
    Teller,
    asks_options,
    button,
    buttons,
    deck_grid,
    form,
    looking_back,
    menu,
    panel,
    puzzle_panels,
    sheet,
)
from cardsleuth_cli.web.screens.flower import FLOWER
from cardsleuth_cli.web.screens.guardians import GUARDIANS
from cardsleuth_cli.web.screens.practice import coach_switch, practice_prompts
from cardsleuth_cli.web.screens.sheets import explanation, statement_form

# The whole screen: the table and what comes next; then help, odds and the history.

GAMES = {"flower": FLOWER, "guardians": GUARDIANS}
# In milliseconds: a Flower question is a whole turn, and a Guardians move only a step of one.
_PAUSES = {"flower": 2200, "guardians": 1000}
_LEVELS = {Help.REFEREE: "Referee only", Help.HINTS: "Hints", Help.EVERYTHING: "Everything"}


def screen_of(scene: Scene, said: Sequence[Block] = ()) -> Screen:
    """`said` shows beside the prompt, so it is not repeated here."""
    view, table, practice = scene.view, scene.view.table, scene.practice
    piles, under, prompts, in_menu = GAMES[view.record.game].tabletop(scene)
    if practice:
        prompts = practice_prompts(scene, practice, GAMES[view.record.game])
    if scene.turn is not None:
        back = buttons(button("Back to now", {"op": "board"}, main=True))
        under, prompts = (
            [],
            {"start": {"title": [looking_back(scene.game, scene.turn)], "blocks": [back]}},
        )
    for card in (card for pile in piles for card in pile["cards"] if not scene.attempt):
        if card["place"] in view.places and card["face"] not in ("number", "guardian"):
            card["about"] = {"op": "about", "statement": card["place"], "turn": scene.turn}
    side: list[PageBlock] = [
        warning for warning in scene.teller.warnings(view.warnings) if warning not in said
    ]
    side += puzzle_panels(scene.attempt) if scene.attempt else []
    side += [panel("The deck", deck_grid(view.deck), folded=True)] if practice else []
    side.append(_help(scene))
    if scene.solution:
        left = fold("The count", say(f"{counted(scene.solution.worlds, 'world')} left.", "soft"))
        side.append(
            panel("Odds" if table.me else "Odds, on open information", *odds(scene.solution), left)
        )
    elif scene.help.gives_answers:
        side.append(
            panel("Odds", say("Too little is noted to count the odds at once. Note more cards."))
        )
    screen: Screen = {
        "title": view.record.title,
        "piles": piles,
        "under": under,
        "prompts": prompts,
        "side": [*side, _history(scene)],
        "help": scene.help,
        "can_redo": scene.game.can_redo,
        "repeats": table.step == "ask" and scene.turn is None and not (scene.attempt or practice),
        "players": players_of(scene),
        "suits": GAMES[view.record.game].suits(view),
        "is_on": table.step != "over" and not scene.attempt,
        "menu": in_menu,
    }
    if practice and scene.turn is None:
        screen["story"] = latest_moves(practice, scene.help)
        if practice.bot_is_due:
            screen["then"] = {"send": {"op": "bots"}, "pause": _PAUSES[view.record.game]}
    return screen


def mending_screen(
    error: CardsleuthError,
    statements: Mapping[int, str],
    help: Help,
    can_redo: bool,
    teller: Teller,
) -> Screen:
    blocks = explanation(error, {"op": "mend"}, teller)
    return {
        "title": "",
        "piles": [],
        "under": [],
        "prompts": {
            "start": {"title": ["This record needs mending"], "blocks": blocks, "tall": True}
        },
        "side": [panel("Its lines", _lines(statements))],
        "help": help,
        "can_redo": can_redo,
        "repeats": False,
        "players": None,
    }


def players_of(scene: Scene) -> Players:
    view, table, attempt = scene.view, scene.view.table, scene.attempt
    names = [seat.name for seat in table.seats]
    who = listed(names) if all(names) else counted(len(names), "player")
    summary = f"{view.record.game.title()}, {who}. {whose_turn(table)}."
    puzzle: Literal["", "open", "solved"] = ""
    if attempt:
        puzzle = "open" if attempt.unsolved else "solved"
        title = view.record.title.partition(":")[0][:80] or "A puzzle"
        result = "Not yet solved" if attempt.unsolved else "Solved"
        summary = f"{view.record.game.title()}: {title}. {result}."
    players: Players = {
        "summary": summary,
        "puzzle": puzzle,
        "game": view.record.game,
        "names": names,
        "me": (table.me or table.seats[0]).letter,
    }
    if attempt and not attempt.unsolved:
        players["finish"] = {"tier": attempt.puzzle.proof.tier if attempt.puzzle.answer else ""}
    if practice := scene.practice:
        state = whose_turn(table) if practice.due else result_of(practice)
        summary = f"Against bots: {view.record.game.title()}, {counted(len(names), 'player')}."
        players["summary"] = f"{summary} {state}. {practice.aids}".strip()
        players["names"] = [""] * len(names)
        if not practice.due:
            players["finish"] = finish_of(practice)
    return players


def asking(help: Help, seat: str | None, turn: int | None, *, advice: bool) -> Iterator[Button]:
    """The questions that the help level allows, for the table or for one seat."""
    yield button("Check or ask", {"op": "claim_form", "seat": seat, "turn": turn})
    if help.gives_hints:
        yield button("Hint", {"op": "hint", "seat": seat, "turn": turn}, waiting="Hint")
    if help.gives_answers and advice:
        yield button("Advice", {"op": "advise", "seat": seat}, waiting="Advice")


def _help(scene: Scene) -> Panel:
    table, turn = scene.table, scene.turn
    shared = table.me is None
    levels = (
        button(label, {"op": "board", "help": level, "turn": turn})
        | {"look": "pressed" if level == scene.help else "released"}
        for level, label in _LEVELS.items()
    )
    referee = button(
        "May we flip?" if isinstance(table, FlowerTable) else "May I declare?",
        {"op": "referee", "turn": turn},
    )
    own = button("My cards", {"op": "whose_cards"}) if shared else None
    return panel(
        "Help",
        buttons(*levels, layout="even", label="How much help"),
        buttons(
            referee,
            own,
            *asking(scene.help, None, turn, advice=not shared and turn is None),
            coach_switch(scene.practice) if scene.practice else None,
        ),
        *_finding_a_card(scene),
        *([] if turn is None else [say("Advice and My cards do not look back.", "soft")]),
    )


def _finding_a_card(scene: Scene) -> Iterator[PageBlock]:
    table = scene.view.table
    if not (isinstance(table, FlowerTable) and not scene.attempt):
        return
    yield say("Tap a card on the table to learn about it, or to flip it.", "soft")
    if scene.help.gives_hints:
        numbers = (
            button(
                str(card), {"op": "check", "claim": f"where can card {card} be", "turn": scene.turn}
            )
            for card in range(1, table.cards + 1)
        )
        yield panel("Where can a number be?", buttons(*numbers, layout="numbers"), folded=True)


def _lines(statements: Mapping[int, str]) -> Buttons:
    lines = (
        button(text, {"op": "line_form", "line": line}) | {"detail": f"line {line}"}
        for line, text in statements.items()
    )
    return buttons(*lines, layout="choices")


def _chapter(scene: Scene, chapter: Chapter) -> list[PageBlock]:
    lines = (
        button(scene.teller.sentence(text, line), {"op": "line_form", "line": line})
        for line, text in chapter.statements.items()
    )
    return [heading(chapter.title), buttons(*lines, layout="choices")]


def _history(scene: Scene) -> Panel:
    noted = enumerate(scene.view.turns if scene.turn is None else scene.game.open_view().turns)
    turns = [("", "Now"), *((str(n), f"Before turn {turn.number}") for n, turn in noted)]
    looked_at = menu("turn", "Look back", turns) | {
        "value": "" if scene.turn is None else str(scene.turn)
    }
    look = [form("", button("Look", {"op": "board"}), looked_at)] if turns[1:] else []
    review = button("Review so far", {"op": "review"}, waiting="Review")
    if scene.practice:
        turn_of, told = scene.view.turn_of, scene.view.told
        story = items((f"Turn {turn_of(n)}", told(text, n)) for n, text in scene.statements.items())
        if scene.practice.remembers(scene.help):
            return panel("History", story, *look, folded=True)
        why = say(
            "A referee tells only the last round. With more help, the page remembers all.", "soft"
        )
        return panel("History", story, why, folded=True)
    return panel(
        "History",
        say("Tap a line to change it.", "soft"),
        *(
            block
            for chapter in chapters(scene.view, scene.statements)
            for block in _chapter(scene, chapter)
        ),
        *look,
        statement_form("Type any statement"),
        buttons(review if scene.help.gives_answers else None),
        folded=True,
    )


# One Flower seat's own cards. They are in the page only while these sheets are open.


def seats_sheet(people: Iterable[Seat]) -> Sheet:
    seats = (button(seat.called, {"op": "private", "seat": seat.letter}) for seat in people)
    how = "Pick up the phone first. Your cards hide again when you close this, or after 45 idle seconds."
    return sheet("Whose cards?", say(how), buttons(*seats, layout="choices"))


def own_sheet(seat: Seat, *blocks: PageBlock) -> Sheet:
    return sheet(f"{seat.called}: private", *blocks, private=True)


def cards_entered(table: FlowerTable, seat: Seat) -> list[PageBlock]:
    row, hand = (
        ", ".join(map(str, cards)) or "not entered" for cards in (table.my_row, table.my_hand)
    )
    enter = button(
        "Enter my cards", {"op": "cards_form", "seat": seat.letter}, main=not table.my_row
    )
    return [say(f"Row: {row}. Question cards: {hand}."), buttons(enter)]


def own_help(seat: Seat, help: Help, solution: Solution) -> list[PageBlock]:
    return [
        buttons(*asking(help, seat.letter, None, advice=True)),
        *(odds(solution) if help.gives_answers else ()),
    ]


def trouble_blocks(error: CardsleuthError, seat: Seat, teller: Teller) -> list[PageBlock]:
    enter = button("Enter my cards", {"op": "cards_form", "seat": seat.letter}, main=True)
    clear = button("Clear my cards", {"op": "private", "seat": seat.letter, "statement": ""})
    return [
        *explanation(error, {"op": "mend", "seat": seat.letter}, teller),
        buttons(enter, clear),
    ]


def cards_form(table: FlowerTable, seat: Seat, known: Container[int]) -> Form:
    """`table` has the cards to start from, if it is the seat's own. What the `known` ask is not asked."""
    row = table.rows[table.seats.index(seat)]
    deck = range(1, table.cards + 1)

    def picks(name: str, label: str, most: int, cards: Iterable[int]) -> Field:
        return menu(name, f"{label}: pick {most}", deck) | {
            "most": most,
            "value": " ".join(map(str, cards)),
        }

    def asks(card: int) -> Field:
        options = asks_options(card, table.questions, "not said")
        value = {name: said for said, name in options}.get(table.my_asks.get(card, ""), str(card))
        return menu("asks", f"{card} asks", options) | {
            "value": value,
            "when": ("hand", [str(card)]),
        }

    label = "My Hidden cards" if row.rising else "My Hidden cards, from left to right"
    return form(
        f"cards/{seat.letter}/{seat.name}",
        button("Save", {"op": "enter_cards", "seat": seat.letter}),
        picks("row", label, len(row.slots), table.my_row) | {"in_order": not row.rising},
        picks("hand", "My Question cards", row.dealt, table.my_hand),
        *(asks(card) for card in deck if card not in known),
    )


# The sheet on which a claim is typed, or put together from menus.

_HAVING = ("has a", "has no", "has exactly 1", "has exactly 2", "has at least 2")


def claim_sheet(
    view: View, send: Send, typed: str = "", trouble: Sequence[PageBlock] = ()
) -> Sheet:
    """`trouble` says why what was `typed` could not be read."""
    table = view.table
    places = [(place, view.label(place)) for place in view.places]
    traits, questions, relations, example = GAMES[view.record.game].claim_terms(view)
    relations += [f"has the same {question} as" for question in questions]
    seats = [(f"seat {seat.letter}", seat.called) for seat in table.seats]

    def asking(label: str, *fields: Field) -> PageBlock:
        return form("", button(label, send, waiting="Your claim"), *fields)

    words: Field = {
        "name": "claim",
        "label": f"A claim, such as \u201c{example}\u201d, or a question",
    }
    one = menu("claim", "Card", places), menu("claim", "Is or is not", ["is", "is not"])
    two = menu("claim", "This card", places), menu("claim", "Compared how", relations)
    held = menu("claim", "Who", seats), menu("claim", "How many", _HAVING)
    return sheet(
        "Check or ask",
        *trouble,
        asking("Check these words", words | {"value": typed, "required": True}),
        panel("One card", asking("Check", *one, menu("claim", "What", traits))),
        panel(
            "Two cards",
            asking("Compare", *two, menu("claim", "That card", places[::-1])),
            folded=True,
        ),
        panel(
            "What someone holds",
            asking("Check the hand", *held, menu("claim", "Of which", traits)),
            folded=True,
        ),
    )
