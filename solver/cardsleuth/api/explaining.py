"""Checking a claim, and giving a hint."""

from cardsleuth.api.arguments import expect, view_given
from cardsleuth.explain.hints import Hint, hint_for
from cardsleuth.explain.verdicts import Verdict, claim_of, reasons, verdict_on
from cardsleuth.games.catalogue import voice_of
from cardsleuth.games.consistency import naming_errors, require_world, working_on
from cardsleuth.reading.view import View


def check(view: View, claim: str) -> Verdict:
    """Returns the verdict on a claim such as `b2 9`, `secret odd` or `a1 kirin`.

    Raises ReadError or RuleError for a bad claim, and otherwise as `solve` does.
    """
    expect(claim, str, "claim")
    with naming_errors(known := view_given(view)):
        voice = voice_of(known)
        asked, said = claim_of(voice, claim)
        require_world(known)
        return verdict_on(voice, asked, said)


def reasons_for(view: View) -> dict[str, Verdict]:
    with working_on(known := view_given(view)):
        return reasons(voice_of(known))


def hint(view: View, *, about: str | None = None) -> Hint:
    """Returns the easiest next deduction, anywhere or `about` one place.

    Raises ReadError or RuleError for a bad place, and otherwise as `solve` does.
    """
    with working_on(known := view_given(view)):
        return hint_for(voice_of(known), about)
