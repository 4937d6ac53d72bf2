"""Mending a rule rewrites no journal: not by an undo, a merge, a restore or a lost checkpoint."""

from dataclasses import replace

import pytest

from tests.support.devices import BROM, HOUR, TAM, YSOLDE, Room, party, sync
from tests.support.dice import ones
from wayworn.games.desperation import Desperation
from wayworn.rules.rest import Rest
from wayworn.table.changes.supplies import Ate, Stocked
from wayworn.table.changes.track import Rested, Tired
from wayworn.table.play import camp
from wayworn.table.state import Refused

FIGS = "dried figs"


def lines(device):
    return [each.line for each in device.history() if each.entry.changes][::-1]


@pytest.fixture
def mended(monkeypatch):
    """An evening played, and then a release in which figs are refused and short rests are weak."""
    room = Room()
    gm = room.host(party("desperation"))
    phone = room.guest(gm)
    room.wait(HOUR)
    early = room.time
    room.wait(HOUR)
    gm.do(Tired(BROM, 4), Tired(TAM, 5))
    gm.do(Ate(BROM, FIGS, 1))
    gm.do(Rested(TAM, Rest("short")))

    def refuse(self, table):
        raise Refused("Nobody eats figs.")

    def weaker(self, track):
        return replace(track, fatigue=max(0, track.fatigue - 1))

    monkeypatch.setattr(Ate, "apply", refuse)
    monkeypatch.setattr(Desperation, "after_short_rest", weaker)
    return room, gm, phone, early


def test_undo_redo_a_restore_and_lost_checkpoints_leave_it_as_it_was(mended):
    room, gm, _, _ = mended
    table, journal = gm.table, lines(gm)
    assert (gm.fatigue(), gm.has(FIGS), gm.fatigue(TAM)) == (3, 1, 0)
    for step in (gm.undo, gm.undo, gm.redo, gm.redo):
        step()
    spare = room.device()
    spare.scan(gm.export())
    bare = room.device({k: v for k, v in gm.store.records.items() if "/check" not in k})
    for device in (gm, spare, bare):
        assert (device.table, lines(device)) == (table, journal)


@pytest.mark.parametrize(
    ("change", "brom", "figs", "tam"),
    [
        (Tired(YSOLDE), 3, 1, 0),
        (Tired(BROM, 2), 5, 1, 0),
        (Tired(TAM), 3, 1, 1),
        (Stocked(BROM, FIGS, 3), 3, 4, 0),
        (Stocked(BROM, FIGS, -2), 4, 0, 0),
    ],
)
def test_what_is_filed_before_an_old_change_leaves_it_the_difference_that_it_made(
    mended, change, brom, figs, tam
):
    room, gm, phone, early = mended
    table, journal, now = gm.table, lines(gm), room.time
    room.time = early
    phone.do(change)
    room.time = now + HOUR
    sync(gm, phone)
    assert (gm.restart().fatigue(), gm.has(FIGS), gm.fatigue(TAM)) == (brom, figs, tam)
    assert not any("Nobody eats" in line for line in lines(gm))
    gm.undo()
    assert (gm.table, lines(gm)[1:]) == (table, journal)


def test_a_merge_leaves_alone_whoever_it_does_not_touch_even_if_tiring_has_changed(
    mended, monkeypatch
):
    room, gm, phone, early = mended
    others, now = gm.table.characters[::2], room.time
    room.time = early
    phone.do(Stocked(YSOLDE, FIGS, 1))
    room.time = now + HOUR
    monkeypatch.setattr(Desperation, "tire", lambda self, sheet, track, *_: track)
    gm.scan(phone)
    assert gm.table.characters[::2] == others


def test_undone_entries_read_as_they_did():
    gm = Room().host(party())
    for _ in range(2):
        gm.make(camp.night, camp.Plan(), ones)
    told = lines(gm)
    gm.undo()
    gm.undo()
    assert lines(gm.restart()) == told
