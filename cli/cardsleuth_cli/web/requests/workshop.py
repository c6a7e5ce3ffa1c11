"""Requests that make a puzzle in the workshop."""

import re
from collections.abc import Sequence
from contextlib import suppress
from random import Random

import cardsleuth
from cardsleuth import CardsleuthError, FlowerTable, Game, ReadError
from cardsleuth.api.puzzles import PuzzleOptions
from cardsleuth.engines.search import find_world
from cardsleuth.model.cards import lowest
from cardsleuth.model.claim import Question
from cardsleuth.model.position import World
from cardsleuth.play.audience import Audience
from cardsleuth.play.edits import Change, Edit, changed, reread
from cardsleuth.puzzles.drafts import drafter_for
from cardsleuth.puzzles.making import origin_of
from cardsleuth.records.heading import holding
from cardsleuth.records.privacy import is_private
from cardsleuth.records.words import words_of
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import Reply
from cardsleuth_cli.web.requests import moves, shelf
from cardsleuth_cli.web.requests.decks import deck_from
from cardsleuth_cli.web.requests.moves import changed_reply
from cardsleuth_cli.web.requests.puzzles import DAILY
from cardsleuth_cli.web.requests.request import Operation, Request, fault_of
from cardsleuth_cli.web.screens import workshop as screens
from cardsleuth_cli.web.screens.workshop import CLASHING, LOOSE, MAKING, TRYING
from cardsleuth_cli.web.workbench import Workbench, with_deal

_FIXES = 3


# Starting a draft. It is a game of its own on the page's list.


def new_draft(asked: Request) -> Reply:
    with shelf.from_a_form(asked):
        record = asked.about(shelf.setup_of(asked)).game.record
        own = asked.string(f"deck_{record.game}")
        deck = deck_from(record.game, own) if own else cardsleuth.built_in_deck(record.game)
        goal = asked.string("about") or asked.string("goal").replace("named", "")
        record = Workbench(Game(holding(record, deck))).titled(asked.string("name"), goal)
        lines, deal = _first_lines(asked, Workbench(Game(record)))
    return _opened(asked, reread(record, [*record.lines, *lines]).text, with_deal([MAKING], deal))


def _first_lines(asked: Request, empty: Workbench) -> tuple[Sequence[str], World | None]:
    view, seed, start = empty.view, asked.number("seed") or 1, asked.string("start")
    if start == "deal":
        drafter = drafter_for(view, range(view.position.slots))
        draft = drafter.draft("easy", Random(seed), several=False)
        return draft.lines, tuple(lowest(part.cards) for part in draft.goal)
    if start != "puzzle":
        return [], None
    options: PuzzleOptions = {"deck": view.deck, "goal": empty.puzzle.goal, "seed": seed}
    options["players"] = view.seats.count
    if isinstance(table := view.table, FlowerTable) and asked.string("level") == "custom":
        options["rows"] = [len(row.slots) for row in table.rows]
        options["hands"] = [row.dealt for row in table.rows]
    elif isinstance(table, FlowerTable):
        options["level"] = asked.string("level")
    tier = asked.string("tier") or "medium"
    made = Workbench(Game(cardsleuth.new_puzzle(view.record.game, difficulty=tier, **options)))
    return [*made.statements.values()], find_world(made.view.position)


def open_draft(asked: Request) -> Reply:
    """A copy of the puzzle in hand. If that is unique, a world of it stands for the deal."""
    record = asked.game.record
    bench = Workbench(Game(reread(record, [t for t in record.lines if not is_private(t)])))
    if not bench.view.is_puzzle:
        cause = "The game in hand is no puzzle: a puzzle has clues, and no turns."
        raise ReadError(cause, "Start one under Make a puzzle.", "usage")
    # A title of ours has a tier, which an edit would make false.
    is_ours = origin_of(record.title) or record.title.startswith(DAILY)
    record = bench.titled("", bench.goal) if is_ours else bench.game.record
    deal = find_world(bench.view.position) if bench.grade.unique else None
    return _opened(asked, record.text, with_deal([MAKING], deal))


def _opened(asked: Request, text: str, marks: frozenset[str]) -> Reply:
    new = asked.about(text)
    new.game.marks = marks
    return changed_reply(new, None) | {"opened": True, "is_new": True}


# Changing it.


def _draft(asked: Request) -> Game:
    if MAKING not in asked.game.marks:
        raise ReadError("No puzzle is open in the workshop.", "Reload the page.", "bad_request")
    return asked.game


def _bench(asked: Request) -> Workbench:
    return Workbench(_draft(asked))


def _change(asked: Request, change: Change, lead: str = "Added") -> Reply:
    """Only a line that cannot be read is refused. With `follow`, the deal follows the clues."""
    game = _draft(asked)
    removed = [_bench(asked).read(edit.line) for edit in change if edit.line and not edit.text]
    game.become(changed(game.record, change), game.marks)
    bench = Workbench(game)
    added = [bench.view.told(edit.text, edit.line) for edit in change if edit.text]
    news = (("Removed", removed), (lead, added))
    said = [say(f"{'. '.join(told)}.", "good", lead=f"{how}: ") for how, told in news if told]
    if asked.string("follow") and bench.untrue:
        game.marks = with_deal(game.marks, bench.fitted_deal())
        said.append(say("Your deal has changed to fit the clues."))
    return changed_reply(asked, None, said)


def _line(asked: Request, line: int | None) -> int:
    if line not in _bench(asked).statements:
        raise ReadError("That clue is gone.", "Reload the page.", "bad_request")
    return line


def write_clue(asked: Request) -> Reply:
    line, before = asked.number("line"), _draft(asked).record
    typed = re.sub(r"(?i)^clue ", "", asked.string("statement"))
    edit = Edit(line and _line(asked, line), f"clue {typed}")
    try:
        return _change(asked, [edit], "Read as")
    except CardsleuthError as unread:
        bench, error = Workbench(Game(before)), unread
    try:
        # A record says little of a line that may be private. An author's words never are.
        if isinstance(bench.view.sentence(typed), Question):
            error = ReadError("That is a question.", "Say what is true instead.", "bad_claim")
    except CardsleuthError as unread:
        error = unread
    return {"sheet": screens.unread_sheet(bench, error, line, typed), "error": fault_of(error)}


def revise(asked: Request) -> Reply:
    """Each of the `repair` adds a line, or removes one."""
    change = [
        Edit(None, one.text) if one.line is None else Edit(_line(asked, one.line), "", "remove")
        for one in asked.repairs
    ]
    return _change(asked, change)


def put_out(asked: Request) -> Reply:
    old = (n for n, text in _bench(asked).statements.items() if words_of(text)[0] == "out")
    new = [Edit(None, f"out {cards}")] if (cards := asked.string("statement")) else []
    return _change(asked, [*(Edit(line, "", "remove") for line in old), *new])


def retitle(asked: Request) -> Reply:
    record = _bench(asked).titled(asked.string("name"), asked.string("about"))
    asked.game.become(record, asked.game.marks)
    return changed_reply(asked, None)


def undo_or_redo(asked: Request) -> Reply:
    game, title = asked.game, asked.game.record.title
    is_undo, is_draft = asked.string("op") == "undo", MAKING in game.marks
    # A game with nothing to undo would give up its last line, which here is part of the deal.
    if is_draft and is_undo and not game.depth:
        return changed_reply(asked, None, [say("There is nothing to undo.")])
    reply = moves.undo(asked) if is_undo else moves.redo(asked)
    if is_draft and game.record.title != title:
        reply["said"] = [say("The title and the goal are as they were.")]
    return reply


def tell_of(asked: Request) -> Reply:
    bench = _bench(asked)
    place = bench.voice.places[bench.voice.slot(asked.string("statement"))]
    return {"sheet": screens.card_sheet(bench, place)}


def out_form(asked: Request) -> Reply:
    if not isinstance(table := _bench(asked).view.table, FlowerTable):
        raise ReadError("That is only for The Secret Flower.", code="usage")
    return {"sheet": screens.out_sheet(table)}


def fix(asked: Request) -> Reply:
    """The `statement` is the answer wanted, or `any`. With none, it is the author's."""
    bench, wanted = _bench(asked), asked.string("statement")
    if not wanted and (mine := bench.my_answer()):
        wanted = ",".join(map(str, bench.puzzle.named(mine).values()))
    found = cardsleuth.fix(
        asked.game.record,
        difficulty=asked.string("level") or None,
        answer=None if wanted in ("", screens.ANY_ANSWER) else wanted,
        count=_FIXES,
    )
    return {"sheet": screens.fixes_sheet(bench, found)}


# Giving it to solvers. They get the record alone, and are told if it is not sound.


def _flaw(bench: Workbench) -> str:
    if bench.grade.conflict:
        return CLASHING
    if not bench.view.is_puzzle:
        return "This puzzle has no clue yet."
    return "" if bench.grade.unique else LOOSE


def try_draft(asked: Request) -> Reply:
    """`name` is the page's id for the draft."""
    if (flaw := _flaw(_bench(asked))) not in ("", LOOSE):
        return {"sheet": screens.unsound_sheet("Not ready to try", flaw)}
    text = Audience(asked.game.record).shared_text()
    said = [say("This is what solvers get. It counts for nothing in your results.")]
    return _opened(asked, text, frozenset([TRYING + asked.string("name")])) | {"said": said}


def share(asked: Request) -> Reply:
    reply = shelf.share(asked)
    if MAKING in asked.game.marks:
        reply["said"] = [say("The link carries the clues and the deck, and no deal or answer.")]
    with suppress(CardsleuthError):
        is_puzzle = MAKING in asked.game.marks or asked.game.open_view().is_puzzle
        if is_puzzle and (flaw := _flaw(Workbench(asked.game))):
            reply["said"] = [say(flaw, "warning"), *reply["said"]]
    return reply


def picture(asked: Request) -> Reply:
    # The offline page's snapshot has no room for what few will want.
    from cardsleuth.puzzles.printing import puzzle_svg

    bench = _bench(asked)
    if flaw := _flaw(bench):
        return {"sheet": screens.unsound_sheet("Not ready to print", flaw)}
    return {"files": {f"{_stem(bench)}.svg": puzzle_svg(bench.puzzle)}}


def booklet(asked: Request) -> Reply:
    from cardsleuth.puzzles.printing import booklet_html

    bench = _bench(asked)
    return {
        "files": {f"{_stem(bench)}.html": booklet_html(bench.name or "A puzzle", [bench.puzzle])}
    }


def _stem(bench: Workbench) -> str:
    return re.sub(r"\W+", "-", bench.name.lower().replace("'", ""))[:60].strip("-") or "puzzle"


OPERATIONS: dict[str, Operation] = {
    "new_draft": new_draft,
    "open_draft": open_draft,
    "clue": write_clue,
    "revise": revise,
    "put_out": put_out,
    "retitle": retitle,
    **dict.fromkeys(("undo", "redo"), undo_or_redo),
    "tell_of": tell_of,
    "clue_form": lambda asked: {
        "sheet": screens.clue_sheet(_bench(asked), _line(asked, asked.number("line")))
    },
    "title_form": lambda asked: {"sheet": screens.title_sheet(_bench(asked))},
    "out_form": out_form,
    "fix": fix,
    "try_draft": try_draft,
    "link": share,
    "picture": picture,
    "booklet": booklet,
}
