"""A store holds no more than it must, and a damaged one gives back all that it can."""

import asyncio
import json
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.campaigns import long_host
from tests.support.devices import BROM, TAM, Room, agree, party, run, sync
from wayworn.app import receive
from wayworn.app.receive.reading import read
from wayworn.app.shelf import Shelf, rescue
from wayworn.device.native.store import SqliteStore
from wayworn.device.store import StoreError
from wayworn.errors import WaywornError
from wayworn.formats import files
from wayworn.storage.tidying import volumes_of
from wayworn.table.changes.supplies import PurseChanged

OLD_SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"


def volumes(device):
    return run(volumes_of(device.store, device.open.id))


@pytest.fixture
def replaced():
    """A GM who restored a long backup over a later table, and undid that."""
    gm = long_host(Room(), 1200)
    backup = gm.export()
    gm.do(PurseChanged(BROM, 5))
    gm.scan(backup)
    gm.undo()
    return gm, backup


@pytest.mark.parametrize("writes", range(5))
@pytest.mark.parametrize("has_table", [True, False])
def test_a_restore_killed_at_any_write_leaves_nothing_by_the_next_launch(
    replaced, writes, has_table, monkeypatch
):
    monkeypatch.setattr("wayworn.app.receive.backup.IN_A_WRITE", 300)
    gm, backup = replaced
    device = gm if has_table else gm.room.host(party())
    before, preview = dict(device.store.records), device.look(backup)
    device.store.writes_left = writes
    with pytest.raises(StoreError):
        device.apply(preview)
    device.store.writes_left = float("inf")
    assert device.restart().store.records == before
    if has_table:
        purse = gm.purse()
        assert (gm.redo(), gm.purse()) == ("Redone: the table is replaced again", purse - 5)


def test_a_restore_that_fills_the_disk_leaves_the_live_table_room_to_save(tmp_path):
    asyncio.run(fill_the_disk(tmp_path))


async def fill_the_disk(tmp_path):
    backup, store = long_host(Room(), 3000).export(), SqliteStore(tmp_path / "tables.db")
    shelf = await Shelf.open(store)
    table = await shelf.create(party())
    await store._run(lambda: store._db.execute("PRAGMA max_page_count = 150"))
    with pytest.raises(StoreError, match="full"):
        await receive.apply(shelf, await receive.preview(shelf, table, read(backup)))
    for _ in range(200):
        await table.commit(lambda _: [PurseChanged(BROM, 1)])
    keys = sqlite3.connect(tmp_path / "tables.db").execute("SELECT key FROM records")
    assert {key.split("/")[1] for (key,) in keys if key.startswith("table/")} == {table.id}


def test_only_the_last_replaced_volume_is_kept_and_undo_stops_there(replaced):
    gm, backup = replaced
    for coins in range(1, 5):
        gm.do(PurseChanged(BROM, coins))
        purse = gm.purse()
        gm.scan(backup)
        assert len(volumes(gm)) == 2
    gm.undo()
    assert gm.purse() == purse
    gm.undo()
    assert not gm.restart().open.can_undo


def test_a_restore_made_while_another_could_be_redone_is_the_one_that_redo_finds(replaced):
    gm, _ = replaced
    other = gm.room.device()
    other.scan(gm.export())
    other.do(PurseChanged(BROM, 70))
    gm.scan(other.export())
    assert len(volumes(gm)) == 2
    gm.undo()
    gm.restart().redo()
    assert gm.table == other.table


@pytest.mark.parametrize(("limit", "most"), [("MOST_BYTES", 5000), ("MOST_ENTRIES", 50)])
def test_whatever_is_exported_is_imported_however_large(monkeypatch, limit, most):
    gm = long_host(Room(), 100)
    monkeypatch.setattr(files, limit, most)
    for file in (gm.export(), run(rescue(gm.store))):
        (new := gm.room.device()).scan(file)
        assert new.table == gm.table and len(new.history()) == len(gm.history()) + 1


def damaged(device, *parts, text="{"):
    """The rescue file of a store in which every record with one of these in its key is spoilt."""
    records = device.store.records
    records |= {key: text for key in records if any(part in key for part in parts)}
    return run(rescue(device.store))


@pytest.fixture
def evening():
    room = Room()
    gm = room.host(party())
    phone = room.guest(gm)
    for coins in (1, 20):
        phone.do(PurseChanged(BROM, coins))
        room.wait(3600)
        sync(gm, phone)
    phone.do(PurseChanged(BROM, 300))
    return gm, phone


@pytest.mark.parametrize("parts", [["/head"], ["shelf/"], ["/head", "shelf/", "/check1/"]])
@pytest.mark.parametrize("side", [0, 1], ids=["host", "phone"])
def test_a_table_that_will_not_open_comes_back_and_syncs_each_change_once(evening, parts, side):
    devices = list(evening)
    was, new = devices[side].table, evening[0].room.device()
    preview = new.scan(damaged(devices[side], *parts))
    assert (new.restart().table, new.open.is_host) == (was, side == 0)
    assert any("place in the sync" in each for each in preview.warnings) == ("/head" in parts)
    assert new.open.notices == preview.warnings
    devices[side] = new
    for _ in range(2):
        sync(*devices)
    assert devices[0].purse() == 821 and agree(*devices)


def rescued(device, *parts):
    (new := device.room.device()).scan(damaged(device, *parts))
    return new


def test_a_scan_that_was_undone_is_taken_again_after_a_rescue():
    gm = Room().host(party())
    (phone := gm.room.guest(gm)).do(PurseChanged(BROM, 7))
    gm.scan(phone)
    gm.undo()
    sync(gm := rescued(gm, "/head"), phone)
    assert gm.purse() == phone.purse() == 507


def test_what_counted_before_a_takeover_counts_once_after_a_rescue():
    gm = Room().host(party())
    heir, phone = gm.room.guest(gm), gm.room.guest(gm, TAM)
    phone.do(PurseChanged(TAM, 7))
    gm.scan(phone)
    heir.scan(gm)
    heir.take_over()
    sync(heir := rescued(heir, "000002/head"), phone)
    assert heir.purse(TAM) == 507


def test_a_phone_that_has_only_joined_does_not_come_back_as_the_host():
    gm = Room().host(party())
    assert not rescued(gm.room.guest(gm), "/head", "shelf/").open.is_host


def test_an_undone_restore_comes_back_if_nothing_else_can(replaced):
    gm, _ = replaced
    assert "restored and then undone" in rescued(gm, "/000001/").open.notices[0]


def test_a_restore_that_was_left_behind_is_still_swept_after_another_table_is_made(replaced):
    gm, backup = replaced
    device = gm.room.device()
    preview, device.store.writes_left = device.look(backup), 2
    with pytest.raises(StoreError):
        device.apply(preview)
    device.store.writes_left = float("inf")
    run(device.shelf.create(party()))
    assert not [key for key in device.restart().store.records if gm.open.id in key]


@pytest.mark.parametrize("name", ["full-vigil-store.json", "full-secret-phone-store.json"])
def test_a_first_release_store_that_has_lost_its_heads_comes_back(name):
    records = json.loads((OLD_SAMPLES / name).read_bytes())["records"]
    whole = Room().device(records)
    spoilt = records | {key: "{" for key in records if "/head" in key}
    (new := Room().device()).scan(files.rescue_file(spoilt))
    assert (new.table, new.open.is_host) == (whole.table, whole.open.is_host)


def test_a_rescue_mends_the_device_that_it_came_from(evening):
    gm, _ = evening
    was, file = gm.table, damaged(gm, "/head")
    with pytest.raises(WaywornError, match="too damaged"):
        gm.restart()
    gm.open = None
    gm.scan(file)
    assert gm.restart().table == was and not gm.open.can_undo


def test_the_preview_counts_the_events_that_cannot_be_read():
    gm = long_host(Room(), 100)
    keys = [key for key in sorted(gm.store.records) if "/entry/" in key]
    preview = (new := gm.room.device()).scan(damaged(gm, *keys[3:5]))
    assert new.table == gm.table
    assert [
        each for each in preview.warnings if "2 events of its journal could not be read" in each
    ]


def test_a_volume_with_nothing_left_gives_way_to_the_one_before_and_says_so():
    gm = Room().host(party())
    backup = gm.export()
    gm.do(PurseChanged(TAM, 9))
    gm.scan(backup)
    preview = (new := gm.room.device()).scan(damaged(gm, "/000002/"))
    assert new.purse(TAM) == 509 and "before it was last replaced" in preview.warnings[0]


def test_a_table_with_nothing_left_is_named_and_the_others_come_back():
    gm = Room().host(party())
    with pytest.raises(WaywornError, match="The Road is too damaged"):
        gm.room.device().look(damaged(gm, "table/"))
    run(gm.shelf.create(replace(party(), name="Second")))
    preview = (new := gm.room.device()).scan(run(rescue(gm.store)))
    assert new.table.name == "Second" and "The Road is too damaged" in preview.warnings[0]
