"""The other commands that answer a question about a record."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import cardsleuth
from cardsleuth.api.verification import QUICK_WORLDS
from cardsleuth.engines.count import MAX_WORLDS
from cardsleuth.explain.hints import HINT_DEGREES
from cardsleuth_cli.commands.options import (
    At,
    Csv,
    DeckFile,
    EngineName,
    Jobs,
    Json,
    MaxWorlds,
    RecordFile,
    Seat,
    one_format,
    open_record,
    open_view,
)
from cardsleuth_cli.present.reasons import answered, best_moves, plan_blocks
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.pipes import drop_output, is_closed_pipe
from cardsleuth_cli.terminal.results import (
    CsvListing,
    JsonListing,
    TableListing,
    show_hint,
    show_review,
    show_verdict,
    show_verification,
)
from cardsleuth_cli.terminal.screen import show_about, wait_for


def check(
    record: RecordFile,
    claim: Annotated[
        list[str],
        typer.Argument(
            metavar="CLAIM", help="Such as 'b2 9', 'Ben has no red' or 'a1 is a kirin'."
        ),
    ],
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    engine: EngineName = "count",
    max_worlds: MaxWorlds = MAX_WORLDS,
    json: Json = False,
) -> None:
    """Say whether a deduction is right, and why.

    Example: cardsleuth check examples/flower-whole-game.game "b2 9" --at 6
    """
    view = open_view(record, seat, at, deck)
    with terminal.progress_bar("Listing worlds") as progress:
        verdict = cardsleuth.check(
            view, " ".join(claim), engine=engine, max_worlds=max_worlds, progress=progress
        )
    if json:
        terminal.print_json(verdict.to_json())
    else:
        show_verdict(verdict)
    raise typer.Exit(0 if verdict.is_right else 1)


def ask(
    record: RecordFile,
    question: Annotated[
        list[str],
        typer.Argument(
            metavar="QUESTION",
            help="Such as 'what can b2 be?' or 'where can the 9 be?'; or a claim.",
        ),
    ],
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Answer a question about the cards.

    Example: cardsleuth ask examples/flower-whole-game.game "what can b3 be?" --at 6
    """
    found = cardsleuth.ask(open_view(record, seat, at, deck), " ".join(question))
    if json:
        terminal.print_json(found.to_json())
    elif isinstance(found, cardsleuth.Answer):
        show_about(found.view, answered(found))
    else:
        show_verdict(found)
    raise typer.Exit(0 if isinstance(found, cardsleuth.Answer) or found.is_right else 1)


def hint(
    record: RecordFile,
    degree: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=1,
            max=HINT_DEGREES,
            help="1: that there is one. 2: where to look. 3: the technique. 4: the whole of it.",
        ),
    ] = 1,
    about: Annotated[
        str | None, typer.Option(metavar="PLACE", help="Only a deduction about this card.")
    ] = None,
    number: Annotated[
        int,
        typer.Option(metavar="N", min=1, help="The Nth hint, which goes on from the one before."),
    ] = 1,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Reveal the easiest next deduction, by degrees.

    Example: cardsleuth hint examples/flower-five-players.game --degree 2
    """
    hint = cardsleuth.hint(open_view(record, seat, at, deck), about=about, number=number)
    if json:
        terminal.print_json(hint.to_json(degree=degree))
    else:
        show_hint(hint, degree, f"add --degree {degree + 1}", f"use --number {number + 1}")


def advise(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    strategy: Annotated[
        Literal["best", "greedy"],
        typer.Option(case_sensitive=False, help="best plays moves out; greedy is instant."),
    ] = "best",
    budget: Annotated[
        int | None, typer.Option(metavar="N", help="The samples to spend; more are surer.")
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", help="The same seed gives the same advice.")
    ] = 1,
    json: Json = False,
) -> None:
    """Rank a seat's moves by the chance to win.

    Example: cardsleuth advise examples/flower-whole-game.game --seat Ana --at 7
    """
    view = open_view(record, seat, at, deck)
    advice = wait_for(lambda: cardsleuth.advise(view, strategy=strategy, budget=budget, seed=seed))
    if json:
        terminal.print_json(advice.to_json())
    else:
        show_about(view, best_moves(advice))


def plan(
    record: RecordFile,
    at: At = None,
    deck: DeckFile = None,
    engine: Annotated[
        Literal["count", "cpsat"],
        typer.Option(case_sensitive=False, help="cpsat adds the best that any guessing could do."),
    ] = "count",
    json: Json = False,
) -> None:
    """Say how a Flower table should share out its guesses.

    It uses open information only, so it may be read aloud.

    Example: cardsleuth plan examples/flower-whole-game.game
    """
    view = open_view(record, None, at, deck)
    plan = wait_for(lambda: cardsleuth.plan(view, engine=engine), "CP-SAT is seeking the ceiling.")
    if json:
        terminal.print_json(plan.to_json())
    else:
        show_about(view, plan_blocks(plan))


def review(
    record: Annotated[
        list[str],
        typer.Argument(
            metavar="RECORD...",
            help="A record, or - for standard input; or several, a folder or a ZIP file.",
        ),
    ],
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    skill: Annotated[
        bool,
        typer.Option(help="In one record, judge each question of a seat whose cards are known."),
    ] = True,
    jobs: Jobs = None,
    json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV with a row for each game.")] = False,
) -> None:
    """Go through a finished game, or sum up a folder of playtests.

    Once a Flower record has its 'guess' line, or a 'secret' line after the last question, this
    reads every seat's private lines, unless --seat is given.

    Example: cardsleuth review examples/flower-whole-game.game
    """
    one_format(json, csv)
    from cardsleuth.lab.playtests import is_a_collection

    if record[1:] or csv or is_a_collection(Path(record[0])):
        if seat or at:
            raise cardsleuth.ReadError(
                "--seat and --at are for one record.", "Leave them out.", "usage"
            )
        _sum_up(record, deck, jobs, json=json, csv=csv)
        return
    if jobs is not None:
        raise cardsleuth.ReadError("--jobs is for several records.", "Leave it out.", "usage")
    opened = open_record(record[0], at, deck)
    review = wait_for(lambda: cardsleuth.review(opened, seat=seat, skill=skill))
    if json:
        terminal.print_json(review.to_json())
    else:
        show_review(review)


def _sum_up(paths: list[str], deck: str | None, jobs: int | None, *, json: bool, csv: bool) -> None:
    # Loaded only here, since players never need the designers' tools.
    from cardsleuth_cli.terminal.simulations import (
        csv_rows,
        name_the_skipped,
        show_playtests,
        sum_up,
    )

    playtests = sum_up(paths, deck, jobs)
    if json:
        terminal.print_json(playtests.to_json())
        return
    if csv:
        terminal.print_data(csv_rows(playtests.rows))
    else:
        show_playtests(playtests)
    name_the_skipped(playtests)


def worlds(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Stop after this many worlds.")
    ] = None,
    csv: Csv = False,
    json: Json = False,
) -> None:
    """List the worlds still possible, as CP-SAT finds them.

    Example: cardsleuth worlds examples/flower-whole-game.game --limit 5
    """
    one_format(json, csv)
    view = open_view(record, seat, at, deck)
    worlds = cardsleuth.iter_worlds(view)
    listing = (JsonListing if json else CsvListing if csv else TableListing)(view)
    complete = False
    try:
        listing.start()
        try:
            for world in worlds:
                if listing.listed == limit:
                    break
                listing.add(world)
            else:
                complete = True
        finally:
            # Also after Ctrl-C, so that the JSON is whole and a cut list says that it is cut.
            worlds.close()
            listing.finish(complete)
            sys.stdout.flush()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # The reader has all that it wanted.
        drop_output()


def verify(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    max_worlds: Annotated[
        int, typer.Option(metavar="N", min=1, help="Compare counts up to this many worlds.")
    ] = QUICK_WORLDS,
    json: Json = False,
) -> None:
    """Hold the three engines against each other.

    Example: cardsleuth verify examples/flower-whole-game.game
    """
    view = open_view(record, seat, at, deck)
    with terminal.progress_bar("Listing worlds") as progress:
        verification = cardsleuth.verify(view, max_worlds=max_worlds, progress=progress)
    if json:
        terminal.print_json(verification.to_json())
    else:
        show_verification(verification)
    raise typer.Exit(0 if verification.agree else 1)
