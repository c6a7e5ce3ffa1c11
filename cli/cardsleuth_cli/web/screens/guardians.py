"""Secret Guardians' table, and which prompts it needs now."""

from dataclasses import replace
from itertools import chain

from cardsleuth import Advice, Deck, GuardiansTable, Place, Table
from cardsleuth.model.phrases import listed
from cardsleuth.session.keeping import Keeping
from cardsleuth_cli.present.blocks import items, say
from cardsleuth_cli.present.reasons import about_advice, figures, first_moves
from cardsleuth_cli.web.protocol import Button, Caption, Card, PageBlock, Pile, Prompt
from cardsleuth_cli.web.screens.controls import REVIEW, button, buttons, deck_button, leading
from cardsleuth_cli.web.screens.guardians_moves import move_prompts
from cardsleuth_cli.web.screens.guardians_noting import (
    flipped_prompt,
    gap_prompt,
    hand_prompts,
    noting_prompts,
    side_of,
    waiting_prompt,
)
from cardsleuth_cli.web.screens.puzzle import puzzle_prompts
from cardsleuth_cli.web.screens.scene import ClaimTerms, GameScreens, Scene, Tabletop


def _tabletop(scene: Scene) -> Tabletop:
    table, keeping = scene.view.table, Keeping(scene.game)
    assert isinstance(table, GuardiansTable)
    piles = _piles(scene, table, others_aside=keeping.mine_only and not scene.attempt)
    if scene.attempt:
        return Tabletop(
            piles,
            [items(scene.attempt.written_clues.items(), "lines")],
            puzzle_prompts(scene.attempt, "fronts"),
        )
    if table.winner:
        won: Prompt = {"title": [f"{table.winner.called} has won"], "blocks": [buttons(REVIEW)]}
        return Tabletop(piles, [], {"start": won})
    unnoted = [place for place in _worth_noting(scene, table, keeping) if not place.noted]
    to_note = [place for place in unnoted if side_of(place) not in scene.marks]
    under: list[PageBlock] = []
    if not (scene.turns or table.names["city"]):
        # With no back to note, nothing else asks whether a game that is joined late has flips.
        under.append(buttons(leading("A card of mine is flipped already", "is flipped", "flipped")))
    if unnoted and not to_note:
        sides = ",".join(map(side_of, unnoted))
        under.append(
            buttons(button("Note the skipped cards", {"op": "unmark", "statement": sides}))
        )
    if table.unsure and table.due and not keeping.mine_only:
        whose = listed(f"{seat.called}'s" for seat in table.unsure)
        under.append(say(f"{whose} calls tell nothing until you catch up with the table.", "soft"))
    prompts = _prompts(scene, table, keeping, to_note) | {
        "is flipped": flipped_prompt(table),
        "gap": gap_prompt(table, {"op": "note"}),
        "catching up": gap_prompt(table, {"op": "note", "follow": "all"}),
    }
    under += [*_ways_to_keep(scene, table, keeping), *_deck(scene.view.deck, table)]
    return Tabletop(piles, under, prompts)


def _claim_terms(table: Table) -> ClaimTerms:
    assert isinstance(table, GuardiansTable)
    looks = dict.fromkeys(chain(*table.names.values(), table.fronts))
    traits = [
        (f"{look} card" if look in table.names["condition"] else look, look) for look in looks
    ]
    questions = [column for column, names in table.names.items() if names]
    return ClaimTerms(traits, questions, [], f"I have no {table.names['guardian'][0]}")


def _advice(advice: Advice) -> list[PageBlock]:
    moves = (
        button(f"{m.words} =" if m.tied else m.words, {"op": "take_advice", "statement": m.line})
        | {"detail": figures(m)}
        for m in first_moves(advice)
    )
    how = say("Best first. Tap a move once you have made it.", "soft")
    return [how, buttons(*moves, layout="choices"), *about_advice(advice)]


GUARDIANS = GameScreens(
    _tabletop,
    _claim_terms,
    _advice,
    setup="game guardians {players}\nme {me}\n",
    link_caution="It shows all that your seat saw, so send it to no other player before the end.",
)


def _deck(deck: Deck, table: GuardiansTable) -> list[PageBlock]:
    if deck.caveat:
        return [say(deck.caveat, "soft"), buttons(deck_button("Use another deck", deck.game))]
    if all(table.names.values()):
        return [buttons(deck_button("Correct my deck", deck.game))]
    gain = "Add your cards, at any turn, for sharper odds and for rulings on declarations."
    return [say(gain, "soft"), buttons(deck_button("Add my cards", deck.game))]


def _prompts(
    scene: Scene, table: GuardiansTable, keeping: Keeping, to_note: list[Place]
) -> dict[str, Prompt]:
    catching_up = not (table.due or keeping.mine_only or any(p in table.my_hand for p in to_note))
    if catching_up and (prompts := hand_prompts(table, scene.marks)):
        return prompts
    if to_note:
        return noting_prompts(scene, table, to_note)
    my_draw_is_known = table.due in (table.me, None) and table.spot_matters
    if keeping.mine_only and keeping.between_my_turns and not my_draw_is_known:
        return {"start": waiting_prompt(table, keeping)}
    return move_prompts(table, mine_only=keeping.mine_only)


def _worth_noting(scene: Scene, table: GuardiansTable, keeping: Keeping) -> list[Place]:
    """With my turns only, that is my cards, and the one that I have just given away."""
    if not keeping.mine_only:
        unsure = {seat.letter for seat in table.unsure}
        return [place for name, place in table.places.items() if name[0] not in unsure]
    moves = (text.split() for text in reversed(scene.statements.values()))
    last = next((words for words in moves if words[0] != "seen"), [])
    given = table.places.get(last[-1]) if last[1:2] == ["swaps"] else None
    return [*table.my_hand, *([given] if given and given.front else [])]


def _ways_to_keep(scene: Scene, table: GuardiansTable, keeping: Keeping) -> list[PageBlock]:
    mine_only, behind = keeping.mine_only, keeping.between_my_turns and table.due is not None
    mine = button("My turns only", {"op": "note", "follow": "mine"})
    every: Button = button("Every move", {"op": "note", "follow": "all"})
    if mine_only and behind and scene.turns:
        every = leading("Every move", "catching up", "missed")
    catch_up = leading("Catch up", "catching up", "missed") if behind and not mine_only else None
    mine["look"], every["look"] = ("pressed", "released") if mine_only else ("released", "pressed")
    return [buttons(mine, every, catch_up, layout="even", label="What to note")]


def _piles(scene: Scene, table: GuardiansTable, *, others_aside: bool) -> list[Pile]:
    piles: list[Pile] = []
    for seat in table.seats:
        mine = seat == table.me
        piles.append(
            {
                "title": f"{seat.called} (you)" if mine else seat.called,
                "due": seat == table.due and not (others_aside or scene.attempt),
                "aside": others_aside and not mine,
                "cards": [_card(scene, table, place) for place in table.hands[seat.letter]],
            }
        )
    spots: list[Card] = [
        _card(scene, table, place)
        if place
        else {"place": spot, "name": f"{spot}, empty", "face": "empty", "text": "empty"}
        for spot, place in table.spots.items()
    ]
    return [*piles, {"title": "Table", "due": False, "aside": others_aside, "cards": spots}]


def _card(scene: Scene, table: GuardiansTable, place: Place) -> Card:
    if scene.attempt and (found := scene.attempt.face_up.get(place.name)) is not None:
        guardian, colour, *_ = scene.view.deck.table()[1 + found]
        place = replace(place, front=True, guardian=guardian, colour=colour)
    front = " ".join(filter(None, (place.guardian, place.colour)))
    unnoted = "?" if place.front or table.names["city"] else "back"
    text = (front if place.front else place.city) or unnoted
    captions: list[Caption] = [{"text": "flipped"}] if place.flipped else []
    if place.name in scene.safe:
        captions.append({"text": "\u2605 wins", "marked": True})
    if front and not place.front:
        captions.append({"text": front})
    if place.condition:
        captions.append({"text": place.condition})
    name = f"{place.name}, {text}{', flipped' if place.flipped else ''}"
    card: Card = {
        "place": place.name,
        "name": name,
        "face": "guardian" if place.front else "city",
        "text": text,
        "captions": captions,
    }
    if place.guardian:
        card["sign"] = table.names["guardian"].index(place.guardian)
    if place.colour:
        card["colour"] = place.colour
    return card
