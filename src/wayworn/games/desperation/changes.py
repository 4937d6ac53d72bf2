"""Tasks, and trying them again."""

from dataclasses import replace
from typing import Annotated

from wayworn.games.desperation.rules import MOST_TASKS, Task, Track, harder
from wayworn.rules.fields import Name, Wire
from wayworn.table.changes.base import Change, kind
from wayworn.table.changes.track import Tired, TrackChange, check_upright
from wayworn.table.state import Character, Refused, Table, typed, upserted


@kind(21, "task tried", by="anyone", pairs="never", secret="never", topic="Story")
class TaskTried(TrackChange):
    """Holds the count of attempts, so it may be recorded twice. Its cost is a separate point."""

    task: Annotated[Task, Wire(2)]

    def track_after(self, table: Table, character: Character) -> Track:
        check_upright(table, character, "tries nothing")
        track = typed(character.track, Track)
        tasks = upserted(track.tasks, self.task, lambda task: task.name)
        if len(tasks) > MOST_TASKS:
            raise Refused(f"{character.name} has {MOST_TASKS} tasks. Finish one first.")
        return replace(track, tasks=tasks)

    def deed(self, table: Table) -> str:
        if not self.task.attempts:
            return f"faces {self.task.name}"
        track = typed(table.character(self.who).track, Track)
        dc = "" if table.hides_tracks else f" at DC {harder(track, self.task.dc)}"
        return f"tries {self.task.name}: attempt {self.task.attempts}{dc}"

    def tell(self, before: Table, after: Table) -> str:
        return self.gist(before)


@kind(22, "task ended", by="anyone", pairs="never", secret="never", topic="Story")
class TaskEnded(TrackChange):
    name: Annotated[Name, Wire(2)]

    def track_after(self, table: Table, character: Character) -> Track:
        track = typed(character.track, Track)
        return replace(track, tasks=tuple(task for task in track.tasks if task.name != self.name))

    def deed(self, table: Table) -> str:
        return f"is done with {self.name}"


def try_task(who: int, task: Task) -> list[Change]:
    cost = [Tired(who, task.next_costs, "retry")] if task.next_costs else []
    return [TaskTried(who, replace(task, attempts=task.attempts + 1)), *cost]
