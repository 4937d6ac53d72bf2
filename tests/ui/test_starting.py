"""The last table is read before there is a page, but nothing that needs telling goes untold."""

import json
from pathlib import Path

from tests.ui.driver import Driver, sample
from wayworn.device import Device
from wayworn.device.memory import MemoryStore
from wayworn.storage.volume import HEAD
from wayworn.ui.main import prepare

OLD_STORE = Path(__file__).parents[1] / "samples" / "format-1" / "vigil-store.json"


def watched(store, monkeypatch, name, note):
    """Gives a list, to which each such call adds a note."""
    notes, usual = [], getattr(store, name)

    async def call(*arguments, **options):
        notes.append(note(*arguments))
        return await usual(*arguments, **options)

    monkeypatch.setattr(store, name, call)
    return notes


async def test_the_first_screen_reads_nothing_that_could_have_been_read_before_it(monkeypatch):
    gm = await sample()
    await gm.tap("Add fatigue to Brom")
    blank = await Driver().open()
    start = prepare(Device(gm.store, blank.app.device.decoder, blank.shell))
    await blank.settle()
    reads = [watched(gm.store, monkeypatch, name, str) for name in ("get", "scan")]
    await start(blank.page)
    await blank.settle()
    assert ("Brom: fatigue 1" in blank.text, reads) == (True, [[], []])


async def test_an_old_store_is_converted_only_while_the_page_says_so(monkeypatch):
    gm = Driver(MemoryStore(json.loads(OLD_STORE.read_bytes())["records"]))
    writes = watched(gm.store, monkeypatch, "write", lambda puts, *_: (puts, gm.text))
    await gm.open()
    assert {page.split("\n")[0] for puts, page in writes if puts} == {"Updating your tables"}
    assert "Bróm: fatigue 2" in gm.text


async def test_a_last_table_that_will_not_open_leads_to_the_recovery_page():
    records = (await sample()).store.records
    gm = await Driver(MemoryStore(records | {key: "?" for key in records if HEAD in key})).open()
    assert "too damaged to open" in gm.text
    await gm.tap("Go to the first screen", "Try the sample party")
    assert "Brom: fatigue 0" in gm.text
