"""What was saved in each format must open in every later release. Never remake these samples.

Each system's samples are of one evening: the backup `before` a phone was scanned, that phone's
`player` code, and the `party` code, `backup` and `store` afterwards.
"""

import asyncio
import json
import shutil
import zlib
from pathlib import Path

import jsonschema
import pytest

from tests.support.devices import HOUR, Room, run
from tests.support.schema import backup_schema
from wayworn.app.receive.reading import read
from wayworn.app.shelf import Shelf
from wayworn.device.native.store import SqliteStore
from wayworn.formats import codec, vocabulary
from wayworn.games import desperation, sleepless, vigil
from wayworn.rules.food import Food
from wayworn.table.changes.base import KINDS
from wayworn.table.journal import Stretch
from wayworn.ui.warming import warm_formats

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "backup.schema.json").read_bytes())
DOOR = desperation.rules.Task("The door", 15, 1)
ENDINGS = {
    "vigil": (1030, vigil.Track(2)),
    "desperation": (1030, desperation.Track(2, long_rest_at=1030, tasks=(DOOR,))),
    "sleepless": (1810, sleepless.Track(2, woke_at=1810, rests=1, tests=1)),
}


def sample(name, version=1):
    return (SAMPLES.with_name(f"format-{version}") / name).read_bytes()


def device_with(*names):
    room = Room()
    room.wait(2 * HOUR)
    device = room.device()
    for name in names:
        device.scan(sample(name))
    return device.restart()


def check_ending(table, tams_fatigue=1):
    assert (table.name, table.rules.throw_every) == ("The Road", 3)
    assert (table.clock, table.characters[0].track) == ENDINGS[table.rules.key]
    assert [
        (each.id, each.name, each.track.fatigue, each.purse, {s.food: s.count for s in each.pack})
        for each in table.characters
    ] == [
        (1, "Bróm", 2, 450, {"dried figs": 2, "eel pie": 2, "trail rations": 1}),
        (2, "Ysolde", 0, 500, {"dried figs": 2, "trail rations": 1}),
        (3, "Tam", tams_fatigue, 500, {"dried figs": 2, "eel pie": 1, "trail rations": 1}),
        (1_234_567_890, "Ίσκα", 0, 0, {}),
    ]
    assert table.foods[-1] == Food("eel pie", "Eel pie", 2, 3, 0.75, 45)
    assert table.foods[0] == Food("trail rations", "Trail rations", 0, 10, 2, 50, True)
    assert len(table.foods) == 44


@pytest.mark.parametrize("system", ENDINGS)
@pytest.mark.parametrize("names", [["backup.json"], ["party.txt"], ["before.json", "player.txt"]])
def test_each_systems_backup_and_codes_open(system, names):
    table = device_with(*(f"{system}-{name}" for name in names)).table
    assert table.rules.key == system
    check_ending(table)


@pytest.mark.parametrize("system", ENDINGS)
def test_a_backups_journal_still_folds_to_its_table(system):
    backup = read(sample(f"{system}-backup.json"))
    table = Stretch(None, tuple(backup.entries())).folded()[-1].after.table
    assert table == backup.cover.table
    assert table.notes == "The ferryman lies"


def test_the_samples_hold_every_kind_of_change_that_format_1_had():
    entries = [
        each for system in ENDINGS for each in read(sample(f"{system}-backup.json")).entries()
    ]
    held = {type(change) for entry in entries for change in entry.changes}
    assert held == {each for each in KINDS.values() if each.kind.number <= 25}


@pytest.mark.parametrize("names", [["party.json"], ["before.json", "player.json"], ["store.json"]])
def test_code_files_and_rescue_files_open(names):
    check_ending(device_with(*(f"vigil-{name}" for name in names)).table)


def test_a_looping_code_opens():
    table = device_with("frames.txt").table
    assert (len(table.characters), table.characters[-1].name) == (200, "Tam 200")


def test_a_browsers_records_open_in_place_with_their_undo():
    gm = Room().device(json.loads(sample("vigil-store.json"))["records"])
    check_ending(gm.table)
    assert gm.undo() == "Undone: Took 6 events from Brom's phone"
    assert (gm.table.characters[0].name, gm.open.notices) == ("Brom", ())


def test_a_phones_records_open_in_place_with_their_unsent_events():
    phone = Room().device(json.loads(sample("vigil-phone-store.json"))["records"])
    # It has yet to hear of the GM's last points.
    check_ending(phone.table, tams_fatigue=0)
    check_ending(device_with("vigil-phone-store.json").table, tams_fatigue=0)
    assert read(phone.code()).events == read(sample("vigil-player.txt")).events
    assert run(phone.open.history())[0].line == "Bróm eats Eel pie"


def test_an_sqlite_store_opens(tmp_path):
    async def last_table():
        path = shutil.copy(SAMPLES / "vigil-store.sqlite", tmp_path)
        shelf = await Shelf.open(SqliteStore(Path(path)))
        return (await shelf.open_table(shelf.last)).table

    check_ending(asyncio.run(last_table()))


def test_the_vocabulary_begins_with_format_1s_starter_pantry():
    foods = codec.dump([Food(**food) for food in vocabulary.FOODS[:44]])
    assert zlib.crc32(json.dumps(foods).encode()) == 0x2D5F41D9


def test_warming_up_leaves_the_formats_as_they_are():
    warm_formats()
    check_ending(read(sample("vigil-party.txt")).table)


class TestSchema:
    def test_it_is_the_one_that_the_reader_implies(self):
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        assert backup_schema() == SCHEMA

    @pytest.mark.parametrize("system", ENDINGS)
    def test_saved_and_fresh_backups_meet_it(self, system):
        name, validator = f"{system}-backup.json", jsonschema.Draft202012Validator(SCHEMA)
        for backup in (
            sample(f"full-{name}", 2),
            device_with(f"{system}-party.txt", name).export(),
        ):
            validator.validate(json.loads(backup))

    @pytest.mark.parametrize("change", [{"did": "flew"}, {"did": "tired", "who": 1, "points": 0}])
    def test_a_wrong_change_does_not(self, change):
        backup = json.loads(sample("full-vigil-backup.json", 2))
        backup["journal"][1]["changes"] = [change]
        assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(backup)
