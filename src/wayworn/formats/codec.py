"""Frozen values to and from plain JSON data, strictly: nothing is coerced or ignored.

A field is left out only when it has the value that its Wire gives. No default is consulted.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache, partial, update_wrapper
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.cols import homogenous_tuple_structure_factory
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn_from_attrs, make_dict_unstructure_fn_from_attrs

from wayworn.errors import WaywornError
from wayworn.games import SYSTEMS
from wayworn.rules.fields import Plain, Span, Value, Wire, bare, mark_on
from wayworn.rules.sheet import Sheet
from wayworn.rules.system import BaseTrack, System
from wayworn.table.changes import (  # noqa: F401 - They fill KINDS.
    dungeon,
    expedition,
    house,
    party,
    rations,
    supplies,
    track,
)
from wayworn.table.changes.base import KINDS, Change

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

# JSON can spell half of a surrogate pair, which UTF-8 cannot then store.
HALF_A_PAIR = re.compile("[\ud800-\udfff]")

# The classes that stand for any of several: the field that says which, and what it may say.
FAMILIES: dict[type, tuple[str, Mapping[str, type]]] = {
    Change: ("did", KINDS),
    System: ("system", SYSTEMS),
    Sheet: ("system", {key: kind.sheet_type for key, kind in SYSTEMS.items()}),
    BaseTrack: ("system", {key: type(kind().fresh(0)) for key, kind in SYSTEMS.items()}),
}

UNKNOWN = ". If a newer Wayworn made it, update the app"

_FIELD: Any = attrs.fields(attrs.make_class("Blank", ["field"]))[0]
converter = Converter(unstruct_collection_overrides={tuple: list})


class Misfit(ValueError):
    """A value that its field cannot hold."""


def dump(value: object) -> Any:
    return converter.unstructure(value)


def load(data: object, kind: type[T]) -> T:
    """Raises a WaywornError that names the first thing wrong, and where it is."""
    try:
        return converter.structure(data, kind)
    except (BaseValidationError, Misfit) as fault:
        raise WaywornError(f"{_first_fault(fault)}.") from None


def either(usual: Any, other: Any, telltale: str) -> Any:
    """A kind for `load`, which is `other` if it has that field."""

    def structure(data: Any, _: Any) -> Any:
        return converter.structure(
            data, other if type(data) is dict and telltale in data else usual
        )

    converter.register_structure_hook(usual | other, structure)
    return usual | other


def prepare(*kinds: type) -> None:
    """Compile now the readers and writers that would be compiled on first use."""
    for kind in kinds:
        converter.get_structure_hook(kind)
        converter.get_unstructure_hook(kind)
    for _, members in FAMILIES.values():
        for kind in members.values():
            _reader_of(kind)
            _writer_of(kind)


def _first_fault(fault: BaseException) -> str:
    what, _, where = transform_error(fault, "", _explain)[0].rpartition(" @ ")
    return f"{where.lstrip('.') or 'The value'} {what}"


def _explain(fault: BaseException, _: type | None) -> str:
    if isinstance(fault, Misfit):
        return str(fault)
    if isinstance(fault, ForbiddenExtraKeysError):
        return f"has an unknown field {_brief(min(map(str, fault.extra_fields)))}{UNKNOWN}"
    return "is missing" if isinstance(fault, KeyError) else "is not of the right kind"


def _brief(value: object) -> str:
    return repr(value)[:40] if isinstance(value, str | int | float | None) else "that"


def _exactly(wanted: str, *kinds: type) -> Hook:
    def structure(value: Any, _: Any) -> Any:
        if type(value) not in kinds:
            raise Misfit(f"must be {wanted}, not {_brief(value)}")
        if type(value) is str and HALF_A_PAIR.search(value):
            raise Misfit("holds a character that cannot be shown")
        return value

    return structure


def _number(value: Any, _: Any) -> float:
    if type(value) not in (int, float) or not -math.inf < value < 1e300:
        raise Misfit(f"must be a number, not {_brief(value)}")
    return float(max(value, -1e300))


def _choice(value: Any, kind: Any) -> Any:
    if not any(value == each and type(value) is type(each) for each in get_args(kind)):
        raise Misfit(f"cannot be {_brief(value)}{UNKNOWN}")
    return value


def _value(data: Any, _: Any) -> Value:
    return converter.structure(data, tuple[str, ...] if type(data) is list else Plain)  # type: ignore[arg-type]


def _bounded(kind: Any) -> Hook:
    plain, span = bare(kind), mark_on(kind, Span)
    inner = converter.get_structure_hook(plain)

    if not span:
        return lambda data, _: inner(data, plain)
    low, high, is_whole_number = span.low, span.high, plain is int
    is_tuple = get_origin(plain) is tuple

    def structure(data: Any, _: Any) -> Any:
        if is_whole_number and type(data) is int and low <= data <= high:
            return data
        # A list is measured before its items are read, so that a huge one is refused at once.
        is_list = is_tuple and type(data) is list
        value: Any = data if is_list else inner(data, plain)
        fits = is_list and low <= len(data) <= high
        if not fits and (fault := span.fault(tuple(data[: span.high + 1]) if is_list else value)):
            raise Misfit(fault)
        return inner(data, plain) if is_list else value

    return structure


def _guarded(kind: type, wanted: str, make: Callable[[Any], Hook]) -> Callable[[Any], Hook]:
    """cattrs would read a text as a list of letters, and anything at all as an empty object."""
    check = _exactly(wanted, kind)

    def factory(target: Any) -> Hook:
        inner = make(target)
        return lambda data, _: inner(data if type(data) is kind else check(data, None), target)

    return factory


@cache
def absent_values(kind: Any) -> dict[str, Any]:
    """What each field that may be left out is then."""
    wires = {field.name: mark_on(field.type, Wire) for field in fields(kind)}
    return {name: w.absent for name, w in wires.items() if w and w.absent is not ...}


def _attributes(kind: Any) -> list[Any]:
    """The fields as cattrs takes them, with those values where it expects the defaults."""
    absent = {each.name: attrs.NOTHING for each in fields(kind)} | absent_values(kind)
    return [
        _FIELD.evolve(name=f.name, alias=f.name, type=f.type, default=absent[f.name])
        for f in fields(kind)
    ]


@cache
def _reader_of(kind: Any) -> Hook:
    make: Any = update_wrapper(partial(kind, **absent_values(kind)), kind, updated=())
    return make_dict_structure_fn_from_attrs(
        _attributes(kind), make, converter, _cattrs_forbid_extra_keys=True
    )


@cache
def _writer_of(kind: Any) -> Callable[[Any], dict[str, Any]]:
    return make_dict_unstructure_fn_from_attrs(
        _attributes(kind), kind, converter, _cattrs_omit_if_default=True
    )


def _tagged(base: Any, tag: str, kinds: Mapping[str, type]) -> None:
    """Store which subclass it is under `tag`."""
    names = {kind: name for name, kind in kinds.items()}

    def structure(data: Any, _: Any) -> Any:
        name = data.get(tag) if type(data) is dict else None
        if type(name) is not str or name not in kinds:
            raise Misfit(f'has no known "{tag}"{UNKNOWN}')
        del (rest := data.copy())[tag]
        return _reader_of(kinds[name])(rest, kinds[name])

    def is_one(kind: Any) -> bool:
        return kind in names or (get_origin(kind) or kind) is base

    converter.register_structure_hook_func(is_one, structure)
    converter.register_unstructure_hook_func(
        is_one, lambda value: {tag: names[type(value)], **_writer_of(value.__class__)(value)}
    )


def _checked(kind: Any) -> Hook:
    """A value with a `check` method also has to pass it."""
    inner = _reader_of(kind)
    if not hasattr(kind, "check"):
        return inner

    def structure(data: Any, _: Any) -> Any:
        value = inner(data, kind)
        try:
            value.check()
        except WaywornError as fault:
            raise Misfit(f"does not add up: {str(fault).removesuffix('.')}") from None
        return value

    return structure


def _is_a(form: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is form


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and hasattr(kind, "__dataclass_fields__")


def _register() -> None:
    converter.register_structure_hook(int, _exactly("a whole number", int))
    converter.register_structure_hook(bool, _exactly("true or false", bool))
    converter.register_structure_hook(str, _exactly("text", str))
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook(Plain, _exactly("a plain value", bool, int, str))
    converter.register_structure_hook(Value, _value)
    converter.register_unstructure_hook(Value, lambda v: list(v) if type(v) is tuple else v)
    converter.register_structure_hook_func(_is_a(Literal), _choice)
    factory = converter.register_structure_hook_factory
    factory(_is_a(Annotated), _bounded)
    factory(
        lambda kind: _is_a(tuple)(kind) and get_args(kind)[-1] is ...,
        _guarded(list, "a list", lambda kind: homogenous_tuple_structure_factory(kind, converter)),
    )
    factory(_is_record, _guarded(dict, "an object", _checked))
    converter.register_unstructure_hook_factory(_is_record, lambda kind: _writer_of(kind))
    for base, (tag, kinds) in FAMILIES.items():
        _tagged(base, tag, kinds)


_register()
