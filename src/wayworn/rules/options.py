"""Bounds and labels, written once on a field's type.

Forms draw their controls from these, and files and codes are checked against them.
"""

import re
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from wayworn.errors import WaywornError

Value = bool | int | str

# Control characters other than the line break, and halves of surrogate pairs.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Span:
    """The bounds of a number, or of the length of a text or a list."""

    low: int
    high: int
    multiline: bool = False

    def fault(self, value: float | str | tuple[object, ...]) -> str:
        """What is wrong with the value, to follow its name in a sentence. Empty if nothing is."""
        if isinstance(value, str):
            if len(value.strip()) < self.low:
                return "cannot be blank"
            if len(value) > self.high:
                return f"is longer than {self.high:,} characters"
            if UNPRINTABLE.search(value) or ("\n" in value and not self.multiline):
                return "holds a character that cannot be shown"
        elif isinstance(value, tuple):
            if not self.low <= len(value) <= self.high:
                return f"must hold from {self.low:,} to {self.high:,} items"
        elif not self.low <= value <= self.high:
            return f"must be from {self.low:,} to {self.high:,}"
        return ""


@dataclass(frozen=True)
class Ask:
    """Marks a field that people set, and says how a form asks for it."""

    label: str
    hint: str = ""
    # The field holds a game time, which people think of as hours before now.
    hours_ago: bool = False


Name = Annotated[str, Span(1, 60)]
Line = Annotated[str, Span(0, 300)]
Count = Annotated[int, Span(0, 1_000_000)]
Sides = Literal[4, 6, 8, 10, 12, 20, 100]
Faces = Annotated[tuple[Annotated[int, Span(1, 100)], ...], Span(0, 1000)]

# Game time, in minutes from the first midnight.
END_OF_TIME = 1_000_000_000
Minute = Annotated[int, Span(-END_OF_TIME, 2 * END_OF_TIME)]


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    hint: str
    kind: type
    span: Span | None
    choices: tuple[Value, ...]
    hours_ago: bool

    def check(self, value: object) -> None:
        if type(value) is not self.kind or (self.choices and value not in self.choices):
            raise WaywornError(f"{self.label} cannot be {value!r}.")
        if self.span and isinstance(value, int | str) and (fault := self.span.fault(value)):
            raise WaywornError(f"{self.label} {fault}.")


def options_of(thing: Any) -> dict[str, Option]:
    """The fields that carry an Ask, by name, of a dataclass or of an instance of one."""
    kind: Any = thing if isinstance(thing, type) else type(thing)
    return _options_of(kind)


@cache
def _options_of(cls: Any) -> dict[str, Option]:
    found = {}
    for field in fields(cls):
        kind, *marks = get_args(field.type) if get_origin(field.type) is Annotated else (None,)
        if ask := next((mark for mark in marks if isinstance(mark, Ask)), None):
            span = next((mark for mark in marks if isinstance(mark, Span)), None)
            choices = get_args(kind) if get_origin(kind) is Literal else ()
            plain: Any = type(choices[0]) if choices else kind
            found[field.name] = Option(
                field.name, ask.label, ask.hint, plain, span, choices, ask.hours_ago
            )
    return found
