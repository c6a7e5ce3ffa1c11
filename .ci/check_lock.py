"""Checks that the lock installs on every system and Python that run.py accepts.

    python .ci/check_lock.py

It needs uv, which reads markers for the target; `pip download` reads them for this machine.
"""

import runpy
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# uv takes macOS to be 13, unless MACOSX_DEPLOYMENT_TARGET says otherwise.
TARGETS = {
    "linux-x86_64": "x86_64-manylinux_2_28",
    "linux-aarch64": "aarch64-manylinux_2_28",
    "macos-arm64": "aarch64-apple-darwin",
    "macos-x86_64": "x86_64-apple-darwin",
    "win-amd64": "x86_64-pc-windows-msvc",
}
# No release of it has a wheel for Intel Macs, so pip compiles it there.
FROM_SOURCE = {"macos-x86_64": ["--no-binary", "python-constraint2"]}


def fault(system: str, minor: int) -> str:
    """What stands in the way, or nothing."""
    command = ["uv", "pip", "compile", "-q", "--no-header", "--no-annotate", "--all-extras"]
    command += ["--python-platform", TARGETS[system], "--python-version", f"3.{minor}"]
    command += ["--only-binary", ":all:", *FROM_SOURCE.get(system, [])]
    command += ["-c", "requirements.lock", "pyproject.toml"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if run.returncode:
        return run.stderr
    unlocked = set(run.stdout.split()) - set((ROOT / "requirements.lock").read_text().split())
    return f"not in the lock: {', '.join(sorted(unlocked))}" if unlocked else ""


def main() -> int:
    faults = []
    for system, minors in runpy.run_path(str(ROOT / "run.py"))["SUPPORTED"].items():
        for minor in minors:
            faults.append(fault(system, minor))
            print(f"{system} 3.{minor}: {faults[-1] or 'ok'}", flush=True)
    return 1 if any(faults) else 0


if __name__ == "__main__":
    sys.exit(main())
