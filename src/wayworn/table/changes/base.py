"""The smallest thing that can happen to a table, and what each kind has to say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar, dataclass_transform

from wayworn.errors import WaywornError
from wayworn.rules.fields import Option, Value, Wire, options_of
from wayworn.rules.system import Rules
from wayworn.table.state import CharacterId, Refused, Table

Thing = TypeVar("Thing")
C = TypeVar("C", bound="Change")

By = Literal["anyone", "the host"]
Pairs = Literal["never", "in minutes", "in an hour", "at any time"]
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
        return self.tell(table, self.apply(table))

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
    def moves_track(self) -> bool: ...

    @abstractmethod
    def is_same(self, other: Change) -> bool:
        """Whether a record with the same subject could be of the same happening."""

    @abstractmethod
    def taken_back(self, table: Table) -> Table:
        """The table as it was before, apart from the tracks."""

    def overrules(self, other: Change, rules: Rules) -> bool:
        """Whether a phone's different record of about the same time gives way to this one."""
        return False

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
