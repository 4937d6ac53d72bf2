"""A day costs one ration, whichever device records its meal or its night, and in whatever order."""

import pytest

from tests.support.devices import BROM, MINUTE, RATIONS, TAM, evening, run, sync
from tests.support.dice import ones
from wayworn.games import SYSTEMS
from wayworn.rules.clock import DAY, HOUR
from wayworn.rules.rest import Rest
from wayworn.table.changes.supplies import Gave, Stocked
from wayworn.table.changes.track import Tired
from wayworn.table.play import camp, moves, throw
from wayworn.table.play.passing import time_passes


def in_turn(room, seconds, gms, phones):
    """The phone acts so many seconds after the GM."""
    for act in (gms, phones) if seconds > 0 else (phones, gms):
        act()
        room.wait(abs(seconds))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seconds", [-300, -20, 20, 300])
def test_a_ration_eaten_by_hand_around_a_camp_is_that_days(system, seconds):
    room, gm, phone = evening(system)
    had, day = gm.has(RATIONS), gm.table.today
    in_turn(
        room,
        seconds,
        lambda: gm.make(camp.night, camp.Plan(), ones),
        lambda: phone.make(moves.eat, BROM, RATIONS),
    )
    phone.make(moves.rest_alone, BROM, Rest("fire"))
    sync(gm, phone)
    gm.answer("once")
    # After a camp that ran past dawn, it is the new day's.
    is_breakfast = seconds > 0 and gm.table.today > day
    assert (gm.has(RATIONS), gm.table.character(BROM).fed.on) == (
        had - 1 - is_breakfast,
        day + is_breakfast,
    )


@pytest.mark.parametrize("seconds", [-30, 30])
def test_the_gms_choice_of_food_stands_when_the_night_counts_once(seconds):
    room, gm, phone = evening("desperation")
    had = gm.has(RATIONS)
    in_turn(
        room,
        seconds,
        lambda: gm.make(camp.days_pass, 1, "bed", ones, False),
        lambda: phone.make(moves.rest_alone, BROM, Rest("bed")),
    )
    sync(gm, phone)
    assert (gm.has(RATIONS), phone.has(RATIONS), gm.open.questions) == (had, had, 0)


def test_a_phone_cannot_feed_a_day_that_the_table_has_not_reached():
    room, gm, phone = evening()
    gm.do(Stocked(BROM, RATIONS, 20))
    gm.make(time_passes, 5 * DAY, ones)
    phone.scan(gm)
    gm.undo()
    room.wait(20 * MINUTE)
    phone.make(moves.rest_alone, BROM, Rest("fire"))
    had = gm.has(RATIONS)
    sync(gm, phone)
    gm.make(time_passes, 3 * DAY + HOUR, ones)
    assert gm.has(RATIONS) == had - 3


@pytest.mark.parametrize(("seconds", "questions"), [(-10, 1), (10, 1), (300, 1), (900, 0)])
def test_rations_bought_around_days_of_hunger_are_asked_about(seconds, questions):
    room, gm, phone = evening("desperation")
    gm.do(Stocked(BROM, RATIONS, -gm.has(RATIONS)), Stocked(0, RATIONS, -gm.has(RATIONS, 0)))
    sync(gm, phone)
    room.wait(MINUTE)
    in_turn(
        room,
        seconds,
        lambda: gm.make(time_passes, 5 * DAY, ones),
        lambda: phone.make(moves.buy, BROM, RATIONS, 5),
    )
    gm.scan(phone)
    assert gm.open.questions == questions
    gm.answer("once")
    assert (gm.track().exhaustion, gm.has(RATIONS)) == ((0, 0) if questions else (2, 5))


def test_a_gift_that_leaves_its_giver_hungry_is_warned_of():
    room, gm, phone = evening("desperation")
    gm.do(Stocked(0, RATIONS, -gm.has(RATIONS, 0)))
    phone.do(Gave(BROM, TAM, RATIONS, phone.has(RATIONS)))
    room.wait(MINUTE)
    gm.make(time_passes, 2 * DAY, ones)
    assert gm.scan(phone).warnings == ("This leaves Brom with no ration on 2 more days.",)


def test_a_phones_undo_that_takes_back_the_gms_record_is_warned_of():
    _, gm, phone = evening()
    for device in (gm, phone):
        device.do(Tired(BROM))
    sync(gm, phone)
    phone.undo()
    phone.undo()
    (warning,) = gm.scan(phone).warnings
    assert warning == "Brom +1: undone on a phone, which takes back your record of it too."


@pytest.mark.parametrize(("marks_first", "fatigue"), [(False, 1), (True, 2)])
def test_a_point_marked_while_its_throw_waits_counts_once(marks_first, fatigue):
    room, gm, phone = evening()
    thrown = throw.propose(gm.table, True, ones, (1, 6))
    if marks_first:
        phone.do(Tired(BROM))
        sync(gm, phone)
        room.wait(30)
    run(gm.open.hold(thrown))
    room.wait(30)
    if not marks_first:
        phone.do(Tired(BROM))
    sync(gm, phone)
    gm.do(*gm.open.throw.changes())
    assert gm.fatigue() == fatigue
