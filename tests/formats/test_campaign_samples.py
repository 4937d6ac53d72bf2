"""Four campaigns, in every format, open to the table, journal and undo that 0.1.0 gave them."""

import json
import re
import zlib
from copy import deepcopy
from dataclasses import asdict
from functools import cache
from pathlib import Path

import pytest

from tests.support.devices import Room, WatchedStore, run
from wayworn.app.receive.reading import read
from wayworn.app.shelf import Shelf, rescue
from wayworn.device.store import StoreError
from wayworn.errors import WaywornError
from wayworn.formats import frames
from wayworn.formats.migrations.format_1.shapes import RECORDS
from wayworn.table.changes.base import KINDS

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
every_campaign = pytest.mark.parametrize("name", ["vigil", "desperation", "sleepless", "secret"])
# Where release 0.1.0 guessed, and "Count once" now gives something else.
ASKED_NOW = {"vigil": {"fatigue": 1}, "desperation": {"desperations": 1}}
every_format = pytest.mark.parametrize("version", range(1, frames.VERSION + 1))


def sample(name, part, version=1):
    return (SAMPLES.with_name(f"format-{version}") / f"full-{name}-{part}").read_bytes()


@cache
def expected(name):
    return json.loads(sample(name, "expected.json"))


def rescue_file(name, side, version=1):
    return sample(name, "store.json" if side == "host" else "phone-store.json", version)


def records(name, side="host", version=1):
    return json.loads(rescue_file(name, side, version))["records"]


def device(name, stored=None):
    room = Room()
    room.time = expected(name)["time"]
    return room.device(stored)


def as_format_1(table):
    """Every field that format 1 had, spelled out under the name that it had there."""
    data, game = json.loads(json.dumps(asdict(table))), table.rules.key
    effects = {f"effect_{n}": each for n, each in enumerate(data["rules"].get("effects", ()), 1)}
    data["rules"] = {"system": game, **only(data["rules"] | effects, f"{game} rules")}
    for each, character in zip(data["characters"], table.characters, strict=True):
        del each["fed"], each["watered"], each["slept_alone"]
        each["sheet"] = only(character.sheet.values, "Sheet")
        each["track"] = only(each["track"], f"{game} track")
    data["pot"]["ingredients"] = [only(each, "Ingredient") for each in data["pot"]["ingredients"]]
    data["pot"], data["foods"] = only(data["pot"], "Pot"), [only(e, "Food") for e in data["foods"]]
    return only(data, "Table")


def only(data, record):
    return {field: data[field] for field in RECORDS[record]}


def brief(table):
    return zlib.crc32(json.dumps(as_format_1(table), sort_keys=True).encode())


def journal(opened):
    return [
        [each.entry.key, each.line, each.entry.void, brief(each.after.table) if each.done else None]
        for each in run(opened.history(limit=1000))
    ]


def check_journal(found, wanted, table):
    """Sentences are in today's words, and have to be about whomever they were about."""
    assert [[key, *rest] for key, _, *rest in found] == [[key, *rest] for key, _, *rest in wanted]
    for (_, now, *_), (_, then, *_) in zip(found, wanted, strict=True):
        assert now and "A change" not in now
        left_out = [
            each.name for each in table.characters if each.name in then and each.name not in now
        ]
        assert not left_out or re.search("everyone|the rest", now), (now, then)


def check(opened, view):
    assert (as_format_1(opened.table), opened.unsent) == (view["table"], view["unsent"])
    check_journal(journal(opened), view["journal"], opened.table)


def turned(opened, way):
    steps = []
    while getattr(opened, f"can_{way}"):
        steps.append([run(getattr(opened, way)()), brief(opened.table)])
    return steps


@pytest.fixture(params=["today's rules", "no rules at all"])
def any_rules(request, monkeypatch):
    """Whatever a later release makes of the rules, none of them may be asked about the past."""
    if request.param == "no rules at all":
        for kind in KINDS.values():
            monkeypatch.setattr(kind, "apply", lambda self, table: table)


@every_campaign
@every_format
@pytest.mark.parametrize("side", ["host", "phone"])
@pytest.mark.usefixtures("any_rules")
class TestAStore:
    @pytest.mark.parametrize("checkpoints", [True, False])
    def test_it_opens_to_the_same_table_and_journal(self, name, side, version, checkpoints):
        stored = {
            k: v
            for k, v in records(name, side, version).items()
            if checkpoints or "/check" not in k
        }
        opened = device(name, stored).restart().open
        check(opened, expected(name)[side])
        assert not any("damaged" in notice for notice in opened.notices)

    @pytest.mark.parametrize("way", ["undo", "redo"])
    def test_each_step_of_undo_and_redo_leads_where_it_did(self, name, side, version, way):
        assert (
            turned(device(name, records(name, side, version)).open, way)
            == expected(name)[side][way]
        )

    def test_undoing_it_all_and_redoing_it_all_ends_at_the_last_redo(self, name, side, version):
        opened, view = device(name, records(name, side, version)).open, expected(name)[side]
        start, undos = brief(opened.table), len(view["undo"])
        depth = opened.head.done
        for _ in range(min(undos, depth)):
            run(opened.undo())
        redone = [table for _, table in turned(opened, "redo")]
        assert redone[depth - 1 :] == [start, *(table for _, table in view["redo"])]

    def test_its_rescue_file_opens_too(self, name, side, version):
        spare, view = device(name), expected(name)[side]
        spare.scan(rescue_file(name, side, version))
        assert as_format_1(spare.table) == view["table"]
        check_journal(journal(spare.open)[1:], view["journal"], spare.table)


@every_campaign
@every_format
def test_a_backup_opens_to_the_same_table_and_journal_and_so_does_its_next_export(
    name, version, any_rules
):
    view, file = expected(name)["host"], sample(name, "backup.json", version)
    for restores in (1, 2):
        spare = device(name)
        spare.scan(file)
        assert as_format_1(spare.table) == view["table"]
        check_journal(journal(spare.open)[restores:], view["journal"], spare.table)
        assert not run(spare.open.history(limit=1))[0].entry.start
        file = spare.export()


@every_campaign
@every_format
@pytest.mark.parametrize("extension", ["txt", "json"])
def test_a_party_code_opens_and_a_phone_hands_in_its_changes(name, version, extension):
    party = as_format_1(read(sample(name, f"party.{extension}", version)).table)
    if version > 1:
        # Format 1 sent no lights.
        party["pot"]["ingredients"] = [
            e for e in party["pot"]["ingredients"] if e["kind"] != "light"
        ]
    assert party == expected(name)["party"]
    gm, wanted = device(name, records(name)), deepcopy(expected(name)["after_player_code"])
    gm.scan(sample(name, f"player.{extension}", version))
    gm.answer("once")
    wanted["characters"][0]["track"] |= ASKED_NOW.get(name, {})
    assert as_format_1(gm.table) == wanted


@every_campaign
def test_an_updated_phone_sends_what_it_had_not_sent(name):
    phone = device(name, records(name, "phone"))
    assert read(phone.code()).events == read(sample(name, "player.txt")).events


def test_a_real_indexeddb_opens_with_a_hosts_table_and_a_guests():
    dump = json.loads((SAMPLES / "indexeddb.json").read_bytes())
    wanted = json.loads((SAMPLES / "indexeddb-expected.json").read_bytes())
    stored = next(dict(each["records"]) for each in dump["stores"] if each["name"] == "records")
    for id, view in wanted["tables"].items():
        shelf = Room().device(stored).shelf
        check(opened := run(shelf.peek(id)), view)
        assert (shelf.last, turned(opened, "undo")) == (wanted["last"], view["undo"])


@pytest.mark.parametrize(
    ("name", "side"), [("vigil", "host"), ("secret", "host"), ("vigil", "phone")]
)
def test_an_upgrade_cut_off_at_any_write_loses_nothing_and_carries_on(name, side):
    whole = device(name, records(name, side)).store
    assert whole.writes >= 3
    for writes in range(whole.writes):
        store = WatchedStore(records(name, side))
        store.writes_left = writes
        with pytest.raises(StoreError, match="Your tables are safe"):
            run(Shelf.open(store))
        # Release 0.1.0 opens a store only if it is untouched.
        assert (store.records["device/version"] == "1") == (store.records == records(name, side))
        assert device(name, store.records).store.records == whole.records
        spare = device(name)
        spare.scan(run(rescue(store)))
        assert as_format_1(spare.table) == expected(name)[side]["table"]


def test_an_upgraded_store_is_left_alone_even_if_its_version_is_lost():
    once = device("vigil", records("vigil", "phone")).store.records
    assert device("vigil", once).store.writes == 0
    assert device("vigil", {**once, "device/version": "?"}).store.records == once


def test_no_one_damaged_record_stops_an_upgrade_or_changes_more_than_it_did():
    stored, wanted = records("secret"), expected("secret")["host"]["table"]
    for key in stored.keys() - {"device/last"}:
        gm = device("secret", {**stored, key: '{"at": "damaged"}'})
        assert "/entry/" in key or as_format_1(gm.table) == wanted
        assert gm.history()
        assert read(gm.export()).cover.table == gm.table


def test_a_code_that_names_a_game_that_format_1_lacked_asks_for_an_update():
    _, payload = frames.from_text((SAMPLES / "vigil-party.txt").read_text())
    # The id, host, time and the table's mask, with its name, no foods and a fourth game.
    body = b"A\xfe\xff" + bytes([0, 1, 1, 1, 0, 3])
    text = frames.to_text(payload[:1] + zlib.compress(body, wbits=-15))
    with pytest.raises(WaywornError, match="update the app"):
        read(text.replace(f"WAYWORN{frames.VERSION}", "WAYWORN1"))
