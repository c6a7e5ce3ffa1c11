"""Verdicts, hints, proofs and advice."""

from collections.abc import Collection
from fractions import Fraction

from cardsleuth import Advice, Hint, RankedMove, Verdict, View
from cardsleuth.api.arguments import view_given
from cardsleuth.model.phrases import capitalised, counted, percent
from cardsleuth.model.proof import Proof
from cardsleuth_cli.present.blocks import Block, Tone, fold, grid, heading, items, say, steps
from cardsleuth_cli.present.views import HANDED_OVER, before_the_reveal

_VERDICTS: dict[str, tuple[str, Tone]] = {
    "certain": ("Certain: ", "good"),
    "possible": ("Possible, but not certain: ", "warning"),
    "impossible": ("Impossible: ", "bad"),
}
_MOVES_SHOWN = 6


def judgement(verdict: Verdict) -> list[Block]:
    """The verdict, without the reason, which may give more away."""
    lead, tone = _VERDICTS[verdict.verdict]
    blocks: list[Block] = [say(f"{verdict.claim}.", tone, lead=lead)]
    if verdict.open_to_all is False:
        blocks.append(say("That rests on your private cards, so it is not open to all."))
    blocks += before_the_reveal(verdict.view)
    if verdict.handed_over:
        blocks.append(say(HANDED_OVER, "soft"))
    if verdict.may_flip is not None:
        blocks.append(
            say("It may be flipped." if verdict.may_flip else "It may not be flipped as that.")
        )
    return blocks


def reason(verdict: Verdict) -> Block:
    if verdict.easiest is not None:
        return fold("Why?", *_proved(verdict.easiest, verdict.view))
    holds, fails = verdict.example or {}, verdict.counterexample or {}
    share = f"{verdict.holds:,} of {counted(verdict.worlds, 'world')}"
    return fold(
        "How likely?",
        say(f"The chance is {percent(verdict.chance)}: {share}. Here is one of each kind."),
        grid(
            "Two worlds", [("", "it holds", "it fails"), *((p, holds[p], fails[p]) for p in holds)]
        ),
    )


def _proved(proof: Proof, view: View) -> list[Block]:
    cut = "It is proved by counting every world, but the steps would be too many to read."
    return [
        say(cut) if proof.too_long else steps(proof.steps),
        say(f"This rests on {view_given(view).cited(proof.lines)}."),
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
    lines = (
        (f"{m.line} =" if m.tied else m.line, ". ".join(filter(None, (m.words, figures(m)))))
        for m in first_moves(advice)
    )
    return [heading("Best moves"), items(lines), *about_advice(advice)]


def first_moves(advice: Advice) -> list[RankedMove]:
    return [move for move in advice.moves if not move.same_as][:_MOVES_SHOWN]


def figures(move: RankedMove) -> str:
    chance = chance_in_words(move)
    return ". ".join(
        filter(None, (capitalised(chance) if move.words and chance else chance, move.reason))
    )


def about_advice(advice: Advice) -> list[Block]:
    shown, blocks = first_moves(advice), list[Block]()
    if more := sum(not move.same_as for move in advice.moves) - len(shown):
        blocks.append(say(f"and {more} weaker, not shown", "soft"))
    if any(move.tied for move in shown):
        blocks.append(say("The figures cannot tell a move marked = from the first."))
    return [*blocks, *map(say, advice.notes)]


def chance_in_words(move: RankedMove) -> str:
    """An estimate never reads as 0% or 100%."""
    if move.win is None:
        return ""
    if not move.margin:
        return f"wins {percent(Fraction(move.win))}"
    near = percent(Fraction(min(max(move.win, 0.001), 0.999)))
    return f"wins {near} +/- {max(round(move.margin * 100), 1)}"
