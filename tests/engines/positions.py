"""Random positions of both games for the explainer, and planted mistakes."""

import cardsleuth
from cardsleuth.catalogue import voice_of
from cardsleuth.engines.count import count
from cardsleuth.model.position import Within
from tests.flower import games as flower_games
from tests.guardians import games as guardians_games


def flower_view(rng):
    game = flower_games.standard_game(rng, finished=rng.random() < 0.6)
    return game.view(rng.choice([None, "a"]))


def guardians_view(rng):
    deck = guardians_games.random_deck(rng) if rng.random() < 0.3 else None
    noted = rng.choice([1, 1, 0.85])
    return guardians_games.play(rng, rng.randint(2, 4), rng.randint(1, 20), deck, noted).view()


def forced(view):
    """The cards that are certain though no one line shows them."""
    position = view.position
    shown = {c.slot for c in position.clues if isinstance(c, Within) and c.cards.bit_count() == 1}
    possible = enumerate(count(position).possible)
    return [Within(s, cards) for s, cards in possible if cards.bit_count() == 1 and s not in shown]


def with_line(view, line, text):
    lines = list(view.record.lines)
    lines[len(lines) if line is None else line - 1 : line] = [text]
    seat = None if view.name == "public" else view.name
    return cardsleuth.take_view(cardsleuth.parse_record("\n".join(lines), deck=view.deck), seat)


def planted(view, rng):
    """A mistake in one line that leaves no world: the view with it, its line, and the error."""
    voice = voice_of(view)
    for _ in range(20 * bool(view.position.lines)):
        line = rng.choice(view.position.lines)
        if slips := list(voice.slips(line)):
            slip = rng.choices(slips, [slip.weight for slip in slips])[0]
            wrong = with_line(view, line, slip.text)
            try:
                cardsleuth.solve(wrong)
            except cardsleuth.ContradictionError as error:
                return wrong, line, error
    return None


def is_the_true_line(view, repair, wrong):
    mended = with_line(wrong, repair.line, repair.text)
    return mended.position == view.position
