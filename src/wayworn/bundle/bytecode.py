"""Compiles an archive of sources. This file runs inside Pyodide, whose bytecode is its own."""

import importlib.util
import io
import marshal
import zipfile

# Says that the bytecode is not to be checked against a source, and so needs no source's hash.
_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_archive(sources: memoryview, optimise: int) -> bytes:
    compiled = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(sources)) as source, zipfile.ZipFile(compiled, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimise)
                target.writestr(name + "c", _HEADER + marshal.dumps(code))
            else:
                target.writestr(name, content)
    return compiled.getvalue()
