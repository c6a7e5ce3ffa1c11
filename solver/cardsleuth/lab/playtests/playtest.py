"""What one recorded game shows."""

from collections import Counter
from dataclasses import dataclass, field, replace

from cardsleuth.games.consistency import require_world
from cardsleuth.games.flower.findings import FlowerFindings
from cardsleuth.games.flower.review import FlowerReviewer
from cardsleuth.games.flower.rules import CUSTOM
from cardsleuth.games.guardians.view import view_of
from cardsleuth.lab.playtests.replay import Replay
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.reading.record import Record
from cardsleuth.strategy.flower.guessing import judge_guesses


@dataclass(frozen=True)
class Playtest:
    """`won` is None for a game that is not over; in Guardians it is the record's own seat that wins.

    By rung, `fits` has the log-likelihood of the players' choices, and `bots` whether it wins this deal.
    """

    record: str
    game: str
    setup: str
    won: bool | None
    stand_in: bool
    counts: Counter[str] = field(default_factory=Counter)
    fits: dict[str, float] = field(default_factory=dict)
    bots: dict[str, bool] = field(default_factory=dict)


def playtest_of(record: Record) -> Playtest | CardsleuthError:
    """An error is given back, so that one bad record stops no other."""
    try:
        return _flower(record) if record.game == "flower" else _guardians(record)
    except CardsleuthError as error:
        return error


def _guardians(record: Record) -> Playtest:
    require_world(view := view_of(record, None))
    table = view.table
    won = None if table.winner is None else table.winner == table.me
    return Playtest(
        record.source, "guardians", f"guardians {len(table.seats)}", won, view.deck.stand_in
    )


def _flower(record: Record) -> Playtest:
    reviewer = FlowerReviewer(record, None)
    for view in reviewer.must_be_consistent():
        require_world(view)
    findings, view, setup = reviewer.review().findings, reviewer.view, reviewer.view.setup
    judge_guesses(reviewer, findings)
    name = f"{setup.level} {setup.players}"
    if setup.level == CUSTOM:
        name = "rows {} hands {} need {}".format(
            *(",".join(map(str, n)) for n in (setup.rows, setup.hands)), setup.need
        )
    found = Playtest(record.source, "flower", name, view.won, view.deck.stand_in, _counts(findings))
    if findings["no_world_from"]:
        return found
    replay = Replay(reviewer)
    found.counts.update(replay.flips)
    return replace(found, fits=replay.fits, bots=replay.bots())


def _counts(findings: FlowerFindings) -> Counter[str]:
    counts = Counter(
        answers=len(findings["turns"]) if findings["answers"] != "consistent" else 0,
        wrong_answers=len({wrong["line"] for wrong in findings["wrong"]}),
    )
    for guess in findings["guesses"]:
        # Without its row, a guess cannot be told good or bad.
        if guess["view"] != "public" and (team := guess["team"]):
            counts["guesses"] += 1
            counts["guesses_likeliest"] += guess["guess"] in guess["best"]
            counts["guesses_best_for_team"] += guess["guess"] in team["best"]
            counts["guesses_impossible"] += not guess["chance"]
    return counts
