"""The screens that a command and `play` both show."""

from cardsleuth import Hint, Review, Verdict
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.present.reasons import hint_so_far, judgement, reason
from cardsleuth_cli.present.review import gone_through
from cardsleuth_cli.present.views import deck_used
from cardsleuth_cli.terminal.drawing import show, show_about


def show_verdict(verdict: Verdict) -> None:
    show_about(verdict.view, [*judgement(verdict), *reason(verdict)])


def show_hint(hint: Hint, degree: int, for_more: str, for_the_next: str) -> None:
    blocks = hint_so_far(hint, degree)
    if degree < len(hint.degrees):
        blocks.append(say(f"For more, {for_more}.", "soft"))
    elif hint.more:
        blocks.append(say(f"For the next hint, {for_the_next}.", "soft"))
    show_about(hint.view, blocks)


def show_review(review: Review) -> None:
    title = review.view.record.title[:200]
    top = say(f": {title}" if title else "", "strong", lead="Review")
    show([top, *deck_used(review.view)], gone_through(review))
