"""Runs cardsleuth, or its tests, from a fresh clone.

    python run.py solve examples/flower-rulebook-flip.game
    python run.py --test
    python run.py --lint

The first run makes `.venv` and installs the versions in `requirements.lock`.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "requirements.lock"


def install(extras: str) -> None:
    recipe = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(SCRIPTS / "python"), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", LOCK.name, "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed. See pip's message above.")
    stamp.write_text(digest)


def tool(name: str, *arguments: str) -> int:
    return subprocess.call([str(SCRIPTS / name), *arguments], cwd=ROOT)


def find_a_browser() -> None:
    """The page's tests need a Chromium: the machine's, or else one that Playwright fetches."""
    names = ("chromium", "chromium-browser", "google-chrome")
    if os.environ.get("CARDSLEUTH_CHROMIUM") or any(map(shutil.which, names)):
        return
    if tool("playwright", "install", "chromium") == 0:
        return
    if shutil.which("apt-get") and subprocess.call(["apt-get", "update", "-qq"]) == 0:
        subprocess.call(["apt-get", "install", "-y", "-qq", "chromium"])


def check_scripts() -> int:
    """Biome and tsc, from npm. Only this needs Node."""
    npm = shutil.which("npm")
    if npm is None:
        sys.exit(
            "Checking the page's scripts needs Node.js and npm. Install them, and run this again."
        )
    steps = (
        ["ci", "--silent"],
        ["exec", "--", "biome", "ci", "--error-on-warnings"],
        ["exec", "--", "tsc"],
    )
    return max(subprocess.call([npm, *step], cwd=ROOT) for step in steps)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit("cardsleuth needs Python 3.11 or later.")
    if arguments[:1] == ["--test"]:
        install("[dev]")
        find_a_browser()
        return tool("pytest", "-n", "auto", *arguments[1:])
    if arguments[:1] == ["--lint"]:
        install("[dev]")
        checks = [("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",)]
        return max(*(tool(*check) for check in checks), check_scripts())
    install("")
    command = [str(SCRIPTS / "cardsleuth"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
