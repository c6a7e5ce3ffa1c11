"""What a game against bots adds to the table: a bot's turn, a person's, the coach and the ending."""

from cardsleuth.play.practice import Practice
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.present.practice import cards_in_hand, how_it_ended, result_of
from cardsleuth_cli.web.protocol import Button, Prompt, Sheet
from cardsleuth_cli.web.screens.controls import REVIEW, GameScreens, Scene, button, buttons, sheet


def practice_prompts(scene: Scene, practice: Practice, game: GameScreens) -> dict[str, Prompt]:
    if (due := practice.due) is None:
        again = button("Play again", {"op": "play_again"}, main=True)
        review: Button = {"label": "Review", "send": REVIEW["send"], "waiting": "Review"}
        taps = buttons(again, review, button("Share the deal", {"op": "share"}), layout="even")
        blocks = [*how_it_ended(practice), taps]
        return {"start": {"title": [result_of(practice)], "blocks": blocks, "ends": True}}
    if practice.bot_is_due:
        skip = buttons(button("Skip the wait", {"op": "bots", "follow": "all"}))
        waiting = [*cards_in_hand(scene.table), skip]
        return {"start": {"title": [f"{due.called} is playing\u2026"], "blocks": waiting}}
    prompts = game.moving(scene, due)
    if lesson := practice.lesson:
        prompts["start"]["blocks"] = [say(lesson, "soft"), *prompts["start"].get("blocks", ())]
    return prompts


def coach_switch(practice: Practice) -> Button:
    is_on = "coach" in practice.terms.marks
    return button("Coach", {"op": "coach"}) | {"look": "pressed" if is_on else "released"}


def coach_sheet(remark: str) -> Sheet:
    back, on = button("Take it back", {"op": "undo"}, main=True), button("Go on", {"op": "board"})
    return sheet("The coach", say(remark), buttons(back, on, layout="even"))
