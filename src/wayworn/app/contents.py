"""What a code or file holds, for reading without importing it."""

from dataclasses import dataclass
from typing import Any

from wayworn.app import rescuing, restoring
from wayworn.app.reader import Incoming
from wayworn.rules.words import counted
from wayworn.sync.files import Backup, Rescue
from wayworn.sync.messages import Event, PartyCode
from wayworn.table import codec
from wayworn.table.state import Table


@dataclass(frozen=True)
class Contents:
    kind: str
    # A player code has none: it holds only what one phone did.
    table: Table | None
    lines: tuple[str, ...] = ()


async def contents(incoming: Incoming) -> Contents:
    if isinstance(incoming, PartyCode):
        return Contents("party code", incoming.table)
    if isinstance(incoming, Backup):
        journal = f"A journal of {counted(len(await restoring.checked(incoming)), 'event')}"
        return Contents("backup", incoming.cover.table, (journal,))
    if isinstance(incoming, Rescue):
        tables, lost = await rescuing.rescued_tables(incoming)
        others = [f"Also holds {each.table.name}" for each in tables[:-1]]
        damaged = [f"{name} is too damaged to open" for name in lost]
        return Contents("rescue file", tables[-1].table, (*others, *damaged))
    return Contents("player code", None, tuple(map(_line, incoming.events)))


def _line(event: Event) -> str:
    if event.voids:
        return f"Event {event.seq}: undoes event {event.voids}"
    return f"Event {event.seq}: {'; '.join(_words(codec.dump(each)) for each in event.changes)}"


def _words(data: Any) -> str:
    """Without the table there are no names to tell a change by, so it is given field by field."""
    if isinstance(data, list):
        return f"({', '.join(map(_words, data))})"
    if not isinstance(data, dict):
        return str(data)
    parts = ", ".join(f"{name} {_words(value)}" for name, value in data.items() if name != "did")
    return f"{data.get('did', '')} ({parts})".lstrip()
