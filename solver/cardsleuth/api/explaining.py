"""Checking a claim, and giving a hint."""

from cardsleuth.api.arguments import claim_given, sentence_given, view_given
from cardsleuth.engines.choice import MAX_WORLDS, Engine, Progress
from cardsleuth.explain.hints import MAX_HINTS, Hint, hint_for
from cardsleuth.explain.verdicts import Verdict, reasons, verdict_on
from cardsleuth.games.answers import Answer, answer_to
from cardsleuth.games.catalogue import voice_of
from cardsleuth.games.consistency import naming_errors, require_world, working_on
from cardsleuth.model.claim import Question
from cardsleuth.model.limits import check_number
from cardsleuth.reading.view import View


def check(
    view: View,
    claim: str,
    *,
    engine: Engine = "count",
    max_worlds: int = MAX_WORLDS,
    progress: Progress | None = None,
) -> Verdict:
    """Returns the verdict on a claim such as `b2 9`, `Ben has no red` or `a1 is a kirin`.

    The other arguments are as for `solve`. Raises ReadError or RuleError for a bad claim,
    LimitError for one that is too long, and otherwise as `solve` does.
    """
    with naming_errors(known := view_given(view)):
        asked = claim_given(known, claim)
        require_world(known)
        return verdict_on(voice_of(known), asked, engine, max_worlds, progress)


def ask(view: View, question: str) -> Answer | Verdict:
    """Returns the answer to a question such as `what can b2 be?`; for a claim or a `why`, the verdict.

    Raises as `check` does.
    """
    with naming_errors(known := view_given(view)):
        asked = sentence_given(known, question)
        require_world(known)
        if isinstance(asked, Question):
            return answer_to(asked, known)
        return verdict_on(voice_of(known), asked)


def reasons_for(view: View) -> dict[str, Verdict]:
    with working_on(known := view_given(view)):
        return reasons(voice_of(known))


def hint(view: View, *, about: str | None = None, number: int = 1) -> Hint:
    """Returns the easiest next deduction, anywhere or `about` one place.

    Each hint's `number` goes on from the one before. Raises ReadError or RuleError for a bad place,
    and otherwise as `solve` does.
    """
    check_number("number", number, 1, MAX_HINTS)
    with working_on(known := view_given(view)):
        return hint_for(voice_of(known), about, number)
