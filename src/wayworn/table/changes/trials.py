"""Changes that belong to one system: Desperation's retries and Sleepless's sleep tests."""

from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from wayworn.rules import desperation, sleepless
from wayworn.rules.d100 import Result, resolve
from wayworn.rules.options import Count, Name, Span
from wayworn.rules.system import BaseTrack
from wayworn.table.changes.track import TrackChange, check_upright
from wayworn.table.state import Character, Refused, Table, upserted

T = TypeVar("T", bound=BaseTrack)


def track_of(character: Character, kind: type[T]) -> T:
    if not isinstance(character.track, kind):
        raise Refused("That belongs to another rule system.")
    return character.track


@dataclass(frozen=True)
class TaskTried(TrackChange):
    """Holds the count of attempts, so it may be recorded twice. Its cost is a separate point."""

    players_may = True
    task: desperation.Task

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        track = track_of(character, desperation.Track)
        tasks = upserted(track.tasks, self.task, lambda task: task.name)
        if len(tasks) > desperation.MOST_TASKS:
            raise Refused(f"{character.name} has {desperation.MOST_TASKS} tasks. Finish one first.")
        return replace(track, tasks=tasks)

    def deed(self, table: Table) -> str:
        if not self.task.attempts:
            return f"faces {self.task.name}"
        track = track_of(table.character(self.who), desperation.Track)
        dc = "" if table.rules.is_secret else f" at DC {desperation.harder(track, self.task.dc)}"
        return f"tries {self.task.name}: attempt {self.task.attempts}{dc}"

    def tell(self, before: Table, after: Table) -> str:
        return f"{before.name_of(self.who)} {self.deed(before)}"


@dataclass(frozen=True)
class TaskEnded(TrackChange):
    players_may = True
    name: Name

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        track = track_of(character, desperation.Track)
        return replace(track, tasks=tuple(task for task in track.tasks if task.name != self.name))

    def deed(self, table: Table) -> str:
        return f"is done with {self.name}"


@dataclass(frozen=True)
class SleepTested(TrackChange):
    players_may = True
    # Which test: the character's full rests so far, and its number since the last.
    rests: Count
    number: Count
    target: Annotated[int, Span(-20_000, 1_000)]
    roll: Annotated[int, Span(1, 100)]
    advantage: Annotated[int, Span(-1, 1)] = 0
    # What a failure brings.
    severity: sleepless.Severity = "minor"

    @property
    def result(self) -> Result:
        return resolve(self.target, self.roll, self.advantage)

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        track = track_of(character, sleepless.Track)
        check_upright(table, character, "takes no tests")
        if self.rests == track.rests and self.number <= track.tests:
            raise Refused(f"{character.name} has already taken sleep test {self.number}.")
        return sleepless.after_sleep_test(track, None if self.result.passed else self.severity)

    def deed(self, table: Table) -> str:
        result = self.result
        verb = "passes" if result.passed else "fails"
        working = f"{result.roll:02} against {self.target}, {result.signed_sl} SL"
        return f"{verb} sleep test {self.number} ({working})"
