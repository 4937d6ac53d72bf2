"""Which of a phone's records are taken for echoes, and what a merge may not do."""

import pytest

from tests.support import devices
from tests.support.devices import BROM, HOUR, MINUTE, TAM, run, sync
from tests.support.dice import ones
from wayworn.app import receive
from wayworn.app.receive import Stale
from wayworn.rules.rest import Rest
from wayworn.table.changes.party import Edited, Noted
from wayworn.table.changes.supplies import Ate, Gave, Stocked
from wayworn.table.changes.track import Fell, Recovered, Rested, Tired, TrackSet
from wayworn.table.play import camp, moves

FIGS = "dried figs"
MARK = Tired(BROM)


def roll(face):
    return Tired(BROM, face, "desperation", 8)


def evening(system="desperation", **house_rules):
    """Two hours after the phone joined, so that there is room to mark things early."""
    room, gm, phone = devices.evening(system, **house_rules)
    room.wait(110 * MINUTE)
    return room, gm, phone


LOAD, RETRY = Tired(BROM, 1, "load"), Tired(BROM, 1, "retry")


def both_record(gms, seconds_later, players):
    room, gm, phone = evening()
    turns = [(gm, gms), (phone, players)]
    for device, changes in turns if seconds_later >= 0 else reversed(turns):
        for change in changes:
            device.do(change)
        room.wait(abs(seconds_later))
    room.wait(HOUR)
    return gm, phone


@pytest.mark.parametrize(
    ("gms", "seconds_later", "players", "fatigue"),
    [
        ([MARK], 600, [MARK], 1),
        ([MARK], -90, [MARK], 1),
        ([MARK], -601, [MARK], 2),
        ([MARK], 0, [MARK, MARK], 2),
        ([LOAD], 0, [RETRY], 2),
        ([MARK], 601, [RETRY], 2),
        ([LOAD, Tired(BROM, 1, "sentry")], 0, [Tired(BROM, 2)], 2),
        ([Tired(TAM)], 0, [MARK], 1),
        ([roll(3)], 60, [MARK] * 3, 3),
        ([RETRY, LOAD], 30, [MARK, RETRY], 2),
        ([TrackSet(BROM, "fatigue", 3)], HOUR, [MARK], 4),
        ([Tired(BROM, 4), Recovered(BROM)], 60, [Recovered(BROM)], 3),
    ],
)
def test_what_needs_no_question(gms, seconds_later, players, fatigue):
    gm, phone = both_record(gms, seconds_later, players)
    phone.scan(gm)
    assert phone.fatigue() == fatigue
    sync(gm, phone)
    assert (gm.open.questions, phone.fatigue()) == (0, fatigue)


@pytest.mark.parametrize("answer", ["once", "both"])
@pytest.mark.parametrize(
    ("gms", "seconds_later", "players", "waiting", "once", "both"),
    [
        ([MARK], 601, [MARK], 1, 1, 2),
        ([MARK], 3 * HOUR, [MARK], 1, 1, 2),
        ([MARK], -91, [MARK], 1, 1, 2),
        ([MARK], 600, [RETRY], 1, 1, 2),
        ([MARK] * 5, 200, [roll(5)], 5, 5, 6),
        ([MARK], 200, [roll(3)], 3, 3, 4),
        ([roll(2)], 0, [roll(3)], 2, 2, 5),
        ([Tired(BROM, 3)], 60, [RETRY, roll(3)], 3, 4, 6),
        ([TrackSet(BROM, "fatigue", 3)], 60, [MARK], 3, 3, 4),
        ([TrackSet(BROM, "fatigue", 3)], 60, [TrackSet(BROM, "fatigue", 5)], 3, 3, 5),
        ([Tired(BROM, 4), Recovered(BROM)], 60, [Ate(BROM, FIGS, 1)], 3, 3, 2),
    ],
)
def test_what_is_asked(gms, seconds_later, players, waiting, once, both, answer):
    gm, phone = both_record(gms, seconds_later, players)
    phone.scan(gm)
    provisional = phone.fatigue()
    sync(gm, phone)
    assert (gm.open.questions, gm.fatigue(), phone.fatigue()) == (1, waiting, waiting)
    assert provisional == waiting or len(gms) > 4
    gm.answer(answer)
    phone.scan(gm)
    assert phone.fatigue() == {"once": once, "both": both}[answer]


@pytest.mark.parametrize("later_marks", [0, 1])
def test_a_late_call_does_not_hide_the_gms_copy_of_a_retry(later_marks):
    room, gm, phone = evening()
    phone.do(RETRY)
    gm.do(MARK)
    room.wait(7 * MINUTE)
    gm.do(LOAD)
    phone.do(MARK)
    room.wait(HOUR)
    phone.do(*[MARK] * later_marks)
    (question,) = gm.scan(phone).questions
    assert question.pairs[0].mine.text == "Brom +1 for trying again"
    gm.answer("once")
    assert gm.fatigue() == 2 + later_marks


def test_a_deed_marked_in_a_rush_with_old_calls_may_be_as_old():
    room, gm, phone = evening()
    gm.do(LOAD, MARK)
    room.wait(HOUR)
    phone.do(MARK)
    phone.do(RETRY)
    gm.scan(phone)
    gm.answer("once")
    assert gm.fatigue() == 2


@pytest.mark.parametrize("giver_first", [True, False])
@pytest.mark.parametrize(("minutes", "questions"), [(6, 0), (40, 1)])
def test_a_gift_that_one_phone_marks_late_fares_alike_in_either_order(
    giver_first, minutes, questions
):
    room, gm, brom = evening()
    tam = room.guest(gm, TAM)
    for phone in (brom, tam):
        phone.do(Gave(BROM, TAM, FIGS))
        room.wait(minutes * MINUTE)
    sync(gm, *((brom, tam) if giver_first else (tam, brom)))
    assert gm.open.questions == questions
    gm.answer("once")
    assert (gm.has(FIGS), gm.has(FIGS, TAM)) == (1, 3)


def test_a_party_file_opened_hours_later_does_not_swallow_what_was_done_since():
    room, gm, phone = evening()
    gm.do(MARK)
    file = gm.outgoing().file.content
    room.wait(2 * HOUR)
    phone.do(MARK)
    phone.scan(file)
    assert (phone.fatigue(), len(phone.open.volume.now.waiting)) == (1, 1)
    gm.scan(phone, "both")
    assert gm.fatigue() == 2


@pytest.mark.parametrize(("minutes", "questions", "fatigue"), [(2, 1, 1), (11, 0, 2)])
def test_a_record_that_the_phone_had_seen_is_never_a_sure_pair(minutes, questions, fatigue):
    room, gm, phone = evening()
    gm.do(MARK)
    phone.scan(gm)
    room.wait(minutes * MINUTE)
    phone.do(MARK)
    gm.scan(phone)
    assert (gm.open.questions, gm.fatigue()) == (questions, fatigue)


def test_a_phone_echoes_a_record_once_even_across_scans():
    _, gm, phone = evening()
    gm.do(MARK)
    phone.do(MARK)
    gm.scan(phone)
    phone.do(MARK)
    phone.scan(gm)
    assert phone.fatigue() == 2
    gm.scan(phone)
    assert gm.fatigue() == 2


def test_two_phones_can_echo_one_record():
    room, gm, brom = evening()
    other = room.guest(gm)
    for device in (gm, brom, other):
        device.do(MARK)
    sync(gm, brom, other)
    assert gm.fatigue() == 1


def test_a_gift_recorded_by_giver_and_taker_is_given_once():
    room, gm, brom = evening()
    tam = room.guest(gm, TAM)
    for phone in (brom, tam):
        phone.do(Gave(BROM, TAM, FIGS))
    gm.scan(brom)
    tam.scan(gm)
    assert (tam.has(FIGS), tam.has(FIGS, TAM)) == (1, 3)
    gm.scan(tam)
    assert (gm.has(FIGS), gm.has(FIGS, TAM)) == (1, 3)


def test_a_purchase_is_paid_for_once_and_only_the_rest_is_added():
    _, gm, phone = evening()
    gm.make(moves.buy, BROM, "trail rations", 2)
    phone.make(moves.buy, BROM, "trail rations", 3)
    gm.scan(phone)
    assert (gm.has("trail rations"), gm.table.character(BROM).purse) == (5, 350)


def test_a_nights_ration_is_one_ration_whichever_each_device_picked():
    _, gm, phone = evening()
    gm.do(Stocked(BROM, "sack of oats", 1))
    gm.make(camp.night, camp.Plan(), ones)
    phone.make(moves.rest_alone, BROM, Rest("fire"))
    gm.scan(phone)
    assert (gm.has("sack of oats"), gm.has("trail rations")) == (0, 2)


@pytest.mark.parametrize(("answer", "fatigue"), [("once", 2), ("both", 1)])
def test_a_meal_leaves_the_pack_whether_or_not_the_gms_minus_was_for_it(answer, fatigue):
    _, gm, phone = evening()
    gm.do(Tired(BROM, 3))
    phone.scan(gm)
    gm.do(Recovered(BROM))
    phone.do(Ate(BROM, FIGS, 1))
    gm.scan(phone, answer)
    assert (gm.fatigue(), gm.has(FIGS)) == (fatigue, 1)


def test_the_gms_switch_wins_and_the_players_other_edits_stand():
    room, gm, phone = evening()
    gm.do(Edited(BROM, "sentry", True), Edited(BROM, "speed", 25))
    room.wait(HOUR)
    phone.do(Edited(BROM, "sentry", False), Edited(BROM, "constitution", 16))
    assert "Brom stands down from sentry: set aside in a sync" in gm.scan(phone).lines[0]
    sheet = gm.table.character(BROM).sheet
    assert (sheet.sentry, sheet.speed, sheet.constitution) == (True, 25, 16)


class TestFalls:
    @pytest.mark.parametrize(
        ("system", "points", "word"),
        [
            ("vigil", 4, "collapse"),
            ("desperation", 13, "death"),
            ("sleepless", 3, "unconsciousness"),
        ],
    )
    def test_a_merge_makes_none_and_leaves_the_gm_to_decide(self, system, points, word):
        _, gm, phone = evening(system)
        phone.do(Tired(BROM, points))
        assert gm.scan(phone).warnings == (
            f"This brings Brom to the point of {word}. That is for you to decide.",
        )
        assert gm.table.rules.at_brink(gm.track())
        assert not gm.table.rules.is_down(gm.track())

    def test_taking_back_what_raised_them_makes_none(self):
        _, gm, phone = evening("sleepless")
        gm.do(Tired(BROM, 3))
        phone.scan(gm)
        for device in (gm, phone):
            device.do(Recovered(BROM))
        sync(gm, phone)
        assert [phone.undo(), phone.undo()][0] == "Undone: Took the party code"
        gm.scan(phone)
        assert "Brom is up again, now Major" in [each.line for each in gm.history(3)]
        assert not gm.table.rules.is_down(gm.track())

    def test_a_meal_that_would_have_saved_them_removes_none(self):
        room, gm, phone = evening()
        gm.do(Tired(BROM, 6))
        phone.scan(gm)
        phone.do(Ate(BROM, FIGS, 1))
        room.wait(HOUR)
        gm.do(Tired(BROM, 7), Fell(BROM))
        assert gm.scan(phone).warnings == (
            "Brom would not have come to death. It stands, unless you spare them.",
        )
        assert (gm.track().dead, gm.track().exhaustion) == (True, 6)

    @pytest.mark.parametrize("system", ["vigil", "sleepless"])
    def test_a_phones_sleep_lifts_none(self, system):
        room, gm, phone = evening(system)
        gm.do(Tired(BROM, 4))
        room.wait(HOUR)
        phone.do(Rested(BROM, Rest("bed")))
        assert "and cannot rest" in gm.scan(phone).warnings[0]
        assert gm.table.rules.is_down(gm.track())


class TestATableThatMovesUnderAPreview:
    def test_a_preview_that_is_no_longer_true_is_refused(self):
        _, gm, phone = evening()
        phone.do(MARK)
        preview = gm.look(phone)
        gm.do(MARK)
        with pytest.raises(Stale):
            gm.apply(preview)
        assert gm.fatigue() == 1

    def test_one_that_is_still_true_applies_once(self):
        _, gm, phone = evening()
        phone.do(MARK)
        preview = gm.look(phone)
        gm.do(Noted("Rain"))
        gm.code()
        gm.apply(preview)
        with pytest.raises(Stale):
            run(receive.apply(gm.shelf, preview))
        assert gm.fatigue() == 1
