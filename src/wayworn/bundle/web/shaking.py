"""Finds the modules that the app can reach, so that no others are downloaded.

Imports are found by pattern, since the host's Python may be too old to parse Pyodide's. Text that
only looks like an import keeps a module needlessly, which does no harm.
"""

import re
from collections.abc import Iterator

import flet

from wayworn.bundle.files import Files, matches

# Imported by the interpreter itself, by compiled modules or by a computed name.
_ROOTS = (
    *("pyodide/__init__.py", "pyodide/_[cprs]*", "pyodide/code.py", "pyodide/ffi/*"),
    *("pyodide/webloop.py", "_pyodide/*", "site.py", "_strptime.py", "_pylong.py"),
    *("_sysconfigdata*", "decimal.py", "numbers.py", "encodings/utf_*", "encodings/*ascii.py"),
    *("encodings/*unicode_escape.py", "encodings/latin_1.py", "encodings/iso8859_1.py"),
    *("encodings/cp437.py", "encodings/cp125?.py", "encodings/shift_jis.py"),
)
# Left out unless something imports them unconditionally: self-tests, debuggers and networking.
_ONLY_IF_NEEDED = (
    *("_pydatetime", "_pyio", "_pyrepl*", "argparse", "compression.zstd*", "ctypes*", "difflib"),
    *("concurrent.futures.interpreter", "concurrent.futures.process", "doctest", "getopt"),
    *("importlib.metadata*", "multiprocessing*", "pdb", "py_compile", "pydoc", "rlcompleter"),
    *("statistics", "tarfile", "tracemalloc", "unittest*", "urllib.request", "xml.sax.expatreader"),
    *("asyncio.windows_*", "pickle", "plistlib", "ssl"),
    *("flet.auth.*_service", "flet.messaging.flet_*", "flet.testing*", "pyodide.console"),
)
_INSIDE_THOSE = tuple(f"{name}.*" for name in _ONLY_IF_NEEDED)
_IMPORT = re.compile(
    rb"^([ \t]*)(?:from +([\w.]+) +)?import +(\([^)]*\)|(?:[^\n#;\\]|\\\n)+)", re.MULTILINE
)
_FLET_NAME = re.compile(rb"\b(?:ft|flet)\.(\w+)")
# Flet imports each of its public names when it is first used.
_FLET_MODULES: dict[str, str] = vars(flet)["_LAZY"]


def _imports(path: str, source: bytes) -> Iterator[str]:
    package = path.split("/")[:-1]
    for indent, origin, names in _IMPORT.findall(source):
        if indent and path == "flet/__init__.py":
            continue
        parts = origin.decode().lstrip(".").split(".")
        if dots := len(origin) - len(origin.lstrip(b".")):
            parts = package[: len(package) + 1 - dots] + parts
        for name in re.findall(rb"[\w.*]+", names):
            module = ".".join(filter(None, [*parts, name.decode()]))
            if not (indent and matches(module, _ONLY_IF_NEEDED + _INSIDE_THOSE)):
                yield module
    # Flet names itself in this way only in its docstrings.
    if not path.startswith("flet/"):
        yield from (f"flet.{name.decode()}" for name in _FLET_NAME.findall(source))


def _paths(module: str) -> Iterator[str]:
    """Every file that importing this dotted name might run."""
    parts = module.split(".")
    if parts[0] == "flet" and parts[-1] in _FLET_MODULES and len(parts) == 2:
        parts = [*_FLET_MODULES[parts[1]].split("."), parts[1]]
    for end in range(1, len(parts) + 1):
        stem = "/".join(parts[:end])
        yield from (f"{stem}.py", f"{stem}/__init__.py")


def reachable(app: Files, available: Files) -> set[str]:
    """The paths of the available modules that the app or the interpreter may import."""
    sources = available | app
    waiting = [path for path in sources if path in app or matches(path, _ROOTS)]
    found: set[str] = set()
    while waiting:
        path = waiting.pop()
        if path in sources and path not in found and path.endswith(".py"):
            found.add(path)
            for module in {path[:-3].replace("/", "."), *_imports(path, sources[path])}:
                waiting.extend(_paths(module))
    return found - app.keys()
