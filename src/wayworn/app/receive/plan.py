"""What something received would do, as plain data, before it is done."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal

from wayworn.app.open_table import OpenTable
from wayworn.app.shelf import Shelf
from wayworn.merge.questions import Answers, RecordId
from wayworn.progress import Progress

Case = Literal[
    "join",
    "update",
    "events",
    "restore",
    "other host",
    "takeover",
    "import",
    "answers",
    "nothing new",
]
NOTHING_NEW: tuple[Case, str] = "nothing new", "Nothing new"


@dataclass(frozen=True)
class Said:
    """What one device recorded, and when by this device's clock. 0 if that is not known."""

    by: str
    text: str
    time: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Pair:
    """A phone's record, beside those that it is or may be the same as."""

    id: RecordId
    mine: Said
    theirs: tuple[Said, ...]


@dataclass(frozen=True)
class Result:
    """What one answer would give."""

    label: str
    lines: tuple[str, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Question:
    title: str
    pairs: tuple[Pair, ...]
    once: Result
    both: Result


@dataclass(frozen=True)
class Plan:
    case: Case
    title: str
    lines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    can_apply: bool = True
    # The first few questions that it raises and how many more there are; and its sure pairs.
    questions: tuple[Question, ...] = ()
    more_questions: int = 0
    pairs: tuple[Pair, ...] = ()
    # The answers that the lines and warnings allow for, and the work that went into them.
    answers: Answers = field(default_factory=dict)
    work: object = field(default=None, compare=False, repr=False)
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
    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        """Changes no table."""

    @abstractmethod
    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        """Carry out a plan that is still true, as one step that can be undone."""
