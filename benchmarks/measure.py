"""Timing and reporting that the benchmarks share. Every target is a ratio within one run."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
CARDSLEUTH = [sys.executable, "-m", "cardsleuth_cli"]
EMPTY_TYPER = [sys.executable, "-c", "import typer\ndef main(): pass\ntyper.run(main)"]


def machine() -> str:
    return f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The median time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return median(times)


def process_seconds(command: Sequence[str], stdin: str = "") -> float:
    return seconds(lambda: subprocess.run(command, input=stdin.encode(), capture_output=True))


def empty_typer_seconds() -> float:
    return median(process_seconds(EMPTY_TYPER) for _ in range(11))


def resident_mb(pid: int, field: str = "VmRSS") -> float:
    """Linux only."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def peak_mb(arguments: Sequence[str], stdin: str = "") -> float:
    """The peak memory of one `cardsleuth` process. Linux only."""
    script = (
        "import os, sys; from cardsleuth_cli.main import main; main(sys.argv[1:]); "
        "print(open('/proc/self/status').read().partition('VmHWM:')[2].split()[0])"
    )
    command = [sys.executable, "-c", script, *arguments]
    return (
        int(subprocess.run(command, input=stdin.encode(), capture_output=True).stdout.split()[-1])
        / 1024
    )


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))
