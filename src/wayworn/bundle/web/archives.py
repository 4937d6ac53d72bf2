"""The three archives of Python that the web app runs: standard library, libraries and Wayworn."""

import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from wayworn.bundle.files import (
    Files,
    fingerprint,
    read_folder,
    under,
    unzipped,
    write_folder,
    zipped,
)
from wayworn.bundle.tools import cache_folder, exclusively, run
from wayworn.bundle.vendor import asset_path
from wayworn.bundle.web.shaking import reachable
from wayworn.bundle.web.slimming import edited

LIBRARIES = (
    *("attr", "attrs", "cattrs", "typing_extensions"),
    *("flet", "flet_camera", "msgpack", "repath", "six"),
    *("charset_normalizer", "segno"),
)
_NOT_FOR_THE_WEB = ("bundle/*", "cli.py", "*native*")
_BUILD_ASSETS = ("web/*", "icons/*", "vendor/*")
_KEPT_VERSIONS = 8


def package_folder(name: str) -> Path:
    """Found without importing it."""
    return _origin(name).parent


def _origin(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is a declared dependency"
    return Path(spec.origin)


def _pyodide() -> Path:
    return package_folder("flet_web") / "web" / "pyodide"


def library_sources() -> Files:
    """Source and data only: a compiled module here would be the host's, not Pyodide's."""
    sources: Files = {}
    for name in LIBRARIES:
        origin = _origin(name)
        if origin.name == "__init__.py":
            sources |= under(f"{name}/", read_folder(origin.parent, ("*.py", "*/icons.json")))
        else:
            sources[origin.name] = origin.read_bytes()
    return sources


def stdlib_sources() -> Files:
    return unzipped((_pyodide() / "python_stdlib.zip").read_bytes())


def _app_sources() -> Files:
    sources = read_folder(package_folder("wayworn"), ("*.py",), _NOT_FOR_THE_WEB)
    sources |= under("assets/", read_folder(asset_path(), leave=_BUILD_ASSETS))
    return under("wayworn/", sources)


def _compile(sources: Files, with_docstrings: str) -> Files:
    # Without Node.js the sources go as they are, and only launches before the snapshot are slower.
    if not shutil.which("node"):
        return sources
    runner, script = (
        asset_path("web", "build", "compile.mjs"),
        _origin("wayworn.bundle.web.bytecode"),
    )
    whole = "\n".join(path for path in sources if with_docstrings in path)
    feed = zipped(sources | {"with-docstrings": whole.encode()}, level=0)
    return unzipped(run("node", runner, _pyodide(), script, feed=feed))


def _archive(name: str, sources: Files, with_docstrings: str = "") -> bytes:
    """Modules keep their docstrings if their path holds `with_docstrings`."""
    recipe = read_folder(Path(__file__).parent, ("archives.py", "bytecode.py", "slimming.py"))
    recipe["pyodide"] = (_pyodide() / "package.json").read_bytes()
    kind = "bytecode" if shutil.which("node") else "source"
    path = cache_folder() / f"{name}-{kind}-{fingerprint(sources | recipe)}.zip"
    with exclusively(name):
        if not path.exists():
            write_folder(path.parent, {path.name: zipped(_compile(sources, with_docstrings))})
        path.touch()
        versions = sorted(path.parent.glob(f"{name}-*.zip"), key=lambda old: old.stat().st_mtime)
        for old in versions[:-_KEPT_VERSIONS]:
            old.unlink()
        return path.read_bytes()


def archives(extra: Mapping[str, bytes]) -> Files:
    app = _app_sources() | dict(extra)
    with ThreadPoolExecutor() as pool:
        jobs = {"app": pool.submit(_archive, "app", app)}
        standard = stdlib_sources()
        available = edited(standard | library_sources())
        needed = reachable(app, available)
        kept = {p: source for p, source in available.items() if p in needed or p.endswith(".json")}
        stdlib = {path: kept[path] for path in kept.keys() & standard}
        libraries = {path: kept[path] for path in kept.keys() - standard}
        # Pyodide reads its own docstrings as it starts.
        jobs["stdlib"] = pool.submit(_archive, "stdlib", stdlib, "pyodide/")
        jobs["libraries"] = pool.submit(_archive, "libraries", libraries)
    return {name: job.result() for name, job in jobs.items()}
