"""Takes out of the libraries what the app pays for and never uses. Their versions are pinned.

Flet's debug logging runs for every property of every control on every tap, and its docstrings are
most of its size.
"""

import ast
from importlib.resources import files

from wayworn.bundle.files import Files, matches

_SHORTCUTS = b"import flet.shortcuts as _shortcuts\n"
_LOGGING = b"import logging\n"
_EDITS = {
    "flet/controls/base_control.py": {
        _LOGGING: _LOGGING + _SHORTCUTS,
        b"    cls.__post_init__ = new_post_init\n": (
            b"    cls.__post_init__ = new_post_init\n    _shortcuts.quicken(cls)\n"
        ),
        # Assigning to a class empties the interpreter's caches for it, even when nothing changes.
        b"self.__class__.__hash__ = BaseControl.__hash__": (
            b"if type(self).__hash__ is not BaseControl.__hash__:"
            b" type(self).__hash__ = BaseControl.__hash__"
        ),
        b"\n__all__ = ": (
            b"\nget_event_field_type = _shortcuts.by_class(get_event_field_type)\n__all__ = "
        ),
    },
    "flet/controls/value_types.py": {
        b"import sys\n": b"import sys\n" + _SHORTCUTS,
        b"orig_init = cls.__init__": b"_shortcuts.quicken(cls); orig_init = cls.__init__",
    },
    "flet/controls/object_patch.py": {
        _LOGGING: _LOGGING + _SHORTCUTS,
        b"dataclasses.is_dataclass(": b"_shortcuts.is_dataclass(",
        b"dataclasses.fields(item)": b"_shortcuts.nested_fields(item)",
    },
    "flet/messaging/pyodide_connection.py": {
        _LOGGING: _LOGGING + _SHORTCUTS,
        b"msgpack.packb(": b"_shortcuts.packb(",
    },
    "flet/messaging/protocol.py": {
        b"import msgpack\n": b"import msgpack\n" + _SHORTCUTS,
        b"is_dataclass(": b"_shortcuts.is_dataclass(",
    },
    "flet/utils/validation.py": {
        b"import sys\n": b"import sys\n" + _SHORTCUTS,
        b"in spec.field_rules:": b"in _shortcuts.rules_in_play(spec.field_rules, instance):",
    },
    "flet/utils/from_dict.py": {
        b"import sys\n": b"import sys\n" + _SHORTCUTS,
        b"get_type_hints(": b"_shortcuts.type_hints(",
    },
    "flet/utils/object_model.py": {
        b"import sys\n": b"import sys\n" + _SHORTCUTS,
        b"get_type_hints(": b"_shortcuts.type_hints(",
    },
    # Segno takes two quoting functions from here, and would get http and email with them.
    "xml/sax/saxutils.py": {b", urllib.request\n": b"\n"},
}


def edited(sources: Files) -> Files:
    sources = sources | {
        "flet/shortcuts.py": (files("wayworn.bundle.web") / "shortcuts.py").read_bytes()
    }
    for path, edits in _EDITS.items():
        for old, new in edits.items():
            assert old in sources[path], f"{path} no longer holds {old!r}"
            sources[path] = sources[path].replace(old, new)
    return sources


def _is_debug_call(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id=owner), attr="debug")):
            return "log" in owner
    return False


class _Stripper(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        if isinstance(node.value, ast.Constant):
            # A dataclass with no docstring at all makes one from its signature, slowly.
            return ast.Expr(ast.Constant("."))
        return ast.Pass() if _is_debug_call(node.value) else node


def stripped(sources: Files) -> Files:
    """Flet's modules among these, without their docstrings and debug logging."""
    return {
        path: ast.unparse(_Stripper().visit(ast.parse(source))).encode()
        for path, source in sources.items()
        if matches(path, ("flet*.py",))
    }
