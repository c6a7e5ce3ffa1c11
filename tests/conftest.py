import gc
import io
import json
import signal
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, Phase, settings

from cardsleuth_cli.main import main

ROOT = Path(__file__).parent.parent
FAULTS = ROOT / "tests" / "cases" / "faults"
pytest_plugins = ["tests.web.page_fixtures"]

# A run started in the background ignores Ctrl-C, and so would every command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    # Explaining a failure traces every line, which takes minutes on a search.
    phases=set(Phase) - {Phase.explain},
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The browser's tests are the longest, so they go first, and those that start Pyodide lead.

    Each worker begins with one stretch of the list, and the idle take from the others' ends. So one
    starts the browser and Pyodide while another fills Numba's cache, and neither is done twice.
    """
    items.sort(key=lambda item: [name not in item.fixturenames for name in ("visited", "browser")])
    # The modules and the tests stay to the end, so the collector need not go through them again.
    gc.freeze()
    gc.set_threshold(20_000)


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def said(self):
        """All that was printed, without its line breaks."""
        return " ".join((self.out + self.err).split())


def cli(*arguments, stdin="", encoding="utf-8"):
    """Runs the command in this process."""
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    saved = sys.stdin, sys.stdout, sys.stderr
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="\n") for _ in range(2))
    sys.stdin, sys.stdout, sys.stderr = io.TextIOWrapper(io.BytesIO(data), "utf-8"), out, err
    try:
        code = main([str(argument) for argument in arguments])
    finally:
        sys.stdin, sys.stdout, sys.stderr = saved
    return Run(code, *(stream.detach().getvalue().decode(encoding) for stream in (out, err)))


@pytest.fixture(autouse=True)
def _plain_surroundings(monkeypatch, tmp_path_factory):
    # Not `mktemp`, which lists all the earlier folders to number the next.
    monkeypatch.setenv("CARDSLEUTH_CONFIG", mkdtemp(dir=tmp_path_factory.getbasetemp()))
    monkeypatch.chdir(ROOT)
    for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def among_the_faults(_plain_surroundings, monkeypatch):
    """Works in the folder of the records that once showed a fault."""
    monkeypatch.chdir(FAULTS)
