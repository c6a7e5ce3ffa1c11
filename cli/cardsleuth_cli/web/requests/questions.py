"""Requests that ask about the game in hand, and change nothing."""

import cardsleuth
from cardsleuth import Answer, CardsleuthError, FlowerTable, GuardiansTable, ReadError, RuleError
from cardsleuth.api.answers import reasons_for
from cardsleuth.api.games import advise_at_once
from cardsleuth.api.records import CLAIM
from cardsleuth.model.phrases import capitalised
from cardsleuth.play.audience import Help
from cardsleuth.play.noting import Noting
from cardsleuth.puzzles.puzzle import Attempt
from cardsleuth_cli.present.blocks import complaint, say
from cardsleuth_cli.present.reasons import (
    answered,
    hint_so_far,
    judgement,
    plan_blocks,
    reason,
    reasons_why,
)
from cardsleuth_cli.present.review import gone_through
from cardsleuth_cli.present.solutions import ruling
from cardsleuth_cli.web.protocol import Button, PageBlock, Reply, Send
from cardsleuth_cli.web.requests.moves import changed_reply, own_form, scene_of
from cardsleuth_cli.web.requests.request import Request, fault_of
from cardsleuth_cli.web.screens.controls import button, buttons, looking_back, sheet
from cardsleuth_cli.web.screens.guardians_sheets import advice_on_backs, backs_form
from cardsleuth_cli.web.screens.screen import GAMES, claim_sheet, screen_of


def _answered(asked: Request, title: str, *blocks: PageBlock) -> Reply:
    if asked.turn is not None:
        blocks = (say(f"{looking_back(asked.game, asked.turn)}.", "warning"), *blocks)
    return {"sheet": sheet(title, *blocks)}


def _checking(asked: Request) -> Send:
    return {"op": "check", "seat": asked.seat, "turn": asked.turn}


def claim_form(asked: Request) -> Reply:
    return {"sheet": claim_sheet(asked.view, _checking(asked))}


def check_claim(asked: Request) -> Reply:
    view, typed = asked.view, asked.string("claim")
    try:
        found = cardsleuth.ask(view, typed)
        if isinstance(found, Answer):
            reply = _answered(asked, "Your question", *answered(found, asked.help))
            return reply | {"counts": "hints"}
    except CardsleuthError as error:
        if error.source != CLAIM and error.code != "more_help_needed":
            raise
        again = claim_sheet(view, _checking(asked), typed, _trouble(error, _checking(asked)))
        return {"sheet": again, "error": fault_of(error)}
    blocks = (*judgement(found), *reason(found, asked.help))
    return _answered(asked, "Your claim", *blocks) | {"counts": "hints"}


def about_card(asked: Request) -> Reply:
    """A card is also tapped only to flip it, so below Everything each answer waits for another tap."""
    view, place, help = asked.view, asked.string("statement"), asked.help
    if place not in view.places:
        raise RuleError("There is no card there.", "Tap one on the table.", "no_such_place")

    def asking(label: str, question: str) -> Button:
        return button(label, _checking(asked) | {"claim": question}, waiting="Your question")

    blocks: list[PageBlock] = []
    is_open = True
    what, is_shared = f"what can {place} be", isinstance(view.table, FlowerTable)
    if help.gives_answers and isinstance(found := cardsleuth.ask(view, what), Answer):
        blocks += answered(found, help)
        is_open = len(found.cards or ()) > 1
    why: Send = {"op": "hint", "about": place, "turn": asked.turn}
    taps = [
        asking("What can it be?", what) if help is Help.HINTS else None,
        button("Why?", why, waiting="Hint") if help.gives_hints else None,
        asking("What would settle it?", f"what would settle {place}")
        if help.gives_hints and is_open
        else None,
        asking("May it be flipped?", f"can we flip {place}")
        if is_shared and place != "secret"
        else None,
    ]
    blocks.append(buttons(*taps))
    if not help.gives_answers:
        more = "its odds" if help.gives_hints else "what it can be"
        blocks.append(say(f"With more help, this would also show {more}.", "soft"))
    if asked.turn is None:
        turning_up = [*GAMES[view.record.game].turning_up(view, place)]
        # In a game against bots a card is mostly tapped to flip it.
        blocks = [*turning_up, *blocks] if asked.practice else [*blocks, *turning_up]
    return _answered(asked, capitalised(view.called(place)), *blocks)


def _trouble(error: CardsleuthError, send: Send) -> list[PageBlock]:
    if not error.readings:
        return [say(complaint(error), "warning")]
    taps = (
        button(capitalised(one), send | {"claim": one}, waiting="Your claim")
        for one in error.readings
    )
    return [say(f"{error.cause} Which do you mean?", "strong"), buttons(*taps, layout="choices")]


def give_hint(asked: Request) -> Reply:
    degree, attempt = asked.number("degree") or 1, _attempt(asked)
    send: Send = {"op": "hint", "seat": asked.seat, "turn": asked.turn}
    taps: list[Button] = []
    if attempt:
        hint, marks = attempt.hint()
    else:
        about, number = asked.string("about"), asked.number("number") or 1
        hint, marks = cardsleuth.hint(asked.view, about=about or None, number=number), frozenset()
        send["about"] = about
    if attempt and hint.place and degree >= len(hint.degrees):
        label = "Mark it" if hint.proof else "Rub it out"
        taps.append(button(label, {"op": "take_hint"}, main=True))
        if hint.more:
            taps.append(button(f"{label}, and hint again", {"op": "take_hint", "follow": "hint"}))
    elif following := hint.after(degree):
        send["number"], send["degree"] = following
        label = "Tell me more" if send["number"] == hint.number else "Next hint"
        taps.append(button(label, send, main=True))
    blocks = (*hint_so_far(hint, degree), *([buttons(*taps)] if taps else []))
    reply = _answered(asked, "Hint", *blocks)
    if attempt:
        # A hint is known by what it would change, so that it counts once however often it is read.
        return reply | {"counts": "hints", "hint": ",".join(sorted(marks ^ asked.game.marks))}
    return reply | {"counts": "hints"} if degree == 1 else reply


def take_hint(asked: Request) -> Reply:
    """Puts what a puzzle's hint has shown on the note sheet."""
    if not (attempt := _attempt(asked)):
        raise ReadError("There is no puzzle in hand.", "Reload the page.", "bad_request")
    asked.game.mark(attempt.hint()[1])
    reply = changed_reply(asked, None)
    return reply | give_hint(asked) if asked.string("follow") else reply


def _attempt(asked: Request) -> Attempt | None:
    """A note sheet holds nothing of a seat's own cards, or of the cards before a gap."""
    scene = scene_of(asked)
    return None if asked.seat or scene.view.position.earlier else scene.attempt


def referee(asked: Request) -> Reply:
    """Where a flip or a declaration is safe, and no more."""
    solution, scene = cardsleuth.solve(asked.view), scene_of(asked)
    scene.safe = solution.safe
    why = button("Why?", {"op": "why", "turn": asked.turn}, waiting="Why")
    blocks = (*ruling(solution), buttons(why if scene.safe and not scene.attempt else None))
    reply = _answered(asked, "The referee", *blocks)
    return reply | {"screen": screen_of(scene), "counts": "hints"}


def give_reasons(asked: Request) -> Reply:
    return _answered(asked, "Why", *reasons_why(reasons_for(asked.view).values()))


def give_advice(asked: Request) -> Reply:
    # A guess needs no compiled search.
    view, backs = asked.view, None
    searching = view.table.step in ("ask", "draw", "name", "act", "discard")
    if isinstance(view.table, GuardiansTable) and (noting := Noting(asked.game)).waiting:
        picked, cities = asked.string("statement").split(), view.table.names["city"]
        backs = [city for number, city in enumerate(cities) if str(number) in picked]
        if not backs and (choice := backs_form(view.table)):
            return _answered(asked, "Advice", *choice)
        view = noting.before_my_draw(backs)
    try:
        if asked.fields.get("compiling"):
            advice = advise_at_once(view)
        else:
            quick = searching and not asked.compiled
            advice = cardsleuth.advise(view, strategy="greedy" if quick else "best")
    except RuleError as error:
        if error.code != "needs_question":
            raise
        return own_form(asked, say(error.cause, "strong"))
    if backs is not None:
        return _answered(asked, "Advice", *advice_on_backs(advice, backs))
    return _answered(asked, "Advice", *GAMES[advice.view.record.game].advice(advice))


def give_plan(asked: Request) -> Reply:
    return {"sheet": sheet("The plan", *plan_blocks(cardsleuth.plan(asked.game.open_view()))[1:])}


def give_review(asked: Request) -> Reply:
    early = bool(asked.fields.get("compiling"))
    review = cardsleuth.review(asked.game.record, skill=asked.compiled and not early)
    blocks = gone_through(review)
    if early and review.view.record.game == "flower":
        blocks.append(
            say("Skill and luck are left out while the search is being prepared.", "soft")
        )
    return _answered(asked, "Review", *blocks)


def review_kept(asked: Request) -> Reply:
    """From the list of games, where one tap must not spoil a game that is still on."""
    if asked.practice and asked.practice.due:
        return {"sheet": sheet("Review", say("This game is not over. Open it, and play on."))}
    if asked.practice or asked.game.open_view().table.step == "over":
        return give_review(asked)
    how = (
        "This game is not over. To review it so far, open it, and choose the help level Everything."
    )
    return {"sheet": sheet("Review", say(how))}
