"""python3 tasks.py run|test|lint|bench [ARGUMENTS]

Each task makes .venv, installs what it needs and passes its arguments on.
"""

import ctypes.util
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
TOOLS = VENV / "tools"
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
ACTIONLINT = "1.7.12"


def call(*command, **environment):
    """Run a command, and stop with its exit code if it fails."""
    done = subprocess.run([str(part) for part in command], cwd=ROOT, env=os.environ | environment)
    if done.returncode:
        sys.exit(done.returncode)


def python(*arguments):
    call(BIN / "python", *arguments)


def install(extras=""):
    if not shutil.which("python", path=BIN):
        venv.create(VENV, with_pip=True)
    stamp = VENV / f".installed{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing Python packages into .venv", flush=True)
        python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}")
        stamp.write_text(wanted)
    os.environ["PATH"] = os.pathsep.join([str(BIN), str(TOOLS / "bin"), os.environ["PATH"]])


def has_chromium():
    return any(map(shutil.which, CHROMIUMS))


def install_system_packages():
    zbar = ctypes.util.find_library("zbar")
    if shutil.which("apt-get"):
        present = {
            "chromium": has_chromium(),
            "libzbar0": zbar,
            "webkit2gtk-driver": shutil.which("WebKitWebDriver"),
            "xvfb": shutil.which("Xvfb"),
        }
        if missing := [package for package, found in present.items() if not found]:
            sudo = [] if os.geteuid() == 0 else ["sudo"]
            apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
            call(*apt, "update")
            call(*apt, "install", "--yes", *missing)
    elif shutil.which("brew") and not zbar:
        call("brew", "install", "zbar")
    if not has_chromium():
        python("-m", "playwright", "install", "chromium")


def install_actionlint():
    if shutil.which("actionlint"):
        return
    if shutil.which("micromamba"):
        call("micromamba", "create", "-qy", "-p", TOOLS, "-c", "conda-forge", "actionlint")
    elif shutil.which("brew"):
        call("brew", "install", "actionlint")
    elif shutil.which("go"):
        package = f"github.com/rhysd/actionlint/cmd/actionlint@v{ACTIONLINT}"
        call("go", "install", package, GOBIN=str(TOOLS / "bin"))


def run(*arguments):
    install()
    call(BIN / "wayworn", *arguments)


def test(*arguments):
    install("[dev]")
    install_system_packages()
    install_actionlint()
    python("-m", "pytest", "-n", "auto", "--maxprocesses=4", "--dist=loadfile", *arguments)


def lint():
    install("[dev]")
    python("-m", "ruff", "check")
    python("-m", "ruff", "format", "--check")
    python("-m", "mypy")
    call(BIN / "lint-imports")


def bench(*arguments):
    install("[dev]")
    install_system_packages()
    python("-m", "tests.bench", *arguments)


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (run, test, lint, bench)}
    name, *arguments = sys.argv[1:] or [""]
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Wayworn needs Python 3.11 or later.")
    if name not in tasks or (name == "lint" and arguments):
        sys.exit(__doc__)
    try:
        tasks[name](*arguments)
    except KeyboardInterrupt:
        sys.exit(130)
