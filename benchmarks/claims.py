"""Claims as whole processes: one on the largest opening, and ten in a record."""

import json
import re
from random import Random
from statistics import median

import cardsleuth
from benchmarks.measure import CARDSLEUTH, ROOT, header, machine, process_seconds, row
from tests.claims.random_claims import some_claim

OPENING = "game flower regular 5\nplayers Ana Ben Cy Dee Eve\n"
RANDOM_CLAIMS = 60
RECORDS = 12
RUN_AGAIN = 4


def timed(jobs: dict[str, tuple[list[str], str]]) -> dict[str, float]:
    """One run of each. The slowest are run again, so that a pause of the machine is not the worst."""
    times = {name: process_seconds([*CARDSLEUTH, *job], text) for name, (job, text) in jobs.items()}
    for name in 2 * sorted(times, key=times.__getitem__)[-RUN_AGAIN:]:
        job, text = jobs[name]
        times[name] = min(times[name], process_seconds([*CARDSLEUTH, *job], text))
    return times


def main() -> None:
    rng, view = Random(1), cardsleuth.take_view(cardsleuth.parse_record(OPENING))
    known = json.loads((ROOT / "tests/cases/claims/flower-opening.json").read_text())["holds"]
    # Those about places that five players lack would time an error.
    known = [claim for claim in known if not re.search(r"[ab][23]|c3|middle", claim)]
    claims = [*known, *(some_claim(rng, view, depth=1)[0] for _ in range(RANDOM_CLAIMS))]
    solve = median(process_seconds([*CARDSLEUTH, "solve", "-"], OPENING) for _ in range(7))
    checks = timed({claim: (["check", "-", claim], OPENING) for claim in claims})
    ratios = {claim: seconds / solve for claim, seconds in checks.items()}
    worst = max(ratios, key=ratios.__getitem__)
    header("Claims", "`solve`", "`check` / `solve`, median", "Worst", "The worst claim")
    row(
        len(claims),
        f"{solve * 1000:.0f} ms",
        f"{median(ratios.values()):.2f}",
        f"{ratios[worst]:.2f}",
        worst,
    )

    records = []
    for world in cardsleuth.sample_worlds(view, RECORDS):
        lines: list[str] = []
        while len(lines) < 10:
            claim, holds = some_claim(rng, view, depth=0)
            if holds(world) and view.supposing(view.claim(claim)).position.joint:
                lines.append(f"clue {claim}\n")
        records.append(OPENING + "".join(lines))
    times = [*timed({text: (["solve", "-"], text) for text in records}).values()]
    header(
        "Records of ten clues about several cards",
        "`solve`, median",
        "Worst",
        "Worst / plain `solve`",
    )
    row(RECORDS, f"{median(times):.2f} s", f"{max(times):.2f} s", f"{max(times) / solve:.1f}")


if __name__ == "__main__":
    print(machine())
    main()
