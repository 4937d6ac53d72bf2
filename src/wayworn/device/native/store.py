"""The store as one SQLite file."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from wayworn.device.store import KeyRange, StoreError, Superseded

T = TypeVar("T")

FORMAT = 1
SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS writer (one INTEGER PRIMARY KEY CHECK (one = 1), token TEXT);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
IN_RANGE = "key >= ? AND key < ?"


class SqliteStore:
    """The file is opened on first use, so that a failure reaches the recovery page."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._token = secrets.token_hex(16)
        # One thread keeps the calls in order, and keeps waiting for the disk off the screen's.
        self._thread = ThreadPoolExecutor(max_workers=1)

    async def claim(self) -> None:
        await self._run(
            lambda: self._db.execute("REPLACE INTO writer VALUES (1, ?)", [self._token])
        )

    async def get(self, key: str) -> str | None:
        found = await self._select("SELECT key, value FROM records WHERE key = ?", key)
        return found[0][1] if found else None

    async def scan(
        self, keys: KeyRange, *, limit: int | None = None, reverse: bool = False
    ) -> list[tuple[str, str]]:
        order = "DESC" if reverse else "ASC"
        query = f"SELECT key, value FROM records WHERE {IN_RANGE} ORDER BY key {order} LIMIT ?"
        return await self._select(query, *keys, -1 if limit is None else limit)

    async def write(self, puts: Mapping[str, str], drops: Sequence[KeyRange] = ()) -> None:
        def transact() -> None:
            with self._db as db:
                db.execute("BEGIN IMMEDIATE")
                if db.execute("SELECT token FROM writer").fetchone() != (self._token,):
                    raise Superseded("Wayworn is open in another window, so this one cannot save.")
                db.executemany(f"DELETE FROM records WHERE {IN_RANGE}", drops)
                db.executemany("REPLACE INTO records VALUES (?, ?)", puts.items())

        await self._run(transact)

    @cached_property
    def _db(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self._path, isolation_level=None)
        # One damaged record must not stop a scan from reading its neighbours.
        db.text_factory = lambda raw: raw.decode(errors="replace")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise StoreError("These tables were saved by a newer Wayworn: update the app.")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if version < FORMAT:
            db.executescript(SCHEMA)
        return db

    async def _select(self, query: str, *values: str | int) -> list[tuple[str, str]]:
        return await self._run(lambda: self._db.execute(query, values).fetchall())

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as fault:
            raise StoreError(f"This device's storage is failing: {fault}.") from fault
