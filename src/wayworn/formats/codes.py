"""Party codes, player codes and kits as text, and back.

A code is its JSON data as two flat lists, of texts and of numbers. An object that has optional
fields starts with a mask of those that it holds. Its fields follow by their wire numbers.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType
from typing import Any, Literal, get_args, get_origin

import msgpack

from wayworn.errors import Newer, WaywornError
from wayworn.formats import codec, frames, migrations, vocabulary
from wayworn.formats.messages import Code, PartyCode, PlayerCode
from wayworn.games import SYSTEMS
from wayworn.rules.fields import Sort, Wire, bare, mark_on
from wayworn.rules.food import Food, food_key
from wayworn.table.changes.base import KINDS
from wayworn.table.kit import Kit

# By a payload's first byte.
CODES: dict[int, type[Code]] = {0: PartyCode, 1: PlayerCode, 2: Kit}
# What each tag in a file may say, and the number that a code says instead.
NUMBERS = {
    "did": {name: change.kind.number for name, change in KINDS.items()},
    "system": {key: system.number for key, system in SYSTEMS.items()},
}
_NAMES = {tag: {number: name for name, number in of.items()} for tag, of in NUMBERS.items()}
_KNOWN_FOODS = [codec.dump(Food(**food)) for food in vocabulary.FOODS]  # type: ignore[arg-type]
_KNOWN: dict[str, Sequence[Any]] = {
    "word": vocabulary.WORDS,
    "food": [f["key"] for f in _KNOWN_FOODS],
}

MOST_INFLATED = 1_000_000
# Deflate, with no header or checksum.
RAW = -15
# Ends each text, and the texts as a whole. UTF-8 uses neither byte.
END_OF_TEXT, END_OF_TEXTS = b"\xfe", b"\xff"


def to_text(code: Code) -> str:
    values = list(_Packer().value(codec.dump(code), type(code)))
    words = b"".join(each.encode() + END_OF_TEXT for each in values if isinstance(each, str))
    figures = b"".join(map(msgpack.Packer().pack, (v for v in values if not isinstance(v, str))))
    if len(words) + len(figures) >= MOST_INFLATED:
        raise WaywornError("This is too much for a code. Export it as a file.")
    deflater = zlib.compressobj(9, wbits=RAW, zdict=vocabulary.DICTIONARY)
    # Each part gets a block, and so a Huffman code, of its own.
    body = deflater.compress(words + END_OF_TEXTS) + deflater.flush(zlib.Z_BLOCK)
    body += deflater.compress(figures) + deflater.flush()
    return frames.to_text(bytes(n for n in CODES if CODES[n] is type(code)) + body)


def from_text(text: str) -> Code:
    version, payload = frames.from_text(text)
    old = migrations.FORMATS.get(version)
    try:
        kind = _known(CODES, payload[0])
        inflater = zlib.decompressobj(RAW, (old or vocabulary).DICTIONARY)
        if len(packed := inflater.decompress(payload[1:], MOST_INFLATED + 1)) > MOST_INFLATED:
            raise WaywornError(f"it unpacks to more than {MOST_INFLATED:,} bytes.")
        words, _, figures = packed.partition(END_OF_TEXTS)
        texts = (text.decode() for text in words.split(END_OF_TEXT)[:-1])
        numbers = msgpack.Unpacker(max_array_len=0, max_map_len=0, max_ext_len=0, max_str_len=0)
        numbers.feed(figures)
        data = (
            old.code(payload[0], texts, numbers) if old else _Unpacker(texts, numbers).value(kind)
        )
        if list(texts) or list(numbers):
            raise ValueError("There are values left over.")
        code: Code = codec.load(data, kind)
        return code
    except Newer:
        raise
    except WaywornError as fault:
        raise WaywornError(f"This code cannot be used: {fault}") from None
    except (zlib.error, msgpack.UnpackException, StopIteration, *migrations.MISFITS):
        raise WaywornError("This code is damaged: its contents make no sense.") from None


def _known(numbered: Mapping[int, Any] | Sequence[Any], number: int) -> Any:
    """The checksum held, so a number that this release does not know is a later one's."""
    try:
        return numbered[number]
    except LookupError:
        raise Newer("code") from None


@cache
def _layout(kind: Any) -> list[tuple[str, Any, int, object]]:
    """Each field's name, type, bit in the mask and value when absent. A required one has no bit."""
    wired = [(wire, field) for field in fields(kind) if (wire := mark_on(field.type, Wire))]
    return [
        (field.name, field.type, 0 if wire.absent is ... else 1 << wire.number - 1, wire.absent)
        for wire, field in sorted(wired, key=lambda each: each[0].number)
    ]


@cache
def _bits(kind: Any) -> int:
    return sum(bit for _, _, bit, _ in _layout(kind))


@cache
def _shape(kind: Any) -> tuple[Any, str]:
    """A type without its marks or its option of being None, and its sort."""
    sort, kind = mark_on(kind, Sort), bare(kind)
    if NoneType in get_args(kind):
        return _shape(get_args(kind)[0])
    if get_origin(kind) is Literal:
        return (str, "word") if isinstance(get_args(kind)[0], str) else (int, "")
    return get_origin(kind) if get_origin(
        kind
    ) in codec.FAMILIES else kind, sort.name if sort else ""


class _Memory:
    """What both ends know so far."""

    def __init__(self) -> None:
        self.met: dict[str, list[Any]] = {"character": [0], "writer": [0], "food": [], "word": []}
        self.last: dict[str, int] = {"seq": 0}
        self.game, self.food_number = "", -1

    def level(self, field: str) -> int:
        """A rising field is given from its last value. Times start from the code's own."""
        return self.last.get(field, self.last.get("shown", 0))


class _Packer(_Memory):
    def value(self, data: Any, kind: Any) -> Iterator[Any]:
        kind, sort = _shape(kind)
        if sort in self.met:
            yield from self.brief(data, self.met[sort], _KNOWN.get(sort))
        elif kind is Food:
            yield from self.food(data)
        elif kind in codec.FAMILIES:
            tag, kinds = codec.FAMILIES[kind]
            # A code names its game once.
            yield from [] if tag == "system" and self.game else [NUMBERS[tag][data[tag]]]
            self.game = self.game or data.get("system", "")
            yield from self.record(data, kinds[data[tag]])
        elif get_origin(kind) is tuple:
            yield len(data)
            for item in data:
                yield from self.value(item, get_args(kind)[0])
        elif kind is float:
            hundredths = round(data * 100)
            yield hundredths if hundredths / 100 == data else float(data)
        elif is_dataclass(kind):
            yield from self.record(data, kind)
        else:
            # Where either might stand, None among the numbers says that it is a text.
            yield from [None, data] if isinstance(data, str) and kind is not str else [data]

    def brief(self, data: Any, met: list[Any], known: Sequence[Any] | None) -> Iterator[Any]:
        """What was met before is a negative number. A known text is its place in the vocabulary."""
        if data in met:
            yield ~met.index(data)
        elif known and data in known:
            yield known.index(data)
        else:
            yield from [None, data] if known else [data]
            met.append(data)

    def record(self, data: dict[str, Any], kind: Any) -> Iterator[Any]:
        if _bits(kind):
            yield sum(bit for name, _, bit, _ in _layout(kind) if name in data)
        for name, field, _, absent in _layout(kind):
            # A switch needs only its bit.
            if name not in data or isinstance(absent, bool):
                continue
            if _shape(field)[1] == "rising":
                yield data[name] - self.level(name)
                self.last[name] = data[name]
            elif kind is Food and name == "key" and data[name] == food_key(data["name"]):
                # True stands for the key that the name gives.
                yield True
                self.met["food"].append(data[name])
            else:
                yield from self.value(data[name], field)

    def food(self, data: dict[str, Any]) -> Iterator[Any]:
        """A known food is a negative number: how far it lies past the last one."""
        if data in _KNOWN_FOODS[self.food_number + 1 :]:
            yield self.food_number - _KNOWN_FOODS.index(data)
            self.food_number = _KNOWN_FOODS.index(data)
        else:
            yield from self.record(data, Food)


class _Unpacker(_Memory):
    def __init__(self, texts: Iterator[str], numbers: Iterator[Any]) -> None:
        super().__init__()
        self.texts, self.numbers = texts, numbers

    def value(self, kind: Any) -> Any:
        kind, sort = _shape(kind)
        if kind in codec.FAMILIES:
            tag, kinds = codec.FAMILIES[kind]
            name = (tag == "system" and self.game) or _known(_NAMES[tag], next(self.numbers))
            self.game = name if tag == "system" else self.game
            return {tag: name, **self.record(kinds[name])}
        if is_dataclass(kind) and kind is not Food:
            return self.record(kind)
        first: Any = None if kind is str and not sort else next(self.numbers)
        first = next(self.texts) if first is None else first
        if sort in self.met:
            return self.brief(first, self.met[sort], _KNOWN.get(sort))
        if kind is Food:
            return self.food(first)
        if get_origin(kind) is tuple:
            return [self.value(get_args(kind)[0]) for _ in range(first)]
        return first / 100 if kind is float and isinstance(first, int) else first

    def brief(self, first: Any, met: list[Any], known: Sequence[Any] | None) -> Any:
        if type(first) is int and (first < 0 or known):
            return met[~first] if first < 0 else _known(known or (), first)
        met.append(first)
        return first

    def record(self, kind: Any, mask: int | None = None) -> dict[str, Any]:
        if mask is None:
            mask = next(self.numbers) if _bits(kind) else 0
        if mask & ~_bits(kind):
            raise Newer("code") if mask > 0 else ValueError("That is no mask.")
        data: dict[str, Any] = {}
        for name, field, bit, absent in _layout(kind):
            if mask & bit or not bit:
                data[name] = not absent if isinstance(absent, bool) else self.value(field)
                if _shape(field)[1] == "rising":
                    data[name] = self.last[name] = data[name] + self.level(name)
        return data

    def food(self, first: int) -> dict[str, Any]:
        if first < 0:
            self.food_number -= first
            return dict(_known(_KNOWN_FOODS, self.food_number))
        data = self.record(Food, first)
        if data["key"] is True:
            data["key"] = self.met["food"][-1] = food_key(data["name"])
        return data
