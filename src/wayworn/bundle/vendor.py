"""The part of the app that comes from npm: bundled scripts, the QR decoder and fonts.

A wheel carries it ready made. A checkout makes it in assets/vendor/ whenever its sources change.
"""

import shutil
from pathlib import Path

from wayworn.bundle.files import fingerprint, read_folder
from wayworn.bundle.tools import exclusively, run
from wayworn.resources import asset, checkout


def asset_path(*parts: str) -> Path:
    return Path(str(asset(*parts)))


def ensure() -> Path:
    folder = asset_path("vendor")
    if root := checkout():
        with exclusively("vendor"):
            _refresh(root, folder)
    return folder


def _refresh(root: Path, folder: Path) -> None:
    packages = {"lock": (root / "package-lock.json").read_bytes()}
    installed, made = root / "node_modules" / ".stamp", folder / ".stamp"
    wanted = fingerprint(packages | read_folder(asset_path("web"), ("*.js",)))
    if _holds(made, wanted):
        return
    if not _holds(installed, fingerprint(packages)):
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=root)
        installed.write_text(fingerprint(packages))
    shutil.rmtree(folder, ignore_errors=True)
    run("node", asset_path("web", "build", "vendor.js"), folder, cwd=root)
    made.write_text(wanted)


def _holds(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_text() == text
