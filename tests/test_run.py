"""run.py, on a machine of stand-in Pythons; and the page's tests on one with no browser."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib

import pytest

import run
from tests.conftest import ROOT

needs_sh = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")

# Says which Python it is, makes an environment with a copy of itself, and "installs" the commands.
PYTHON = """#!/bin/sh
PATH={path}
case "$*" in
*"-I -c"*) {launcher} echo {build} ;;
*"-m venv"*)
    for venv; do :; done
    case "$*" in *--clear*) rm -rf "$venv" ;; esac
    mkdir -p "$venv/bin"
    [ "$0" = "$venv/bin/python" ] || sed 's/\\[ "$1" = -3[^;]*;//' "$0" >"$venv/bin/python"
    chmod +x "$venv/bin/python"
    echo "command = $0 -m venv $venv" >"$venv/pyvenv.cfg" ;;
*"-m pip"*)
    [ ! -e offline ] || exit 1
    for name in cardsleuth pytest; do echo "#!/bin/sh\necho $name on {build}" >.venv/bin/$name; done
    echo "#!/bin/sh\nexit 1" >.venv/bin/playwright
    chmod +x .venv/bin/* ;;
esac
"""
START = """
import os, runpy, sys
sys.executable, os.geteuid = sys.argv.pop(1), lambda: int(os.environ["USER_ID"])
runpy.run_path("run.py", run_name="__main__")
"""


class Machine:
    def __init__(self, folder):
        self.clone, self.programs = folder / "a clone", folder / "bin"
        self.clone.mkdir()
        self.programs.mkdir()
        for name in ("run.py", "pyproject.toml", "requirements.lock"):
            shutil.copy(ROOT / name, self.clone)

    def add(self, name, script):
        (self.programs / name).write_text(script)
        (self.programs / name).chmod(0o755)

    def add_python(self, name, version, system="linux-x86_64"):
        build = f"{version.replace('.', ' ')} {system}"
        launcher = f'[ "$1" = -{version} ] || exit 1;' if name == "py" else ""
        path = f"'{os.environ['PATH']}'"
        self.add(name, PYTHON.format(build=build, launcher=launcher, path=path))

    def run(self, argument="solve", user=1000):
        return subprocess.run(
            [sys.executable, "-c", START, self.programs / "python3", argument],
            cwd=self.clone,
            env={"PATH": str(self.programs), "USER_ID": str(user)},
            capture_output=True,
            text=True,
        )

    def leave_a_mark(self):
        """A file in `.venv`, which is gone once that is remade."""
        (mark := self.clone / ".venv/mark").touch()
        return mark


@pytest.fixture
def machine(tmp_path):
    made = Machine(tmp_path)
    made.add_python("python3", "3.12")
    return made


@needs_sh
@pytest.mark.parametrize(
    ("started", "others", "used"),
    [
        ("3.12", {"python3.14": "3.14"}, "3 12"),
        ("3.9", {"python3.11": "3.11", "python3.13": "3.13"}, "3 13"),
        ("3.15", {"python3.15": "3.15", "python3.14": "3.14"}, "3 14"),
        ("3.15", {"py": "3.12"}, "3 12"),
        ("3.10", {"python": "3.11"}, "3 11"),
    ],
)
def test_a_supported_python_is_found_and_set_up_once(machine, started, others, used):
    for name, version in {"python3": started, **others}.items():
        machine.add_python(name, version)
    first, second = machine.run(), machine.run()
    assert first.stdout == second.stdout == f"cardsleuth on {used} linux-x86_64\n"
    assert ("Setting up" in first.stderr, second.stderr) == (True, "")


@needs_sh
def test_an_intel_mac_passes_over_3_14_and_a_python_that_does_not_start(machine):
    machine.add_python("python3", "3.14", "macos-x86_64")
    machine.add("python3.13", "#!/bin/sh\nexit 127")
    machine.add_python("python3.12", "3.12", "macos-x86_64")
    assert machine.run().stdout == "cardsleuth on 3 12 macos-x86_64\n"


@needs_sh
@pytest.mark.parametrize(
    ("version", "system", "said"),
    [
        ("3.10", "linux-x86_64", "needs Python 3.11 to 3.14. This is 3.10"),
        ("3.15", "win-amd64", "Install Python 3.14,"),
        ("3.14", "macos-x86_64", "Install Python 3.13,"),
        ("3.12", "win32", "(win32).\nInstall a 64-bit Python"),
    ],
)
def test_with_no_supported_python_it_says_what_to_install(machine, version, system, said):
    machine.add_python("python3", version, system)
    ran = machine.run()
    assert (ran.returncode, said in ran.stderr) == (1, True)
    assert not (machine.clone / ".venv").exists()


@needs_sh
def test_a_good_environment_outlives_an_upgrade_to_an_unsupported_python(machine):
    machine.run()
    machine.add_python("python3", "3.15")
    ran = machine.run()
    assert (ran.stdout, ran.stderr) == ("cardsleuth on 3 12 linux-x86_64\n", "")


@needs_sh
@pytest.mark.parametrize("change", ["another Python", "its Python gone", "moved"])
def test_a_stale_environment_is_remade(machine, change):
    machine.run()
    if change == "another Python":
        machine.add_python("python3", "3.13")
    elif change == "its Python gone":
        (machine.clone / ".venv/bin/python").unlink()
    else:
        machine.clone = machine.clone.rename(machine.clone.with_name("elsewhere"))
    mark = machine.leave_a_mark()
    assert (machine.run().returncode, mark.exists()) == (0, False)


@needs_sh
def test_a_failed_first_install_starts_afresh(machine):
    (machine.clone / "offline").touch()
    failed = machine.run()
    assert (failed.returncode, "The set-up failed" in failed.stderr) == (1, True)
    (machine.clone / "offline").unlink()
    mark = machine.leave_a_mark()
    assert (machine.run().returncode, mark.exists()) == (0, False)


@needs_sh
def test_a_failed_addition_or_a_new_lock_keeps_the_environment(machine):
    machine.run()
    mark = machine.leave_a_mark()
    (machine.clone / "offline").touch()
    assert [machine.run("--test").returncode, machine.run().returncode] == [1, 0]
    (machine.clone / "offline").unlink()
    (machine.clone / "requirements.lock").write_text("newer")
    assert ("Setting up" in machine.run().stderr, mark.exists()) == (True, True)


@pytest.mark.skipif(sys.platform != "linux", reason="apt is for Linux")
@pytest.mark.parametrize(("user", "installs"), [(0, True), (1000, False)])
def test_only_root_tries_apt_and_the_tests_run_either_way(machine, user, installs):
    machine.add("apt-get", '#!/bin/sh\necho apt-get "$@"')
    ran = machine.run("--test", user)
    assert ("apt-get install" in ran.stdout) == installs
    assert ("No Chromium was found" in ran.stderr) != installs
    assert ran.stdout.endswith("pytest on 3 12 linux-x86_64\n")


def test_it_parses_on_an_old_python_and_agrees_with_the_package():
    ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 6))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">=3.{min(run.MINORS)},<3.{max(run.MINORS) + 1}"


def test_the_python_that_runs_the_tests_is_recognised():
    build = run.describe([sys.executable])
    assert (build.major, build.minor) == sys.version_info[:2]
    assert build.minor in run.SUPPORTED[build.system]


@pytest.mark.parametrize(
    ("settings", "code", "said"),
    [
        ({}, 0, "Browser tests skipped: 1. No Chromium"),
        ({"CI": "true"}, 1, "1 error"),
        ({"CARDSLEUTH_CHROMIUM": "not-there"}, 1, "1 error"),
    ],
    ids=["at home", "in CI", "a wrong path"],
)
def test_without_a_browser(tmp_path, settings, code, said):
    (tmp_path / "test_one.py").write_text("def test_one(browser): pass")
    bare = {"CI": "", "CARDSLEUTH_CHROMIUM": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    bare |= dict.fromkeys(["PATH", "PLAYWRIGHT_BROWSERS_PATH"], str(tmp_path))
    command = [sys.executable, "-m", "pytest", "-p", "tests.web.page_fixtures", tmp_path]
    ran = subprocess.run(command, env=os.environ | bare | settings, capture_output=True, text=True)
    assert (ran.returncode, said in ran.stdout) == (code, True), ran.stdout
