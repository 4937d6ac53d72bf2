"""What something received would do, as plain data, before it is done."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from wayworn.app.open_table import OpenTable
from wayworn.app.progress import Progress
from wayworn.app.shelf import Shelf
from wayworn.merge.filing import Choice

Case = Literal[
    "join", "update", "events", "restore", "other host", "takeover", "import", "nothing new"
]
# The choice made for each character.
Answers = Mapping[int, Choice]
NOTHING_NEW: tuple[Case, str] = "nothing new", "Nothing new"


@dataclass(frozen=True)
class Option:
    key: Choice
    label: str
    standing: str


@dataclass(frozen=True)
class Conflict:
    """A track that both sides touched."""

    who: int
    name: str
    options: tuple[Option, ...]
    preselected: Choice


@dataclass(frozen=True)
class Plan:
    case: Case
    title: str
    lines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    can_apply: bool = True
    answers: Answers = field(default_factory=dict, compare=False)
    # What it is about, the table that was open, and the count of the device's saves by then.
    received: "Received | None" = field(default=None, compare=False, repr=False)
    open_id: str = field(default="", compare=False)
    saves: int = field(default=0, compare=False)


class Received(ABC):
    """One kind of thing that comes in. Both methods are called with the shelf's lock held."""

    @property
    @abstractmethod
    def table_id(self) -> str:
        """The table that it belongs to. Empty if that is none, or several."""

    @abstractmethod
    async def look(self, shelf: Shelf) -> Plan:
        """Changes nothing."""

    @abstractmethod
    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        """Carry out a plan that is still true, as one step that can be undone."""
