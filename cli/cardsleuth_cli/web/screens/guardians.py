"""Secret Guardians' table, and its prompts: the legal moves of a step, and what the player sees."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from cardsleuth import Deck, GuardiansTable, LegalMove, Place, Seat, View
from cardsleuth.model.phrases import listed
from cardsleuth.play.noting import Noting
from cardsleuth.records.words import words_of
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import (
    Button,
    Buttons,
    Caption,
    Card,
    PageBlock,
    Pile,
    Prompt,
    Send,
)
from cardsleuth_cli.web.screens.controls import (
    ANOTHER_GAME,
    NOTE,
    REVIEW,
    ClaimTerms,
    GameScreens,
    Scene,
    Tabletop,
    button,
    buttons,
    deck_button,
    instead,
    leading,
    puzzle_prompts,
    word,
)
from cardsleuth_cli.web.screens.guardians_sheets import (
    GOT,
    advice_blocks,
    front_button,
    front_is_unnoted,
    fronts,
    fronts_got,
)

# The Guardians prompts that ask what the player sees.


def side_of(place: Place) -> str:
    """The mark of a side that was skipped."""
    return f"{place.card}{'f' if place.front else 'b'}"


def _backs(table: GuardiansTable, tap: Callable[[str], Button], any_back: str = "") -> Buttons:
    """`any_back` labels the one button of a deck that has no cities."""
    if not table.names["city"]:
        return buttons(tap("?") | {"label": any_back})
    return buttons(*(tap(city) | {"label": city} for city in table.names["city"]), layout="fronts")


def noting_prompts(
    scene: Scene, table: GuardiansTable, places: Sequence[Place]
) -> dict[str, Prompt]:
    place, (line, last) = places[0], [*scene.statements.items()][-1]
    start, send, card = f"seen {place.name}", NOTE, scene.view.called(place.name)
    # What a flip or a draw showed goes on its own line, so that a repair moves the two together.
    match last.split():
        case [_, "flips", place.name]:
            start, send = last, {"op": "edit", "line": line}
        case [seat, "draws", _] if place.name == f"{seat}4":
            start, send = last, {"op": "edit", "line": line}
    skip = button("Skip", {"op": "mark", "statement": side_of(place)})
    skip_all = button(
        f"Skip all {len(places)}", {"op": "mark", "statement": ",".join(map(side_of, places))}
    )
    joining = place in table.my_hand and not place.front and not scene.turns
    flipped = leading("It is flipped", "flipped", f"flipped {place.name}\n") if joining else None

    def seen(look: str) -> Button:
        return word(look, f"{start} {look}", send)

    looks = fronts(table, seen, place.guardian) if place.front else _backs(table, seen)
    prompts: dict[str, Prompt] = {
        "start": {
            "title": [f"What do you see on the {'front' if place.front else 'back'} of {card}?"],
            "blocks": [looks, buttons(skip, skip_all if places[1:] else None, flipped)],
            "asked": place.name,
        }
    }
    if flipped:
        prompts["flipped"] = {
            "title": [f"What do you see on the front of {card}?"],
            "blocks": [fronts(table, seen, place.guardian)],
            "asked": place.name,
        }
    return prompts


def waiting_prompts(table: GuardiansTable, noting: Noting) -> dict[str, Prompt]:
    """Between my turns, when only those are noted."""
    ticks: Iterable[Button] = (
        button("", {"op": "tick", "number": card})
        | front_button(front)
        | {"look": "pressed" if ticked else "released", "toggles": True}
        for card, (front, ticked) in enumerate(noting.fronts())
    )

    def drawing(city: str) -> Button:
        return button(city, {"op": "draw", "statement": city}, main=not table.names["city"])

    how = "On your turn, tap the back that you draw."
    lost = leading("Someone took a card of mine", "lost", "missed")
    start: Prompt = {
        "title": ["Tick the fronts that you can see"],
        "blocks": [
            buttons(*ticks, layout="fronts", label="Fronts in sight"),
            *([say(how, "strong")] if table.names["city"] else []),
            _backs(table, drawing, "I draw"),
            buttons(lost, leading("Someone won", "won", ""), layout="even"),
        ],
    }
    taken = [leading(p.name, "got", f"{p.name}\nseen {p.name}") for p in table.my_hand]
    others = (word(s.called, f"{s.letter} wins", NOTE) for s in table.seats if s != table.me)
    return {
        "start": start,
        "lost": _tapping(["Tap the card that was taken"], taken),
        "got": _got_prompt(table, noting),
        "won": {"title": ["Who won?"], "blocks": [buttons(*others)]},
    }


def _got_prompt(table: GuardiansTable, noting: Noting) -> Prompt:
    return {"title": [GOT], "blocks": fronts_got(table, noting, lambda t: word(t, send=NOTE))}


def flipped_prompt(table: GuardiansTable) -> Prompt:
    """It follows a tap whose word is `flipped`."""
    taps = {p.name: word(p.name, send=NOTE) for p in table.my_hand if not p.flipped}
    return {"title": ["Tap the card whose front you see"], "taps": taps, "offered": True}


def gap_prompt(table: GuardiansTable, send: Send) -> Prompt:
    """It follows a tap whose word is `missed`, and leads back to itself."""
    here = "catching up" if send.get("follow") else "gap"
    hand = [place for place in table.my_hand if not place.name.endswith("4")]
    return {
        "title": ["Tap any card of yours that was swapped away"],
        "taps": {place.name: leading(place.name, here) for place in hand},
        "offered": True,
        "blocks": [buttons(word("Done", "", send) | {"look": "main"})],
    }


def hand_prompts(scene: Scene, table: GuardiansTable) -> dict[str, Prompt]:
    """After a gap: the next hand that has not been given, a card at a time. Nothing if none is left."""

    def skipped(seat: Seat) -> str:
        return f"hand {table.hands[seat.letter][0].card}"

    seat = next((seat for seat in table.unsure if skipped(seat) not in scene.marks), None)
    if seat is None:
        return {}
    names = [place.name for place in table.hands[seat.letter]]
    skip = buttons(button(f"Skip {seat.called}'s hand", {"op": "mark", "statement": skipped(seat)}))
    prompts = [
        _hand_card(scene.view, table, name, then)
        for name, then in zip(names, [*names[1:], ""], strict=True)
    ]
    prompts[0]["blocks"] = [*prompts[0]["blocks"], skip]
    return dict(zip(["start", *names[1:]], prompts, strict=True))


def _hand_card(view: View, table: GuardiansTable, place: str, following: str) -> Prompt:
    def tap(lines: str) -> Button:
        if following:
            return leading("", following, f"{lines}\n")
        return word("", f"{lines}\nhand {place[0]} ? ? ?", NOTE)

    return {
        "title": [f"{view.called(place)}: its front, or its back if it is flipped"],
        "blocks": [
            fronts(table, lambda look: tap(f"seen {place} {look}")),
            _backs(table, lambda city: tap(f"flipped {place}\nseen {place} {city}"), "Flipped"),
        ],
        "asked": place,
    }


# The Guardians prompts for a turn's steps. Only the moves that the table lists as legal are offered.

_ACTIONS = {"flips": "Flip", "swaps": "Swap", "declares": "Declare", "discards": "Just discard"}
YES_OR_NO = buttons(word("Yes", "yes"), word("No", "no"), layout="even")
_UNHEARD = "Didn't catch it"


def move_prompts(view: View, table: GuardiansTable, noting: Noting) -> dict[str, Prompt]:
    mine_only = noting.mine_only
    seat = table.me if mine_only else table.due
    if seat is None:
        seats = (leading(seat.called, seat.letter, "") for seat in table.seats)
        start: Prompt = {"title": ["Who draws next?"], "blocks": [buttons(*seats)]}
        return {"start": start} | {seat.letter: _Turn(view, seat).draw() for seat in table.seats}
    got = {"got": _got_prompt(table, noting)} if mine_only and table.step == "act" else {}
    return _Turn(view, seat).prompts(mine_only=mine_only) | got


def _moving(scene: Scene, seat: Seat) -> dict[str, Prompt]:
    return _Turn(scene.view, seat, is_dealt=True).prompts(mine_only=False)


class _Turn:
    """In a game that `is_dealt`, the answers are not asked for."""

    def __init__(self, view: View, seat: Seat, *, is_dealt: bool = False) -> None:
        assert isinstance(view.table, GuardiansTable)
        self._table, self._seat, self._mine = view.table, seat, seat == view.table.me
        self._called, self._is_dealt = view.called, is_dealt

    def prompts(self, *, mine_only: bool) -> dict[str, Prompt]:
        if self._table.step == "act":
            return self.action(mine_only=mine_only)
        steps = {"draw": self.draw, "name": self.name, "discard": self.discard}
        return {"start": steps[self._table.step]()}

    def _moves(self, verb: str) -> list[LegalMove]:
        letter = self._seat.letter
        return [move for move in self._table.moves if move.line.startswith(f"{letter} {verb}")]

    def _does(self, verb: str) -> str:
        return f"you {verb.removesuffix('s')}" if self._mine else f"{self._seat.called} {verb}"

    def _unheard(self, line: str = "") -> Buttons:
        """With no `line` that could stand for it, the rest of the turn is a gap."""
        tap = word(_UNHEARD, line) if line else leading(_UNHEARD, "gap", "missed")
        return buttons(None if self._mine else tap)

    def _card(self, verb: str, taps: Iterable[Button] | None = None) -> Prompt:
        whole = (word(move.target, move.line) for move in self._moves(verb))
        return _tapping([f"Tap the card that {self._does(verb)}"], taps or whole)

    def draw(self) -> Prompt:
        vague = "" if self._table.spot_matters else f"{self._seat.letter} draws ?"
        title = f"Turn {self._table.turn}: tap the card that {self._does('draws')}"
        prompt = self._card("draws") | {"blocks": [self._unheard(vague)]}
        return prompt | {"title": [title]} if self._table.due else prompt

    def name(self) -> Prompt:
        if self._is_dealt:
            names = buttons(
                *(word(m.target, m.line) for m in self._moves("names")), layout="fronts"
            )
            return {"title": ["Name a guardian that you hope to hold"], "blocks": [names]}
        rows = (
            buttons(
                *(
                    word(m.target, f"{m.line} {answer}") | {"detail": answer}
                    for m in self._moves("names")
                ),
                layout="fronts",
            )
            for answer in ("yes", "no")
        )
        who = "do you" if self._mine else f"does {self._seat.called}"
        return {
            "title": [f"Which guardian {who} name, and with what answer?"],
            "blocks": [*rows, self._unheard(f"{self._seat.letter} names ?")],
        }

    def discard(self) -> Prompt:
        return self._card("discards") | {"blocks": [self._unheard()]}

    def action(self, *, mine_only: bool) -> dict[str, Prompt]:
        actions = (
            leading(label, verb, "") for verb, label in _ACTIONS.items() if self._moves(verb)
        )
        declaring = (leading(move.target, "met", move.line) for move in self._moves("declares"))
        giving = {
            own: leading(own, f"takes {own}", f"{self._seat.letter} swaps {own}")
            for own in (move.target for move in self._moves("swaps"))
        }
        prompts: dict[str, Prompt] = {
            "start": {
                "title": [f"What {'do you' if self._mine else f'does {self._seat.called}'} do?"],
                "blocks": [buttons(*actions, layout="even"), self._unheard()],
            },
            "flips": self._card("flips"),
            "discards": self._card("discards"),
            "declares": self._card("declares", None if self._is_dealt else declaring),
            "met": {
                "title": ["Do the four cards meet that card's condition?"],
                "blocks": [YES_OR_NO],
            },
            "swaps": self._card("swaps", giving.values()),
        }
        for own, tap in giving.items():
            # The card that is given keeps its tap, so that a second one unselects it.
            taps = [tap, *self._taking(own, mine_only=mine_only)]
            title = f"Tap the card that {self._does('takes')} for {self._called(own)}"
            prompts[f"takes {own}"] = _tapping([title], taps)
        return prompts

    def _taking(self, given: str, *, mine_only: bool) -> Iterator[Button]:
        for move in self._moves("swaps"):
            if (taken := move.using) and move.target == given:
                is_asked = mine_only and front_is_unnoted(self._table.places[taken])
                yield leading(taken, "got", f"{taken}\nseen {given}") if is_asked else word(taken)


def _tapping(title: Sequence[str | int], taps: Iterable[Button]) -> Prompt:
    return {"title": [*title], "taps": {tap["label"]: tap for tap in taps}, "offered": True}


# Secret Guardians' table, and which prompts it needs now.


_INVITE = button("Invite the others", {"op": "invite"}, waiting="Invite the others")
INVITED = "invited"
"""The mark of a game that came from an invitation, which names no seat as mine."""


def _tabletop(scene: Scene) -> Tabletop:
    table = scene.table
    assert isinstance(table, GuardiansTable)
    if scene.practice:
        return Tabletop(_piles(scene, table, others_aside=False), [], {})
    noting = Noting(scene.game)
    piles = _piles(scene, table, others_aside=noting.mine_only and not scene.attempt)
    if scene.attempt:
        return Tabletop(piles, [], puzzle_prompts(scene.attempt, "fronts"))
    if INVITED in scene.marks and not any(t.startswith("me ") for t in scene.statements.values()):
        seats = (word(seat.called, f"me {seat.letter}") for seat in table.seats)
        which = buttons(*seats, layout="choices")
        return Tabletop([], [], {"start": {"title": ["Which seat is yours?"], "blocks": [which]}})
    if table.winner:
        won: Prompt = {
            "title": [f"{table.winner.called} has won"],
            "blocks": [buttons(REVIEW, ANOTHER_GAME)],
        }
        return Tabletop(piles, [], {"start": won})
    unnoted = [place for place in _worth_noting(scene, table, noting) if not place.noted]
    to_note = [place for place in unnoted if side_of(place) not in scene.marks]
    under: list[PageBlock] = [] if scene.turns else [buttons(_INVITE)]
    if not (scene.turns or table.names["city"]):
        # With no back to note, nothing else asks whether a game that is joined late has flips.
        under.append(buttons(leading("A card of mine is flipped already", "is flipped", "flipped")))
    if unnoted and not to_note:
        sides = ",".join(map(side_of, unnoted))
        under.append(
            buttons(button("Note the skipped cards", {"op": "unmark", "statement": sides}))
        )
    if table.unsure and table.due and not noting.mine_only:
        whose = listed(f"{seat.called}'s" for seat in table.unsure)
        under.append(say(f"{whose} calls tell nothing until you catch up with the table.", "soft"))
    prompts = _prompts(scene, table, noting, to_note) | {
        "is flipped": flipped_prompt(table),
        "gap": gap_prompt(table, {"op": "note"}),
        "catching up": gap_prompt(table, {"op": "note", "follow": "all"}),
    }
    under += [*_ways_to_keep(scene, table, noting), *_deck(scene.view.deck, table)]
    return Tabletop(piles, under, prompts, [_INVITE])


def _claim_terms(view: View) -> ClaimTerms:
    table = view.table
    assert isinstance(table, GuardiansTable)
    looks = dict.fromkeys(chain(*table.names.values(), table.fronts))
    traits = [
        (f"{look} card" if look in table.names["condition"] else look, look.replace("-", " "))
        for look in looks
    ]
    questions = [column for column, names in table.names.items() if names]
    return ClaimTerms(traits, questions, [], f"I have no {table.names['guardian'][0]}")


def _mending(view: View, words: list[str], edit: Send) -> Iterator[PageBlock]:
    """Each name of the deck, and each yes or no, can give way to another of its kind."""
    table = view.table
    assert isinstance(table, GuardiansTable)
    kinds = [("yes", "no"), *table.names.values()]
    at = 1
    while at < len(words) and words[0] not in ("players", "elsewhere", "clue"):
        fitting = ((kind, words_of(name)) for kind in kinds for name in kind)
        kind, said = next((f for f in fitting if words[at : at + len(f[1])] == f[1]), ((), [""]))
        if span := kind and slice(at, at + len(said)):
            yield buttons(*(instead(words, span, name, edit) for name in kind), layout="even")
        at += len(said)


GUARDIANS = GameScreens(
    _tabletop,
    _claim_terms,
    advice_blocks,
    setup="game guardians {players}\nme {me}\n",
    link_caution="It shows all that your seat saw, so send it to no other player before the end.",
    mending=_mending,
    moving=_moving,
)


def _deck(deck: Deck, table: GuardiansTable) -> list[PageBlock]:
    if deck.caveat:
        return [say(deck.caveat, "soft"), buttons(deck_button("Use another deck", deck.game))]
    if all(table.names.values()):
        return [buttons(deck_button("Correct my deck", deck.game))]
    gain = "Add your cards, at any turn, for sharper odds and for rulings on declarations."
    return [say(gain, "soft"), buttons(deck_button("Add my cards", deck.game))]


def _prompts(
    scene: Scene, table: GuardiansTable, noting: Noting, to_note: list[Place]
) -> dict[str, Prompt]:
    catching_up = not (table.due or noting.mine_only or any(p in table.my_hand for p in to_note))
    if catching_up and (prompts := hand_prompts(scene, table)):
        return prompts
    if to_note:
        return noting_prompts(scene, table, to_note)
    return (
        waiting_prompts(table, noting)
        if noting.waiting
        else move_prompts(scene.view, table, noting)
    )


def _worth_noting(scene: Scene, table: GuardiansTable, noting: Noting) -> list[Place]:
    """With my turns only, that is my cards, and the one that I have just given away."""
    if not noting.mine_only:
        unsure = {seat.letter for seat in table.unsure}
        return [place for name, place in table.places.items() if name[0] not in unsure]
    moves = (text.split() for text in reversed(scene.statements.values()))
    last = next((words for words in moves if words[0] not in ("seen", "elsewhere")), [])
    given = table.places.get(last[-1]) if last[1:2] == ["swaps"] else None
    return [*table.my_hand, *([given] if given and given.front else [])]


def _ways_to_keep(scene: Scene, table: GuardiansTable, noting: Noting) -> list[PageBlock]:
    mine_only, behind = noting.mine_only, noting.between_my_turns and table.due is not None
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
                "title": (f"{seat.name} (you)" if seat.name and not scene.practice else "You")
                if mine
                else seat.called,
                "due": seat == table.due and not (others_aside or scene.attempt),
                "aside": others_aside and not mine,
                "cards": [_card(scene, table, place) for place in table.hands[seat.letter]],
            }
        )
    spots: list[Card] = [
        _card(scene, table, place)
        if place
        else {"place": spot, "name": "An empty spot", "face": "empty", "text": "empty"}
        for spot, place in table.spots.items()
    ]
    return [*piles, {"title": "Table", "due": False, "aside": others_aside, "cards": spots}]


def _card(scene: Scene, table: GuardiansTable, place: Place) -> Card:
    if (found := scene.face_up.get(place.name)) is not None:
        face = dict(zip(*(scene.view.deck.table()[row] for row in (0, 1 + found)), strict=True))
        place = replace(place, front=True, guardian=face["guardian"], colour=face.get("colour"))
        place = replace(place, condition=face["condition"]) if scene.practice else place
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
    name = f"{scene.view.called(place.name)}, {text}{', flipped' if place.flipped else ''}"
    card: Card = {
        "place": place.name,
        "name": name,
        "face": "guardian" if place.front else "city",
        "text": text,
        "captions": captions,
    }
    if place.front and place.guardian:
        card["sign"] = table.names["guardian"].index(place.guardian)
    elif not place.front and place.city in table.names["city"]:
        card["sign"] = table.names["city"].index(place.city)
    if place.colour:
        card["colour"] = place.colour
    return card
