"""Installed outside the checkout, `wayworn` serves a working app."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command, cwd=None):
    done = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def install(tmp_path):
    """Installs Wayworn alone into a new environment, which borrows this one's libraries."""
    home = tmp_path / "environment"
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python = Path(paths["scripts"], "python")

    def install(source):
        run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", source)
        # A folder named in a .pth file has its own .pth files ignored, the checkout's among them.
        Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        where = run(python, "-c", "import wayworn; print(wayworn.__file__)", cwd=tmp_path)
        assert where.startswith(str(home))
        return Path(paths["scripts"], "wayworn")

    return install


@contextmanager
def serving(command, folder, path):
    environment = os.environ | {"PATH": path, "XDG_CACHE_HOME": str(folder / "cache")}
    with subprocess.Popen(
        [command, "--port", "0", "--no-browser"],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            addresses = (re.search(r"http://\S+", line) for line in server.stdout)
            yield next(filter(None, addresses))[0]
        finally:
            server.terminate()


def marks_a_point(app):
    app.open().tap("Try the sample party")
    app.tap("Add fatigue to Brom")
    app.see("Brom: fatigue 1")
    assert app.errors == []


def test_a_wheel_needs_neither_npm_nor_node(install, device, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
    command = install(next(tmp_path.glob("*.whl")))
    with serving(command, tmp_path, path="") as url:
        marks_a_point(device(url))


def test_a_git_url_fetches_what_is_never_committed(install, device, tmp_path):
    repository = tmp_path / "repository"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "The working tree")
    assert not (repository / "assets" / "vendor").exists()
    with serving(install(f"git+{repository.as_uri()}"), tmp_path, os.environ["PATH"]) as url:
        marks_a_point(device(url))
