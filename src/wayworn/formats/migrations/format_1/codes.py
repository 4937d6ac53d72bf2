"""A format 1 code's texts and numbers as JSON data. Fields, kinds and choices went by position."""

from collections.abc import Iterator
from typing import Any

from wayworn.errors import Newer
from wayworn.formats.migrations.format_1 import upgrade
from wayworn.formats.migrations.format_1.pantry import PANTRY
from wayworn.formats.migrations.format_1.shapes import (
    FOOD_KEY,
    RECORDS,
    WHO,
    WRITER,
    Data,
    Family,
    Usually,
)

DICTIONARY = b"".join(
    f"{word}".encode() + b"\xfe"
    for word in (
        *(food["name"] for food in PANTRY),
        "overburdened",
        "heavy_armour",
        "fatigue",
        "sentry",
    )
)
# Given as the difference from the last value of the same field.
TIMES = ("at", "time", "basis")
RISING = (*TIMES, "seq")


def code(first_byte: int, texts: Iterator[str], numbers: Iterator[Any]) -> Data:
    data = _Unpacker(texts, numbers).record(("PartyCode", "PlayerCode")[first_byte])
    return (upgrade.party, upgrade.player)[first_byte](data)


def _nth(choices: tuple[Any, ...], number: int) -> Any:
    if number >= len(choices):
        raise Newer("code")
    return choices[number]


class _Unpacker:
    def __init__(self, texts: Iterator[str], numbers: Iterator[Any]) -> None:
        self.texts, self.numbers = texts, numbers
        self.met: dict[str, list[int]] = {WHO: [0], WRITER: [0]}
        self.keys = [food["key"] for food in PANTRY]
        self.last: dict[str, int] = {}
        self.starter = -1

    def value(self, shape: Any) -> Any:
        if isinstance(shape, Usually):
            return self.value(shape.shape)
        if isinstance(shape, str) and shape in RECORDS and shape != "Food":
            return self.record(shape)
        first: Any = None if shape is str else next(self.numbers)
        first = next(self.texts) if first is None else first
        if isinstance(shape, Family):
            name = _nth(shape.members, first)
            return {shape.tag: name, **self.record(name + shape.suffix)}
        if isinstance(shape, list):
            return [self.value(shape[0]) for _ in range(first)]
        if isinstance(shape, tuple):
            return _nth(shape, first)
        if shape in self.met:
            met = self.met[shape]
            if first < len(met):
                return met[first]
            met.append(first - len(met))
            return met[-1]
        if shape == FOOD_KEY:
            self.keys += [first] if isinstance(first, str) else []
            return first if isinstance(first, str) else self.keys[first]
        if shape == "Food":
            return self.food(first)
        return first / 100 if shape is float and isinstance(first, int) else first

    def record(self, name: str, mask: int | None = None) -> Data:
        fields = RECORDS[name]
        optional = [field for field, shape in fields.items() if isinstance(shape, Usually)]
        optional = ["key", *optional] if name == "Food" else optional
        if mask is None:
            mask = next(self.numbers) if optional else 0
        if mask >> len(optional):
            raise Newer("code") if mask > 0 else ValueError("That is no mask.")
        data: Data = {}
        for field, shape in fields.items():
            if field in optional and not mask >> optional.index(field) & 1:
                continue
            is_switch = isinstance(shape, Usually) and shape.shape is bool
            data[field] = not shape.default if is_switch else self.value(shape)
            if field in RISING:
                data[field] = self.last[field] = data[field] + self.last.get(field, 0)
            elif field == "shown":
                self.last |= dict.fromkeys(TIMES, int(data["shown"]))
        return data

    def food(self, first: int) -> Data:
        if first < 0:
            self.starter -= first
            return dict(PANTRY[self.starter])
        data = self.record("Food", first)
        key = data.setdefault("key", " ".join(data["name"].casefold().split()))
        self.keys += [] if key in self.keys else [key]
        return data
