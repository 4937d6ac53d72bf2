"""Committing, undoing and reading the journal."""

import asyncio
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.campaigns import long_host, next_move
from tests.support.devices import BROM, DAY, TAM, YEAR, Room, party, run
from wayworn.app import sending
from wayworn.device.store import StoreError
from wayworn.errors import WaywornError
from wayworn.games import SYSTEMS
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.party import Noted, TableEdited
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import Tired
from wayworn.table.journal import Stretch


@pytest.fixture
def gm():
    return Room().host(party())


def test_a_commit_is_one_write_and_outlasts_the_app(gm):
    writes = gm.store.writes
    assert gm.do(Tired(BROM, 2)) == "Brom drops to -2"
    assert gm.store.writes == writes + 1
    assert (gm.restart().fatigue(), gm.open.last_line) == (2, "Brom drops to -2")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (Ate(BROM, "melon"), "Brom has no Melon left."),
        (Tired(BROM, 0), "points must be from 1 to 100."),
        (Noted("\ud800"), "text holds a character that cannot be shown."),
        (TableEdited("name", " "), "Table name cannot be blank."),
    ],
)
def test_one_bad_change_stops_them_all(gm, change, message):
    stored = dict(gm.store.records)
    with pytest.raises(WaywornError, match=message):
        gm.do(Tired(TAM), change)
    assert (gm.fatigue(TAM), gm.store.records) == (0, stored)


def test_nothing_is_shown_that_the_store_refused(gm):
    gm.do(Tired(BROM))
    gm.store.writes_left = 0
    for step in (lambda: gm.do(Tired(BROM)), gm.undo):
        with pytest.raises(StoreError):
            step()
        assert (gm.fatigue(), gm.open.last_line) == (1, "Brom drops to -1")
    spare = gm.room.device()
    spare.scan(gm.export())
    assert spare.fatigue() == 1


def test_taps_made_together_each_see_the_one_before(gm):
    write = gm.store.write

    async def slow_write(*details):
        await asyncio.sleep(0)
        await write(*details)

    async def taps():
        def double(table):
            return [ClockMoved(table.clock)]

        await asyncio.gather(*(gm.open.commit(double) for _ in range(3)))

    gm.store.write, start = slow_write, gm.table.clock
    asyncio.run(taps())
    assert gm.table.clock == 8 * start


def test_a_host_adds_the_collapse_and_a_guest_cannot_move_the_clock(gm):
    phone = gm.room.guest(gm)
    assert "Brom collapses" in gm.do(Tired(BROM, 4))
    assert phone.do(Tired(BROM, 4)) == "Brom is pushed to collapse"
    with pytest.raises(WaywornError, match="Only the GM"):
        phone.do(ClockMoved())


def test_the_journal_keeps_its_order_when_the_clock_runs_backwards(gm):
    for text, wrong_by in (("first", YEAR), ("second", -YEAR), ("third", 0)):
        gm.wrong_by = wrong_by
        gm.do(Noted(text))
    assert [each.line for each in gm.restart().history(3)] == ["third", "second", "first"]


def test_undo_is_itself_in_the_journal_and_a_new_action_ends_redo(gm):
    assert not gm.open.can_undo
    gm.do(Tired(BROM))
    gm.undo()
    assert (gm.open.can_undo, gm.open.can_redo) == (False, True)
    gm.do(Tired(TAM))
    assert [(each.line, each.entry.void, len(each.done)) for each in gm.history()] == [
        ("Tam drops to -1", False, 1),
        ("Undone: Brom drops to -1", False, 0),
        ("Brom drops to -1", True, 0),
        ("The Road begins", False, 0),
    ]
    with pytest.raises(WaywornError, match="nothing to redo"):
        gm.redo()


def test_pages_join_up_into_the_whole_journal():
    gm, pages = long_host(Room(), 150), []
    while page := run(gm.open.history(pages[-1].entry.key if pages else None, 17)):
        pages += page
    assert pages == gm.history()
    assert len(pages) == 150
    assert pages[0].done[-1].after == gm.table


def test_a_backup_is_old_after_a_week_with_play_in_it(gm):
    gm.room.wait(8 * DAY)
    assert not gm.open.backup_is_old
    for _ in range(20):
        gm.do(ClockMoved())
    assert gm.open.backup_is_old
    run(sending.mark_backed_up(gm.open))
    assert not gm.restart().open.backup_is_old


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=8, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 2**32))
def test_undo_restores_the_exact_state_and_refolding_gives_the_live_one(system, seed):
    gm, dice = Room(seed).host(party(system)), random.Random(seed)
    states, depth = [gm.table], 0
    for _ in range(120):
        step = dice.choices(("do", "undo", "redo", "restart"), (6, 3, 2, 1))[0]
        if step == "do":
            gm.make(next_move, dice)
            depth += 1
            states[depth:] = [gm.table]
        elif step == "undo" and gm.open.can_undo:
            gm.undo()
            depth -= 1
        elif step == "redo" and gm.open.can_redo:
            gm.redo()
            depth += 1
        else:
            gm.restart()
        assert gm.table == states[depth]
        assert (gm.open.can_undo, gm.open.can_redo) == (depth > 0, depth < len(states) - 1)
    entries = tuple(run(gm.open.volume.entries()))
    assert Stretch(None, entries).folded()[-1].after == gm.open.volume.now


def traffic(events):
    """The rows that each everyday action reads and writes."""
    room = Room()
    gm = long_host(room, events)
    phone = room.guest(gm)
    room.wait(600)
    phone.do(Tired(BROM))
    middle = gm.history(events // 2)[-1].entry.key
    actions = (
        gm.restart,
        lambda: gm.do(ClockMoved()),
        gm.undo,
        lambda: gm.scan(phone),
        gm.code,
        lambda: run(gm.open.history(middle)),
    )
    counts = []
    for action in actions:
        before = gm.store.rows_read + gm.store.rows_written
        action()
        counts.append(gm.store.rows_read + gm.store.rows_written - before)
    return counts


def test_no_everyday_action_touches_more_of_a_longer_journal():
    # The two lengths, and their halves, lie equally far past a checkpoint.
    short, long = traffic(300), traffic(300 + 64 * 40)
    assert long == short
    assert max(long) < 500
