import io
import json
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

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
    monkeypatch.setenv("CARDSLEUTH_CONFIG", str(tmp_path_factory.mktemp("config")))
    monkeypatch.chdir(ROOT)
    for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def among_the_faults(_plain_surroundings, monkeypatch):
    """Works in the folder of the records that once showed a fault."""
    monkeypatch.chdir(FAULTS)
