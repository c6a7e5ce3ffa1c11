"""Ranks the moves of the step that `me` is at, and says why each is good or bad."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

from cardsleuth.engines.count import count, sample
from cardsleuth.engines.narrowing import Pattern, forbidden, settle
from cardsleuth.guardians.bots import (
    DECLARE_FROM,
    Deals,
    Knowledge,
    Odds,
    Search,
    greedy_move,
    greedy_scores,
    knowledge_of,
    sample_deals,
    threat,
)
from cardsleuth.guardians.dealer import TURNS, GuardiansDealer, Outcome, game_so_far, outcome_after
from cardsleuth.guardians.deck import ANY, TO_WIN
from cardsleuth.guardians.rules import (
    HAND,
    TABLE,
    Declare,
    Discard,
    Draw,
    Flip,
    Layout,
    Move,
    Name,
    Swap,
    TurnStep,
    spell_move,
)
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.model.cards import lowest
from cardsleuth.model.errors import RuleError
from cardsleuth.model.phrases import percent
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import Advice, RankedMove, Z

# Moves that differ only in places that nothing tells apart.


def alike_moves(view: GuardiansView, knowledge: Knowledge) -> dict[Move, list[Move]]:
    """By the first of them."""
    first, groups = _first_alike(view, knowledge), dict[Move, list[Move]]()
    for move in knowledge.moves():
        key = move if isinstance(move, Name) else replace(move, place=first[move.place])
        key = replace(key, taken=first[key.taken]) if isinstance(key, Swap) else key
        groups.setdefault(key, []).append(move)
    return {moves[0]: moves for moves in groups.values()}


def _first_alike(view: GuardiansView, knowledge: Knowledge) -> dict[str, str]:
    layout, domains = knowledge.layout, list(knowledge.domains)
    patterns = {*(settle(domains, (), forbidden(knowledge.heard, domains, ANY)) or ())}
    gap = max((era.line for era in view.log.earlier), default=0)
    # Whoever has seen a card's front knows it, though I may not.
    layouts = [*(entry.layout for entry in view.log.entries if entry.line > gap), layout]
    held = {card for then in layouts for place, card in then.cards.items() if place[0] != TABLE}

    def standing(place: str) -> object:
        card = layout.cards[place]
        marked = (card in cards for cards in (layout.flipped, layout.protected, held))
        return place[0], place[1:] == f"{HAND + 1}" and place[0] != TABLE, domains[card], *marked

    def are_alike(one: str, other: str) -> bool:
        pair = layout.cards[one], layout.cards[other]
        return standing(one) == standing(other) and _exchanged(patterns, *pair) == patterns

    places = layout.places()
    return {place: next(other for other in places if are_alike(other, place)) for place in places}


def _exchanged(patterns: Iterable[Pattern], one: int, other: int) -> set[Pattern]:
    new = {one: other, other: one}
    return {tuple(sorted((new.get(s, s), cards) for s, cards in pattern)) for pattern in patterns}


# A move by what the player sees, and why it is good or bad.

_WORTH_SAYING = 0.15


def how_it_goes(outcomes: Sequence[Outcome]) -> str:
    """What a chance to win is made of, from the play-outs that gave it."""

    def share(count: int) -> str:
        return percent(Fraction(count, len(outcomes)))

    soon = sum(outcome.won and outcome.rounds <= 1 for outcome in outcomes)
    later = sum(outcome.won for outcome in outcomes) - soon
    beaten = sum(outcome.lost and not outcome.rounds for outcome in outcomes)
    danger = f"; someone else wins before your next turn in {share(beaten)}" if beaten else ""
    return (
        f"You win by your next turn in {share(soon)} of the play-outs, "
        f"and later in {share(later)}{danger}."
    )


@dataclass(frozen=True)
class Reasons:
    """`exact` has the chance of a yes to each name and declaration."""

    view: GuardiansView
    knowledge: Knowledge
    odds: Odds
    exact: dict[Move, Fraction]

    def words(self, alike: Sequence[Move]) -> str:
        """For moves that differ only in places that nothing tells apart."""
        move = alike[0]
        if isinstance(move, Name):
            return f"Name {move.guardian}"
        own = self._seen([other.place for other in alike if not isinstance(other, Name)])
        if isinstance(move, Swap):
            return f"Swap {own} for {self._seen([s.taken for s in alike if isinstance(s, Swap)])}"
        return f"{move.verb.removesuffix('s').title()} {own}"

    def _seen(self, places: Sequence[str]) -> str:
        place = self.view.table.places[places[0]]
        front = " ".join(filter(None, (place.guardian, place.colour)))
        back = f"{place.city} back" if place.city else ""
        look = (front or back) if place.front else (back or front)
        return self.view.naming.cards(places, "or") + (f" ({look})" if look else "")

    def figure(self, move: Move) -> Fraction:
        """The chance that `why` gives for the move, or 0 if it gives none."""
        if isinstance(move, Name | Declare):
            return self.exact[move]
        return Fraction(self._won(move).bit_count(), self.odds.all.bit_count())

    def _won(self, move: Draw | Flip | Swap | Discard) -> Deals:
        """The deals that the best declaration wins, among those that the move leads to."""
        layout, after = self.knowledge.layout, self._after(move)
        hand = after.held(layout.seat)
        flipped = [card for card in hand if card in after.flipped]
        if isinstance(move, Flip):
            return self.odds.winning(hand, [layout.cards[move.place]])[0]
        if isinstance(move, Draw):
            return max(self.odds.winning(hand, flipped or hand), key=int.bit_count)
        return self._next_draw(after)[1] if isinstance(move, Discard) and flipped else 0

    def _after(self, move: Move) -> Layout:
        after = self.knowledge.layout.copy()
        after.play(move)
        return after

    def _next_draw(self, after: Layout) -> tuple[str, Deals]:
        """The table card that goes best with the flipped cards kept, and the deals that it wins."""
        kept = after.held(self.knowledge.layout.seat)
        flipped = [card for card in kept if card in after.flipped]
        draws = (
            (spot, won)
            for spot in after.spots
            for won in self.odds.winning((*kept, after.cards[spot]), flipped)
        )
        return max(draws, key=lambda draw: draw[1].bit_count())

    def why(self, move: Move) -> str:
        if isinstance(move, Name | Declare):
            return called(move, self.exact[move])
        if isinstance(move, Flip):
            return (
                "Shows you its front, and lets you declare it on a later turn. "
                f"Your four cards meet its condition {self._often(self._won(move))}."
            )
        after = self._after(move)
        if isinstance(move, Draw):
            return self._drawn(after, self._won(move))
        return self._kept(after) if isinstance(move, Discard) else self._swapped(after, move)

    def _often(self, deals: Deals) -> str:
        if deals in (0, self.odds.all):
            return "in every sampled deal" if deals else "in no sampled deal"
        return (
            f"in {percent(Fraction(deals.bit_count(), self.odds.all.bit_count()))} of sampled deals"
        )

    def _drawn(self, after: Layout, won: Deals) -> str:
        hand = after.held(after.seat)
        if not after.flipped.isdisjoint(hand):
            if won:
                return f"With it, your best declaration wins {self._often(won)}."
            return (
                "It does not seem to complete a flipped card's condition, so it builds for later."
            )
        yes = max(self.odds.naming(hand), key=int.bit_count)
        return (
            f"You need a flip first. With it, your best name gets a yes {self._often(yes)}. "
            f"The four cards meet the likeliest one's condition {self._often(won)}."
        )

    def _kept(self, after: Layout) -> str:
        if after.flipped.isdisjoint(after.held(self.knowledge.layout.seat)):
            return "Leaves you no flipped card, so you cannot declare next turn."
        spot, won = self._next_draw(after)
        if not won:
            return "Keeps a flipped card, but no table card seems to complete its condition."
        card = self._seen([spot]) if self.view.table.spots[spot] else "your discard"
        return f"The cards kept and {card} meet a flipped card's condition {self._often(won)}."

    def _swapped(self, after: Layout, move: Swap) -> str:
        knowledge, layout = self.knowledge, self.knowledge.layout
        taken = knowledge.domains[layout.cards[move.taken]]
        known = f"the {[*knowledge.deck.card_words.values()][lowest(taken)]}"
        text = f"Takes {known if taken.bit_count() == 1 else 'a card that you do not know'}"
        if layout.cards[move.place] in layout.flipped:
            text += ", and gives up a flipped card"
        if move.taken[0] == TABLE:
            return f"{text}."
        seat, lying = LETTERS.index(move.taken[0]), knowledge.on_table()
        change = threat(self.odds, after, seat, lying) - threat(self.odds, layout, seat, lying)
        if abs(change) < _WORTH_SAYING:
            return f"{text}."
        effect, who = "sets back" if change < 0 else "helps", self.view.seats.all[seat].called
        return f"{text}. It {effect} {who}, who has a flipped card to declare."


def called(move: Name | Declare, chance: Fraction) -> str:
    if isinstance(move, Name):
        if chance in (0, 1):
            return "A yes is certain, so you may act." if chance else "A no is certain."
        return f"The chance of a yes, and so of an action, is {percent(chance)}."
    if chance in (0, 1):
        return f"Your four cards {'are certain to' if chance else 'cannot'} meet its condition."
    return (
        f"The chance that your four cards meet its condition is {percent(chance)}; "
        "if not, they all turn face out."
    )


_PLAYOUTS = 1300
"""What the default budget comes to, over all the moves."""
_FINALISTS = 6
_OUTSIDERS_SHARE = 8
_ACTION_SAMPLES, _ACTION_TRIALS = 128, 8
_DEALS_FOR_REASONS = 1000
_EFFORT = 0.1
_AFTER_A_GAP = (
    "Where you did not note them, the other hands and the table are dealt at random, with no card "
    "flipped. So the chances leave out how near the others are to winning."
)


def advise(view: GuardiansView, strategy: str, budget: int | None, seed: int) -> Advice:
    """`budget` is the number of deals that `best` plays out. The view must have a world."""
    _require_turn(view)
    knowledge, exact = _counted(view)
    to_add = view.deck.what_to_add("A chance to win", TO_WIN)
    if to_add and view.layout.step is TurnStep.NAME:
        return Advice(view, "greedy", tuple(_likeliest_names(view, exact)), (to_add,))
    view.deck.require("Advice on this move", TO_WIN)
    rng, groups = Random(seed), alike_moves(view, knowledge)
    odds, moves = Odds(view.deck, sample(view.position, _DEALS_FOR_REASONS, rng)), list(groups)
    certain = {move for move in moves if isinstance(move, Declare) and exact[move] == 1}
    reasons = Reasons(view, knowledge, odds, exact)
    if strategy == "greedy":
        moves = _by_their_figures(moves, reasons)
    else:
        search = Search(knowledge, odds)
        moves.sort(key=lambda move: (move not in certain, -search.score(move)))
    ranked = {
        move: RankedMove(
            spell_move(view.log.me, move),
            None,
            None,
            reasons.why(move),
            words=reasons.words(groups[move]),
        )
        for move in moves
    }
    notes = [_AFTER_A_GAP] if view.log.earlier or view.table.in_sight else []
    if strategy == "greedy":
        notes.insert(
            0, "This is the quick ranking: it looks one step ahead, so it gives no chance to win."
        )
        return Advice(view, strategy, _every_move(view, ranked, groups), tuple(notes))

    finalists, outsiders = moves[:_FINALISTS], moves[_FINALISTS:]
    budget = budget or round(_PLAYOUTS / max(len(finalists) + len(outsiders) / _OUTSIDERS_SHARE, 2))
    fewer = -(-budget // _OUTSIDERS_SHARE)
    outcomes: dict[Move, list[Outcome]] = {move: [] for move in moves}
    action = _action_after_a_yes(view, knowledge, Random(seed))
    for index, deal in enumerate(sample(view.position, budget, rng)):
        game, luck = game_so_far(view, knowledge, deal), rng.getrandbits(32)
        for move in moves if index < fewer else finalists:
            outcomes[move].append(outcome_after(game, move, luck, action))
    wins = {move: [outcome.won for outcome in outcomes[move]] for move in moves}
    for group in finalists, outsiders:
        group.sort(key=lambda move: (move not in certain, -sum(wins[move])))
    first = finalists[0]
    for move in moves:
        tied = move in certain if first in certain else _tied(wins[first], wins[move])
        how = "" if move in certain else how_it_goes(outcomes[move])
        ranked[move] = replace(
            ranked[move],
            win=sum(wins[move]) / len(wins[move]),
            margin=0.0 if move in certain else _margin(wins[move]),
            reason=f"{ranked[move].reason} {how}".strip(),
            tied=tied and move != first,
        )
    in_order = _every_move(view, {move: ranked[move] for move in finalists + outsiders}, groups)
    return Advice(
        view,
        strategy,
        in_order,
        (*_method(budget, fewer if outsiders else 0), *notes),
        budget,
        seed,
    )


def _by_their_figures(moves: list[Move], reasons: Reasons) -> list[Move]:
    """As the quick bot ranks them, but by the chances that are shown. Its rougher own break ties."""
    rough = dict(zip(moves, greedy_scores(reasons.knowledge, moves), strict=True))

    def rank(move: Move) -> tuple[bool, bool, Fraction, float]:
        chance, declares = reasons.figure(move), isinstance(move, Declare)
        tie_break = 0 if declares else rough[move]
        return declares and chance >= DECLARE_FROM, isinstance(move, Flip), chance, tie_break

    return sorted(moves, key=rank, reverse=True)


def _likeliest_names(view: GuardiansView, exact: dict[Move, Fraction]) -> Iterator[RankedMove]:
    for name in sorted(exact, key=lambda name: -exact[name]):
        assert isinstance(name, Name)
        line, why = spell_move(view.log.me, name), called(name, exact[name])
        yield RankedMove(line, None, None, why, words=f"Name {name.guardian}")


def _action_after_a_yes(
    view: GuardiansView, knowledge: Knowledge, rng: Random
) -> Callable[[GuardiansDealer], Move]:
    """The advice that would follow in this turn, in small. Without it, a turn that only a swap can
    save would seem lost. It is chosen once for each draw and name, on deals of its own.
    """
    chosen: dict[tuple[object, ...], Move] = {}

    def best(game: GuardiansDealer) -> Move:
        then = replace(knowledge, layout=game.layout, heard=(*knowledge.heard, game.heard[-1]))
        if not (deals := sample_deals(then, _ACTION_SAMPLES, 50 * _ACTION_SAMPLES, rng)):
            return greedy_move(then, rng)
        score = Search(then, Odds(view.deck, deals)).score
        trials = [game_so_far(view, knowledge, deal) for deal in deals[:_ACTION_TRIALS]]
        for trial, (move, _) in product(trials, game.played):
            trial.play(move)
        return max(
            sorted(then.moves(), key=score, reverse=True)[:_FINALISTS],
            key=lambda move: sum(outcome_after(t, move, 0, action).won for t in trials),
        )

    def action(game: GuardiansDealer) -> Move:
        if (moves := tuple(game.played)) not in chosen:
            chosen[moves] = best(game)
        return chosen[moves]

    return action


def _every_move(
    view: GuardiansView, ranked: dict[Move, RankedMove], groups: dict[Move, list[Move]]
) -> tuple[RankedMove, ...]:
    """Each move is followed by those that are the same but for their places, with its figures."""
    moves = []
    for move, figures in ranked.items():
        lines = (spell_move(view.log.me, other) for other in groups[move][1:])
        moves += [figures, *(replace(figures, line=line, same_as=figures.line) for line in lines)]
    return tuple(moves)


def _method(budget: int, fewer: int) -> Iterator[str]:
    yield (
        f"The chances come from playing out {budget} deals, drawn evenly from those that fit the "
        "record, with 95% margins. Every move meets the same deals."
    )
    yield (
        f"Any action that is left in this turn is searched for. Then the greedy bot plays every seat, "
        f"for up to {TURNS} turns. It never swaps, and people play differently."
    )
    if fewer:
        yield (
            f"A search of this turn chose the first {_FINALISTS} moves. The others met only the "
            f"first {fewer} of the deals, so they are listed after them whatever their figures."
        )


def _require_turn(view: GuardiansView) -> None:
    layout = view.layout
    mover = LETTERS[layout.seat]
    if layout.step is TurnStep.OVER:
        raise RuleError(
            f"The game is over: seat {mover} has won.",
            "Use --at to stop at an earlier line.",
            "advice_too_late",
        )
    if layout.seat != view.log.me and not layout.anyone:
        raise RuleError(
            f"It is seat {mover}'s turn, and this record is what seat {view.name} saw.",
            "Add the moves up to your turn, or use --at to stop at an earlier line.",
            "advice_too_early",
        )


def _counted(view: GuardiansView) -> tuple[Knowledge, dict[Move, Fraction]]:
    """The knowledge with no impossible card left, and each name's and declaration's chance."""
    questions: dict[Move, tuple[str, str]] = {
        Name(name) if topic == "naming" else Declare(name): (topic, name)
        for topic, name in view.questions
        if topic != "conditions"
    }
    tally = count(view.position, [view.questions[key] for key in questions.values()], _EFFORT)
    chances = (Fraction(holds, tally.worlds) for holds in tally.holds)
    knowledge = replace(knowledge_of(view), domains=tuple(tally.possible))
    return knowledge, dict(zip(questions, chances, strict=True))


def _margin(wins: list[bool]) -> float:
    """The longer side of Wilson's interval, which is not 0 where every play-out ends alike."""
    size, rate = len(wins), sum(wins) / len(wins)
    half = Z * sqrt(size * rate * (1 - rate) + Z**2 / 4)
    return (half + Z**2 * abs(rate - 0.5)) / (size + Z**2)


def _tied(first: list[bool], other: list[bool]) -> bool:
    """A sign test, on the deals that both moves met."""
    gaps = [one - two for one, two in zip(first, other, strict=False)]
    return sum(gaps) <= Z * sqrt(sum(map(abs, gaps)))
