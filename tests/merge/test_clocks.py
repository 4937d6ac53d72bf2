"""Wrong clocks and old pictures of codes: nothing is lost, doubled or refused."""

import pytest

from tests.support.devices import (
    BROM,
    DAY,
    FIGS,
    HOUR,
    MINUTE,
    YEAR,
    Room,
    agree,
    evening,
    party,
    sync,
)
from wayworn.games import SYSTEMS
from wayworn.table.changes.party import Noted
from wayworn.table.changes.supplies import Stocked
from wayworn.table.changes.track import Tired
from wayworn.table.play import moves

either_way = pytest.mark.parametrize("by_camera", [True, False], ids=["by camera", "by file"])


def exchange(gm, phone, by_camera):
    preview = gm.scan(phone, by_camera=by_camera)
    phone.scan(gm, by_camera=by_camera)
    return preview


def check_a_normal_evening(room, gm, phone, by_camera):
    """One shared point is sure, and two points two hours apart are two."""
    before = gm.fatigue()
    room.wait(7 * DAY)
    gm.do(Tired(BROM))
    room.wait(20)
    phone.do(Tired(BROM))
    room.wait(HOUR)
    phone.do(Tired(BROM))
    room.wait(2 * HOUR)
    gm.do(Tired(BROM))
    room.wait(MINUTE)
    preview = exchange(gm, phone, by_camera)
    assert (gm.fatigue() - before, preview.questions, preview.warnings) == (3, (), ())
    assert agree(gm, phone)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("wrong_by", [YEAR, -YEAR])
@pytest.mark.parametrize("when", ["from the start", "joined by paste", "midway", "on the host"])
@pytest.mark.parametrize("phone_scans_first", [False, True])
def test_a_clock_is_a_year_out(system, wrong_by, when, phone_scans_first):
    room = Room()
    gm = room.host(party(system))
    early = when in ("from the start", "joined by paste")
    phone = room.guest(gm, wrong_by=wrong_by * early, by_camera=when != "joined by paste")
    room.wait(HOUR)
    phone.do(Stocked(BROM, FIGS, 3))
    (gm if when == "on the host" else phone).wrong_by = wrong_by
    gm.do(Tired(BROM))
    phone.do(Tired(BROM))
    room.wait(HOUR)
    phone.do(Stocked(BROM, FIGS, -5))
    if phone_scans_first:
        phone.scan(gm)
        assert (phone.fatigue(), phone.has(FIGS)) == (1, 0)
    sync(gm, phone)
    assert (gm.fatigue(), gm.has(FIGS)) == (1, 0)
    assert agree(gm, phone)


@either_way
@pytest.mark.parametrize("wrong_by", [YEAR, -YEAR])
@pytest.mark.parametrize("side", ["host", "phone"])
def test_a_clock_that_stays_wrong_is_allowed_for_after_one_round(side, wrong_by, by_camera):
    room, gm, phone = evening("desperation")
    (gm if side == "host" else phone).wrong_by = wrong_by
    exchange(gm, phone, by_camera)
    check_a_normal_evening(room, gm, phone, by_camera)


def test_a_clock_that_steps_back_keeps_the_phones_own_order():
    room, gm, phone = evening()
    room.wait(3 * HOUR)
    phone.do(Stocked(BROM, "melon", 1))
    phone.wrong_by = -HOUR
    phone.make(moves.eat, BROM, "melon")
    assert gm.scan(phone.code()).warnings == ()
    assert gm.has("melon") == 0


@pytest.mark.parametrize(("answer", "fatigue"), [("once", 1), ("both", 2)])
def test_where_the_clocks_cannot_be_trusted_nothing_is_sure(answer, fatigue):
    _, gm, phone = evening()
    phone.wrong_by = -YEAR
    gm.do(Tired(BROM))
    phone.do(Tired(BROM))
    preview = gm.scan(phone)
    assert (len(preview.questions), preview.pairs) == (1, ())
    assert preview.warnings == ("The two clocks do not agree, so no pair was taken as sure.",)
    gm.answer(answer)
    assert gm.fatigue() == fatigue


@either_way
@pytest.mark.parametrize("wrong_by", [3 * YEAR, -3 * YEAR])
@pytest.mark.parametrize("side", ["host", "phone"])
class TestWrongForOneTap:
    def slip(self, device, wrong_by):
        device.wrong_by = wrong_by
        device.do(Noted("A tap"))
        device.wrong_by = 0

    @pytest.mark.parametrize("slips_first", [True, False])
    def test_that_evenings_shared_point_is_one(self, side, wrong_by, by_camera, slips_first):
        room, gm, phone = evening("desperation")
        for slips in (slips_first, not slips_first):
            if slips:
                self.slip(gm if side == "host" else phone, wrong_by)
            else:
                gm.do(Tired(BROM))
                phone.do(Tired(BROM))
            room.wait(HOUR)
        exchange(gm, phone, by_camera)
        assert (gm.fatigue(), phone.fatigue()) == (1, 1)
        gm.answer("once")
        check_a_normal_evening(room, gm, phone, by_camera)

    def test_a_month_later_all_is_normal(self, side, wrong_by, by_camera):
        room, gm, phone = evening("desperation")
        self.slip(gm if side == "host" else phone, wrong_by)
        room.wait(HOUR)
        exchange(gm, phone, by_camera)
        room.wait(30 * DAY)
        check_a_normal_evening(room, gm, phone, by_camera)


@pytest.mark.parametrize("age", [2 * MINUTE, 6 * MINUTE, HOUR, 7 * DAY])
class TestTheCameraReadsAnOldPicture:
    def mark_along(self, room, gm, phone):
        room.wait(10 * MINUTE)
        gm.do(Tired(BROM))
        phone.do(Tired(BROM))
        room.wait(HOUR)

    @pytest.mark.parametrize("phone_scans_first", [False, True])
    def test_of_the_party_code(self, age, phone_scans_first):
        room = Room()
        gm, phone = room.host(party("desperation")), room.device()
        picture = gm.code()
        room.wait(age)
        phone.scan(picture, by_camera=True)
        self.mark_along(room, gm, phone)
        if phone_scans_first:
            phone.scan(gm)
            assert phone.fatigue() == 1
        sync(gm, phone)
        assert (gm.fatigue(), phone.fatigue()) == (1, 1)
        gm.answer("once")
        check_a_normal_evening(room, gm, phone, True)

    def test_of_a_player_code(self, age):
        room, gm, phone = evening("desperation")
        self.mark_along(room, gm, phone)
        picture = phone.code()
        room.wait(age)
        gm.scan(picture, by_camera=True)
        phone.scan(gm)
        assert (gm.fatigue(), phone.fatigue()) == (1, 1)
        gm.answer("once")
        check_a_normal_evening(room, gm, phone, True)
