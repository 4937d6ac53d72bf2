"""Previews and lists that come in parts must end as if they had come at once."""

import asyncio
import math
import random
import re

import pytest

from tests.support.campaigns import enlarged
from tests.support.devices import WatchedStore
from tests.ui.driver import Driver, sample
from wayworn.app import sending
from wayworn.app.starters import sample_table
from wayworn.device.shell import Press
from wayworn.rules.clock import DAY
from wayworn.ui import working


async def large(characters, system="vigil", store=None):
    gm = await Driver(store, width=1180).open()
    gm.app.enter(await gm.app.shelf.create(enlarged(sample_table(system), characters)))
    return await gm.settle()


def hours_awake(gm):
    return [int(hours) for hours in re.findall(r"(\d+) hours? awake", gm.text)]


@pytest.fixture
def gate(monkeypatch):
    """Once cleared, it holds long work between two of its parts."""
    opened, usual = asyncio.Event(), working.let_taps_in

    async def wait():
        await opened.wait()
        await usual()

    opened.set()
    monkeypatch.setattr(working, "let_taps_in", wait)
    return opened


async def test_a_usual_party_waits_for_nothing(gate):
    gate.clear()
    gm = await sample(width=1180)
    await gm.tap("Camp", "Days pass normally", "Apply")
    assert "Clock: Day 4, 09:00" in gm.text


async def test_a_long_preview_shows_progress_and_cannot_be_applied_until_it_is_whole(gate):
    gm = await large(40)
    await gm.tap("Camp", "Days pass normally")
    gate.clear()
    await gm.type("Days", "30")
    assert "Working it out: 8%" in gm.text
    assert "Apply" not in dict(gm.buttons())
    await gm.type("Days", "20")
    gate.set()
    await gm.settle()
    assert "Day 21, 09:00" in gm.text
    before = gm.app.table
    await gm.press(*[gm.button("Apply")] * 2)
    assert (gm.app.table.clock - before.clock, gm.app.message) == (20 * DAY, None)
    await gm.tap("Undo")
    assert gm.app.table == before


async def test_an_undo_under_a_long_preview_starts_it_again(gate):
    gm = await large(40)
    await gm.tap("Next turn", re.compile("^Clock"))
    gate.clear()
    await gm.type("Day", "21")
    await gm.tap("Undo")
    gate.set()
    await gm.settle()
    await gm.tap("Set to Day 21, 09:00")
    assert "Clock: Day 21, 09:00" in gm.text


async def storing_a_month(gm):
    """Gives the tap on Apply, once it has got as far as its first pause."""
    await gm.tap("Camp", "Days pass normally")
    await gm.type("Days", "30")
    applying = asyncio.ensure_future(gm.press(gm.button("Apply")))
    for _ in range(5):
        await asyncio.sleep(0)
    assert gm.app.table.today == 1
    return applying


async def test_a_tap_while_a_long_move_is_stored_is_taken_after_it(monkeypatch):
    monkeypatch.setattr("wayworn.progress.PROGRESS_SECONDS", math.inf)
    gm = await large(40)
    applying = await storing_a_month(gm)
    await gm.tap("Sync")
    await applying
    assert (gm.app.table.today, [each.title for each in gm.app.stack]) == (31, ["Sync"])


@pytest.mark.parametrize("fails", [False, True])
async def test_the_screen_is_off_while_progress_shows_and_on_again_however_it_ends(
    fails, monkeypatch
):
    monkeypatch.setattr("wayworn.progress.PROGRESS_SECONDS", -1)
    gm = await large(10, store=(store := WatchedStore()))
    store.writes_left = 0 if fails else math.inf
    applying = await storing_a_month(gm)
    assert ("Storing: " in gm.text, gm.buttons()) == (True, [])
    gm.shell.back()
    assert gm.app.is_off
    await applying
    assert ("Storing: " in gm.text, "The store is full" in gm.text) == (False, fails)
    assert gm.app.table.today == (1 if fails else 31)
    await gm.tap("Sync")


@pytest.mark.parametrize("name", ["Add fatigue to Brom", "Undo", "Sync"])
@pytest.mark.parametrize("is_the_same_table", [False, True])
async def test_a_tap_that_waited_for_a_restore_does_nothing_to_the_restored_table(
    name, is_the_same_table, monkeypatch
):
    gm = await sample(width=1180)
    saved = (gm if is_the_same_table else await large(8)).app.opened
    table, backup = saved.table, await sending.export_file(saved)
    await gm.tap("Add fatigue to Wren")
    await gm.pick_file("backup.json", backup.content)
    disk, write = asyncio.Event(), gm.store.write

    async def slowly(*batch):
        await disk.wait()
        await write(*batch)

    monkeypatch.setattr(gm.store, "write", slowly)
    restoring = asyncio.ensure_future(gm.tap("Apply"))
    await gm.settle()
    gm.shell.back()
    await gm.settle()
    gm.shell.press = Press(has_moved=True)
    waiting = asyncio.ensure_future(gm.tap(name))
    await gm.settle()
    disk.set()
    await asyncio.gather(restoring, waiting)
    assert (gm.app.table, gm.app.stack) == (table, [])
    assert "your last tap did not count" in gm.text


async def test_a_starving_army_is_not_named_one_by_one():
    gm = await large(40)
    await (await storing_a_month(gm))
    assert re.fullmatch(
        r"No ration for (\w[^,]+ days\), ){9}[^,]+ and 30 others", gm.app.opened.news
    )
    assert gm.text.count("No ration for") == 1


async def test_the_rows_in_view_come_first(gate):
    gm = await large(40, "sleepless")
    first = hours_awake(gm)
    gate.clear()
    await gm.tap("An hour passes")
    at_once = working.ROWS_AT_ONCE
    assert hours_awake(gm) == [hours + 1 for hours in first[:at_once]] + first[at_once:]
    gate.set()
    await gm.settle()
    assert (hours_awake(gm), len(first)) == ([hours + 1 for hours in first], 40)


async def test_a_screen_that_is_come_back_to_is_drawn_from_the_top_again(gate):
    gm = await large(40, "sleepless")
    everyone = hours_awake(gm)
    await gm.tap("Journal")
    gate.clear()
    await gm.tap("Table")
    assert hours_awake(gm) == everyone[: working.ROWS_AT_ONCE]
    gate.set()
    await gm.settle()
    assert hours_awake(gm) == everyone


@pytest.mark.parametrize("system", ["vigil", "desperation", "sleepless", "ladder"])
async def test_after_any_taps_a_long_list_is_as_a_fresh_launch_draws_it(system):
    gm, dice = await large(35, system), random.Random(system)
    for _ in range(6):
        names = [name for name, _ in gm.buttons() if name.startswith("Add fatigue")]
        await gm.press(*(gm.button(name) for name in dice.sample(names, 3)))
        await gm.tap(*dice.choice([["Undo"], ["Camp", "Apply"], []]))
    fresh = await Driver(gm.store, width=1180).open()
    rows = [[name for name in each.text.split("\n") if ": fatigue" in name] for each in (gm, fresh)]
    assert rows[0] == rows[1]
    assert len(rows[0]) == 35
