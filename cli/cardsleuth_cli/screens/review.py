"""A review of either game."""

from fractions import Fraction
from typing import Any

from cardsleuth import Review, View
from cardsleuth.flower.view import FlowerView
from cardsleuth.text.phrases import counted, listed, percent
from cardsleuth_cli.screens.errors import quote_line
from cardsleuth_cli.screens.parts import show_deck_used, show_warnings
from cardsleuth_cli.terminal import Screen


def show_review(review: Review) -> None:
    screen, found, view = Screen(), review.findings, review.view
    screen.say(("Review", "bold"), f": {view.record.title[:200]}" if view.record.title else "")
    show_deck_used(screen, view)
    if not found["finished"]:
        screen.say("The game is not over, so this uses only what the view shows.")
    if isinstance(view, FlowerView):
        _flower(screen, view, found)
    else:
        _guardians(screen, view, found)
    screen.show()


def _who(view: View, letter: str) -> str:
    return view._seats.label(view._seats.seat(letter))


def _turn_cells(turn: dict[str, Any]) -> list[str]:
    return [str(turn["turn"]), turn["text"], f"{turn['worlds']:,}", f"{turn['bits']:.1f}"]


def _flower(screen: Screen, view: FlowerView, found: dict[str, Any]) -> None:
    screen.say()
    rows = [[*_turn_cells(t), str(t["candidates"]), " ".join(t["flips"])] for t in found["turns"]]
    header = ["Turn", "Question", "Worlds", "Bits", "Flowers", "May flip"]
    screen.table([header, ["", "", f"{found['start']:,}", "", "", ""], *rows])
    screen.say(
        ("A bit halves the worlds. Flowers: the cards that could be the Secret Flower.", "dim")
    )
    if found["no_world_from"]:
        screen.say(f"From line {found['no_world_from']} on, no world is left.")
    _answers(screen, view, found)
    _skill(screen, [turn for turn in found["turns"] if turn["skill"]])
    screen.heading("Flips")
    for flip in found["missed_flips"]:
        when = f"after turn {flip['after_turn']}"
        screen.say(
            f"Missed: {flip['slot']} could have been flipped as {flip['card']} {when}.", indent=2
        )
    for flip in found["early_flips"]:
        screen.say(f"Too early: {flip['slot']}, on line {flip['line']}.", indent=2)
    if not found["missed_flips"] + found["early_flips"]:
        screen.say("None was missed, and none was too early.", indent=2)
    if found["guesses"]:
        screen.heading("Guesses")
    for guess in found["guesses"]:
        screen.say(f"{_who(view, guess['seat'])} guessed {_judged(guess)}", indent=2, hang=2)
    if found["secret"] is not None:
        screen.say()
        screen.say((ending(view), "bold"))
    early = {flip["line"] for flip in found["early_flips"]}
    if warnings := [warning for warning in view.warnings if warning.line not in early]:
        screen.say()
    for warning in warnings:
        screen.say((f"Warning, line {warning.line}: ", "yellow"), warning.text, hang=2)


def ending(view: FlowerView) -> str:
    """For a game whose Secret Flower is shown."""
    result = {True: "won", False: "lost", None: ""}[view._won]
    if view._secret_in_doubt:
        so = f" If that is right, the team {result}." * bool(result)
        return f"The record gives the Secret Flower as {view._secret}.{so}"
    return f"The Secret Flower was {view._secret}." + f" The team {result}." * bool(result)


def _skill(screen: Screen, turns: list[dict[str, Any]]) -> None:
    if not turns:
        return
    screen.heading("Skill and luck")
    for turn in turns:
        skill, luck = turn["skill"], turn["skill"]["luck_bits"] or 0
        choice = "No question was clearly better."
        if skill["better"]:
            gain = round(100 * (skill["better_win"] - skill["win"]))
            choice = f"{skill['better']} was better: about {counted(gain, 'more win')} in 100."
        word, way = ("Lucky", "more") if luck > 0 else ("Unlucky", "less")
        lucky = f"{word}: the answer told {abs(luck):.1f} bits {way} than expected."
        screen.say(
            f"Turn {turn['turn']}. {choice} {lucky if abs(luck) >= 0.05 else 'Luck had no part.'}",
            indent=2,
            hang=2,
        )
    stand_in = " and the stand-in's questions" * turns[0]["skill"]["stand_in"]
    screen.say((f"These are estimates, from bots' play{stand_in}.", "dim"), indent=2)


def _answers(screen: Screen, view: FlowerView, found: dict[str, Any]) -> None:
    screen.heading("Answers")
    for wrong in found["wrong"]:
        quote_line(screen, wrong["line"], view.record.lines[wrong["line"] - 1])
        right = f" The true line is '{wrong['right']}'." if wrong["right"] else ""
        cause = f"{wrong['slot']} was {wrong['card']}" + (
            ", so that was no Question card." if wrong["played"] else "."
        )
        screen.say(("Wrong: ", "bold red"), cause + right, indent=7)
    missing = "" if found["finished"] else " and the 'guess' or 'secret' line"
    summary = {
        "correct": "All are correct: each was held against its true card.",
        "consistent": "They are consistent, which does not prove them right. With every seat's "
        f"'private' row{missing}, each can be checked.",
    }
    if found["answers"] == "consistent" and view._secret_in_doubt:
        screen.say(
            "They agree with each other, but not with the 'secret' line. With every seat's "
            "'private' row, each can be checked.",
            indent=2,
        )
    elif not found["wrong"]:
        screen.say(summary[found["answers"]], indent=2)


def _judged(guess: dict[str, Any]) -> str:
    outcome = {True: ", which was right", False: ", which was wrong", None: ""}[guess["right"]]
    basis = "On open information" if guess["view"] == "public" else "From that seat"
    if guess["chance"] is None:
        return f"{guess['guess']}{outcome}. {basis}, no world was left."
    best = f"; {listed(guess['best'], 'or')} had {percent(Fraction(guess['best_chance']))}"
    return (
        f"{guess['guess']}{outcome}. {basis} it had {percent(Fraction(guess['chance']))}"
        f"{', the best there was' if guess['guess'] in guess['best'] else best}."
    )


def _guardians(screen: Screen, view: View, found: dict[str, Any]) -> None:
    screen.say()
    rows = []
    for turn in found["turns"]:
        best = max(turn["declaring"].values(), default=None)
        rows.append(
            [*_turn_cells(turn), "" if best is None else percent(Fraction(best, turn["worlds"]))]
        )
    screen.table([["Turn", "Named", "Worlds", "Bits", "Declaring wins"], *rows])
    screen.say(("Bits: what the answer gave. A bit halves the worlds.", "dim"))
    screen.say()
    first = next((turn for turn in found["turns"] if turn["safe"]), None)
    if first:
        cards = listed(first["safe"], "or")
        screen.say(
            (f"A win could first be declared safely on turn {first['turn']}, with {cards}.", "bold")
        )
    else:
        screen.say(("You never had a safe declaration.", "bold"))
    if found["winner"]:
        screen.say(f"The winner: {_who(view, found['winner'])}.")
    screen.say("The answers are consistent, which does not prove them right.")
    show_warnings(screen, view)
