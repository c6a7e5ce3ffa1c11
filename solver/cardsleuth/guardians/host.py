"""A Guardians game of one person and bots: the person's moves, the bots', and the coach."""

from dataclasses import replace
from random import Random

from cardsleuth.guardians.advice import advise
from cardsleuth.guardians.bots import Odds, Search, bot_move, sample_deals
from cardsleuth.guardians.dealer import USUAL_TURNS, GuardiansDealer, deal_guardians
from cardsleuth.guardians.deck import CARDS
from cardsleuth.guardians.notation import Dealt, Played, Seen, verb_in
from cardsleuth.guardians.record import Entry
from cardsleuth.guardians.rules import (
    UNNOTED,
    GuardiansTable,
    Layout,
    Move,
    Name,
    Place,
    TurnStep,
    spell_move,
)
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.model.errors import ReadError, RuleError
from cardsleuth.model.phrases import listed
from cardsleuth.model.table import Table
from cardsleuth.records.practice import Terms, damaged
from cardsleuth.records.record import Record
from cardsleuth.records.words import LETTERS, words_of
from cardsleuth.ruleset import Host

_WEAK_SLIPS = 0.3
_STRONG_SAMPLES = 48
_COACH_SAMPLES = 200
_CLEARLY_BETTER = 0.2
"""Of the search's worth, which is a rough chance to win."""

_LESSONS = {
    TurnStep.DRAW: "To win, collect the four colours that one of your cards asks for. You see only "
    "your cards' backs, and each city hints at a front.",
    TurnStep.NAME: "You hear whether any of your face-out cards shows the guardian that you name. "
    "Only a yes lets you act.",
    TurnStep.ACT: "Flip a card to see its front and its condition: all the same colour, all "
    "different, or two pairs. You can declare it on a later turn.",
    TurnStep.DISCARD: "End your turn by discarding, but not the card that you have just drawn.",
}
_DECLARING = (
    "Declare a flipped card to win, if your four colours meet its condition. If they do not, "
    "all your cards turn face out again."
)


class GuardiansHost(Host[GuardiansView]):
    dealer: GuardiansDealer
    tests_memory = True

    def __init__(self, view: GuardiansView, terms: Terms, record: Record) -> None:
        deck, players = view.deck.whole(), view.layout.players
        if terms.people[1:]:
            cause = "Secret Guardians seats one person, since each sees the others' cards."
            raise RuleError(cause, "Choose one seat.", "usage")
        if not terms.deal:
            terms = replace(terms, deal=deal_guardians(deck, players, 1, terms.seed, 0)[0].deal)
        is_another_seats = view.log.entries and view.log.me not in terms.people
        if sorted(terms.deal) != [*range(CARDS)] or is_another_seats:
            raise damaged()
        super().__init__(view, terms, record)
        self.world = terms.deal
        self._require_truth(entry.line for entry in view.log.entries if not _is_dealt(entry))
        self.dealer = GuardiansDealer(deck, terms.deal, Layout(players), USUAL_TURNS)
        for entry in view.log.entries:
            if isinstance(entry.statement, Played):
                self.dealer.play(entry.statement.move)

    def dealt(self) -> list[str]:
        lines = self.dealer.record(self.terms.people[0]).lines
        return [line for line in lines if not line.startswith(("game ", "deck "))]

    def play(self, typed: str) -> list[str]:
        return self._told(self._read(typed))

    def _read(self, typed: str) -> Move:
        """The seat may be left out, and so may the verb where the step has only one."""
        layout, seats = self.view.layout, self.view.seats
        words = seats.joined(words_of(typed)) or [""]
        if words[1:] and seats.find(words[0]) == layout.seat and verb_in(words[1]):
            words = words[1:]
        verbs, rest = (
            ([verb], words[1:]) if (verb := verb_in(words[0])) else (layout.due_verbs, words)
        )
        examples = {move.verb: f"'{line}'" for line, move in self.dealer.legal().items()}
        remedy = f"Type a move such as {listed(examples.values(), 'or')}."
        if verbs[1:] or not rest or UNNOTED in rest or rest[-1] in ("yes", "no"):
            raise ReadError("That is no move now. The game gives the answers.", remedy, "bad_move")
        answer = ["no"] if verbs[0] in ("names", "declares") else []
        said = self.view.log.grammar.statement([LETTERS[layout.seat], *verbs, *rest, *answer])
        assert isinstance(said, Played)
        try:
            layout.check(said.seat, said.move)
        except RuleError as error:
            raise RuleError(error.cause, remedy, error.code) from None
        if ban := layout.ban(said.move):
            raise RuleError(ban, remedy, "bad_move")
        return said.move

    @property
    def _own(self) -> list[Entry]:
        played = (entry for entry in self.view.log.entries if isinstance(entry.statement, Played))
        return [entry for entry in played if entry.layout.seat in self.terms.people]

    def take_back(self) -> list[int] | None:
        if not (own := self._own):
            return None
        return [entry.line for entry in self.view.log.entries if entry.line >= own[-1].line]

    def bot_move(self, rng: Random) -> str:
        seat, skill = self.view.layout.seat, self.terms.skill
        slips = skill == "weak" and rng.random() < _WEAK_SLIPS
        strategy = "random" if slips else "best" if skill == "strong" else "greedy"
        move = bot_move(strategy, self.dealer.knowledge(seat), rng.getrandbits(32), _STRONG_SAMPLES)
        return spell_move(seat, move)

    def quick_move(self) -> str:
        return advise(self.view, "greedy", None, 1).moves[0].line

    def remark(self, typed: str) -> str:
        move, knowledge = self._read(typed), self.dealer.knowledge(self.view.log.me)
        deals = sample_deals(knowledge, _COACH_SAMPLES, 50 * _COACH_SAMPLES, Random(0))
        if len(deals) < _COACH_SAMPLES:
            return ""
        score = Search(knowledge, Odds(knowledge.deck, deals)).score
        best = max(knowledge.moves(), key=score)
        if score(best) - score(move) < _CLEARLY_BETTER * len(deals):
            return ""
        line = spell_move(self.view.log.me, best)
        ranked = next(m for m in advise(self.view, "greedy", None, 1).moves if m.line == line)
        # The quick advice looks one step ahead, so its reason may speak against the search's move.
        gain = round(10 * (score(best) - score(move)) / len(deals)) * 10
        return (
            f"This looks clearly better: {ranked.words}. It wins roughly {gain} more games in 100."
        )

    def lesson(self) -> str:
        def rule(layout: Layout) -> str:
            may_declare = not layout.flipped.isdisjoint(layout.held(layout.seat))
            return (
                _DECLARING if layout.step is TurnStep.ACT and may_declare else _LESSONS[layout.step]
            )

        now = rule(self.view.layout)
        return "" if any(rule(entry.layout) == now for entry in self._own) else now

    def in_sight(self, table: Table) -> Table:
        assert isinstance(table, GuardiansTable)

        def facing(place: Place) -> Place:
            if place.front:
                return replace(place, city=None)
            return replace(place, guardian=None, colour=None, condition=None)

        hands = {seat: tuple(map(facing, hand)) for seat, hand in table.hands.items()}
        spots = {spot: place and facing(place) for spot, place in table.spots.items()}
        return replace(table, hands=hands, spots=spots)


def _is_dealt(entry: Entry) -> bool:
    """Whether a dealt game could have written it: such a game misses nothing."""
    if isinstance(said := entry.statement, Played):
        return said.yes is not None and said.move != Name(UNNOTED)
    return isinstance(said, Dealt | Seen)
