"""Runs cardsleuth, or its tests, from a fresh clone.

    python run.py solve examples/flower-rulebook-flip.game
    python run.py --test
    python run.py --lint

The first run makes `.venv` and installs the versions in `requirements.lock`.
This file keeps to Python 3.6, so that an old Python can find a newer one.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
EXE = ".exe" if os.name == "nt" else ""
LOCK = ROOT / "requirements.lock"
UNFINISHED = VENV / "unfinished"

# The x of each Python 3.x that has wheels. OR-Tools has none for 3.15 or for other systems,
# and Numba's last for Intel Macs are for 3.13.
SUPPORTED = {
    "linux-x86_64": range(11, 15),
    "linux-aarch64": range(11, 15),
    "macos-arm64": range(11, 15),
    "macos-x86_64": range(11, 14),
    "win-amd64": range(11, 15),
}
MINORS = sorted({minor for minors in SUPPORTED.values() for minor in minors}, reverse=True)

# The first has no windows of its own to set up, which halves the time of a short test.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

# Each Python is asked, since one machine can have both Intel and Arm builds, or 32 and 64 bits.
DESCRIBE = (
    "import os, sys, sysconfig; print(sys.version_info[0], sys.version_info[1], "
    "'macos-' + os.uname()[4] if sys.platform == 'darwin' else sysconfig.get_platform())"
)


class Build(NamedTuple):
    major: int
    minor: int
    system: str


def describe(python: "list[str]") -> "Build | None":
    """None if there is no such Python, or it does not start."""
    try:
        said = subprocess.check_output(
            [*python, "-I", "-c", DESCRIBE], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        major, minor, system = said.decode().split()
        return Build(int(major), int(minor), system)
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None


def choose_python() -> "tuple[list[str], Build]":
    """The one that runs this if it will do, else the one in `.venv`, else the newest that will."""
    pythons = [[sys.executable]]
    if not UNFINISHED.exists():
        pythons.append([str(SCRIPTS / "python")])
    for minor in MINORS:
        pythons += [[f"python3.{minor}{EXE}"], ["py", f"-3.{minor}"]]
    for python in [*pythons, ["python3"], ["python"]]:
        build = describe(python)
        if build and build.major == 3 and build.minor in SUPPORTED.get(build.system, ()):
            return python, build
    sys.exit(what_to_install(describe([sys.executable])))


def what_to_install(build: "Build | None") -> str:
    if build is None or build.system not in SUPPORTED:
        system = build.system if build else sys.platform
        return (
            f"cardsleuth's libraries are not built for this Python ({system}).\n"
            f"Install a 64-bit Python 3.{MINORS[-1]} to 3.{MINORS[0]} for Linux, macOS or Windows (x64), "
            "and run this again."
        )
    minors = SUPPORTED[build.system]
    where = " on an Intel Mac" if build.system == "macos-x86_64" else ""
    return (
        f"cardsleuth needs Python 3.{minors[0]} to 3.{minors[-1]}{where}. "
        f"This is {build.major}.{build.minor}, and no other that will do was found.\n"
        f"Install Python 3.{minors[-1]}, from python.org or your package manager, and run this again."
    )


def is_stale(build: Build) -> bool:
    """Whether `.venv` is past mending: never finished, on another Python, or moved."""
    if UNFINISHED.exists() or describe([str(SCRIPTS / "python")]) != build:
        return True
    # Its scripts name the folder in which it was made, and so does the command that made it.
    settings = VENV / "pyvenv.cfg"
    lines = settings.read_text("utf-8").splitlines() if settings.exists() else []
    return any(line.startswith("command =") and not line.endswith(str(VENV)) for line in lines)


def install(extras: str) -> None:
    python, build = choose_python()
    stale = is_stale(build)
    recipe = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / f"installed{extras}"
    if not stale and stamp.exists() and stamp.read_text() == digest:
        return
    print(
        f"Setting up .venv on Python 3.{build.minor}; this takes a minute, once.", file=sys.stderr
    )
    set_up([*python, "-m", "venv", *(["--clear"] if stale else []), str(VENV)])
    if stale:
        UNFINISHED.touch()
    pip = [str(SCRIPTS / "python"), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    set_up([*pip, "-c", LOCK.name, "-e", f".{extras}"])
    stamp.write_text(digest)
    if stale:
        UNFINISHED.unlink()


def set_up(command: "list[str]") -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed. See the message above, then run this again.")


def tool(name: str, *arguments: str) -> int:
    return subprocess.call([str(SCRIPTS / name), *arguments], cwd=ROOT)


def find_a_browser() -> bool:
    """The page's tests need a Chromium: the machine's, or one from Playwright or from apt."""
    if os.environ.get("CARDSLEUTH_CHROMIUM") or any(map(shutil.which, CHROMIUMS)):
        return True
    if tool("playwright", "install", "chromium") == 0:
        return True
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    steps = (["update", "-qq"], ["install", "-y", "-qq", CHROMIUMS[0], "fonts-dejavu-core"])
    return all(subprocess.call(["apt-get", *step]) == 0 for step in steps)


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
    return max(abs(subprocess.call([npm, *step], cwd=ROOT)) for step in steps)


def main(arguments: "list[str]") -> int:
    if arguments[:1] == ["--test"]:
        install("[dev]")
        if not find_a_browser():
            print("No Chromium was found, and none could be installed.", file=sys.stderr)
        # Or each of the many processes that the tests start would compile our source anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        return tool("pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:])
    if arguments[:1] == ["--lint"]:
        install("[dev]")
        checks = [("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",)]
        return max(*(abs(tool(*check)) for check in checks), check_scripts())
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
