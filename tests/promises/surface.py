"""Everything that a program may rely on, one fact a line.

`python -m tests.promises.surface` adds today's facts to `surface.txt`. It never takes one away.
"""

import dataclasses
import inspect
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import typer

import cardsleuth
from cardsleuth_cli.app import build
from tests.conftest import ROOT, cli

PROMISED = Path(__file__).with_name("surface.txt")
FLOWER, GUARDIANS = "examples/flower-whole-game.game", "examples/guardians-whole-game.game"
RUNS = [
    f"solve {FLOWER} --at 6 --why",
    f"solve {GUARDIANS} --at 38",
    f"worlds {FLOWER} --limit 1",
    f"verify {FLOWER}",
    f"check {FLOWER} b2 9 --at 6",
    f"check {FLOWER} secret 10",
    f"hint {FLOWER} --degree 4",
    f"review {FLOWER}",
    f"review {GUARDIANS}",
    f"advise {FLOWER} --seat a --at 7 --budget 50",
    "solve examples/mistakes/flower-wrong-line.game",
    "solve tests/cases/bad/unknown-answer.game",
    "simulate flower --games 5",
    "simulate guardians --games 2",
    "compare flower --games 5 --vs-players 4",
    "report flower --players 2 --scale 0.001 --jobs 1 --output {folder}/r.html",
    "puzzle grade examples/puzzles/flower-easy.game",
    f"puzzle grade {FLOWER}",
    "puzzle grade examples/puzzles",
    "puzzle fix tests/cases/faults/three-answers.game --count 1",
    "puzzle new",
    "puzzle book --count 1 --output {folder}/b.html",
    "puzzle calibrate tests/promises/format-1/results.csv examples/puzzles",
    "deck show flower",
]
# Below these, keys are cards, places or engines: data, not names.
DATA = {"secret", "odds", "hidden", "flips", "cards", "conclusion", "example", "counterexample"}
DATA |= {"results", "skipped", "declaring", "solutions", "tables", "guardians"}


def _signature(name, function):
    for at, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is parameter.VAR_KEYWORD and (typed := get_args(parameter.annotation)):
            yield from (f"python {name}({key}) keyword" for key in typed[0].__annotations__)
            continue
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"position {at}"
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        yield f"python {name}({parameter.name}{default}) {place}"


def is_in_the_manual(kind, member):
    rows = (ROOT / "docs" / "library.md").read_text("utf-8").split("## Classes")[1]
    # A class's rows run on until the first column names another.
    said = {part.split("`")[0]: part for part in rows.split("\n| `")[1:]}
    said["CardsleuthError"] = rows.partition("## Errors")[2]
    parts = "".join(said.get(base.__name__, "") for base in kind.__mro__)
    is_of_all = member in ("view", "to_json", "move", "kind", "where")
    return is_of_all or bool(re.search(rf"`{member}\b", parts))


def python():
    for name in cardsleuth.__all__:
        thing = getattr(cardsleuth, name)
        yield f"python {name}"
        if inspect.isfunction(thing):
            yield from _signature(name, thing)
        if thing is cardsleuth.Game:
            yield next(_signature(name, thing))
        if inspect.isclass(thing):
            bases = (base.__name__ for base in thing.__mro__[1:])
            yield from (
                f"python {name} is a {base}" for base in bases if base in cardsleuth.__all__
            )
            fields = (
                [f.name for f in dataclasses.fields(thing)]
                if dataclasses.is_dataclass(thing)
                else inspect.get_annotations(thing)
                if thing is cardsleuth.Game
                else []
            )
            for member in {*fields, *dir(thing)} - set(dir(Exception)):
                if is_in_the_manual(thing, member):
                    yield f"python {name}.{member}"
                    if inspect.isfunction(method := getattr(thing, member, None)):
                        yield from _signature(f"{name}.{member}", method)


def flags(command, path):
    yield path
    for parameter in command.params:
        options = [o for o in (*parameter.opts, *parameter.secondary_opts) if o.startswith("-")]
        yield from (f"{path} {option}" for option in options)
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def keys(value, path):
    yield path
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict) and path.rpartition(".")[2].rstrip("[]") not in DATA:
        for key, item in value.items():
            yield from keys(item, f"{path}.{key}")


def surface():
    facts = {*python(), *flags(typer.main.get_command(build()), "cardsleuth")}
    with TemporaryDirectory() as folder:
        for run in RUNS:
            printed = cli(*(word.format(folder=folder) for word in run.split()), "--json").json
            game = printed.get("game", "error" if "error" in printed else "any")
            facts |= set(keys(printed, f"json {run.split()[0]} {game} "))
    return {fact.strip() for fact in facts}


if __name__ == "__main__":
    before = set(PROMISED.read_text().splitlines()) if PROMISED.exists() else set()
    PROMISED.write_text("".join(f"{fact}\n" for fact in sorted(before | surface())))
