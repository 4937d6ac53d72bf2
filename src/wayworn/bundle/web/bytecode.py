"""Compiles an archive of sources. This file runs inside Pyodide, whose bytecode is its own."""

import importlib.util
import io
import marshal
import zipfile

# Says that the bytecode is not to be checked against a source, and so needs no source's hash.
_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
_LIST = "with-docstrings"


def compile_archive(sources: memoryview) -> bytes:
    """One entry lists the modules that keep their docstrings and assertions."""
    compiled = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(sources)) as source, zipfile.ZipFile(compiled, "w") as target:
        whole = source.read(_LIST).decode().splitlines()
        for name in set(source.namelist()) - {_LIST}:
            content = source.read(name)
            if name.endswith(".py"):
                optimise = 0 if name in whole else 2
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimise)
                target.writestr(name + "c", _HEADER + marshal.dumps(code))
            else:
                target.writestr(name, content)
    return compiled.getvalue()
