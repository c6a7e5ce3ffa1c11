"""A Flower game of people and bots: the people's moves and flips, the bots', and the coach."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice
from random import Random

from cardsleuth.engines.search import find_world
from cardsleuth.explain.reasoner import Reasoner
from cardsleuth.flower.advice import Standing, TeamGuess
from cardsleuth.flower.bots import Player, fixed_cards
from cardsleuth.flower.dealer import FlowerDealer, deal_flower
from cardsleuth.flower.deck import check_card
from cardsleuth.flower.notation import Ask, Flip, Guesses, Private, Reveal
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.view import FlowerView, view_of
from cardsleuth.flower.voice import spell_line
from cardsleuth.model.cards import members
from cardsleuth.model.errors import LimitError, ReadError, RuleError
from cardsleuth.model.naming import Naming
from cardsleuth.model.phrases import capitalised, counted, listed, percent
from cardsleuth.model.position import Position, Within, World
from cardsleuth.model.proof import TIERS
from cardsleuth.records.practice import Terms, damaged
from cardsleuth.records.record import Record, blaming
from cardsleuth.records.words import LETTERS, is_number, only_number, words_of
from cardsleuth.ruleset import Flips, Host

_BOTS = {
    "weak": Player("greedy", "easy"),
    "fair": Player("greedy", "medium"),
    "strong": Player("greedy", "exact"),
}
_CLEARLY_LIKELIER = Fraction(15, 100)
_Move = tuple[int, int] | Flip | int
"""A card and a slot, a flip, or the card guessed."""


class FlowerHost(Host[FlowerView]):
    """The people guess first, one by one, so that they can still ask for the plan."""

    dealer: FlowerDealer

    def __init__(self, view: FlowerView, terms: Terms, record: Record) -> None:
        setup, deck = view.setup, view.deck.whole()
        if not sum(setup.rows):
            raise RuleError(
                "There is no Hidden card to ask about.", "Give some seat a row.", "bad_deal"
            )
        if not terms.deal:
            fresh = deal_flower(setup, deck, terms.seed, 0)
            terms = replace(terms, deal=(*fresh.world, *chain(*fresh.hands)))
        super().__init__(view, terms, record)
        cards = iter(terms.deal)
        self.world = tuple(islice(cards, view.position.slots))
        self.dealer = FlowerDealer(
            setup, deck, self.world, [[*islice(cards, n)] for n in setup.hands]
        )
        if sorted(terms.deal) != members(deck.cards):
            raise damaged()
        is_over = view.due is None and view.guesses and view.secret == self.world[SECRET]
        kinds = (Ask, Flip, Guesses, Reveal) if is_over else (Ask, Flip)
        self._require_truth(e.line for e in view.log.entries if not isinstance(e.statement, kinds))
        for entry in view.log.entries:
            if isinstance(said := entry.statement, Ask):
                with blaming(record, entry.line):
                    self.dealer.play(self._held(said.card, said.slot))
        self.dealer.guesses += view.guesses

    @property
    def due(self) -> int | None:
        if self.view.due is not None or self.dealer.mover is None:
            return self.dealer.mover
        people = self.terms.people
        return people[min(len(self.terms.guesses), len(people) - 1)]

    def dealt(self) -> list[str]:
        """What a card asks goes on the private line where the user's deck does not know it."""
        lines = []
        for seat, hand in enumerate(self.dealer.hands):
            unknown = (card for card in hand if not self.view.deck.asks[card - 1])
            asks = tuple((card, self.dealer.deck.asks[card - 1]) for card in unknown)
            if (row := tuple(self.dealer.knowledge(seat).row)) or hand:
                lines.append(
                    spell_line(Private(seat, row, tuple(hand), asks), self.view.log.grammar)
                )
        return lines

    def play(self, typed: str) -> list[str]:
        move = self._read(typed)
        if isinstance(move, Flip):
            self._require_proof(move)
            return [spell_line(move, self.view.log.grammar)]
        if not isinstance(move, int):
            return self._told(move)
        people = self.terms.people
        self.terms = replace(self.terms, guesses=(*self.terms.guesses[: len(people) - 1], move))
        if len(self.terms.guesses) < len(people):
            return []
        made = dict(zip(people, self.terms.guesses, strict=True))
        return self._told(*(made.get(s) or self._guess(s) for s in range(self.terms.players)))

    def _read(self, typed: str) -> _Move:
        first, *rest = words = words_of(typed) or [""]
        asking = self.view.due is not None
        if first == "flip" and isinstance(flip := self.view.log.grammar.statement(words), Flip):
            return flip
        if not asking and (first == "guess" or is_number(first)):
            card = only_number(rest if first == "guess" else words, "guess 7")
            return check_card(card, self.view.deck)
        if asking and is_number(first) and rest:
            place, *more = self.view.seats.joined(rest)
            if more and not is_number(more[0]):
                remedy = f"Type only '{first} {place}'."
                raise ReadError("The game gives the answer.", remedy, "bad_move")
            slot = self.view.log.grammar.slot("".join([place, *more]))
            if slot != SECRET:
                return self._held(int(first), slot)
        move = "a Question card and a Hidden card, as in '12 b2'" if asking else "'guess 7'"
        raise ReadError("That is no move now.", f"Type {move}, or 'flip b2 9'.", "bad_move")

    def _held(self, card: int | None, slot: int) -> tuple[int, int]:
        seat = self.view.setup.turn_order[len(self.dealer.moves)]
        hand = self.dealer.knowledge(seat).hand
        if card is None or card not in hand:
            is_own = self.terms.people == (seat,)
            remedy = f"Play {listed((f'the {own}' for own in hand), 'or')}." if is_own else ""
            cause = f"{self.view.seats.all[seat].called} does not hold that Question card."
            raise RuleError(cause, remedy, "bad_move")
        return card, slot

    def _require_proof(self, flip: Flip) -> None:
        """By open information alone, so that a refusal tells nothing of the deal."""
        name = self._called(flip.slot)
        if flip.slot in self.view.flipped:
            raise RuleError(f"{capitalised(name)} is flipped already.", code="bad_move")
        if not (other := self._way(Within(flip.slot, ~(1 << flip.card)))):
            return
        so = self._way(Within(flip.slot, 1 << flip.card))
        if so:
            cause = f"What is open to all does not prove that {name} is the {flip.card}."
        else:
            cause = f"What is open to all rules out that {name} is the {flip.card}."
            so = self._way(Within(flip.slot, ~(1 << other[flip.slot])))
        # Of a card that is fixed, any way at all would give its number away.
        ways = [*self._ways(so, other)] if so else []
        raise RuleError(cause, "It stays face down.", "unproven_flip", ways=ways)

    def _way(self, claim: Within) -> World | None:
        """One that open information allows. If it can, it leaves a lone person their own cards."""
        own = self.view if self._alone is None else view_of(self.record, LETTERS[self._alone])
        return find_world(own.position.plus(claim)) or find_world(self.view.position.plus(claim))

    def _ways(self, *worlds: World) -> Iterator[list[str]]:
        yield ["Secret Flower", *(str(world[SECRET]) for world in worlds)]
        for seat, row in enumerate(self.view.setup.row_slots):
            if row:
                owner = "You" if seat == self._alone else self.view.seats.all[seat].called
                yield [owner, *(", ".join(str(w[slot]) for slot in row) for w in worlds)]

    def take_back(self) -> list[int] | None:
        entries, order = self.view.log.entries, self.view.setup.turn_order
        if self.terms.guesses:
            self.terms = replace(self.terms, guesses=self.terms.guesses[:-1])
            own = [e.line for e in entries if isinstance(e.statement, Guesses)]
        elif not (
            own := [
                e.line
                for e in entries
                if isinstance(e.statement, Flip)
                or (isinstance(e.statement, Ask) and order[e.turn - 1] in self.terms.people)
            ]
        ):
            return None
        return [entry.line for entry in entries if own and entry.line >= own[-1]]

    def bot_move(self, rng: Random) -> str:
        assert self.due is not None
        move = _BOTS[self.terms.skill].choose(self.dealer.knowledge(self.due), rng.getrandbits(32))
        return next(line for line, legal in self.dealer.legal().items() if legal == move)

    def _guess(self, seat: int) -> int:
        bot = _BOTS[self.terms.skill]
        bot = replace(bot, guess="plan") if "plan" in self.terms.marks else bot
        return bot.guesses(self.dealer.knowledge(seat))[0]

    def _standing(self) -> Standing:
        return Standing(view_of(self.record, LETTERS[self.due or 0]))

    def quick_move(self) -> str:
        return self._standing().quick_advice().moves[0].line

    def remark(self, typed: str) -> str:
        """Before several people, it speaks only of flips: all else rests on the mover's own cards."""
        move = self._read(typed)
        if isinstance(move, Flip):
            return ""
        missed = [] if self.terms.guesses else self._newly_fixed()
        flips = f"You could have flipped {listed(map(self._called, missed))}." if missed else ""
        if self._alone is None:
            return flips
        if isinstance(move, int):
            return f"{flips} {self._on_guess(self._standing(), move)}".strip()
        return flips or self._on_question(self._standing(), move)

    def _on_question(self, standing: Standing, move: tuple[int, int]) -> str:
        best = max(standing.moves, key=lambda other: standing.surprise(*other))
        told, most = standing.surprise(*move), standing.surprise(*best)
        # In bits. A lesser gap would have the coach fault sensible questions.
        if told * 3 >= most or most - told < 1:
            return ""
        how = "over three times as much" if told else "something, where that told it nothing"
        better = standing.words(*best).removeprefix("Play ")
        return f"{capitalised(better)} was likely to tell the table {how}."

    def _on_guess(self, standing: Standing, card: int) -> str:
        chances, what = standing.secret_odds, "was the Secret Flower"
        if "plan" in self.terms.marks:
            with suppress(LimitError):
                team = TeamGuess(standing.view, standing.seat)
                if card in team.planned:
                    return ""
                chances, what = {card: team.without_me} | team.chances, "won"
        best, chance = max(chances, key=chances.__getitem__), chances.get(card, Fraction(0))
        if chances[best] - chance < _CLEARLY_LIKELIER:
            return ""
        return (
            f"For all that you could know, the {best} {what} {percent(chances[best])} of the "
            f"time, and the {card} {percent(chance)}."
        )

    def _newly_fixed(self) -> list[int]:
        """Face down still, and not fixed yet at the people's last question."""
        order = self.view.setup.turn_order[: len(self.dealer.moves)]
        last = max(
            (turn for turn, seat in enumerate(order) if seat in self.terms.people), default=0
        )
        then, now = (fixed_cards(self.dealer.public(turns), "exact") for turns in (last, None))
        return [slot for slot in now if slot not in (SECRET, *then, *self.view.flipped)]

    def lesson(self) -> str:
        setup = self.view.setup
        if self.view.due is None:
            need = "every guess is" if setup.need == setup.players else f"{setup.need} or more are"
            return f"All guess the Secret Flower. You win if {need} right."
        asked = sum(seat in self.terms.people for seat in setup.turn_order[: self.view.log.turns])
        lessons = (
            f"As a team, find the Secret Flower in {counted(len(setup.turn_order), 'question')}. "
            "Every row rises from left to right, and only its owner sees it.",
            "A played card is in no row. Once the answers leave a Hidden card only one number, "
            "you may flip it, even one of your own.",
        )
        return "".join(lessons[asked : asked + 1])

    def flips(self) -> Flips:
        position = self.view.position
        found = (
            _technique(position.through(entry.line - 1), said.slot, said.card)
            for entry in self.view.log.entries
            if isinstance(said := entry.statement, Flip)
        )
        missed = (
            _technique(position, slot, card)
            for slot, card in fixed_cards(self.dealer.public(), "exact").items()
            if slot not in (SECRET, *self.view.flipped)
        )
        return Flips(tuple(found), tuple(missed))

    @property
    def _alone(self) -> int | None:
        return None if self.terms.people[1:] else self.terms.people[0]

    def _called(self, slot: int) -> str:
        places = self.view.setup.slot_names
        return Naming.among(self.view.seats.all, places, self._alone).card(places[slot])


def _technique(position: Position, slot: int, card: int) -> str:
    """The last of the hardest that it takes."""
    with suppress(LimitError):
        if uses := Reasoner(position).argument(Within(slot, 1 << card), "hard"):
            return max(reversed(uses), key=lambda use: TIERS.index(use.tier)).name
    return "suppose it"
