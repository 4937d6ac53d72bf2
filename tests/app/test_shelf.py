"""A device's tables, and what is left of them when the store is damaged or fails."""

import json
from dataclasses import replace

import pytest

from tests.support.campaigns import long_backup, long_host
from tests.support.devices import BROM, TAM, Room, party, run, sync
from wayworn.app import receive, sending
from wayworn.app.receive.reading import read
from wayworn.app.shelf import rescue
from wayworn.device.store import StoreError
from wayworn.errors import WaywornError
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.party import TableEdited
from wayworn.table.changes.supplies import PurseChanged
from wayworn.table.changes.track import Tired
from wayworn.table.secrecy import table_for_players

SET_ASIDE = "Set aside 1 damaged record. Check the table, and back it up."


def keys_with(device, part):
    return sorted(key for key in device.store.records if part in key and "aside" not in key)


def test_tables_preferences_and_the_last_one_opened_are_remembered():
    device = Room().host(party())
    first = device.open
    second = run(device.shelf.create(party("sleepless"), playing=TAM))
    run(second.commit(lambda _: [TableEdited("name", "A solo")]))
    run(device.shelf.set_pref("theme", "light"))
    assert device.restart().open.playing == TAM
    run(device.shelf.open_table(first.id))
    shelf = device.restart().shelf
    assert [(each.name, each.system) for each in shelf.listings] == [
        ("A solo", "sleepless"),
        ("The Road", "vigil"),
    ]
    assert (shelf.last, shelf.prefs) == (first.id, {"theme": "light"})


def test_deleting_can_be_taken_back_until_the_table_is_purged():
    device = Room().host(party())
    device.do(Tired(BROM))
    id = device.open.id
    run(device.shelf.delete(id))
    assert (device.restart().open, device.shelf.listings[0].deleted) == (None, True)
    run(device.shelf.undelete(id))
    assert device.restart().fatigue() == 1
    run(device.shelf.purge(id))
    assert device.restart().shelf.listings == ()
    assert not [key for key in device.store.records if id in key]


def test_a_store_from_a_newer_release_is_left_alone_and_can_still_be_rescued():
    device = Room().host(party())
    device.store.records["device/version"] = "3"
    with pytest.raises(WaywornError, match="Update the app"):
        device.restart()
    assert json.loads(run(rescue(device.store)))["records"] == device.store.records


class TestDamage:
    @pytest.mark.parametrize("damage", ["", "{", "null", "[]", '{"at": "x"}', "[" * 100_000])
    def test_a_damaged_entry_is_set_aside_and_reported_and_the_rest_opens(self, damage):
        gm = Room().host(party())
        gm.do(Tired(BROM))
        gm.do(Tired(TAM))
        key = keys_with(gm, "/entry/")[1]
        gm.store.records[key] = damage
        assert (gm.restart().fatigue(), gm.fatigue(TAM), gm.open.notices) == (0, 1, (SET_ASIDE,))
        assert gm.store.records["aside/" + key] == damage
        assert gm.restart().open.notices == (SET_ASIDE,)
        run(gm.open.dismiss_notices())
        assert gm.open.notices == gm.restart().open.notices == ()
        assert damage in json.loads(run(rescue(gm.store)))["records"].values()

    def test_no_one_record_stops_play_undo_sync_or_a_backup(self):
        room = Room()
        gm = long_host(room, 36, party(), played=3)
        phone = room.guest(gm)
        phone.do(PurseChanged(BROM, 5))
        sync(gm, phone)
        phone.do(PurseChanged(BROM, 7))
        for original, other in ((gm, phone), (phone, gm)):
            for key in original.store.records.keys() - {"device/last"}:
                device = room.device({**original.store.records, key: "damaged"})
                twin = room.device(other.store.records)
                if "/entry/" not in key:
                    assert device.table == original.table
                device.do(PurseChanged(TAM, 1))
                device.undo()
                host, guest = (device, twin) if original is gm else (twin, device)
                # The first look finds the damage, after which the table may read differently.
                host.look(guest)
                sync(host, guest)
                # The party code asks again for an entry that the host could not read.
                sync(host, guest)
                assert guest.table == table_for_players(host.table)
                spare = room.device()
                spare.scan(host.export())
                assert spare.table == host.table

    def test_checkpoints_can_be_thrown_away_and_are_made_again(self):
        room = Room()
        gm = long_host(room, 100)
        bare = room.device({k: v for k, v in gm.store.records.items() if "/check" not in k})
        assert (bare.table, bare.open.notices) == (gm.table, ())
        bare.do(ClockMoved())
        assert keys_with(bare, "/check") == keys_with(gm, "/check")

    def test_a_backup_mends_a_table_that_cannot_open(self):
        gm = Room().host(party())
        gm.do(Tired(BROM))
        backup = gm.export()
        gm.store.records.update(dict.fromkeys(keys_with(gm, "/head"), ""))
        with pytest.raises(WaywornError, match="too damaged to open"):
            gm.restart()
        gm.open = None
        gm.scan(backup)
        assert (gm.restart().fatigue(), len(gm.shelf.listings)) == (1, 1)


class TestBackups:
    def test_a_backup_brings_back_the_table_and_its_whole_journal(self):
        room = Room()
        gm = long_host(room, 120)
        phone = room.guest(gm)
        gm.do(Tired(TAM))
        phone.do(Tired(TAM))
        sync(gm, phone)
        gm.do(Tired(BROM))
        gm.undo()
        spare = room.device()
        spare.scan(backup := gm.export())
        assert spare.restart().table == gm.table
        assert spare.history()[1:] == gm.history()
        assert spare.look(backup).case == gm.look(backup).case == "nothing new"

    def test_an_edited_backup_gives_the_table_that_it_shows(self):
        gm = Room().host(party())
        data = json.loads(gm.export())
        data["table"]["characters"][0]["purse"] = 7
        gm.scan(json.dumps(data))
        assert gm.restart().table.character(BROM).purse == 7

    def test_a_restore_cut_off_at_any_write_leaves_the_table_as_it_was(self, monkeypatch):
        monkeypatch.setattr("wayworn.app.receive.backup.IN_A_WRITE", 300)
        room = Room()
        gm, backup = long_host(room, 30), long_backup(1_200, seed=1)
        for writes in range(4):
            device = room.device(gm.store.records)
            preview, device.store.writes_left = device.look(backup), writes
            with pytest.raises(StoreError):
                device.apply(preview)
            assert device.table == device.restart().table == gm.table
        device.store.writes_left = 10
        device.scan(backup)
        assert len(device.restart().history()) == 1_201

    def test_export_and_import_show_their_progress(self):
        shown = []

        async def progress(done):
            shown.append(round(done, 1))

        device = Room().device()
        preview = run(
            receive.preview(device.shelf, None, read(long_backup(1_200)), False, progress)
        )
        run(
            sending.export_file(run(receive.apply(device.shelf, preview, None, progress)), progress)
        )
        assert shown == [0.2, 0.3, 0.5, 0.7, 0.8, 1] * 3 + [1]


class TestRescue:
    def test_every_table_comes_back_once(self):
        room = Room()
        old = long_host(room, 70)
        run(old.shelf.create(replace(party("sleepless"), name="Second")))
        new = room.device()
        new.scan(file := run(rescue(old.store)))
        assert new.restart().table.name == "Second"
        assert new.shelf.listings == old.shelf.listings
        assert run(new.shelf.peek(old.open.id)).table == old.table
        assert not new.look(file).can_apply

    def test_a_phones_unsent_events_count_once_even_if_the_old_phone_carries_on(self):
        room = Room()
        gm = room.host(party())
        old = room.guest(gm)
        old.do(PurseChanged(BROM, 1))
        new = room.device()
        new.scan(run(rescue(old.store)))
        old.do(PurseChanged(BROM, 20))
        new.do(PurseChanged(BROM, 300))
        sync(gm, old, new)
        assert new.table.character(BROM).purse == 821
