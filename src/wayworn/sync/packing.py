"""A code's JSON data as two flat lists, of texts and of numbers, and back.

The dataclasses are the schema: a mask of the optional fields that are present, and then each field
in order. Ids and foods that were met before are given by number, and times by difference.
"""

from collections.abc import Iterator, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from wayworn.rules.food import Food, FoodKey, food_key
from wayworn.table import codec
from wayworn.table.happenings import Writer
from wayworn.table.state import CharacterId, Owner

# Given as the difference from the last value of the same field.
TIMES = ("at", "time", "basis")
RISING = (*TIMES, "seq")
# Small values stand for earlier ones of the same sort.
SORTS: dict[Any, str] = {CharacterId: "character", Owner: "character", Writer: "writer"}


@cache
def _layout(kind: Any) -> tuple[list[Field[Any]], list[str]]:
    """A class's fields in the order sent, and the names of those that may be absent."""
    # The foods go first, so that packs can name them by number.
    ordered = sorted(fields(kind), key=lambda field: field.name != "foods")
    optional = [field.name for field in ordered if field.default is not MISSING]
    return ordered, ["key", *optional] if kind is Food else optional


@cache
def _bare(kind: Any) -> Any:
    """Without its bounds, or its option of being None."""
    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated and kind not in SORTS and kind != FoodKey:
        return _bare(args[0])
    if origin in (Union, UnionType) and type(None) in args:
        return _bare(args[0])
    return origin if origin in codec.FAMILIES else kind


class _Memory:
    """What both ends know so far."""

    def __init__(self, pantry: Sequence[Food]) -> None:
        self.pantry = [codec.dump(food) for food in pantry]
        self.met: dict[str, list[Any]] = {"character": [0], "writer": [0]}
        self.keys = [food.key for food in pantry]
        self.last: dict[str, int] = {}
        self.starter = -1

    def note(self, name: str, value: Any) -> None:
        if name == "shown":
            self.last.update(dict.fromkeys(TIMES, value))
        elif name in RISING:
            self.last[name] = value


class _Packer(_Memory):
    def value(self, data: Any, kind: Any) -> Iterator[Any]:
        kind = _bare(kind)
        if kind in SORTS:
            met = self.met[SORTS[kind]]
            yield met.index(data) if data in met else data + len(met)
            met += [] if data in met else [data]
        elif kind == FoodKey:
            yield from [self.keys.index(data)] if data in self.keys else [None, data]
            self.keys += [] if data in self.keys else [data]
        elif kind is Food:
            yield from self.food(data)
        elif kind in codec.FAMILIES:
            tag, kinds = codec.FAMILIES[kind]
            yield list(kinds).index(data[tag])
            yield from self.record(data, kinds[data[tag]])
        elif get_origin(kind) is tuple:
            yield len(data)
            for item in data:
                yield from self.value(item, get_args(kind)[0])
        elif get_origin(kind) is Literal:
            yield get_args(kind).index(data)
        elif kind is float:
            hundredths = round(data * 100)
            yield hundredths if hundredths / 100 == data else float(data)
        elif is_dataclass(kind):
            yield from self.record(data, kind)
        else:
            # Where either might stand, None among the numbers says that it is a text.
            yield from [None, data] if isinstance(data, str) and kind is not str else [data]

    def record(self, data: dict[str, Any], kind: Any) -> Iterator[Any]:
        ordered, optional = _layout(kind)
        if optional:
            yield sum(1 << bit for bit, name in enumerate(optional) if name in data)
        for field in ordered:
            name = field.name
            # A switch that is present is the opposite of its default.
            if name in data and not isinstance(field.default, bool):
                value = data[name] - self.last.get(name, 0) if name in RISING else data[name]
                yield from self.value(value, field.type)
                self.note(name, data[name])

    def food(self, data: dict[str, Any]) -> Iterator[Any]:
        """A starter food is a negative number: how far it lies past the last one."""
        if data in self.pantry[self.starter + 1 :]:
            index = self.pantry.index(data)
            yield self.starter - index
            self.starter = index
            return
        plain = data["key"] == food_key(data["name"])
        yield from self.record({k: v for k, v in data.items() if k != "key" or not plain}, Food)
        self.keys += [] if data["key"] in self.keys else [data["key"]]


class _Unpacker(_Memory):
    def __init__(
        self, pantry: Sequence[Food], texts: Iterator[str], numbers: Iterator[Any]
    ) -> None:
        super().__init__(pantry)
        self.texts, self.numbers = texts, numbers

    def value(self, kind: Any) -> Any:
        kind = _bare(kind)
        if kind is not Food and kind not in codec.FAMILIES and is_dataclass(kind):
            return self.record(kind)
        first: Any = None if kind is str else next(self.numbers)
        first = next(self.texts) if first is None else first
        if kind in SORTS:
            met = self.met[SORTS[kind]]
            if first >= len(met):
                met.append(first - len(met))
                return met[-1]
            return met[first]
        if kind == FoodKey:
            self.keys += [first] if isinstance(first, str) else []
            return first if isinstance(first, str) else self.keys[first]
        if kind is Food:
            return self.food(first)
        if kind in codec.FAMILIES:
            tag, kinds = codec.FAMILIES[kind]
            name = list(kinds)[first]
            return {tag: name, **self.record(kinds[name])}
        if get_origin(kind) is tuple:
            return [self.value(get_args(kind)[0]) for _ in range(first)]
        if get_origin(kind) is Literal:
            return get_args(kind)[first]
        return first / 100 if kind is float and isinstance(first, int) else first

    def record(self, kind: Any, mask: int | None = None) -> dict[str, Any]:
        ordered, optional = _layout(kind)
        if mask is None:
            mask = next(self.numbers) if optional else 0
        if mask >> len(optional):
            raise ValueError("A field that this release does not know.")
        data: dict[str, Any] = {}
        for field in ordered:
            name = field.name
            if name in optional and not mask >> optional.index(name) & 1:
                continue
            value = not field.default if isinstance(field.default, bool) else self.value(field.type)
            data[name] = value + self.last.get(name, 0) if name in RISING else value
            self.note(name, data[name])
        return data

    def food(self, first: int) -> dict[str, Any]:
        if first < 0:
            self.starter -= first
            return dict(self.pantry[self.starter])
        data = self.record(Food, first)
        key = data.setdefault("key", food_key(data["name"]))
        self.keys += [] if key in self.keys else [key]
        return data


def pack(value: object, pantry: Sequence[Food]) -> tuple[list[str], list[Any]]:
    values = list(_Packer(pantry).value(codec.dump(value), type(value)))
    texts = [each for each in values if isinstance(each, str)]
    return texts, [each for each in values if not isinstance(each, str)]


def unpack(texts: Iterator[str], numbers: Iterator[Any], kind: type, pantry: Sequence[Food]) -> Any:
    """JSON data, not yet checked. Raises a ValueError if the values are not of that shape."""
    try:
        data = _Unpacker(pantry, texts, numbers).value(kind)
    except (StopIteration, TypeError, LookupError, AttributeError) as fault:
        raise ValueError("The values do not fit.") from fault
    if list(texts) or list(numbers):
        raise ValueError("There are values left over.")
    return data
