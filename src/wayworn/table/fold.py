"""Applying changes, one after another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wayworn.errors import WaywornError
from wayworn.rules.words import counted, duration, listed
from wayworn.table.changes import Ate, Change, ClockMoved, Rested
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
    taken = list(taken)
    rests = [step for step in taken if isinstance(step.change, Rested) and not step.refusal]
    if len(rests) < 2:
        return ". ".join(line for step in taken if (line := step.line))
    routine = Ate | Rested | ClockMoved
    others = (step.line for step in taken if step.refusal or not isinstance(step.change, routine))
    return ". ".join(filter(None, dict.fromkeys([*_party_rest(taken), *others])))


def _party_rest(taken: Sequence[Step]) -> Iterator[str]:
    """A night, or a month of them, would be too long to read out change by change."""
    before, after = taken[0].before, taken[-1].after
    done = [step.change for step in taken if not step.refusal]
    rests = [change for change in done if isinstance(change, Rested)]
    elapsed = after.clock - before.clock
    length = f" for {duration(elapsed)}" if elapsed > 0 else ""
    sleepers = dict.fromkeys(each.who for each in rests)
    names = listed([after.name_of(who) for who in sleepers])
    whole = len(sleepers) >= len(after.present)
    yield f"The party rests{length}" if whole else f"{names} rest{length}"
    if not after.rules.is_secret:
        yield from (f"{after.name_of(who)} now {after.standing(who)}" for who in sleepers)
    if watch := dict.fromkeys(after.name_of(each.who) for each in rests if each.rest.shifts):
        yield f"{listed([*watch])} kept watch"
    if meals := sum(isinstance(change, Ate) for change in done):
        yield f"{counted(meals, 'meal')} eaten"
