"""Android and iOS builds: a complete Flet project is staged, and `flet build` is run on it."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from wayworn.bundle import vendor
from wayworn.bundle.files import Files, read_folder, under, write_folder
from wayworn.bundle.mobile.settings import MARK, pyproject
from wayworn.bundle.web.archives import package_folder
from wayworn.errors import WaywornError

MAIN = b"from wayworn.entry.native import run\n\nrun()\n"
NOT_FOR_PHONES = ("bundle/*", "cli.py", "device/web/*", "entry/web.py")
VENDORED = ("fonts/Body-Regular.ttf", "fonts/Display-Bold.ttf", "licences.txt")
# The names that flet-cli looks for. Android and the splash lay the bare mark on a colour.
PICTURES = {
    "icon.png": "icon.png",
    "icon_android.png": "icon-foreground.png",
    "splash.png": "icon-foreground.png",
}
UNSIGNED = (
    "No signing key is set, so this machine's debug key is used, and only a build from this "
    "machine can update the app. To use your own, set FLET_ANDROID_SIGNING_KEY_STORE."
)


def build(target: str, out: Path, stage_only: bool, extra: Sequence[str]) -> int:
    if not stage_only:
        _check_tools(target)
    project = stage(out / "project")
    print(f"Staged the Flet project in {project}", flush=True)
    if stage_only:
        return 0
    if target != "ipa" and not _has_key(extra):
        print(UNSIGNED, flush=True)
    # The terminal is passed through, for flet-cli's offer to install Flutter.
    command = [sys.executable, "-m", "flet_cli.cli", "build", target, str(project), *extra]
    # flet-cli empties its output folder, so it is never given one that the user named.
    made = project / "build" / target
    shutil.rmtree(made, ignore_errors=True)
    if status := subprocess.run(command).returncode:
        return status
    for result in sorted(made.glob("*")):
        shutil.rmtree(out / result.name, ignore_errors=True)
        print(f"Built {shutil.move(result, out / result.name)}")
    return 0


def stage(project: Path) -> Path:
    """Flutter's own work in the project's build/ is kept, which makes the next build quicker."""
    settings = project / "pyproject.toml"
    ours = settings.is_file() and settings.read_bytes().startswith(MARK.encode())
    if project.exists() and any(project.iterdir()) and not ours:
        raise WaywornError(f"{project} holds other files. Choose another folder with --out.")
    files = under("app/", _app())
    shutil.rmtree(project / "app", ignore_errors=True)
    write_folder(project, {settings.name: pyproject(build_number()).encode(), **files})
    return project


def build_number() -> int:
    """A phone takes an update only if this has risen. Minutes rise in every fork and checkout."""
    return int(time.time() // 60)


def _app() -> Files:
    vendored = vendor.ensure()
    icons = read_folder(vendor.asset_path("icons"))
    package = read_folder(package_folder("wayworn"), ("*.py",), NOT_FOR_PHONES)
    data = read_folder(vendor.asset_path(), leave=("web/*", "icons/*", "vendor/*"))
    return {
        "main.py": MAIN,
        **under("wayworn/", package | under("assets/", data)),
        **under("assets/", read_folder(vendored, VENDORED)),
        **{f"assets/{name}": icons[source] for name, source in PICTURES.items()},
    }


def _check_tools(target: str) -> None:
    if target == "ipa" and sys.platform != "darwin":
        raise WaywornError("An iOS build needs macOS with Xcode. --stage-only works anywhere.")
    if not find_spec("flet_cli"):
        raise WaywornError(
            'This build needs the "mobile" extra: in a clone, run pip install ".[mobile]".'
        )


def _has_key(extra: Sequence[str]) -> bool:
    given = any(word.partition("=")[0] == "--android-signing-key-store" for word in extra)
    return given or bool(os.environ.get("FLET_ANDROID_SIGNING_KEY_STORE"))
