"""The smallest thing that can happen to a table."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, TypeVar

from wayworn.errors import WaywornError
from wayworn.rules.options import Value, options_of
from wayworn.table.state import Refused, Table

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class Change(ABC):
    """It holds every face rolled and every decision taken, so applying it never rolls."""

    # Whether a player's phone may record it.
    players_may: ClassVar[bool] = False

    @abstractmethod
    def apply(self, table: Table) -> Table:
        """The table afterwards. Raises Refused if it does not apply."""

    @abstractmethod
    def tell(self, before: Table, after: Table) -> str:
        """A line to read aloud, once it has applied. Empty if it needs none."""


def set_field(thing: Thing, field: str, value: Value) -> Thing:
    """Set one of the fields that people may set, within its bounds."""
    target: Any = thing
    if not (option := options_of(target).get(field)):
        raise Refused(f"There is no setting called {field}.")
    try:
        option.check(value)
    except WaywornError as fault:
        raise Refused(str(fault)) from None
    changed: Thing = replace(target, **{field: value})
    return changed


def tell_field(thing: Any, field: str, value: Value) -> str:
    shown = ("on" if value else "off") if isinstance(value, bool) else value
    return f"{options_of(thing)[field].label}: {'none' if shown == '' else shown}"
