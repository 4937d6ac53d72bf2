"""Who the host says it has heard from. A tick means stored."""

from dataclasses import replace

import pytest

from tests.support.devices import BROM, FIGS, HOUR, MINUTE, TAM, agree, evening, run, sync
from wayworn.app.round import RollCall
from wayworn.errors import WaywornError
from wayworn.formats.messages import MOST_PHONES, Phone
from wayworn.storage.records import Batch
from wayworn.table.changes.supplies import Gave, PurseChanged
from wayworn.table.changes.track import Tired

NOBODY, ONLY_BROM, BOTH = (
    RollCall((), (BROM, TAM)),
    RollCall((BROM,), (TAM,)),
    RollCall((BROM, TAM), ()),
)


@pytest.fixture
def devices():
    """Both phones were heard an hour ago, and Brom's has one new change."""
    room, gm, brom = evening()
    tam = room.guest(gm, TAM)
    sync(gm, brom, tam)
    room.wait(HOUR)
    brom.do(PurseChanged(BROM, -7))
    return room, gm, brom, tam


def test_each_phone_is_ticked_as_it_is_scanned_even_with_nothing_to_send(devices):
    _, gm, brom, tam = devices
    assert gm.open.roll_call() == NOBODY
    gm.scan(brom)
    assert gm.open.roll_call() == ONLY_BROM
    gm.scan(tam)
    assert gm.open.roll_call() == BOTH


def test_a_cancelled_scan_ticks_nobody_and_its_code_is_taken_later(devices):
    _, gm, brom, _ = devices
    gm.look(code := brom.code())
    assert gm.open.roll_call() == NOBODY
    gm.scan(code)
    assert (gm.open.roll_call(), gm.purse()) == (ONLY_BROM, 493)


def test_a_scan_that_could_not_be_stored_ticks_nobody(devices):
    _, gm, brom, _ = devices
    gm.store.writes_left = 0
    with pytest.raises(WaywornError, match="full"):
        gm.scan(brom)
    assert (gm.open.roll_call(), gm.purse()) == (NOBODY, 500)


@pytest.mark.parametrize("again", ["redo", "scan"])
def test_a_tick_goes_when_its_scan_is_undone(devices, again):
    _, gm, brom, _ = devices
    gm.scan(code := brom.code())
    gm.undo()
    assert gm.open.roll_call() == NOBODY
    gm.redo() if again == "redo" else gm.scan(code)
    assert (gm.open.roll_call(), gm.purse()) == (ONLY_BROM, 493)


def test_undoing_a_phones_second_scan_takes_its_tick_too(devices):
    _, gm, brom, _ = devices
    gm.scan(brom)
    brom.do(PurseChanged(BROM, -20))
    gm.scan(brom)
    gm.undo()
    assert (gm.open.roll_call(), gm.purse()) == (NOBODY, 493)


def test_play_ends_the_round(devices):
    _, gm, brom, tam = devices
    sync(gm, brom, tam)
    gm.do(Tired(TAM))
    assert gm.open.roll_call() == NOBODY


def test_a_gift_is_news_for_a_phone_that_was_scanned_before_it(devices):
    room, gm, brom, tam = devices
    brom.do(Gave(BROM, TAM, FIGS))
    sync(gm, tam)
    gm.scan(brom)
    assert gm.open.roll_call() == replace(BOTH, news=(TAM,))
    room.wait(MINUTE)
    tam.scan(gm)
    gm.scan(tam)
    assert gm.open.roll_call() == BOTH


@pytest.mark.parametrize("how", ["restore", "takeover"])
def test_a_new_host_says_already_here_only_once_it_is(devices, how):
    room, gm, brom, tam = devices
    backup = gm.export()
    sync(gm, brom)
    room.wait(MINUTE)
    tam.scan(backup) if how == "restore" else tam.take_over()
    with pytest.raises(WaywornError, match="missing here"):
        tam.look(brom)
    assert tam.open.roll_call().scanned == ()
    brom.scan(tam)
    tam.scan(brom)
    assert tam.look(brom).lines == ("Everything from Brom's phone is already here.",)
    assert (tam.purse(), tam.open.roll_call().scanned) == (493, (BROM,))


def test_a_restore_takes_away_the_ticks_of_what_it_lacks(devices):
    _, gm, brom, _ = devices
    backup = gm.export()
    gm.scan(brom)
    gm.scan(backup)
    assert gm.open.roll_call() == NOBODY


class TestManyPhones:
    def having_heard(self, count):
        room, gm, _ = evening()
        phones = tuple(Phone(writer, 1) for writer in range(1, count + 1))
        run(gm.open.volume.save(Batch(), replace(gm.open.head, phones=phones)))
        return room, gm

    def test_the_251st_is_heard(self):
        room, gm = self.having_heard(250)
        phone = room.guest(gm)
        phone.do(Tired(BROM))
        sync(gm, phone)
        assert (gm.restart().fatigue(), phone.fatigue()) == (1, 1)
        assert agree(gm, phone)

    def test_one_that_could_never_be_heard_is_told_so_as_it_joins(self):
        room, gm = self.having_heard(MOST_PHONES)
        with pytest.raises(WaywornError, match="can hear no more"):
            room.guest(gm)
