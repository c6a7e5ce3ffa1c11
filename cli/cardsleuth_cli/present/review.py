"""A review of either game."""

from collections.abc import Iterator
from fractions import Fraction

from cardsleuth import FlowerTable, Review, Table
from cardsleuth.flower.review import FlowerReview, FlowerTurn, Guess
from cardsleuth.guardians.deck import TO_WIN, GuardiansDeck
from cardsleuth.guardians.review import GuardiansReview, GuardiansTurn
from cardsleuth.model.errors import Note
from cardsleuth.model.phrases import counted, listed, percent
from cardsleuth_cli.present.blocks import (
    Block,
    ending,
    grid,
    heading,
    items,
    quoted_lines,
    say,
    warned,
)


def gone_through(review: Review) -> list[Block]:
    blocks: list[Block] = []
    if not review.findings["finished"]:
        blocks.append(say("The game is not over, so this uses only what the view shows."))
    if isinstance(review, FlowerReview):
        return blocks + _flower(review)
    assert isinstance(review, GuardiansReview)
    return blocks + _guardians(review)


def _cells(turn: FlowerTurn | GuardiansTurn) -> list[object]:
    worlds = "uncounted" if turn["worlds"] is None else f"{turn['worlds']:,}"
    return [
        turn["turn"],
        turn["text"],
        worlds,
        "" if turn["bits"] is None else f"{turn['bits']:.1f}",
    ]


def _flower(review: FlowerReview) -> list[Block]:
    found, table = review.findings, review.view.table
    assert isinstance(table, FlowerTable)
    cited = review.view.cited
    header = ["Turn", "Question", "Worlds", "Bits", "Flowers", "May flip"]
    rows = [[*_cells(t), t["candidates"], " ".join(t["flips"])] for t in found["turns"]]
    blocks: list[Block] = [
        grid("Turn by turn", [header, ["", "", f"{found['start']:,}", "", "", ""], *rows]),
        say("A bit halves the worlds. Flowers: the cards that could be the Secret Flower.", "soft"),
    ]
    if found["no_world_from"]:
        blocks.append(say(f"From {cited([found['no_world_from']])} on, no world is left."))
    blocks += [heading("Answers"), *_answers(review, table), *_skill(found["turns"])]
    flips = [
        f"Missed: {flip['slot']} could have been flipped as {flip['card']} after turn {flip['after_turn']}."
        for flip in found["missed_flips"]
    ] + [f"Too early: {flip['slot']}, on {cited([flip['line']])}." for flip in found["early_flips"]]
    blocks += [heading("Flips"), *map(say, flips or ["None was missed, and none was too early."])]
    if found["guesses"]:
        blocks += [heading("Guesses"), *(say(_judged(guess, table)) for guess in found["guesses"])]
    if found["secret"] is not None:
        blocks.append(heading(ending(table)))
    return blocks + warned(w for w in review.view.warnings if w.text.code != "early_flip")


def _skill(turns: list[FlowerTurn]) -> Iterator[Block]:
    judged = {turn["turn"]: skill for turn in turns if (skill := turn["skill"])}
    if not judged:
        return
    yield heading("Skill and luck")
    for turn, skill in judged.items():
        choice, luck = "No question was clearly better.", skill["luck_bits"] or 0
        if skill["better"]:
            gain = round(100 * (skill["better_win"] - skill["win"]))
            choice = f"{skill['better']} was better: about {counted(gain, 'more win')} in 100."
        word, way = ("Lucky", "more") if luck > 0 else ("Unlucky", "less")
        lucky = f"{word}: the answer told {abs(luck):.1f} bits {way} than expected."
        yield say(f"Turn {turn}. {choice} {lucky if abs(luck) >= 0.05 else 'Luck had no part.'}")
    stand_in = (
        " and the sample's questions" if any(skill["stand_in"] for skill in judged.values()) else ""
    )
    yield say(f"These are estimates, from bots' play{stand_in}.", "soft")


def _answers(review: FlowerReview, table: FlowerTable) -> Iterator[Block]:
    found = review.findings
    for wrong in found["wrong"]:
        yield quoted_lines({wrong["line"]: review.view.record.lines[wrong["line"] - 1]})
        effect = ", so that was no Question card." if wrong["played"] else "."
        right = f" The true line is '{wrong['right']}'." if wrong["right"] else ""
        yield say(f"{wrong['slot']} was {wrong['card']}{effect}{right}", "bad", lead="Wrong: ")
    if found["answers"] == "correct":
        yield say("All are correct: each was held against its true card.")
    elif found["answers"] == "consistent":
        state = "They are consistent, which does not prove them right."
        if table.in_doubt:
            state = "They agree with each other, but not with the 'secret' line."
        missing = "" if found["finished"] else " and the 'guess' or 'secret' line"
        remedy = f"With every seat's 'private' row{missing}, each can be checked."
        yield say(Note(state, remedy, "rows_not_given"))


def _judged(guess: Guess, table: Table) -> str:
    outcome = {True: ", which was right", False: ", which was wrong", None: ""}[guess["right"]]
    basis = "On open information" if guess["view"] == "public" else "From that seat"
    start = f"{table.seat(guess['seat']).label} guessed {guess['guess']}{outcome}. {basis}"
    if guess["chance"] is None or guess["best_chance"] is None:
        return f"{start}, no world was left."
    own, team = f"{start} it had {percent(Fraction(guess['chance']))}", guess["team"]
    likeliest = guess["guess"] in guess["best"]
    own += ", the best there was." if likeliest else "."
    if team and guess["guess"] in team["best"]:
        return f"{own} Under the table's plan it was best for the team. {team['cover']}".strip()
    if team and team["by_plan"]:
        keeps_to = "is on" if guess["view"] == "public" else "follows"
        return f"{own} It {keeps_to} that seat's list in the table's plan."
    if not likeliest:
        own = f"{own[:-1]}; {listed(guess['best'], 'or')} had {percent(Fraction(guess['best_chance']))}."
    if team is None:
        return own
    better, gained = listed(team["best"], "or"), percent(Fraction(team["best_chance"]))
    won = percent(Fraction(team["chance"]))
    return f"{own} Under the table's plan, {better} would win {gained} against {won}."


def _guardians(review: GuardiansReview) -> list[Block]:
    found = review.findings
    rows: list[list[object]] = [["Turn", "Named", "Worlds", "Bits", "Declaring wins"]]
    for turn in found["turns"]:
        best = max(turn["declaring"].values(), default=None)
        rows.append(
            [*_cells(turn), "" if best is None else percent(Fraction(best, turn["worlds"] or 1))]
        )
    deck = review.view.deck
    assert isinstance(deck, GuardiansDeck)
    safe = deck.what_to_add("Judging declarations", TO_WIN) or "You never had a safe declaration."
    if first := next((turn for turn in found["turns"] if turn["safe"]), None):
        cards = listed(first["safe"], "or")
        safe = f"A win could first be declared safely on turn {first['turn']}, with {cards}."
    story = [(f"Turn {event['turn']}", f"{event['text']}.") for event in found["events"]]
    winner = review.view.table.seat(found["winner"]).label if found["winner"] else ""
    blocks: list[Block] = [
        heading("What happened"),
        items(story) if story else say("No flip, swap or declaration was noted."),
        say(f"The winner: {winner}." if winner else "Nobody has won yet.", "strong"),
        heading("What the calls told you"),
        grid("Turn by turn", [row[:-1] for row in rows] if deck.lacking(TO_WIN) else rows),
        say("Bits: what the answer gave. A bit halves the worlds.", "soft"),
        say(safe, "strong"),
    ]
    blocks.append(say("The answers are consistent, which does not prove them right."))
    return blocks + warned(review.view.warnings)
