"""A puzzle's grade, and the ways to fix it."""

from collections.abc import Mapping

from cardsleuth import Fix, Fixes, Grade, HardPart, Measures, View
from cardsleuth.model.phrases import capitalised, counted, listed
from cardsleuth.puzzles.puzzle import UNTESTED
from cardsleuth_cli.present.blocks import (
    Block,
    fold,
    grid,
    heading,
    items,
    quoted_lines,
    say,
    steps,
)

_SUGGESTIONS_SHOWN = 12


def whole_grade(grade: Grade) -> list[Block]:
    """The verdict, with the score and the solution, or else the lines that would make it unique."""
    standing, spare = _standing(grade), _spare(grade)
    if grade.proof and grade.measures:
        solution: list[Block] = [heading("Solution"), steps(grade.proof.steps)]
        return [*standing, *_scored(grade.measures), *spare, *solution]
    return [*standing, *spare, *(_ways_out(grade) if grade.solutions else ())]


def _standing(grade: Grade) -> list[Block]:
    if not grade.answer:
        left = (f"{_called(p)} {_can_be(cards)}" for p, cards in grade.answers.items())
        return [say(f": {'; '.join(left)}.", "bad", lead="Not unique")]
    return [
        say(f": {_answer(grade.answer)}.", "good", lead="Unique"),
        say(f"{grade.difficulty}.", "strong", lead="Difficulty: "),
        *([_hard_part(grade.hard_part)] if grade.hard_part else []),
    ]


def _called(place: str) -> str:
    return "the Secret Flower" if place == "secret" else place


def _can_be(cards: tuple[int | str, ...]) -> str:
    return f"can be {listed(cards, 'or')}" if cards[1:] else f"is {cards[0]}"


def _answer(answer: Mapping[str, int | str]) -> str:
    return listed(f"{_called(place)} is {card}" for place, card in answer.items())


def _hard_part(part: HardPart) -> Block:
    first, last = part.steps[0], part.steps[-1]
    where = f"step {last}" if first == last else f"steps {first} to {last}"
    return say(f"The hard part: {where}, about {_called(part.place)} ({part.technique}).")


def _spare(grade: Grade) -> list[Block]:
    if not grade.redundant:
        return [say("No line is spare.")] if grade.unique else []
    why = "the answer is still unique without it" if grade.unique else "the others already say it"
    lines = {line: grade.view.record.lines[line - 1] for line in grade.redundant}
    return [heading(f"Spare, each taken alone: {why}"), quoted_lines(lines)]


def _scored(measures: Measures) -> list[Block]:
    return [
        say(f"Score: {measures.score}. {UNTESTED}"),
        say(
            f"Work {measures.work:.1f}, search {measures.search:.1f}, depth {measures.depth}, "
            f"case split {measures.split:.1f}.",
            "soft",
        ),
    ]


def _ways_out(grade: Grade) -> list[Block]:
    solutions = [
        (f"{place}*" if place in grade.goal else place, *(one[place] for one in grade.solutions))
        for place in grade.view.places
    ]
    table = grid("Two solutions", [("place", "one", "another"), *solutions])
    two = fold("Two solutions; * marks the goal", table)
    if not grade.suggestions:
        return [two, heading("No single line of the game's own kind would make it unique.")]
    rows = [
        (one.line, listed(one.answer.values()), one.difficulty, one.steps or "too many")
        for one in grade.suggestions[:_SUGGESTIONS_SHOWN]
    ]
    more = len(grade.suggestions) - len(rows)
    return [
        two,
        heading("Any one of these would make it unique"),
        grid("Lines to add", [("line", "answer", "difficulty", "steps"), *rows]),
        *([say(f"There are {more} more, and none is easier.", "soft")] if more else []),
    ]


def fixes_found(found: Fixes) -> Block:
    """What was sought, and whether it was found. `fix_shown` then gives each."""
    sought = listed(filter(None, ("unique", found.difficulty)))
    sought += f", so that {_answer(found.answer)}" if found.answer else ""
    if not found.fixes:
        return say(
            f" in {found.seconds:g} seconds to make it {sought}. There may be none: try another "
            "difficulty or answer.",
            "bad",
            lead="No way was found",
        )
    if not found.fixes[0].size:
        return say(f": it is {sought}.", "good", lead="It needs no change")
    cut = f" The search stopped at its limit of {found.seconds:g} seconds." * found.timed_out
    ways = capitalised(counted(len(found.fixes), "way"))
    return say(f" to make it {sought}, with the smallest change first.{cut}", "good", lead=ways)


def fix_summary(fix: Fix) -> str:
    figures = f"{capitalised(fix.difficulty)}, score {fix.score}, {counted(fix.steps, 'step')}"
    return f"{figures}: {_answer(fix.answer)}"


def fix_shown(fix: Fix, view: View, *, in_words: bool = False) -> Block:
    """Its lines, for the `view` of the puzzle before it: as they are typed, or as sentences."""

    def shown(text: str, line: int | None) -> str:
        return view.told(text, line) if in_words else text.strip()

    removed = (
        ("Remove" if in_words else f"Remove line {line}", shown(text, line))
        for line, text in fix.remove.items()
    )
    return items([*removed, *(("Add", shown(text, None)) for text in fix.add)])
