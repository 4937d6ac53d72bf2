"""Edits the bundled libraries, whose versions are pinned, so that Flet takes the shortcuts."""

from importlib.resources import files

from wayworn.bundle.files import Files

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
