"""The three archives of Python that the web app runs: standard library, libraries and Wayworn."""

import shutil
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path

from wayworn.bundle.files import (
    Files,
    fingerprint,
    matches,
    read_folder,
    under,
    unzipped,
    write_folder,
    zipped,
)
from wayworn.bundle.slimming import slim
from wayworn.bundle.tools import cache_folder, exclusively, run
from wayworn.bundle.vendor import asset_path

LIBRARIES = (
    *("attr", "attrs", "cattrs", "typing_extensions"),
    *("flet", "flet_camera", "msgpack", "repath", "six"),
    "segno",
)
_UNUSED_IN_LIBRARIES = (
    *("flet/testing/*", "flet/fastapi/*", "flet/security/*", "flet/auth/providers/*"),
    *("flet/pytest_plugin.py", "flet/cli.py", "segno/cli.py"),
)
_UNUSED_IN_STDLIB = (
    *("_pyrepl/*", "compression/zstd/*", "concurrent/interpreters/*", "ctypes/*", "dbm/*"),
    *("email/mime/*", "email/_header_value_parser.py", "html/parser.py", "http/cookie*"),
    *("http/server.py", "logging/config.py", "logging/handlers.py", "multiprocessing/*"),
    *("sqlite3/*", "tomllib/*", "unittest/*", "wsgiref/*", "xml/dom/*", "xml/etree/*"),
    *("xmlrpc/*", "zoneinfo/*", "_pydatetime.py", "_pydecimal.py", "_pyio.py", "argparse.py"),
    *("bdb.py", "configparser.py", "difflib.py", "doctest.py", "ftplib.py", "imaplib.py"),
    *("mailbox.py", "optparse.py", "pdb.py", "pickletools.py", "plistlib.py", "poplib.py"),
    *("pydoc*", "smtplib.py", "tarfile.py", "trace.py", "wave.py", "socketserver.py"),
    *("encodings/cp[0-35-9]??.py", "encodings/cp1[01]??.py", "encodings/iso8859_1?.py"),
    *("encodings/iso8859_[2-9].py", "encodings/mac_[!r]*", "encodings/iso2022*"),
)
_NOT_FOR_THE_WEB = ("bundle/*", "cli.py", "*native*")
_BUILD_ASSETS = ("web/*", "icons/*", "vendor/*")
_KEPT_VERSIONS = 8

Compile = Callable[[Files, int], Files]


def package_folder(name: str) -> Path:
    """Found without importing it."""
    return _origin(name).parent


def _origin(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is a declared dependency"
    return Path(spec.origin)


def library_sources() -> Files:
    """Source and data only: a compiled module here would be the host's, not Pyodide's."""
    sources: Files = {}
    for name in LIBRARIES:
        origin = _origin(name)
        if origin.name == "__init__.py":
            sources |= under(f"{name}/", read_folder(origin.parent, ("*.py", "*.json")))
        else:
            sources[origin.name] = origin.read_bytes()
    return sources


def _pyodide() -> Path:
    return package_folder("flet_web") / "web" / "pyodide"


def _compile(sources: Files, optimise: int) -> Files:
    runner, script = asset_path("web", "build", "compile.mjs"), _origin("wayworn.bundle.bytecode")
    return unzipped(run("node", runner, _pyodide(), script, str(optimise), feed=zipped(sources)))


def _pack_stdlib(sources: Files, compile_: Compile) -> Files:
    # Pyodide reads its own docstrings as it starts.
    own = {name: text for name, text in sources.items() if "pyodide/" in name}
    rest = {name: sources[name] for name in sources.keys() - own}
    return compile_(own, 0) | compile_(rest, 2)


def _pack_libraries(sources: Files, compile_: Compile) -> Files:
    flet = {name: slim(text) for name, text in sources.items() if matches(name, ("flet*.py",))}
    rest = {name: sources[name] for name in sources.keys() - flet}
    return compile_(flet, 0) | compile_(rest, 2)


def _archive(name: str, sources: Files, pack: Callable[[Files, Compile], Files]) -> bytes:
    # Without Node.js the sources go as they are, and only launches before the snapshot are slower.
    compile_: Compile = _compile if shutil.which("node") else lambda files, _: files
    recipe = read_folder(Path(__file__).parent, ("archives.py", "bytecode.py", "slimming.py"))
    recipe["pyodide"] = (_pyodide() / "package.json").read_bytes()
    kind = "bytecode" if compile_ is _compile else "source"
    path = cache_folder() / f"{name}-{kind}-{fingerprint(sources | recipe)}.zip"
    with exclusively(name):
        if not path.exists():
            write_folder(path.parent, {path.name: zipped(pack(sources, compile_))})
        path.touch()
        versions = sorted(path.parent.glob(f"{name}-*.zip"), key=lambda old: old.stat().st_mtime)
        for old in versions[:-_KEPT_VERSIONS]:
            old.unlink()
        return path.read_bytes()


def _without(files: Files, patterns: tuple[str, ...]) -> Files:
    return {name: content for name, content in files.items() if not matches(name, patterns)}


def stdlib() -> bytes:
    sources = unzipped((_pyodide() / "python_stdlib.zip").read_bytes())
    return _archive("stdlib", _without(sources, _UNUSED_IN_STDLIB), _pack_stdlib)


def libraries() -> bytes:
    return _archive("libraries", _without(library_sources(), _UNUSED_IN_LIBRARIES), _pack_libraries)


def app(extra: Mapping[str, bytes]) -> bytes:
    sources = read_folder(package_folder("wayworn"), ("*.py",), _NOT_FOR_THE_WEB)
    sources |= under("assets/", read_folder(asset_path(), leave=_BUILD_ASSETS))
    packed = under("wayworn/", sources) | dict(extra)
    return _archive("app", packed, lambda files, compile_: compile_(files, 0))
