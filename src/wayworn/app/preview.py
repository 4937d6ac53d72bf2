"""What an incoming code or file would do, in words, before it is done."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from wayworn.app.open_table import OpenTable
from wayworn.app.progress import Progress
from wayworn.app.shelf import Shelf
from wayworn.errors import WaywornError
from wayworn.rules.words import counted, day_and_time, listed
from wayworn.sync.filing import Choice
from wayworn.table.state import Table

MOST_LINES = 60

Case = Literal["join", "update", "events", "restore", "other host", "takeover", "nothing new"]
Choices = Mapping[int, Choice]
Perform = Callable[[Choices, Progress | None], Awaitable[OpenTable]]


class Stale(WaywornError):
    """The table has moved on, so that the preview is no longer true."""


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
class Preview:
    case: Case
    title: str
    lines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    perform: Perform | None = field(default=None, compare=False, repr=False)

    @property
    def can_apply(self) -> bool:
        return self.perform is not None


Look = Callable[[], Awaitable[Preview]]


async def guarded(shelf: Shelf, look: Look) -> Preview:
    """Look under the lock. When it is performed, look again, and go on only if nothing differs."""
    async with shelf.catalogue.lock:
        seen = await look()

    async def perform(choices: Choices, progress: Progress | None) -> OpenTable:
        async with shelf.catalogue.lock:
            now = await look()
            if now != seen or not now.perform:
                raise Stale("The table has changed since this preview. Look at it again.")
            table = await now.perform(choices, progress)
        return await shelf.open_table(table.id)

    return replace(seen, perform=perform) if seen.perform else seen


def nothing_new(why: str) -> Preview:
    return Preview("nothing new", "Nothing new", (why,))


def shortened(lines: Sequence[str]) -> tuple[str, ...]:
    if len(lines) <= MOST_LINES:
        return tuple(lines)
    return (f"{counted(len(lines) - MOST_LINES, 'earlier line')}, and then:", *lines[-MOST_LINES:])


def summary(table: Table) -> tuple[str, ...]:
    names = [each.name for each in table.roster]
    party = listed(names) if len(names) <= 12 else counted(len(names), "character")
    return f"{table.rules.title} rules. {day_and_time(table.clock)}", party or "No characters yet"


def differences(before: Table, after: Table) -> list[str]:
    lines = []
    for now in after.characters:
        if not (was := before.find(now.id)):
            lines.append(f"{now.name} joins the party")
            continue
        if (old := before.standing(now.id)) != (new := after.standing(now.id)):
            lines.append(f"{now.name} goes from {old} to {new}")
        elif was.track != now.track:
            lines.append(f"{now.name}'s track changes, and stays at {new}")
        parts = [p for p in ("sheet", "pack", "purse") if getattr(was, p) != getattr(now, p)]
        if parts:
            lines.append(f"{now.name}'s {listed(parts)} {'change' if parts[1:] else 'changes'}")
    lines += [
        f"{each.name} leaves the table" for each in before.characters if not after.find(each.id)
    ]
    said = {
        "name": f"The table is now called {after.name}",
        "party_pack": "The party pack changes",
        "foods": "The pantry changes",
        "rules": "The house rules change",
        "clock": f"It is now {day_and_time(after.clock)}",
    }
    return lines + [v for part, v in said.items() if getattr(before, part) != getattr(after, part)]
