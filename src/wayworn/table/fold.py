"""Applying changes, one after another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wayworn.errors import WaywornError
from wayworn.table.changes import Change
from wayworn.table.state import Table


@dataclass(frozen=True)
class Step:
    change: Change
    before: Table
    after: Table
    # Why the change no longer applies. Empty if it did.
    refusal: str = ""

    @property
    def line(self) -> str:
        if self.refusal:
            return f"Not counted: {self.refusal.removesuffix('.')}"
        return self.change.tell(self.before, self.after)


def steps(table: Table, changes: Iterable[Change]) -> Iterator[Step]:
    """Never raises: a change that no longer applies changes nothing, and says why."""
    for change in changes:
        try:
            step = Step(change, table, change.apply(table))
        except WaywornError as refusal:
            step = Step(change, table, table, str(refusal))
        yield step
        table = step.after


def attempt(table: Table, changes: Iterable[Change]) -> Table:
    """For changes not yet recorded: all of them apply, or the first refusal is raised."""
    for change in changes:
        table = change.apply(table)
    return table


def sentence(taken: Iterable[Step]) -> str:
    return ". ".join(line for step in taken if (line := step.line))
