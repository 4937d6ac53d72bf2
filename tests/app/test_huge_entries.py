"""An entry of very many changes is stored as a digest and parts. Nobody should be able to tell."""

import json
import random

import pytest

from tests.support.campaigns import enlarged, next_move
from tests.support.devices import BROM, RATIONS, TAM, Room, party, run, sync
from tests.support.dice import ones
from wayworn.app.reports import story
from wayworn.app.shelf import rescue
from wayworn.errors import WaywornError
from wayworn.rules.clock import DAY, HOUR
from wayworn.storage import bulk, records
from wayworn.table import journal
from wayworn.table.changes.supplies import PurseChanged
from wayworn.table.play import camp, moves
from wayworn.table.play.passing import time_passes


def skipped(characters=12):
    gm = Room().host(enlarged(party(), characters))
    gm.do(PurseChanged(BROM, 1))
    before = gm.table
    line = gm.make(camp.days_pass, 30, "bed", ones)
    return gm, before, line


def page(device, topic="Everything", who=None):
    folds, _ = run(story.journal_page(device.open, None, story.matching(topic, who)))
    return [(f.line, f.entry.void, bool(f.concerns), f.after.table) for f in folds]


def keys_with(device, part):
    return [key for key in sorted(device.store.records) if part in key and "aside" not in key]


def test_a_launch_the_journal_and_undo_leave_its_changes_unread(monkeypatch):
    gm, before, line = skipped()
    after = gm.table
    with monkeypatch.context() as patch:
        patch.delattr(bulk, "filled")
        assert page(gm.restart())[0] == (line, False, True, after)
        gm.do(PurseChanged(BROM, 1))
        assert page(gm, "Rest", TAM) == [(line, False, True, after)]
        gm.undo()
        gm.undo()
        assert gm.table == gm.restart().table == before
        assert (line, True, False, before) in page(gm)
    gm.redo()
    assert gm.table == gm.restart().table == after


@pytest.mark.parametrize("way", ["backup", "rescue file"])
@pytest.mark.parametrize("is_undone", [False, True])
def test_it_is_passed_on_whole(way, is_undone):
    gm, _, _ = skipped()
    if is_undone:
        gm.undo()
    new = gm.room.device()
    new.scan(gm.export() if way == "backup" else run(rescue(gm.store)))
    assert new.restart().table == gm.table
    ours, theirs = (json.loads(each.export())["journal"] for each in (gm, new))
    assert ours == theirs[:-1]
    assert len(ours[2]["changes"]) == len(ours[2]["outcomes"]) == 30 + 2 * 30 * 12


@pytest.mark.parametrize("harm", ["garbled", "gone"])
def test_a_lost_part_is_reported_as_one_lost_event_and_the_table_stands(harm):
    gm, _, _ = skipped()
    gm.do(PurseChanged(BROM, 1))
    table, key = gm.table, keys_with(gm, "/bulk/")[1]
    run(
        gm.store.write({key: "{"}) if harm == "garbled" else gm.store.write({}, [records.only(key)])
    )
    new = gm.room.device()
    assert "1 event of its journal could not" in new.scan(run(rescue(gm.store))).warnings[0]
    assert len(json.loads(gm.restart().export())["journal"]) == 3
    assert "damaged record" in gm.open.notices[0]
    assert gm.restart().table == new.table == table


def test_once_lost_it_can_be_undone_for_good_and_not_redone():
    gm, before, _ = skipped()
    run(gm.store.write({keys_with(gm, "/bulk/")[0]: "{"}))
    gm.history()
    gm.undo()
    assert gm.table == gm.restart().table == before
    with pytest.raises(WaywornError, match="damaged"):
        gm.redo()
    assert (gm.restart().table, gm.open.can_redo) == (before, False)


def test_one_that_was_stored_whole_stays_whole_when_it_is_folded_again(monkeypatch):
    """A migration stores them so."""
    with monkeypatch.context() as patch:
        patch.setattr(journal, "MANY_CHANGES", 10_000)
        gm, _, _ = skipped()
        gm.do(PurseChanged(BROM, 1))
    before = json.loads(gm.export())["journal"][2]
    assert not keys_with(gm, "/bulk/")
    gm.undo()
    assert keys_with(gm, "/bulk/")
    assert json.loads(gm.restart().export())["journal"][2] == before
    assert not gm.open.notices


def test_it_is_folded_again_if_its_checkpoint_is_lost():
    gm, _, _ = skipped()
    gm.do(PurseChanged(BROM, 1))
    table, lines = gm.table, page(gm)
    run(gm.store.write({}, [records.only(key) for key in keys_with(gm, "/check1/")]))
    assert (gm.restart().table, page(gm)) == (table, lines)


def test_one_change_out_of_bounds_in_a_late_part_stores_nothing():
    gm, _, _ = skipped(3)
    stored = dict(gm.store.records)
    with pytest.raises(WaywornError, match="who"):
        gm.do(*[PurseChanged(BROM, 1)] * 450, PurseChanged(-1, 1))
    assert gm.store.records == stored


def test_storing_it_pauses_often_and_only_moves_forward():
    gm, shown = Room().host(enlarged(party(), 60)), []

    async def progress(done):
        shown.append(done)

    run(gm.open.commit(lambda table: time_passes(table, 30 * DAY, ones), progress))
    assert shown == sorted(shown)
    assert shown[-1] == 1
    assert len(shown) >= 3 * 1800 / 200


def an_evening(seed):
    room, dice, seen = Room(seed), random.Random(seed), []
    gm = room.host(party("desperation", hunger=dice.random() < 0.5))
    phone = room.guest(gm)
    acts = (
        lambda: gm.make(next_move, dice),
        lambda: gm.make(camp.days_pass, 3, "bed", ones),
        lambda: phone.make(moves.buy, BROM, RATIONS, 2),
        lambda: phone.do(PurseChanged(BROM, 1), PurseChanged(BROM, 2), PurseChanged(BROM, 4)),
        lambda: sync(gm, phone),
        lambda: gm.answer(dice.choice(("once", "both"))),
        gm.undo,
        gm.redo,
        phone.undo,
        phone.redo,
        gm.restart,
    )
    for _ in range(60):
        room.wait(dice.choice((5, HOUR)))
        try:
            dice.choice(acts)()
        except WaywornError as refusal:
            seen.append(str(refusal))
        seen += [gm.table, phone.table, page(gm), page(gm, "Food", BROM), page(phone)]
    return [*seen, gm.export()], keys_with(gm, "/bulk/")


@pytest.mark.parametrize("seed", range(8))
def test_an_evening_goes_the_same_when_almost_every_entry_is_stored_that_way(seed, monkeypatch):
    usual, parts = an_evening(seed)
    assert not parts
    monkeypatch.setattr(journal, "MANY_CHANGES", 1)
    as_digests, parts = an_evening(seed)
    assert parts
    assert as_digests == usual
