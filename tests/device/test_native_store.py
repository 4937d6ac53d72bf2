import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.device import contract
from wayworn.device.native.store import SqliteStore
from wayworn.device.store import StoreError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "store.sqlite3"


@pytest.fixture
def open_store(path):
    async def opener():
        return SqliteStore(path)

    return opener


@pytest.mark.parametrize("check", contract.STORE)
def test_the_contract(check, open_store):
    asyncio.run(check(open_store))


def test_a_write_that_has_returned_survives_the_process_dying(path):
    script = """
import asyncio, os, pathlib, sys
from wayworn.device.native.store import SqliteStore
async def play():
    store = SqliteStore(pathlib.Path(sys.argv[1]))
    await store.claim()
    await store.write({"a": "kept"})
    os._exit(9)
asyncio.run(play())
"""
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert asyncio.run(SqliteStore(path).get("a")) == "kept"


def test_a_full_store_says_so_and_keeps_what_it_had(open_store):
    async def fill():
        store = await contract.claimed(open_store, {"a": "kept"})
        await store._select("PRAGMA max_page_count = 10")
        with pytest.raises(StoreError, match="disk is full"):
            await store.write({"b": "small", "c": "x" * 1_000_000}, [contract.EVERYTHING])
        await store.write({"d": "fits"})
        return await store.scan(contract.EVERYTHING)

    assert asyncio.run(fill()) == [("a", "kept"), ("d", "fits")]


def test_a_file_that_is_no_database_is_reported_and_left_alone(path):
    path.parent.mkdir()
    path.write_bytes(b"not SQLite" * 100)
    with pytest.raises(StoreError, match="not a database"):
        asyncio.run(SqliteStore(path).claim())
    assert path.read_bytes() == b"not SQLite" * 100


def test_a_damaged_record_does_not_hide_its_neighbours(path, open_store):
    asyncio.run(contract.claimed(open_store, {"a": "1", "b": "2", "c": "3"}))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE records SET value = CAST(x'ff' AS TEXT) WHERE key = 'b'")
    found = asyncio.run(SqliteStore(path).scan(contract.EVERYTHING))
    assert found == [("a", "1"), ("b", "\ufffd"), ("c", "3")]


def test_a_store_from_a_newer_release_asks_for_an_update(path):
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(StoreError, match="update the app"):
        asyncio.run(SqliteStore(path).claim())
