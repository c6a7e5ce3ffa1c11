"""Runs every benchmark, each in a process of its own."""

import subprocess
import sys

for name in (
    "flower",
    "guardians",
    "explain",
    "claims",
    "gaps",
    "page",
    "workshop",
    "puzzles",
    "calibration",
    "flower_bots",
    "guardians_bots",
):
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
