"""A recorded Flower game, gone through by each rung of the ladder: what would it have done there?"""

from collections import Counter
from collections.abc import Collection
from itertools import repeat
from math import log

from cardsleuth.engines.search import find_world
from cardsleuth.games.flower.grammar import Ask, Flip
from cardsleuth.games.flower.learning import asking, asks_shown
from cardsleuth.games.flower.review import FlowerReviewer
from cardsleuth.games.flower.rules import SECRET
from cardsleuth.model.cards import card_set
from cardsleuth.model.position import Position
from cardsleuth.model.proof import TIERS
from cardsleuth.strategy.flower.dealt import FlowerDealer
from cardsleuth.strategy.flower.players import QUICK_RUNGS, Rung
from cardsleuth.strategy.flower.thinking import Outlook, fixed_cards, tier_that_fixes

# Judgement, not measurement: how often players who are like a rung still do something else.
_STRAYING = 0.2


class Replay:
    """`flips` counts by tier the cards that came to be `due`, those `missed`, and those flipped `early`.

    An early flip has the tier that the game's questions give it in the end, or else `never`.
    """

    def __init__(self, reviewer: FlowerReviewer) -> None:
        self._view, self._public = reviewer.view, reviewer.public
        # The bots ask what this game showed each card to ask.
        self._deck = asking(self._view.deck, asks_shown(self._view.log)).whole()
        self._rows = {seat: view.own_row for seat, view in reviewer.seats.items() if view.own_row}
        entries, order = self._public.log.entries, self._public.setup.turn_order
        self._asks = [
            (e.line, order[e.turn - 1], e.statement)
            for e in entries
            if isinstance(e.statement, Ask)
        ]
        self._flipped = {
            e.statement.slot: e.line for e in entries[::-1] if isinstance(e.statement, Flip)
        }
        self.flips, self.fits = Counter[str](), {rung.name: 0.0 for rung in QUICK_RUNGS}
        self._follow_flips()
        self._follow_questions()
        self._follow_guesses()

    def _chose(self, rung: Rung, chosen: object, its_own: Collection[object], choices: int) -> None:
        agrees = (1 - _STRAYING) / len(its_own) if chosen in its_own else 0
        self.fits[rung.name] += log(agrees + _STRAYING / choices)

    def _follow_flips(self) -> None:
        position, judged = self._public.position, {SECRET}
        unflipped = position.keeping(set(position.lines) - set(self._flipped.values()))
        ends = [line for line, _, _ in self._asks[1:]] + [len(self._view.record.lines) + 1]
        for end in ends if self._view.guesses else ends[:-1]:
            before = unflipped.through(end - 1)
            now = {slot for slot, line in self._flipped.items() if line < end} - judged
            fixed = fixed_cards(before, "exact").keys() - judged
            for slot in now - fixed:
                proved = slot in fixed_cards(unflipped, "exact")
                self.flips[f"early_{tier_that_fixes(unflipped, slot) if proved else 'never'}"] += 1
            for slot in fixed:
                tier = tier_that_fixes(before, slot)
                self.flips.update({f"due_{tier}": 1, f"missed_{tier}": int(slot not in now)})
                for rung in QUICK_RUNGS:
                    sees = rung.reasoning == "exact" or TIERS.index(tier) <= TIERS.index(
                        rung.reasoning
                    )
                    self._chose(rung, slot in now, [sees], 2)
            judged |= now | fixed

    def _hand(self, seat: int, since: int = 0) -> list[int]:
        """The cards that the seat goes on to play, if all of them are noted."""
        cards = [ask.card for line, who, ask in self._asks if who == seat and line >= since]
        played = sum(who == seat for _, who, _ in self._asks)
        whole = played == self._public.setup.hands[seat] and None not in cards
        return [card for card in cards if card] if whole else []

    def _outlook(self, seat: int, public: Position, hand: list[int]) -> Outlook | None:
        if seat not in self._rows:
            return None
        outlook = Outlook(self._public.setup, self._deck, public, seat, self._rows[seat], hand)
        return outlook if find_world(outlook.own) else None

    def _follow_questions(self) -> None:
        for line, seat, ask in self._asks:
            public, hand = self._public.position.through(line - 1), self._hand(seat, line)
            if hand and (outlook := self._outlook(seat, public, hand)):
                for rung in QUICK_RUNGS:
                    best = outlook.best_questions(rung.reasoning)
                    self._chose(rung, (ask.card, ask.slot), best, len(hand) * (public.slots - 1))

    def _follow_guesses(self) -> None:
        public = self._public.position
        for seat, guess in enumerate(self._view.guesses):
            if outlook := self._outlook(seat, public, []):
                for rung in QUICK_RUNGS:
                    self._chose(rung, guess, rung.guesses(outlook), public.slots)

    def bots(self) -> dict[str, bool]:
        """By rung, whether it wins the same deal. Nothing unless all of that is known."""
        view, setup = self._view, self._public.setup
        cards = self._public.flipped | view.true_cards | {SECRET: view.secret or 0}
        world = [cards.get(slot, 0) for slot in range(len(setup.slot_names))]
        hands = [self._hand(seat) for seat in range(setup.players)]
        dealt = card_set([*world, *(card for hand in hands for card in hand)]) == view.deck.cards
        games = {rung: FlowerDealer(setup, self._deck, world, hands) for rung in QUICK_RUNGS}
        if not dealt or not games[QUICK_RUNGS[0]].public().allows(tuple(world)):
            return {}
        for rung, game in games.items():
            game.play_out([rung.choose] * setup.players, repeat(0))
        return {rung.name: bool(game.winners) for rung, game in games.items()}
