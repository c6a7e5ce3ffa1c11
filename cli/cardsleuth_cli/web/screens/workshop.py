"""The workshop: a puzzle in the making, the verdict on it, and its sheets."""

import re
from collections.abc import Iterable, Iterator

from cardsleuth import CardsleuthError, Fix, Fixes, FlowerTable, Game, GuardiansTable
from cardsleuth.model.cards import members
from cardsleuth.model.phrases import capitalised, counted, listed
from cardsleuth.model.position import Within
from cardsleuth.model.proof import TIERS
from cardsleuth.play.audience import Help
from cardsleuth.puzzles.puzzle import Attempt, task
from cardsleuth.records.record import with_lines
from cardsleuth.records.words import after_keyword, tidy, words_of
from cardsleuth_cli.present.blocks import Block, complaint, fold, heading, say, steps
from cardsleuth_cli.present.puzzles import fix_shown
from cardsleuth_cli.web.protocol import Button, Field, Form, PageBlock, Pile, Screen, Send, Sheet
from cardsleuth_cli.web.screens.controls import (
    PLAY_ON,
    Scene,
    Teller,
    button,
    buttons,
    form,
    menu,
    panel,
    sheet,
)
from cardsleuth_cli.web.screens.screen import GAMES, players_of
from cardsleuth_cli.web.workbench import Workbench

MAKING = "making"
"""The mark of a puzzle that is open in the workshop."""
TRYING = "trying "
"""Starts the mark of a copy that its author is trying. The rest is the page's id for the draft."""
LOOSE = "This puzzle is not unique: its clues leave more than one answer."
CLASHING = "This puzzle has no answer: some of its clues cannot all be true."
ANY_ANSWER = "any"
_MOST_IN_A_SENTENCE = 3


def _revising(label: str, add: Iterable[str] = (), remove: Iterable[int] = ()) -> Button:
    send: Send = {"op": "revise", "repair": [{"line": line, "text": ""} for line in remove]}
    send["repair"] += ({"line": None, "text": text} for text in add)
    return button(label, send)


def _fixing(label: str, level: str = "", answer: str = "") -> Button:
    send: Send = {"op": "fix", "level": level, "statement": answer}
    return button(label, send, waiting="Looking for fixes")


# The screen: the table, the verdict with a box for the next clue, and the clues.


def workshop_screen(game: Game) -> Screen:
    bench = Workbench(game)
    view, scene = bench.view, _scene(bench)
    headline, verdict = _verdict(bench)
    deal = "The cards show your deal, which no solver sees. " if bench.deal else ""
    players = players_of(scene)
    players.pop("finish", None)
    players |= {
        "puzzle": "",
        "summary": f"In the workshop: {bench.name or 'a puzzle'}. {headline}.",
    }
    out = buttons(
        button("Try it", {"op": "try_draft"}),
        button("Share", {"op": "share"}),
        button("Print or save", {"op": "picture"}),
        layout="even",
    )
    return {
        "title": bench.name or task(bench.voice, bench.slots),
        "piles": _piles(bench, scene),
        "under": [say(f"{deal}Tap a card to tell something of it.", "soft"), *_set_up(bench)],
        "prompts": {
            "start": {
                "title": [headline],
                "blocks": [
                    *verdict,
                    *_spare(bench),
                    buttons(*_ways_on(bench), layout="even"),
                    clue_form(bench),
                ],
                "tall": True,
            }
        },
        "side": [panel("Clues", *_clues(bench)), panel("For solvers", out, *_solution(bench))],
        "help": Help.REFEREE,
        "can_redo": game.can_redo,
        "repeats": False,
        "players": players,
        "suits": GAMES[view.record.game].suits(view),
    }


def _scene(bench: Workbench) -> Scene:
    """A scene needs a world, so it is made of the set-up, and then given the clues."""
    bare = with_lines(bench.view.record, dict.fromkeys(bench.statements, ""))
    scene = Scene(Game(bare), Help.REFEREE)
    scene.view, scene.table = bench.view, bench.view.table
    scene.attempt = Attempt(bench.puzzle, frozenset())
    scene.face_up = scene.attempt.given
    return scene


def _piles(bench: Workbench, scene: Scene) -> list[Pile]:
    """As a solver sees them, but that each card that is face down shows what the deal has there."""
    view = bench.view
    piles = GAMES[view.record.game].tabletop(scene).piles
    for card in (card for pile in piles for card in pile["cards"] if card["place"] in view.slots):
        place, captions = card["place"], card.setdefault("captions", [])
        card["about"] = {"op": "tell_of", "statement": place}
        if card["face"] in ("number", "guardian"):
            continue
        if place in bench.puzzle.goal:
            captions.insert(0, {"text": "to find", "marked": True})
        if bench.deal:
            dealt = str(view.card(bench.deal[view.slots[place]])).replace("-", " ", 1)
            card["name"] += f", {dealt} in your deal"
            if card["face"] == "city":
                captions.append({"text": dealt})
            else:
                card["face"], card["text"] = "own", dealt
    return piles


def _set_up(bench: Workbench) -> Iterator[PageBlock]:
    out = None
    if isinstance(table := bench.view.table, FlowerTable) and any(row.dealt for row in table.rows):
        cards = f"Out: {' '.join(map(str, table.out))}" if table.out else "Put cards out"
        out = button(cards, {"op": "out_form"})
    yield buttons(button("Title and goal", {"op": "title_form"}), out, layout="even")


def _verdict(bench: Workbench) -> tuple[str, list[Block]]:
    grade, view, puzzle = bench.grade, bench.view, bench.puzzle
    if grade.conflict:
        clash = "These cannot all be true." if grade.conflict[1:] else "This cannot be true."
        lines = {line: view.record.lines[line - 1] for line in grade.conflict}
        return "No answer", [say(clash), Teller(view.record, view).lines(lines)]
    if puzzle.answer:
        blocks: list[Block] = [say(f"{capitalised(puzzle.stated(puzzle.answer))}.")]
        if part := grade.hard_part:
            where = f"{puzzle.pointed_at(part)}, at step {part.steps[-1]}."
            blocks.append(say(where, lead="The hard part: "))
        return f"Unique, and {grade.difficulty}", blocks
    left = {slot: bench.puzzle.possible[slot] for slot in bench.slots}
    blocks = [say(_can_be(bench, slot)) for slot in left]
    if not blocks[1:]:
        return f"Not unique: {counted(left[bench.slots[0]].bit_count(), 'answer')} left", blocks
    unsettled = sum(cards.bit_count() > 1 for cards in left.values())
    blocks = [fold("The answers left", *blocks)] if blocks[_MOST_IN_A_SENTENCE:] else blocks
    return f"Not unique: {counted(unsettled, 'card')} of {len(left)} still open", blocks


def _can_be(bench: Workbench, slot: int) -> str:
    cards, voice = bench.puzzle.possible[slot], bench.voice
    verb = "can be" if cards.bit_count() > 1 else "is"
    return f"{capitalised(voice.place(slot))} {verb} {voice.cards(cards)}."


def _spare(bench: Workbench) -> Iterator[Block]:
    numbers = bench.view.clue_numbers
    if spare := [line for line in bench.grade.redundant if line in numbers]:
        why = "The answer stands without" if bench.grade.unique else "The others already say"
        which = "any one of them" if spare[1:] else "it"
        yield say(f"{bench.view.cited(spare)}. {why} {which}.", lead="Spare: ")


def _ways_on(bench: Workbench) -> Iterator[Button]:
    if not (tier := bench.grade.difficulty):
        yield _fixing("Make it unique")
    else:
        for label, step in (("Make it easier", -1), ("Make it harder", 1)):
            if (rank := TIERS.index(tier) + step) in range(len(TIERS)):
                yield _fixing(label, TIERS[rank])
    if bench.untrue and not bench.grade.conflict:
        yield button("Fit the deal to the clues", {"op": "revise", "follow": "deal"})


def clue_form(bench: Workbench, line: int | None = None, typed: str = "") -> Form:
    view = bench.view
    example = GAMES[view.record.game].claim_terms(view).example
    example = re.sub(r"\b[a-e]\d\b", lambda _: view.called(view.places[-1]), example)
    label = "The clue, in your words" if line else f"A clue, such as \u201c{example}\u201d"
    words: Field = {"name": "statement", "label": label, "value": typed, "required": True}
    submit = button("Change it" if line else "Add", {"op": "clue", "line": line})
    return form("" if line else "clue", submit, words)


def _own_words(bench: Workbench, line: int) -> str:
    """Empty for a line that was tapped or made for the author, which starts with a place's code."""
    typed = tidy(after_keyword(bench.statements[line]))
    is_code = "".join(words_of(typed)[:1]) in bench.view.slots
    return "" if is_code or line not in bench.view.clue_lines else typed


def _clues(bench: Workbench) -> Iterator[PageBlock]:
    numbers = bench.view.clue_numbers
    flags = (
        (bench.grade.conflict, "red", "It clashes."),
        (bench.untrue, "red", "Not true of your deal."),
        (bench.grade.redundant, "gold", "Spare."),
    )

    def entry(line: int) -> Button:
        read, own = bench.read(line), _own_words(bench, line)
        raised = [(colour, flag) for lines, colour, flag in flags if line in lines]
        wrote = f"You wrote \u201c{own}\u201d" if own and words_of(own) != words_of(read) else ""
        label = f"{numbers[line]}. {read}." if line in numbers else f"{read}."
        tap = button(label, {"op": "clue_form", "line": line})
        detail = " ".join([*(flag for _, flag in raised), wrote]).strip()
        return tap | {"detail": detail, "colour": raised[0][0] if raised else ""}

    how = "Each as it was read. Solvers get your own words. Tap one to change or remove it."
    yield say(how if numbers else "There is none yet. Type one, or tap a card.", "soft")
    yield buttons(*map(entry, numbers), layout="choices")
    if shown := [line for line in bench.statements if line not in numbers]:
        yield heading("Shown on the table")
        yield buttons(*map(entry, shown), layout="choices")


def _solution(bench: Workbench) -> Iterator[Block]:
    if bench.grade.hard_part and (proof := bench.grade.proof):
        yield fold("The solution", steps(proof.steps))


# The sheets.


def clue_sheet(bench: Workbench, line: int) -> Sheet:
    number = bench.view.clue_numbers.get(line)
    blocks: list[PageBlock] = [say(f"{bench.read(line)}.")]
    if line in bench.view.clue_lines:
        blocks.append(clue_form(bench, line, _own_words(bench, line) or bench.read(line)))
    title = f"Clue {number}" if number else "Shown on the table"
    return sheet(title, *blocks, buttons(_revising("Remove it", remove=[line])))


def unread_sheet(bench: Workbench, error: CardsleuthError, line: int | None, typed: str) -> Sheet:
    again = clue_form(bench, line, typed)
    if not error.readings:
        return sheet("That was not read", say(complaint(error)), again)
    readings = (
        button(
            capitalised(one), {"op": "clue", "line": line, "statement": one, "form": again["key"]}
        )
        for one in error.readings
    )
    return sheet(
        "Which do you mean?", say(error.cause), buttons(*readings, layout="choices"), again
    )


def card_sheet(bench: Workbench, place: str) -> Sheet:
    """With a deal, it offers only what is true of that."""
    view, slot = bench.view, bench.view.slots[place]
    table, terms = view.table, GAMES[view.record.game].claim_terms(view)

    def telling(title: str, start: str, ends: Iterable[tuple[str, str]]) -> list[PageBlock]:
        lines = ((f"{start} {end}", re.sub(r"(?<=\D)-", " ", label)) for end, label in ends)
        taps = [_revising(label, [line]) for line, label in lines if bench.may_tell(line)]
        return [heading(title), buttons(*taps, label=title)] if taps else []

    blocks: list[PageBlock] = []
    if bench.deal:
        dealt = bench.voice.named(1 << bench.deal[slot])
        blocks.append(say(f"In your deal it is {dealt}. Tap what to tell of that."))
    if not bench.grade.conflict:
        blocks.append(say(_can_be(bench, slot), "soft", lead="By the clues: "))
    if isinstance(table, GuardiansTable) and not (lying := table.places[place]).noted:
        looks = table.fronts if lying.front else table.names["city"]
        blocks += telling("The side in sight shows", f"seen {place}", ((x, x) for x in looks))
    traits = [(end, end if end.endswith(" card") else label) for end, label in terms.traits]
    blocks += telling("It is", f"clue {place}", traits)
    more = telling("It is not", f"clue {place} not", traits)
    others = [(other, view.label(other)) for other in view.places if other != place]
    for relation in (*terms.relations, *(f"has the same {q} as" for q in terms.questions)):
        more += telling(f"It {relation}", f"clue {place} {relation}", others)
    blocks.append(panel("What it is not, and how it compares", *more, folded=True))
    goal = [p for p in view.places if (p in bench.puzzle.goal) != (p == place)]
    asking = "Ask for this card too" if place in goal else "Do not ask for this card"
    retitle = button(asking, {"op": "retitle", "name": bench.name, "about": ", ".join(goal)})
    return sheet(capitalised(view.called(place)), *blocks, buttons(retitle if goal else None))


def title_sheet(bench: Workbench) -> Sheet:
    title: Field = {"name": "name", "label": "Title", "value": bench.name}
    label = "What to find: some cards, or \u201cevery card\u201d"
    goal: Field = {"name": "about", "label": label, "value": bench.goal}
    return sheet("Title and goal", form("", button("Save", {"op": "retitle"}), title, goal))


def out_sheet(table: FlowerTable) -> Sheet:
    most = sum(row.dealt for row in table.rows)
    picks = menu("statement", f"Pick up to {most}", range(1, table.cards + 1))
    picks |= {"most": most, "value": " ".join(map(str, table.out))}
    why = say("Solvers see these. Until all are out, the Secret Flower could be any of the rest.")
    return sheet("The cards that are out", why, form("", button("Save", {"op": "put_out"}), picks))


def fixes_sheet(bench: Workbench, found: Fixes) -> Sheet:
    wanted = ",".join(map(str, found.answer.values())) if found.answer else ANY_ANSWER
    tiers = (
        _fixing(tier, tier, wanted)
        | {"look": "pressed" if tier == found.difficulty else "released"}
        for tier in TIERS
    )
    sought = listed(filter(None, ("" if bench.grade.unique else "unique", found.difficulty)))
    fixes = [_fix_panel(bench, fix) for fix in found.fixes if fix.size]
    news = "The smallest changes come first." if fixes else "It needs no change."
    news += " The search stopped at its time limit." * found.timed_out
    if not found.fixes:
        news = f"No way was found in {found.seconds:g} seconds. Try another difficulty or answer."
    answers = {ANY_ANSWER: "Any"} | {card: card.replace("-", " ", 1) for card in bench.choices}
    answers.setdefault(wanted, "Mine")
    field = menu("statement", "The answer", answers.items()) | {"value": wanted}
    again = form("", _fixing("Look again", found.difficulty or ""), field)
    choice = buttons(*tiers, layout="even", label="Difficulty")
    return sheet(f"Make it {sought or 'unique'}", choice, say(news), *fixes, again)


def _fix_panel(bench: Workbench, fix: Fix) -> PageBlock:
    take = _revising("Take this fix", fix.add, fix.remove)
    take["send"]["follow"] = "deal"
    cards = {bench.view.card(card): 1 << card for card in members(bench.view.position.cards)}
    answer = [Within(bench.view.slots[place], cards[card]) for place, card in fix.answer.items()]
    return panel(
        f"{capitalised(fix.difficulty)}, in {counted(fix.steps, 'step')}",
        fix_shown(fix, bench.view, in_words=True),
        say(f"Then {bench.puzzle.stated(answer)}.", "soft"),
        buttons(take | {"look": "main"}),
    )


def unsound_sheet(title: str, flaw: str) -> Sheet:
    return sheet(title, say(flaw, "warning"), buttons(_fixing("Make it unique")))


# What the workshop adds to a puzzle that is being solved.


def for_solvers(screen: Screen, scene: Scene) -> Screen:
    """A loose puzzle says so. One that its author is trying has no result, and leads back."""
    if not (attempt := scene.attempt) or not screen["players"]:
        return screen
    if not attempt.puzzle.answer:
        screen["under"] = [say(LOOSE, "warning"), *screen["under"]]
    draft = next((m.removeprefix(TRYING) for m in scene.marks if m.startswith(TRYING)), None)
    if draft is None:
        opening = button("Open in the workshop, with its answer", {"op": "open_draft"})
        return screen | {"menu": [*screen.get("menu", ()), opening, PLAY_ON]}
    players, start = screen["players"], screen["prompts"]["start"]
    players.pop("finish", None)
    players |= {"puzzle": "", "summary": f"A try of my own. {players['summary']}"}
    back = button("Back to the workshop", {"op": "back_to_draft", "name": draft})
    start["blocks"] = [
        *(start["blocks"] if attempt.unsolved else ()),
        buttons(back | {"look": "main"}),
    ]
    return screen
