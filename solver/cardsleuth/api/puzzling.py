"""Grading puzzles, and making new ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from cardsleuth.api.arguments import check_deck, expect
from cardsleuth.api.consistency import working_on
from cardsleuth.clues import Position, Within, World
from cardsleuth.deck import BUILT_IN, Deck
from cardsleuth.engines.search import find_world
from cardsleuth.errors import ReadError, did_you_mean, quoted
from cardsleuth.explain.lines import follows
from cardsleuth.explain.proof import Proof, proof_of
from cardsleuth.explain.reasoner import Reasoner
from cardsleuth.explain.techniques import TIERS
from cardsleuth.explain.voice import Voice
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.games import deck_of_game, voice_of
from cardsleuth.guardians.deck import GuardiansDeck
from cardsleuth.lab.arranging import arrange
from cardsleuth.lab.puzzles.drafts import flower_draft, guardians_draft
from cardsleuth.lab.puzzles.generate import generate
from cardsleuth.lab.puzzles.score import Measures, measures_of
from cardsleuth.limits import MAX_SEED, check_number, check_seed
from cardsleuth.record import Record, record_of
from cardsleuth.text.phrases import listed
from cardsleuth.text.words import words_of
from cardsleuth.view import View, json_heading

NamedWorld = dict[str, int | str]
UNTESTED = "The score has not been tested on people."


@dataclass(frozen=True)
class Grade:
    """A unique puzzle has an `answer` by place, a `proof`, its `measures` and its `redundant` lines.

    Any other has two `solutions` that differ in the goal, and `unique_with`: the lines that would
    each, added alone, leave one answer.
    """

    view: View
    goal: tuple[str, ...]
    answer: NamedWorld | None = None
    proof: Proof | None = None
    measures: Measures | None = None
    redundant: tuple[int, ...] = ()
    solutions: tuple[NamedWorld, ...] = ()
    unique_with: tuple[str, ...] = ()

    @property
    def unique(self) -> bool:
        return self.answer is not None

    @property
    def difficulty(self) -> str | None:
        return self.proof.tier if self.proof else None

    @property
    def score(self) -> float | None:
        return self.measures.score if self.measures else None

    def to_json(self) -> dict[str, Any]:
        """The object that `puzzle grade --json` prints."""
        answer = self.answer[self.goal[0]] if self.answer and len(self.goal) == 1 else self.answer
        found = {"goal": list(self.goal), "unique": self.unique, "answer": answer}
        found |= {"difficulty": self.difficulty, "redundant": list(self.redundant)}
        if self.proof and self.measures:
            score = {
                "score": self.measures.score,
                "measures": vars(self.measures) | {"note": UNTESTED},
            }
            return (
                json_heading(self.view) | found | score | {"steps": self.proof.to_json()["steps"]}
            )
        more = {
            "steps": [],
            "solutions": list(self.solutions),
            "unique_with": list(self.unique_with),
        }
        return json_heading(self.view) | found | more


def grade(view: View, *, goal: str | Sequence[str] | None = None) -> Grade:
    """`goal` is places such as `b2`, or `all`; by default the Secret Flower, or my hand."""
    # OR-Tools loads only here: making a puzzle does not need it.
    from cardsleuth.engines import cpsat

    expect(view, View, "view")
    voice, position = voice_of(view), view._position
    with working_on(view):
        slots = _goal_slots(voice, goal if isinstance(goal, str) else " ".join(goal or ()))
        places = tuple(voice.places[slot] for slot in slots)
        world = cpsat.find_world(position)
        assert world is not None
        for part in _answer(world, slots):
            if other := cpsat.find_world(position.plus(Within(part.slot, ~part.cards))):
                fixing = (
                    line
                    for line, clues in voice.possible_clues()
                    if _is_unique(position.plus(*clues), slots)
                )
                solutions = (view._named(world), view._named(other))
                return Grade(view, places, solutions=solutions, unique_with=tuple(fixing))
        answer, lines = _answer(world, slots), set(position.lines)
        uses = Reasoner(position).argument(answer)
        assert uses is not None
        proof = proof_of(uses, answer, voice)
        spare = (
            n
            for n in sorted(lines)
            if n not in proof.lines or follows(position.keeping(lines - {n}), answer)
        )
        cards = {voice.places[slot]: view._card(world[slot]) for slot in slots}
        return Grade(view, places, cards, proof, measures_of(proof.steps), tuple(spare))


def _goal_slots(voice: Voice, goal: str) -> list[int]:
    words = voice.view._seats.joined(words_of(goal))
    if words in (["all"], ["every"], ["every", "card"]):
        return list(voice.places)
    return voice.wanted() if words in ([], ["hand"]) else [*dict.fromkeys(map(voice.slot, words))]


def _answer(world: World, slots: Sequence[int]) -> tuple[Within, ...]:
    return tuple(Within(slot, 1 << world[slot]) for slot in slots)


def _is_unique(position: Position, slots: Sequence[int]) -> bool:
    world = find_world(position)
    return world is not None and follows(position, _answer(world, slots))


def new_puzzle(
    game: str = "flower",
    *,
    difficulty: str = "medium",
    seed: int = 1,
    number: int = 1,
    level: str | None = None,
    players: int | None = None,
    rows: Sequence[int] | None = None,
    hands: Sequence[int] | None = None,
    deck: Deck | None = None,
) -> Record:
    """The seed's puzzle of this `number`: unique, of just this difficulty, with no clue to spare."""
    tier = next((tier for tier in TIERS if tier == difficulty), None)
    if tier is None:
        raise ReadError(
            f"{quoted(difficulty)} is not a difficulty.{did_you_mean(difficulty, TIERS)} "
            f"Type {listed(TIERS, 'or')}."
        )
    check_seed(seed)
    check_number("number", number, 1, MAX_SEED)
    check_deck(deck)
    deck = deck_of_game(game, deck)
    match = arrange(
        deck,
        "random",
        level=level,
        players=players,
        rows=rows,
        hands=hands,
        need=None,
        budget=None,
        max_turns=None,
        alternate=False,
    )
    if isinstance(deck, FlowerDeck) and match.setup:
        draft, task = partial(flower_draft, match.setup, deck), "which card is the Secret Flower?"
    else:
        assert isinstance(deck, GuardiansDeck)
        draft, task = (
            partial(guardians_draft, len(match.strategies), deck),
            "what does seat a hold?",
        )
    # The tier is in the seed, or one seed's puzzles of different tiers would share their answer.
    first, *rest = generate(draft, tier, Random(f"{seed} {number} {difficulty}"))
    lines = [f"Puzzle {number} of seed {seed}, {difficulty}: {task}"]
    lines += ["# Made with the stand-in deck."] * deck.stand_in
    lines += [first, *[f"deck {deck.name}"] * (deck.name != BUILT_IN), *rest]
    return record_of("\n".join(lines), f"puzzle {number}", None, deck, None)
