"""Quicker ways to the same results, for Flet's hottest paths. Ships as flet/shortcuts.py.

A control has about a hundred properties and a screen sets three or four, yet stock Flet visits all
of them to construct it, to mount it, to check it and to remove it.
"""

import dataclasses
import functools
import typing
from collections.abc import Callable
from enum import Enum
from typing import Any

import msgpack

_MISSING = dataclasses.MISSING


def is_dataclass(value: object) -> bool:
    return hasattr(value, "__dataclass_fields__")


def quicken(cls: Any) -> None:
    """Give a control or a value an `__init__` that sets only what it is given."""
    stock = cls.__init__
    code = stock.__code__
    positional = code.co_varnames[1 : code.co_argcount]
    accepted = frozenset(code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount])
    fields = dataclasses.fields(cls)
    unstored = accepted - {field.name for field in fields}
    if unstored - {"ref"} or not hasattr(cls, "_prop_defaults"):
        return
    defaults = cls._prop_defaults
    made = [(f.name, f.default_factory) for f in fields if f.default_factory is not _MISSING]
    required = {f.name for f in fields if f.init and f.default is f.default_factory}
    # A default needs setting only where the class would answer with another.
    preset = {
        f.name: f.default
        for f in fields
        if f.default is not _MISSING and getattr(cls, f.name, _MISSING) is not f.default
    }
    finish = getattr(cls, "__post_init__", None)

    @functools.wraps(stock)
    def quick(self: Any, *args: Any, **given: Any) -> None:
        named = dict(zip(positional, args, strict=False), **given) if args else given
        whole = len(named) == len(args) + len(given) and named.keys() <= accepted
        if not (whole and named.keys() >= required and type(self) is cls):
            stock(self, *args, **given)
            return
        reference = [named.pop("ref", None)] if unstored else ()
        for name, make in made:
            setattr(self, name, make())
        values = self._values
        for name, value in (preset | named if preset else named).items():
            if name not in defaults:
                setattr(self, name, value)
            elif value is not defaults[name] and value != defaults[name]:
                values[name] = value
        if finish:
            finish(self, *reference)

    cls.__init__ = quick


_PLAIN = frozenset({str, int, float, bool, type(None)})


def nested_fields(item: Any) -> list[dataclasses.Field[Any]]:
    """The fields that may hold other controls or values."""
    values = getattr(item, "_values", None)
    if values is None or "_structural_fields" not in vars(type(item)):
        return list(dataclasses.fields(item))
    fields = item.__dataclass_fields__
    names = [name for name, value in values.items() if type(value) not in _PLAIN]
    names += [name for name in item._structural_fields if type(getattr(item, name)) not in _PLAIN]
    return [fields[name] for name in names]


def rules_in_play(rules: tuple[tuple[str, Any], ...], item: Any) -> list[tuple[str, Any]]:
    """Leaves out the checks on properties that still hold None by default."""
    values, defaults = item._values, item._prop_defaults
    return [rule for rule in rules if rule[0] in values or defaults.get(rule[0], 0) is not None]


_packed = functools.lru_cache(maxsize=2048, typed=True)(msgpack.packb)
_map_header = functools.cache(msgpack.Packer().pack_map_header)
_array_header = functools.cache(msgpack.Packer().pack_array_header)


def packb(message: object, default: Callable[[Any], Any]) -> bytes:
    """msgpack is pure Python here, and most of a message is the same few words over again."""
    parts: list[bytes] = []

    def add(value: Any) -> None:
        kind = type(value)
        if kind in _PLAIN:
            parts.append(_packed(value))
        elif kind is dict:
            parts.append(_map_header(len(value)))
            for key, item in value.items():
                add(key)
                add(item)
        elif kind is list:
            parts.append(_array_header(len(value)))
            for item in value:
                add(item)
        elif isinstance(value, Enum):
            add(value._value_)
        elif is_dataclass(value):
            add(default(value))
        else:
            parts.append(msgpack.packb(value, default=default))

    add(message)
    return b"".join(parts)


def by_class(look_up: Callable[[Any, str], Any]) -> Callable[[Any, str], Any]:
    """For a look-up whose answer is the same for every control of a class."""
    known: dict[tuple[type, str], Any] = {}

    def remembered(control: Any, name: str) -> Any:
        key = type(control), name
        if key not in known:
            known[key] = look_up(control, name)
        return known[key]

    return remembered


_hints: dict[type, dict[str, Any] | None] = {}


def type_hints(cls: type, **namespaces: Any) -> dict[str, Any]:
    """Flet asks again with every message, and falls back on any error."""
    if cls not in _hints:
        _hints[cls] = None
        _hints[cls] = typing.get_type_hints(cls, **namespaces)
    hints = _hints[cls]
    if hints is None:
        raise NameError(f"The annotations of {cls} cannot be resolved.")
    return hints
