"""A review of either game: the result, the moments that mattered, and then the rest in folds."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from cardsleuth import FlowerTable, Review, View
from cardsleuth.flower.review import FlowerReview, FlowerTurn, Guess
from cardsleuth.guardians.deck import TO_WIN, GuardiansDeck
from cardsleuth.guardians.review import Event, GuardiansReview, GuardiansTurn
from cardsleuth.model.errors import Note
from cardsleuth.model.phrases import listed, percent
from cardsleuth_cli.present.blocks import Block, ending, fold, grid, heading, items, say

_MOMENTS = 3
# The weights of moments. What is `_ALWAYS` is told even where that makes more than three.
_ALWAYS, _DECISIVE, _TELLING, _SLIP, _DETAIL = range(5, 0, -1)
# Wins in a hundred, below which another choice is not worth a mention.
_LEAST_GAIN = 3
_BITS = "A world is one way that the cards can lie, and a bit halves the worlds."


class _Moment(NamedTuple):
    """`turn` is None for the guesses, and 0 before the first turn."""

    weight: int
    turn: int | None
    text: str


def gone_through(review: Review) -> list[Block]:
    view, blocks = review.view, list[Block]()
    if not review.findings["finished"]:
        blocks.append(say("The game is not over, so this uses only what the view shows."))
    if isinstance(review, FlowerReview):
        blocks += _flower(review)
    else:
        assert isinstance(review, GuardiansReview)
        blocks += _guardians(review)
    return blocks + [
        say(warning.text, "warning", lead=f"Warning, {view.cited([warning.line])}: ")
        for warning in view.warnings
        if warning.text.code != "early_flip"
    ]


def _in_order(moments: Iterable[_Moment]) -> Block:
    told: dict[str, list[str]] = {}
    for _, turn, text in sorted(moments, key=lambda moment: (moment.turn is None, moment.turn)):
        label = {None: "Guesses", 0: "Set-up"}.get(turn, f"Turn {turn}")
        told.setdefault(label, []).append(text)
    return items((label, " ".join(texts)) for label, texts in told.items())


def _what_mattered(moments: Iterable[_Moment]) -> list[Block]:
    ranked = sorted(moments, key=lambda moment: -moment.weight)
    told = [m for rank, m in enumerate(ranked) if rank < _MOMENTS or m.weight == _ALWAYS]
    return [heading("What mattered"), _in_order(told)] if told else []


def _told(view: View, turn: FlowerTurn | GuardiansTurn) -> str:
    return view.told(turn["text"], turn["line"])


def _wasted(view: View, turns: Sequence[FlowerTurn | GuardiansTurn], why: str) -> Iterator[_Moment]:
    if wasted := [turn for turn in turns if turn["wasted"]]:
        first, later = wasted[0], [turn["turn"] for turn in wasted[1:]]
        again = f" That happened again on turn{'s' if later[1:] else ''} {listed(later)}."
        yield _Moment(
            _ALWAYS, first["turn"], f"{_told(view, first)}. {why}{again if later else ''}"
        )


def _cells(turn: FlowerTurn | GuardiansTurn) -> list[object]:
    worlds = "uncounted" if turn["worlds"] is None else f"{turn['worlds']:,}"
    return [turn["turn"], worlds, "" if turn["bits"] is None else f"{turn['bits']:.1f}"]


# The Secret Flower.


def _flower(review: FlowerReview) -> list[Block]:
    found, view, table = review.findings, review.view, review.view.table
    assert isinstance(table, FlowerTable)
    blocks: list[Block] = []
    if found["secret"] is not None:
        blocks.append(say(ending(table), "strong"))
    if found["won"] is not None:
        right = [table.seat(guess["seat"]).called for guess in found["guesses"] if guess["right"]]
        who = "Everyone" if len(right) == len(table.seats) else listed(right) or "Nobody"
        blocks.append(say(f"{who} guessed it, and the team needed {table.need} right."))
    slips = [*_wrong_answers(review, view), *_flips(review, view), *_better(review, view)]
    why = "That question was wasted: the table could have worked out the answer."
    wasted = [*_wasted(view, found["turns"], why)]
    blocks += _what_mattered(
        [*slips, *wasted, *_turning_points(review, view), *_at_the_guesses(review)]
    )
    blocks += _answers(review, table)
    if found["guesses"]:
        blocks.append(fold("Each guess", *(say(_judged(g, view)) for g in found["guesses"])))
    if found["turns"]:
        turns = (_Moment(0, t["turn"], f"{_told(view, t)}.{_luck(t)}") for t in found["turns"])
        blocks.append(fold("Turn by turn", _in_order([*turns, *slips]), *_on_skill(review)))
        rows = [[*_cells(turn), turn["candidates"]] for turn in found["turns"]]
        top = [["Turn", "Worlds", "Bits", "Flowers"], ["", f"{found['start']:,}", "", ""]]
        key = say(f"{_BITS} Flowers are the cards that could be the Secret Flower.", "soft")
        blocks.append(fold("The figures", grid("The figures", [*top, *rows]), key))
    return blocks


def _wrong_answers(review: FlowerReview, view: View) -> Iterator[_Moment]:
    for wrong in review.findings["wrong"]:
        line = wrong["line"]
        effect = ", so that was no Question card" if wrong["played"] else ""
        text = (
            f"{view.told(view.record.lines[line - 1], line)}. That was wrong: "
            f"{view.called(wrong['slot'])} was the {wrong['card']}{effect}."
        )
        if wrong["right"] and not view.record.out_of_sight:
            text += f" Line {line} should be '{wrong['right']}'."
        yield _Moment(_ALWAYS, view.turn_of(line) or 0, text)
    if line := review.findings["no_world_from"] or 0:
        text = "From here on, what the table had heard could not all be true."
        yield _Moment(_DECISIVE, view.turn_of(line) or 0, text)


def _flips(review: FlowerReview, view: View) -> Iterator[_Moment]:
    for early in review.findings["early_flips"]:
        text = f"{view.called(early['slot'])} was flipped too early: it was not yet certain."
        yield _Moment(_SLIP, view.turn_of(early["line"]) or 0, text)
    for missed in review.findings["missed_flips"]:
        text = f"{view.called(missed['slot'])} could now have been flipped as the {missed['card']}."
        yield _Moment(_DETAIL, missed["after_turn"], text)


def _better(review: FlowerReview, view: View) -> Iterator[_Moment]:
    for turn in review.findings["turns"]:
        skill = turn["skill"]
        if not (skill and skill["better"]):
            continue
        if (gain := round(100 * (skill["better_win"] - skill["win"]))) >= _LEAST_GAIN:
            card, slot = skill["better"].split()
            text = (
                f"{view.table.seat(turn['seat']).called} had a better question: the {card} on "
                f"{view.called(slot)} wins about {gain} more games in 100."
            )
            yield _Moment(_SLIP, turn["turn"], text)


def _turning_points(review: FlowerReview, view: View) -> Iterator[_Moment]:
    """The turns that settled the Secret Flower and the first Hidden card, and that told most."""
    wrong = [line["line"] for line in review.findings["wrong"]]
    turns = [t for t in review.findings["turns"] if all(t["line"] < line for line in wrong)]
    points: list[tuple[int, FlowerTurn, str]] = []
    if settled := next((turn for turn in turns if turn["candidates"] == 1), None):
        points.append((_DECISIVE, settled, "That left only one card for the Secret Flower."))
    if turns and not wrong:
        most = max(turns, key=lambda turn: turn["bits"])
        points.append((_TELLING, most, "No turn told the table more."))
    if first := next((turn for turn in turns if turn["flips"]), None):
        cards = listed(f"{view.called(s)} as the {card}" for s, card in first["flips"].items())
        points.append((_DETAIL, first, f"That settled {cards}."))
    seen = {turn["turn"] for turn in turns if turn["wasted"]}
    for weight, turn, text in points:
        if turn["turn"] not in seen:
            seen.add(turn["turn"])
            yield _Moment(weight, turn["turn"], f"{_told(view, turn)}. {text}")


def _luck(turn: FlowerTurn) -> str:
    luck = (turn["skill"] and turn["skill"]["luck_bits"]) or 0
    if turn["wasted"] or abs(luck) < 0.25:
        return " The table could have worked that out." if turn["wasted"] else ""
    return (
        f" That was {'lucky: it told more' if luck > 0 else 'unlucky: it told less'} than expected."
    )


def _on_skill(review: FlowerReview) -> Iterator[Block]:
    judged = {turn["turn"]: skill for turn in review.findings["turns"] if (skill := turn["skill"])}
    if judged:
        sample = any(skill["stand_in"] for skill in judged.values())
        stand_in = " and the sample's questions" if sample else ""
        turns = f"turn{'s' if len(judged) > 1 else ''} {listed(judged)}"
        yield say(f"Skill and luck were estimated for {turns}, from bots' play{stand_in}.", "soft")


def _answers(review: FlowerReview, table: FlowerTable) -> Iterator[Block]:
    found = review.findings
    if found["answers"] == "correct":
        yield say("All the answers were correct: each was held against its true card.", "soft")
    elif found["answers"] == "consistent":
        state = "The answers are consistent, which does not prove them right."
        if table.in_doubt:
            state = "The answers agree with each other, but not with that Secret Flower."
        missing = "" if found["finished"] else " and the 'guess' or 'secret' line"
        remedy = f"With every seat's 'private' row{missing}, each can be checked."
        yield say(Note(state, remedy, "rows_not_given"), "soft")


def _at_the_guesses(review: FlowerReview) -> Iterator[_Moment]:
    found = review.findings
    left = found["turns"][-1]["candidates"] if found["turns"] else 0
    if found["guesses"] and left > 1 and not found["wrong"]:
        text = f"After the last answer, {left} cards could still be the Secret Flower."
        teams = [guess["team"] for guess in found["guesses"]]
        if all(team and team["by_plan"] for team in teams):
            rows_known = all(guess["view"] != "public" for guess in found["guesses"])
            bad_luck = ", so the loss was bad luck" if rows_known and found["won"] is False else ""
            text += f" Every guess fits the table's plan{bad_luck}."
        yield _Moment(_SLIP, None, text)
    for guess in found["guesses"]:
        if not (guess["right"] or found["wrong"]) and (fault := _fault(guess)):
            text = (
                f"{review.view.table.seat(guess['seat']).called} guessed {guess['guess']}. {fault}"
            )
            yield _Moment(_DECISIVE if found["won"] is False else _DETAIL, None, text)


def _fault(guess: Guess) -> str:
    """Nothing for one who kept to the plan, or whose unknown row may have been a good reason."""
    team, own_row = guess["team"], guess["view"] != "public"
    if team and team["by_plan"]:
        return ""
    if guess["chance"] == 0:
        return (
            f"{'Their own cards and the answers' if own_row else 'The answers'} had ruled it out."
        )
    if not (team and own_row) or 100 * (team["best_chance"] - team["chance"]) < _LEAST_GAIN:
        return ""
    better, worse = (percent(Fraction(team[key])) for key in ("best_chance", "chance"))
    return (
        f"With the others keeping to the plan, the {listed(team['best'], 'or')} would win "
        f"{better} of the time, against {worse}."
    )


def _judged(guess: Guess, view: View) -> str:
    outcome = {True: ", which was right", False: ", which was wrong", None: ""}[guess["right"]]
    parts = [f"{view.table.seat(guess['seat']).called} guessed {guess['guess']}{outcome}."]
    team, own_row = guess["team"], guess["view"] != "public"
    if guess["chance"] is None:
        parts.append("No card fitted all that they had heard.")
    elif guess["chance"]:
        basis = "From that seat" if own_row else "On open information"
        best = ", the best there was" if guess["guess"] in guess["best"] else ""
        parts.append(f"{basis} its chance was {percent(Fraction(guess['chance']))}{best}.")
    if team and not team["best_chance"]:
        parts.append("With the others keeping to the plan, no guess could have won.")
    elif team and guess["guess"] in team["best"]:
        parts += ["Under the table's plan it was best for the team.", team["cover"]]
    elif team and team["by_plan"]:
        parts.append("That follows the plan." if own_row else "It is on their list in the plan.")
    return " ".join(filter(None, [*parts, _fault(guess)]))


# Secret Guardians.


def _guardians(review: GuardiansReview) -> list[Block]:
    found, view, deck = review.findings, review.view, review.view.deck
    assert isinstance(deck, GuardiansDeck)
    blocks: list[Block] = []
    if found["winner"]:
        who = "You" if found["winner"] == view.name else view.table.seat(found["winner"]).called
        when = f" on turn {view.turns[-1].number}" if view.turns else ""
        blocks.append(say(f"{who} won{when}.", "strong"))
    why = "That call was wasted: you could have known that the answer was no."
    blocks += _what_mattered([*_events(review), *_wasted(view, found["turns"], why)])
    if not found["first_safe_turn"]:
        never = "You never had a safe declaration."
        blocks.append(say(deck.what_to_add("Judging declarations", TO_WIN) or never))
    if not view.record.practice:
        blocks.append(say("The answers are consistent, which does not prove them right.", "soft"))
    story = [_Moment(0, event["turn"], f"{event['text']}.") for event in found["events"]]
    calls = [_Moment(0, turn["turn"], f"{_told(view, turn)}.") for turn in found["turns"]]
    if calls or story:
        blocks.append(fold("Turn by turn", _in_order(calls + story)))
    rows: list[list[object]] = [["Turn", "Worlds", "Bits", "Declaring wins"]]
    for turn in found["turns"]:
        best = max(turn["declaring"].values(), default=None)
        wins = "" if best is None else percent(Fraction(best, turn["worlds"] or 1))
        rows.append([*_cells(turn), wins])
    if calls:
        figures = grid("The figures", [row[:-1] for row in rows] if deck.lacking(TO_WIN) else rows)
        blocks.append(fold("The figures", figures, say(_BITS, "soft")))
    return blocks


def _events(review: GuardiansReview) -> Iterator[_Moment]:
    """Declarations, then the first flips of mine and of the winner's, then swaps, the latest first."""
    found, me = review.findings, review.view.name
    last = found["events"][-1] if found["events"] else None
    won_on = last["turn"] if last and found["winner"] == me else None
    if safe := next((turn for turn in found["turns"] if turn["safe"]), None):
        taken = "and you took it" if safe["turn"] == won_on else "but the chance went by"
        if not found["finished"] and safe["turn"] == review.view.turns[-1].number:
            taken = "and the game is still on"
        text = (
            f"A win could first be declared safely here, with "
            f"{review.view.naming.cards(safe['safe'], 'or')}, {taken}."
        )
        yield _Moment(_ALWAYS, safe["turn"], text)
    flips = {event["seat"]: event for event in found["events"][::-1] if event["verb"] == "flips"}
    for event in found["events"][::-1]:
        turn, text = event["turn"], f"{event['text']}."
        if event["verb"] == "declares":
            if not (safe and safe["turn"] == turn == won_on):
                wins = event is last and found["finished"]
                yield _Moment(_ALWAYS if wins else _TELLING, turn, text + _risk(review, event))
        elif event["verb"] != "flips":
            yield _Moment(_DETAIL, turn, text)
        elif event is flips[event["seat"]] and event["seat"] in (me, found["winner"]):
            whose = "your" if event["seat"] == me else "their"
            yield _Moment(_SLIP, turn, f"{text} It was {whose} first flip, which a win needs.")


def _risk(review: GuardiansReview, declared: Event) -> str:
    for turn in review.findings["turns"]:
        if turn["turn"] == declared["turn"] and turn["declaring"] and turn["worlds"]:
            best = Fraction(max(turn["declaring"].values()), turn["worlds"])
            return f" Your best declaration then had a chance of {percent(best)}."
    return ""
