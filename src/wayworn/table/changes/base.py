"""The smallest thing that can happen to a table, and what each kind has to say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar, dataclass_transform

from wayworn.errors import WaywornError
from wayworn.rules.fields import Option, Value, Wire, options_of
from wayworn.table.state import CharacterId, Refused, Table

Thing = TypeVar("Thing")
C = TypeVar("C", bound="Change")

By = Literal["anyone", "the host"]
Pairs = Literal["never", "in minutes", "in an hour", "at any time"]
# What one record is to another: the same thing, unit for unit; perhaps another account of the
# whole of it; perhaps another account of its points; or nothing.
Likeness = Literal["same", "rival", "points", ""]
Secret = Literal["never", "with tracks", "if marked", "always"]
# The first four are the journal's filters. A recap leaves out upkeep.
Topic = Literal["Fatigue", "Food", "Rest", "Stew", "Story", "Upkeep"]


class Kind(NamedTuple):
    # Its number in codes and its name in files.
    number: int
    name: str
    # Who may record it, and how near two records of one happening lie.
    by: By
    pairs: Pairs
    secret: Secret
    topic: Topic


@dataclass(frozen=True)
class Change(ABC):
    """It holds every face rolled and every choice made, so applying it never rolls."""

    kind: ClassVar[Kind]

    @property
    @abstractmethod
    def people(self) -> tuple[int, ...]:
        """Whose it is: characters, or the party."""

    @abstractmethod
    def apply(self, table: Table) -> Table:
        """Decides, by today's rules, what it leads to. Raises Refused if it does not apply."""

    @abstractmethod
    def tell(self, before: Table, after: Table) -> str:
        """A line to read aloud, once it has applied. Empty if it needs none."""

    def gist(self, table: Table) -> str:
        """What it is, without saying what came of it."""
        return self.tell(table, table)

    def is_news(self, before: Table, after: Table) -> bool:
        """Whether its line comes before all that is routine."""
        return after.pot.dark and not before.pot.dark

    @property
    def units(self) -> int:
        """How many parts of it can be paired or cut, one by one."""
        return 1

    def lessened(self, by: int) -> "Change | None":
        """What is left when that many units are cut."""
        return None if by else self


@dataclass(frozen=True)
class Personal(Change):
    who: Annotated[CharacterId, Wire(1)]

    @property
    def people(self) -> tuple[int, ...]:
        return (self.who,)


class Pairable(Change):
    """A change that two devices might both record."""

    @property
    @abstractmethod
    def subject(self) -> int | None:
        """Whose records it is compared with. None if this one never pairs."""

    @property
    @abstractmethod
    def thing(self) -> Hashable:
        """Equal for two records that say the same, however many units each has."""

    @abstractmethod
    def taken_back(self, table: Table) -> Table:
        """The table as it was before, apart from the tracks."""

    @property
    def family(self) -> Hashable:
        """Records of different families are never alike."""
        return self.thing

    def likeness(self, other: "Pairable", by_host: bool) -> Likeness:
        """What this, a phone's record, is to another device's of the same subject and family."""
        return "same" if other.thing == self.thing else ""

    @property
    def stake(self) -> int:
        """The points that it puts on a track or takes off."""
        return 0

    def eased(self, points: int) -> Change | None:
        """The act, without so many of its points."""
        return self.lessened(points)

    def points_alone(self, points: int) -> Change:
        """So many of its points, without the act."""
        return self

    @property
    def signature(self) -> Hashable:
        """Of something that each day brings anew: what only a second record of it would share."""
        return None

    def gist(self, table: Table) -> str:
        return (self.lessened(0) or self).tell(table, table)


KINDS: dict[str, type[Change]] = {}


@dataclass_transform(frozen_default=True)
def kind(
    number: int, name: str, *, by: By, pairs: Pairs, secret: Secret, topic: Topic
) -> Callable[[type[C]], type[C]]:
    """Makes a class a frozen kind of change. Nothing here has a default, so none is forgotten."""

    def register(cls: type[C]) -> type[C]:
        if issubclass(cls, Pairable) == (pairs == "never"):
            raise TypeError(f"{cls.__name__} must be Pairable if, and only if, it pairs.")
        cls.kind = Kind(number, name, by, pairs, secret, topic)
        KINDS[name] = dataclass(frozen=True)(cls)
        return cls

    return register


def check_field(options: dict[str, Option], field: str, value: Value) -> None:
    """Refuse all but a field that people may set, within its bounds."""
    if field not in options:
        raise Refused(f"There is no setting called {field}.")
    try:
        options[field].check(value)
    except WaywornError as fault:
        raise Refused(str(fault)) from None


def set_field(thing: Thing, field: str, value: Value) -> Thing:
    target: Any = thing
    check_field(options_of(target), field, value)
    changed: Thing = replace(target, **{field: value})
    return changed


def tell_field(label: str, value: Value) -> str:
    shown = ("on" if value else "off") if isinstance(value, bool) else value
    return f"{label}: {'none' if shown == '' else shown}"
