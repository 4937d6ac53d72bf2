"""The JSON files: any code, a backup, and a rescued store."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from wayworn.errors import WaywornError
from wayworn.formats import codec, frames, migrations
from wayworn.formats.messages import Code, PartyCode, Phones, PlayerCode, TableId
from wayworn.rules.clock import LAST_SECOND, Millisecond
from wayworn.rules.fields import Span, Wire
from wayworn.table.journal import Entry
from wayworn.table.kit import Kit
from wayworn.table.state import CharacterId, Table

T = TypeVar("T")

MOST_BYTES = 200_000_000
MOST_ENTRIES = 500_000
_RESCUE_START = re.compile(rb'\{"wayworn": ?"store"')


@dataclass(frozen=True)
class Cover:
    """All of a backup but its journal."""

    id: TableId
    # By the wall clock, and by the table's time.
    saved: Millisecond
    latest: Annotated[int, Span(0, LAST_SECOND)]
    table: Table
    phones: Annotated[Phones, Wire(1, ())] = ()
    playing: Annotated[CharacterId | None, Wire(2, None)] = None


@dataclass(frozen=True)
class Backup:
    cover: Cover
    # As it came. Checking it takes a while, so that is done a step at a time.
    journal: list[Any]
    version: int = frames.VERSION
    # Of the file that it came in.
    cautions: tuple[str, ...] = field(default=(), compare=False)

    def entries(self) -> Iterator[Entry]:
        key, old = "", migrations.FORMATS.get(self.version)
        upgrade = old.Journal().entry if old else None
        for number, data in enumerate(self.journal, 1):
            entry = _load(data, Entry, f"Entry {number:,} of this backup", upgrade)
            if entry.key <= key:
                raise WaywornError(f"Entry {number:,} of this backup is out of order.")
            if entry.at + entry.late > self.cover.latest or entry.number > 1000 * MOST_ENTRIES:
                raise WaywornError(f"Entry {number:,} of this backup lies past the backup's end.")
            key = entry.key
            yield entry


@dataclass(frozen=True)
class Rescue:
    records: dict[str, str]


def _json(data: object, indent: int | None = None) -> str:
    return json.dumps(data, ensure_ascii=False, indent=indent)


def _document(kind: str, value: object) -> str:
    return _json({"wayworn": kind, "version": frames.VERSION, **codec.dump(value)}, indent=1)


def code_file(code: Code) -> bytes:
    kind = {PartyCode: "party", PlayerCode: "player", Kit: "kit"}[type(code)]
    return f"{_document(kind, code)}\n".encode()


def journal_line(entry: Entry) -> bytes:
    return f"\n  {_json(codec.dump(entry))}".encode()


def backup_file(cover: Cover, lines: Iterable[bytes]) -> bytes:
    start = _document("backup", cover).removesuffix("\n}")
    return f'{start},\n "journal": ['.encode() + b",".join(lines) + b"\n ]\n}\n"


def rescue_file(records: dict[str, str]) -> bytes:
    return json.dumps({"wayworn": "store", "version": frames.VERSION, "records": records}).encode()


def starts_as_rescue(content: bytes | str) -> bool:
    """A store has no limit on its size, so neither has the file that the app makes of one."""
    return isinstance(content, bytes) and bool(_RESCUE_START.match(content))


def from_document(document: dict[str, Any]) -> Code | Backup | Rescue:
    kind, version = document.pop("wayworn"), document.pop("version", None)
    if type(version) is not int:
        raise WaywornError('This file is damaged: its "version" is not a whole number.')
    frames.check_version(version, "file")
    old = migrations.FORMATS.get(version)
    if kind == "party":
        return _load(document, PartyCode, "This party file", old.party if old else None)
    if kind == "player":
        return _load(document, PlayerCode, "This player's file", old.player if old else None)
    if kind == "kit":
        return _load(document, Kit, "This kit", None)
    if kind == "backup":
        journal = document.pop("journal", None)
        if not isinstance(journal, list) or len(journal) > MOST_ENTRIES:
            raise WaywornError(f"A backup needs a journal of at most {MOST_ENTRIES:,} entries.")
        return Backup(
            _load(document, Cover, "This backup", old.cover if old else None), journal, version
        )
    if kind == "store":
        records = document.get("records")
        if not isinstance(records, dict) or not all(type(v) is str for v in records.values()):
            raise WaywornError('This rescue file is damaged: its "records" must all be text.')
        return Rescue(records)
    raise WaywornError(
        'The "wayworn" of a file must be "backup", "party", "player", "kit" or "store".'
    )


def _load(data: object, kind: type[T], what: str, upgrade: Callable[[Any], Any] | None) -> T:
    try:
        return codec.load(upgrade(data) if upgrade else data, kind)
    except WaywornError as fault:
        raise WaywornError(f"{what} cannot be used: {fault}") from None
