"""Verdicts, answers, hints, proofs, advice and the plan."""

from collections.abc import Collection
from fractions import Fraction

from cardsleuth import (
    Advice,
    Answer,
    FlowerTable,
    Hint,
    Plan,
    RankedMove,
    Verdict,
    View,
    solve,
)
from cardsleuth.model.phrases import capitalised, counted, listed, percent
from cardsleuth.model.proof import Proof
from cardsleuth.play.audience import Help
from cardsleuth_cli.present.blocks import (
    HANDED_OVER,
    Block,
    Tone,
    bars,
    before_the_reveal,
    by_look,
    fold,
    grid,
    heading,
    items,
    likeliest_first,
    say,
    steps,
)
from cardsleuth_cli.present.solutions import ruling

# Verdicts, hints, proofs and advice.

_VERDICTS: dict[str, tuple[str, Tone]] = {
    "certain": ("Certain: ", "good"),
    "possible": ("Possible, but not certain: ", "warning"),
    "impossible": ("Impossible: ", "bad"),
}
_MOVES_SHOWN = 6
_TIES_NAMED = 2


def judgement(verdict: Verdict) -> list[Block]:
    """The verdict, without the reason, which may give more away."""
    lead, tone = _VERDICTS[verdict.verdict]
    blocks: list[Block] = [say(f"{verdict.claim}.", tone, lead=lead)]
    if verdict.could:
        blocks = [*judgement(verdict.asserted)[:1]] if verdict.asserted else []
        for part in verdict.could:
            lead, tone = ("Possible: ", "good") if part.holds else _VERDICTS["impossible"]
            blocks.append(say(f"{part.claim}.", tone, lead=lead))
    if verdict.note:
        blocks.append(say(verdict.note))
    for given in verdict.reasons:
        if not given.is_right:
            lead = (
                "But your reason is not certain: " if given.holds else "But your reason is false: "
            )
            blocks.append(say(f"{given.claim}.", "warning", lead=lead))
    if verdict.open_to_all is False and not (verdict.could and verdict.holds):
        blocks.append(say("That rests on your private cards, so it is not open to all."))
    blocks += before_the_reveal(verdict.view)
    if verdict.handed_over:
        blocks.append(say(HANDED_OVER, "soft"))
    if verdict.may_flip is not None:
        blocks.append(
            say("It may be flipped." if verdict.may_flip else "It may not be flipped as that.")
        )
    return blocks


def reason(verdict: Verdict, help: Help = Help.EVERYTHING) -> list[Block]:
    """A proof, or else the odds if the help allows. That a thing could be needs neither."""
    if verdict.easiest is not None and (
        help.gives_answers or not (verdict.could and verdict.holds)
    ):
        return [fold("Why?", *_proved(verdict.easiest, verdict.view))]
    if not help.gives_answers:
        return []
    holds, fails = verdict.example or {}, verdict.counterexample or {}
    share = f"{verdict.holds:,} of {counted(verdict.worlds, 'world')}"
    least = " of the least likely part" if verdict.could[1:] or verdict.asserted else ""
    view, deck = verdict.view, verdict.view.deck
    rows = [("", "it holds", "it fails")]
    rows += ((view.label(p), deck.in_words(holds[p]), deck.in_words(fails[p])) for p in holds)
    chance = f"The chance{least} is {percent(verdict.chance)}: {share}. Here is one of each kind."
    return [fold("How likely?", say(chance), grid("Two worlds", rows))]


def answered(answer: Answer, help: Help = Help.EVERYTHING) -> list[Block]:
    """A referee says only what may be done. Hints name what is possible, and Everything gives the odds."""
    view = answer.view
    if answer.safe is not None:
        return _ruling(answer)
    help.require(Help.HINTS)
    place = view.called(answer.place) if answer.place else ""
    names = ""
    if answer.settles is not None:
        counts = {str(name): n for name, n in answer.settles.items() if n}
        lead = f"These could settle {place}: " if counts else f"No one answer would settle {place}."
    elif answer.places is not None:
        lying = [name for name in answer.places if name in view.slots]
        counts = {view.label(p) if p in lying else p: n for p, n in answer.places.items()}
        out = [name for name in answer.places if name not in lying]
        names = ", or ".join(filter(None, [view.naming.cards(lying, "or"), *out]))
        is_one = isinstance(answer.card, int) or answer.card in view.deck.card_names
        card = f"the {view.deck.in_words(answer.card or '')}" if is_one else str(answer.card)
        lead = f"{capitalised(card)} can be: "
    else:
        counts = by_look(view.deck, answer.cards or {})
        lead = f"{capitalised(place)} {'can be:' if len(counts) > 1 else 'is'} "
    names = names or listed(counts, "or")
    blocks: list[Block] = [say(f"{names}." if counts else "", "strong", lead=lead)]
    if help.gives_answers and counts and (len(counts) > 1 or answer.settles):
        if answer.settles:
            blocks.append(say("The chance that its answer alone does:"))
        blocks.append(
            bars(likeliest_first({n: Fraction(c, answer.worlds) for n, c in counts.items()}))
        )
    return blocks + before_the_reveal(view)


def _ruling(answer: Answer) -> list[Block]:
    table = answer.view.table
    if answer.place is None:
        return ruling(solve(answer.view))
    name = answer.view.pointed_at([answer.place])
    if not isinstance(table, FlowerTable):
        said = f"declaring {name} {'is' if answer.safe else 'now is not'} certain to win."
    elif any(slot.name == answer.place and slot.card for slot in table.slots):
        return [say(capitalised(f"{name} is flipped already."), "strong")]
    elif answer.place == "secret":
        said = f"{name} is never flipped in play."
    else:
        said = (
            f"{name} {'may be flipped' if answer.safe else 'is not fixed by what is open to all'}."
        )
    return [say(said, "good", lead="Yes: ") if answer.safe else say(said, "strong", lead="No: ")]


def clues_read(view: View) -> list[Block]:
    read = view.clues_read
    lines = items(((line, f"{words}.") for line, words in read.items()), "lines")
    return [heading("How each clue was read"), lines] if read else [say("The record has no clue.")]


def _proved(proof: Proof, view: View) -> list[Block]:
    cut = "It is proved by counting every world, but the steps would be too many to read."
    return [
        say(cut) if proof.too_long else steps(proof.steps),
        say(f"This rests on {view.cited(proof.lines)}."),
    ]


def reasons_why(verdicts: Collection[Verdict]) -> list[Block]:
    return [
        fold(f"Why {verdict.claim}", *_proved(verdict.easiest, verdict.view))
        for verdict in verdicts
        if verdict.easiest
    ] or [say("There is no newly fixed card to explain.")]


def hint_so_far(hint: Hint, degree: int) -> list[Block]:
    blocks: list[Block] = [say(f"Hint {hint.number}", "strong")] if hint.number > 1 else []
    blocks += [say(sentence) for sentence in hint.degrees[:degree]]
    if hint.proof and degree >= len(hint.degrees):
        blocks.append(steps(hint.proof.steps))
    return blocks


def best_moves(advice: Advice) -> list[Block]:
    """The best move and why. The figures are folded."""
    first, *others = first_moves(advice)
    blocks: list[Block] = [say(first.reason, "good", lead=f"{first.words}. ")]
    if others and first.win is not None:
        blocks.append(say(f"No move {'seems to win' if first.margin else 'wins'} more often."))
    if tied := [f"{m.words[0].lower()}{m.words[1:]}" for m in others if m.tied][:_TIES_NAMED]:
        blocks.append(say(f"{'About as' if first.margin else 'As'} good: {'; or '.join(tied)}."))
    return blocks + about_advice(advice)


def first_moves(advice: Advice) -> list[RankedMove]:
    return [move for move in advice.moves if not move.same_as][:_MOVES_SHOWN]


def figures(move: RankedMove) -> str:
    """For a move that is offered as a button."""
    return " ".join(filter(None, (chance_in_words(move), move.reason)))


def about_advice(advice: Advice) -> list[Block]:
    """That advice is the quick kind is said openly. A terminal gives each move's line, to type."""
    shown, rows = first_moves(advice), []
    for rank, move in enumerate(shown, 1):
        parts = (
            f"{move.words}.",
            chance_in_words(move, margin=True),
            "It cannot be told from the first." if move.tied else "",
            move.reason if rank > 1 else "",
        )
        label = f"{rank}." if advice.view.record.out_of_sight else move.line
        rows.append((label, " ".join(filter(None, parts))))
    listing: list[Block] = [items(rows)]
    if more := sum(not move.same_as for move in advice.moves) - len(shown):
        listing.append(say(f"The list leaves out {counted(more, 'more move')}.", "soft"))
    notes = [say(note, "soft") for note in advice.notes]
    if advice.strategy == "greedy":
        return [*notes, fold("Best moves, in order", *listing)]
    return [fold("Best moves, with the figures", *listing, *notes)]


def chance_in_words(move: RankedMove, *, margin: bool = False) -> str:
    """An estimate never reads as 0% or 100%."""
    if move.win is None:
        return ""
    if not move.margin:
        return f"It wins {percent(Fraction(move.win))} of the time."
    near = percent(Fraction(min(max(move.win, 0.001), 0.999)))
    about = (
        near.replace("<", "under ").replace(">", "over ") if near[0] in "<>" else f"about {near}"
    )
    within = f", give or take {max(round(move.margin * 100), 1)}" if margin else ""
    return f"It wins {about} of the time{within}."


# The table's plan for its guesses.


def plan_blocks(plan: Plan) -> list[Block]:
    def chance(wins: int) -> str:
        return percent(Fraction(wins, plan.worlds))

    seats, favourite = plan.view.table.seats, "the card that is likeliest, given your own row"
    terms = plan.view.record.practice
    called = ("You" if terms and terms.people == (n,) else s.called for n, s in enumerate(seats))
    guesses = zip(called, plan.lines.values(), strict=True)
    lists: list[Block] = [items((f"{who}:", f"Guess {line}.") for who, line in guesses)]
    least = ""
    if plan.wins < plan.worlds:
        lists.append(say(f"If you hold every card on your list, guess {favourite}."))
        least = "at least "
    counts = say(
        f"The lists win {plan.wins:,} of {counted(plan.worlds, 'world')}, without counting on anyone "
        f"who holds their whole list. If each guesses their own favourite, the team wins "
        f"{plan.favourite_wins:,}, or {chance(plan.favourite_wins)}."
    )
    shown: list[Block] = [
        *lists,
        say(f"With this plan the team wins {least}{chance(plan.wins)} of the time.", "strong"),
    ]
    blocks: list[Block] = [say(plan.why), counts]
    if plan.favourite_wins > plan.wins:
        shown = [
            say(f"Each guess your own favourite: {favourite}."),
            say(f"That way the team wins {chance(plan.favourite_wins)} of the time.", "strong"),
        ]
        found = say(f"The best short lists that were found win {chance(plan.wins)}:")
        blocks = [found, lists[0], *blocks]
    if most := plan.ceiling:
        ceiling = f"CP-SAT proves that the best possible guessing wins {chance(most.wins)}."
        if not most.proved:
            ceiling = (
                f"The best guessing that CP-SAT found wins {chance(most.wins)}, and it proves that "
                f"none wins more than {chance(most.bound)}."
            )
        blocks.append(say(ceiling))
    return [heading("How to guess"), *shown, fold("Why, with the figures", *blocks)]
