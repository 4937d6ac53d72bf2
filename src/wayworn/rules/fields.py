"""A field's bounds, label and place in the formats, written once on its type.

Forms draw their controls from these, and files and codes are written and checked by them.
"""

import re
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from wayworn.errors import WaywornError

Mark = TypeVar("Mark")
Plain = bool | int | str
Value = Plain | tuple[str, ...]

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
            shown = value.replace("\t", " ") if self.multiline else value.replace("\n", "\0")
            if UNPRINTABLE.search(shown):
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


@dataclass(frozen=True)
class Called:
    """What a preview calls a field that no form asks for. Empty if it only mirrors another."""

    label: str


@dataclass(frozen=True, eq=False)
class Wire:
    """A field's number in a code, and what it is when a code, file or record leaves it out.

    Once released neither changes, whatever becomes of the field's place or its default.
    """

    number: int
    # Left as it is, the field is always written.
    absent: object = ...


@dataclass(frozen=True)
class Sort:
    """Lets a code give a value briefly, by way of others of its sort."""

    name: Literal["character", "writer", "food", "word", "rising"]


def mark_on(kind: Any, mark: type[Mark]) -> Mark | None:
    marks = get_args(kind)[1:] if get_origin(kind) is Annotated else ()
    return next((each for each in marks if isinstance(each, mark)), None)


def bare(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


Name = Annotated[str, Span(1, 60)]
# The name of a field, or of one of a set of things.
Word = Annotated[Name, Sort("word")]
NameOrNone = Annotated[str, Span(0, 60)]
Line = Annotated[str, Span(0, 300)]
MOST_COUNTED = 1_000_000
Count = Annotated[int, Span(0, MOST_COUNTED)]
Sides = Literal[4, 6, 8, 10, 12, 20, 100]
Faces = Annotated[tuple[Annotated[int, Span(1, 10_000)], ...], Span(0, 1000)]


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    hint: str
    kind: type
    span: Span | None
    choices: tuple[Value, ...]
    hours_ago: bool
    # What the formats take it to be when it is left out.
    absent: object
    # Of a list, the bounds of each text in it. Its label holds {} for the text's number.
    each: Span | None

    def check(self, value: object) -> None:
        if type(value) is not self.kind or (self.choices and value not in self.choices):
            raise WaywornError(f"{self.label} cannot be {value!r}.")
        if self.span and isinstance(value, Plain | tuple) and (fault := self.span.fault(value)):
            raise WaywornError(f"{self.label} {fault}.")
        for number, text in enumerate(value if isinstance(value, tuple) else (), 1):
            if self.each and (fault := self.each.fault(text)):
                raise WaywornError(f"{self.label.format(number)} {fault}.")


def options_of(thing: Any) -> dict[str, Option]:
    """The fields that carry an Ask, by name, of a dataclass or of an instance of one."""
    kind: Any = thing if isinstance(thing, type) else type(thing)
    return _options_of(kind)


@cache
def _options_of(cls: Any) -> dict[str, Option]:
    found = {}
    for field in fields(cls):
        if ask := mark_on(field.type, Ask):
            kind, span = bare(field.type), mark_on(field.type, Span)
            wire = mark_on(field.type, Wire)
            choices = get_args(kind) if get_origin(kind) is Literal else ()
            each = mark_on(get_args(kind)[0], Span) if get_origin(kind) is tuple else None
            plain: Any = type(choices[0]) if choices else get_origin(kind) or kind
            about = (
                ask.label,
                ask.hint,
                plain,
                span,
                choices,
                ask.hours_ago,
                wire and wire.absent,
                each,
            )
            found[field.name] = Option(field.name, *about)
    return found
