"""Where builds keep their work, and how they run Node.js."""

import shutil
import subprocess
from pathlib import Path

from filelock import BaseFileLock, FileLock
from platformdirs import user_cache_path

from wayworn.errors import WaywornError
from wayworn.resources import checkout


def build_folder() -> Path:
    root = checkout()
    return root / "build" if root else user_cache_path("wayworn")


def cache_folder() -> Path:
    folder = build_folder() / ".cache"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def exclusively(job: str) -> BaseFileLock:
    """Makes a second build wait for the first."""
    return FileLock(cache_folder() / f"{job}.lock")


def run(program: str, *arguments: str | Path, cwd: Path | None = None, feed: bytes = b"") -> bytes:
    found = shutil.which(program)
    if not found:
        raise WaywornError(f"Building from source needs {program}: install Node.js 20 or later.")
    done = subprocess.run([found, *arguments], cwd=cwd, input=feed, capture_output=True)
    if done.returncode:
        complaint = " ".join(done.stderr.decode(errors="replace").split())
        raise WaywornError(f"{program} failed: {complaint[-400:]}")
    return done.stdout
