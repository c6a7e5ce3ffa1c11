"""True Guardians games, noted by someone who does not follow all of them."""

import re

import cardsleuth
from tests.guardians.games import Referee


def with_gaps(rng, players, turns, deck=None, following=0.4, noted=1.0):
    """The game, whose lines leave out turns and calls. My own turns are all there."""
    referee = Referee(rng, players, deck or cardsleuth.built_in_deck("guardians"), noted, True)
    game, mine, spots = referee.game, None, {}
    for turn in range(turns):
        seat, start = referee.seats[turn % players], len(game.lines)
        if seat != game.me and rng.random() >= following:
            mine = mine or {place: game.places[place] for place in game.hand(game.me)}
            before = {place: game.places[place] for place in mine}
            referee.turn(seat, may_win=False, only_yes=False)
            # A card that went and came back was still swapped away.
            mine |= {place: None for place in mine if game.places[place] != before[place]}
            del game.lines[start:]
            continue
        blank = mine is not None and _catch_up(rng, referee, mine)
        spots, start = ({} if mine else spots), len(game.lines)
        mine = None
        referee.turn(seat, may_win=False, only_yes=False)
        if blank and rng.random() < 0.7:
            spot = game.lines[start].split()[2]
            game.lines[start] = game.lines[start].replace(spot, "?", 1)
            spots = {spot: "t1", "t1": spot}
        game.lines[start:] = [
            _as_heard(rng, game, seat, line, spots) for line in game.lines[start:]
        ]
    if mine:
        _catch_up(rng, referee, mine)
    return game


def _as_heard(rng, game, seat, line, spots):
    line = re.sub(r"\bt\d+\b", lambda spot: spots.get(spot[0], spot[0]), line)
    if " names " in line and seat != game.me and rng.random() < 0.3:
        return rng.choice([f"{seat} names ?", f"{line.rpartition(' ')[0]} ?"])
    return line


def _catch_up(rng, referee, mine):
    """Notes the gap and some of what lies there now. Says whether the table was left unnoted."""
    game = referee.game
    lost = [place for place, card in mine.items() if card is None]
    game.lines.append(" ".join(["missed", *lost]))
    game.lines += [f"seen {place} {referee.look(place)}" for place in lost]
    for seat in referee.seats:
        if seat != game.me and rng.random() < 0.3:
            game.lines.append(f"hand {seat} " + " ".join(map(referee.look, game.hand(seat))))
            game.lines += [
                f"flipped {p}" for p in game.hand(seat) if game.places[p] in game.flipped
            ]
    others = [place for place in game.places if place[0] != game.me]
    seen = rng.sample(others, rng.randint(1, 9))
    game.lines.append("elsewhere " + " ".join(map(referee.look, seen)))
    if blank := rng.random() < 0.7:
        return blank
    spots = (f"t{n + 1}" for n in range(16 - 3 * len(referee.seats)))
    game.lines.append("table " + " ".join(map(referee.look, spots)))
    return blank


def misplaced(rng, view):
    """A move with a wrong place that leaves no world: the true line's number, and the error."""
    lines = list(view.record.lines)
    moves = [
        n for n, line in enumerate(lines) if re.match(r"\w (draws t|flips|swaps|discards)", line)
    ]
    for _ in range(30 * bool(moves)):
        words = lines[at := rng.choice(moves)].split()
        which = rng.choice([2, 3]) if words[1] == "swaps" else 2
        owners = words[which][0] if which == 2 else rng.choice(view.places)[0]
        words[which] = f"{owners}{rng.randint(1, 4)}"
        text = "\n".join([*lines[:at], " ".join(words), *lines[at + 1 :]])
        try:
            cardsleuth.solve(cardsleuth.take_view(cardsleuth.parse_record(text, deck=view.deck)))
        except cardsleuth.ContradictionError as error:
            return at + 1, error
        except cardsleuth.RuleError:
            continue
    return None


def rank_of_the_true_line(view, line, error):
    true = view.record.lines[line - 1].removesuffix(" ?").replace(" ", "-")
    texts = [(repair.line, repair.text.replace(" ", "-")) for repair in error.repairs]
    return texts.index((line, true)) + 1 if (line, true) in texts else None
