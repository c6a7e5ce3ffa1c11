"""Fuzzes one reader with atheris. Anything but one of our own errors is a finding.

pip install atheris
python tests/fuzz/readers.py record|claim|deck|link|request CORPUS_FOLDER [libFuzzer's flags]
"""

import base64
import json
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

from cardsleuth.engines.count import sample

# The counters are left out: instrumented, their ten-second limit would take minutes.
with atheris.instrument_imports(
    include=["cardsleuth", "cardsleuth_cli"],
    exclude=["cardsleuth.engines.subsets", "cardsleuth.engines.rows"],
):
    import cardsleuth.api.records
    from cardsleuth.catalogue import require_world, view_of
    from cardsleuth.claims import reader  # noqa: F401 - so that it is instrumented
    from cardsleuth.model.formulas import is_true
    from cardsleuth.records.record import record_of
    from cardsleuth_cli.web.handler import OPERATIONS, handle
    from cardsleuth_cli.web.requests import request as links

ROOT = Path(__file__).resolve().parents[2]
LIMITS = ["-max_total_time=600", "-timeout=60", "-rss_limit_mb=2048", "-max_len=2048"]

_VIEWS = [
    view_of(record_of(f"game {game}\nplayers Ana Ben Cy\n{move}", "record", None, None, None), "a")
    for game, move in (("flower regular 3", ""), ("guardians 3", "deck built-in\na draws t2"))
]
_WORLDS = {view: sample(view.position, 60, Random(1)) for view in _VIEWS}


def record(data: bytes) -> None:
    for seat in (None, "a"):
        with suppress(cardsleuth.CardsleuthError):
            view = view_of(record_of(data, "record", None, None, None), seat)
            require_world(view)
            assert all(warning.line <= len(view.record.lines) for warning in view.warnings)


def claim(data: bytes) -> None:
    """What is said back must read as the same claim."""
    text = data.decode(errors="replace")
    for view, worlds in _WORLDS.items():
        try:
            read = view.claim(text)
        except cardsleuth.CardsleuthError:
            continue
        # Said in full, a claim may be past the limits.
        with suppress(cardsleuth.LimitError):
            again = view.claim(read.words)
            for world in worlds:
                assert is_true(again.formula, world) == is_true(read.formula, world), read.words


def deck(data: bytes) -> None:
    try:
        read = cardsleuth.parse_deck(data)
    except cardsleuth.CardsleuthError:
        return
    assert cardsleuth.parse_deck(read.to_csv()) == read


def link(data: bytes) -> None:
    """As a fragment, and packed as one, since mutation seldom gets past the checksum."""
    for fragment in (data, b"g1." + base64.urlsafe_b64encode(zlib.compress(data))):
        request = {"op": "open_link", "fragment": fragment.decode("latin-1")}
        reply = json.loads(handle(json.dumps(request), compiled=False))
        assert "text" in reply or "error" in reply


def request(data: bytes) -> None:
    assert isinstance(json.loads(handle(data, compiled=False)), dict)


def seeds(target: str) -> list[bytes]:
    records = [path.read_bytes() for path in sorted(ROOT.glob("examples/**/*.game"))]
    decks = [path.read_bytes() for path in sorted(ROOT.glob("examples/*.csv"))]
    if target == "claim":
        said = json.loads((ROOT / "tests/cases/spoken-claims.json").read_text())
        spoken = json.loads((ROOT / "tests/cases/spoken/flower.json").read_text())["reads"]
        return [claim.encode() for claim in (*(case["claim"] for case in said), *spoken)]
    if target == "link":
        packed = (
            links.pack(record_of(text, "record", None, None, None)).encode() for text in records
        )
        return [*packed, *(json.dumps([r.decode(), decks[0].decode()]).encode() for r in records)]
    if target == "request":
        more = {
            "help": "everything",
            "statement": "1 a1 odd",
            "claim": "a1 1",
            "line": 4,
            "turn": 1,
        }
        more |= {"repair": [{"line": 4, "text": "out 1"}], "rows": [["card"]], "seat": "a"}
        asked = ({"op": op, "text": text.decode()} for op in OPERATIONS for text in records)
        return [json.dumps(one | more).encode() for one in asked]
    return decks if target == "deck" else records


def main(target: str, corpus: str, *flags: str) -> None:
    targets: dict[str, Callable[[bytes], None]] = {
        f.__name__: f for f in (record, claim, deck, link, request)
    }
    Path(corpus).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        Path(corpus, f"seed-{number}").write_bytes(seed)
    atheris.Setup(
        [sys.argv[0], corpus, *LIMITS, f"-artifact_prefix={corpus}-", *flags], targets[target]
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
