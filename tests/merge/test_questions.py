"""What the GM is asked after a scan, what waits meanwhile, and what each answer does."""

from dataclasses import replace
from itertools import product

import pytest

from tests.support.devices import (
    BROM,
    DAY,
    FIGS,
    HOUR,
    MINUTE,
    RATIONS,
    TAM,
    YSOLDE,
    agree,
    evening,
    run,
    sync,
)
from tests.support.dice import ones
from wayworn.app import receive
from wayworn.app.open_table import WAITS
from wayworn.app.receive.reading import read
from wayworn.rules.sheet import Sheet
from wayworn.table.changes.party import Edited
from wayworn.table.changes.supplies import (
    Bought,
    FoodRemoved,
    FoodSaved,
    Gave,
    PurseChanged,
    Stocked,
)
from wayworn.table.changes.track import Recovered, Tired, TrackSet
from wayworn.table.play import camp, moves
from wayworn.table.state import PARTY

MELON, POINT = "melon", Tired(BROM)
each_answer = pytest.mark.parametrize(("answer", "times"), [("once", 1), ("both", 2)])


def marked_late(change=POINT, **house_rules):
    room, gm, phone = evening("desperation", **house_rules)
    gm.do(change)
    room.wait(40 * MINUTE)
    phone.do(change)
    room.wait(MINUTE)
    return room, gm, phone


def ids(plan):
    return [pair.id for question in plan.questions for pair in question.pairs]


def reasons(phone):
    return [*phone.open.verdicts.values()]


class TestAQuestion:
    def test_it_shows_both_records_their_times_and_each_result(self):
        _, gm, phone = marked_late()
        preview = gm.look(phone)
        (question,) = preview.questions
        ((mine, (theirs,)),) = [(pair.mine, pair.theirs) for pair in question.pairs]
        assert [(each.by, each.text) for each in (mine, theirs)] == [
            ("Brom's phone", "Brom +1"),
            ("The GM", "Brom +1"),
        ]
        assert (gm.now() - mine.time, gm.now() - theirs.time) == (60_000, 41 * 60_000)
        assert (question.once.lines, question.both.lines) == (
            ("Brom: 1 fatigue",),
            ("Brom: 2 fatigue",),
        )
        assert preview.answers == {}

    @each_answer
    def test_it_blocks_nothing_and_waits_marked_on_both_sides(self, answer, times):
        _, gm, phone = marked_late()
        phone.do(PurseChanged(BROM, -7))
        sync(gm, phone)
        assert (gm.fatigue(), gm.purse(), gm.open.questions) == (1, 493, 1)
        assert "Brom +1: waits for the GM's answer" in [each.line for each in gm.history()]
        assert (phone.fatigue(), reasons(phone)) == (1, [WAITS])
        gm.answer(answer)
        phone.scan(gm)
        assert (gm.fatigue(), phone.fatigue()) == (times, times)
        assert WAITS not in reasons(phone)

    def test_a_phone_marks_it_before_the_gm_has_scanned(self):
        _, gm, phone = marked_late()
        phone.scan(gm)
        assert (phone.fatigue(), reasons(phone)) == (1, [WAITS])

    def test_a_phone_keeps_the_reason_through_later_rounds(self):
        room, gm, phone = marked_late()
        gm.scan(phone, "once")
        for _ in range(3):
            room.wait(HOUR)
            phone.do(PurseChanged(BROM, -1))
            sync(gm, phone)
            assert reasons(phone) == [
                "Brom +1: not counted. The GM says that it was counted already."
            ]

    def test_it_goes_when_the_player_takes_their_record_back(self):
        _, gm, phone = marked_late()
        gm.scan(phone)
        phone.undo()
        sync(gm, phone)
        assert (gm.fatigue(), gm.open.questions, reasons(phone)) == (1, 0, [])

    @pytest.mark.parametrize("knew_the_answer", [False, True])
    def test_a_duplicate_taken_back_leaves_the_gms_record(self, knew_the_answer):
        _, gm, phone = marked_late()
        sync(gm, phone)
        gm.answer("once")
        if knew_the_answer:
            phone.scan(gm)
        while "party code" in phone.undo():
            pass
        sync(gm, phone)
        assert (gm.fatigue(), phone.fatigue(), reasons(phone)) == (1, 1, [])

    @pytest.mark.parametrize("later", [MINUTE, 40 * MINUTE])
    def test_it_counts_when_another_phone_takes_back_the_other_record(self, later):
        room, gm, brom = evening()
        tam = room.guest(gm, TAM)
        for phone in (tam, brom):
            room.wait(later)
            phone.do(Gave(TAM, BROM, FIGS))
            gm.scan(phone)
        tam.undo()
        sync(gm, tam, brom)
        assert (gm.has(FIGS), gm.open.questions, reasons(brom)) == (3, 0, [])

    def test_those_past_the_first_few_come_up_in_their_turn(self):
        room, gm, phone = evening()
        for device in (gm, phone):
            for copper in range(1, 11):
                device.do(PurseChanged(BROM, copper))
            room.wait(HOUR)
        preview = gm.scan(phone, "both")
        assert (len(preview.questions), preview.more_questions, gm.open.questions) == (8, 2, 2)
        gm.answer("both")
        assert gm.purse() == 610

    @each_answer
    def test_a_call_marked_just_after_the_scan_that_brought_it(self, answer, times):
        room, gm, phone = evening("desperation")
        gm.do(Tired(BROM))
        room.wait(MINUTE)
        sync(gm, phone)
        room.wait(MINUTE)
        phone.do(Tired(BROM))
        assert len(gm.scan(phone, answer).questions) == 1
        assert gm.fatigue() == times

    def test_a_point_marked_long_after_that_scan_is_a_new_one(self):
        room, gm, phone = evening("desperation")
        gm.do(Tired(BROM))
        sync(gm, phone)
        room.wait(HOUR)
        phone.do(Tired(BROM))
        sync(gm, phone)
        assert (gm.fatigue(), gm.open.questions) == (2, 0)


class TestRelatedRecords:
    @each_answer
    def test_the_gms_bare_plus_and_a_retry(self, answer, times):
        _, gm, phone = evening("desperation")
        gm.do(Tired(BROM))
        phone.do(Tired(BROM, 1, "retry"))
        assert len(gm.scan(phone, answer).questions) == 1
        assert gm.fatigue() == times

    @each_answer
    def test_a_meal_and_the_gms_minus_for_it_on_any_host(self, answer, times):
        room, gm, phone = evening("desperation")
        gm.do(Tired(BROM, 4))
        sync(gm, phone)
        room.wait(HOUR)
        phone.make(moves.eat, BROM, FIGS)
        room.wait(MINUTE)
        gm.do(Recovered(BROM))
        sync(gm, phone)
        assert (gm.fatigue(), gm.has(FIGS), gm.open.questions) == (3, 1, 1)
        phone.take_over()
        for host in (gm, phone):
            host.answer(answer)
            assert (host.fatigue(), host.has(FIGS)) == (4 - times, 1)

    @pytest.mark.parametrize(("answer", "fatigue"), [("once", 2), ("both", 5)])
    def test_two_dice_for_one_act(self, answer, fatigue):
        _, gm, phone = evening("desperation")
        gm.do(Tired(BROM, 2, "desperation", 8))
        phone.do(Tired(BROM, 3, "desperation", 8))
        assert len(gm.scan(phone, answer).questions) == 1
        assert gm.fatigue() == fatigue

    @each_answer
    @pytest.mark.parametrize("order", [1, -1])
    def test_two_players_each_find_a_ration_for_the_party(self, answer, times, order):
        room, gm, brom = evening()
        tam, had = room.guest(gm, TAM), gm.has(RATIONS, PARTY)
        for phone in (brom, tam):
            room.wait(MINUTE)
            phone.do(Stocked(PARTY, RATIONS, 1))
        sync(gm, *(brom, tam)[::order])
        assert (gm.has(RATIONS, PARTY), gm.open.questions) == (had + 1, 1)
        gm.answer(answer)
        sync(gm, brom, tam)
        assert gm.has(RATIONS, PARTY) == had + times
        assert agree(gm, brom, tam)


class TestAnswers:
    @each_answer
    def test_one_is_undone_and_redone_as_one_step(self, answer, times):
        _, gm, phone = marked_late()
        sync(gm, phone)
        gm.answer(answer)
        phone.scan(gm)
        assert gm.restart().undo() == f"Undone: Answered “Count {answer}”: Brom +1"
        phone.scan(gm)
        assert (gm.fatigue(), gm.open.questions, phone.fatigue(), reasons(phone)) == (
            1,
            1,
            1,
            [WAITS],
        )
        gm.redo()
        phone.scan(gm)
        assert (gm.fatigue(), gm.open.questions, phone.fatigue()) == (times, 0, times)

    def test_a_changed_answer_takes_its_verdict_off_the_phone(self):
        _, gm, phone = marked_late()
        sync(gm, phone)
        gm.answer("once")
        phone.scan(gm)
        sync(gm, phone)
        gm.undo()
        gm.answer("both")
        phone.scan(gm)
        assert (phone.fatigue(), reasons(phone)) == (2, [])

    def test_undoing_the_scan_takes_its_question_away(self):
        _, gm, phone = marked_late()
        gm.scan(phone)
        gm.undo()
        assert (gm.open.questions, gm.restart().open.questions) == (0, 0)

    @pytest.mark.parametrize("order", [1, -1])
    def test_alike_records_share_a_question_and_are_answered_one_by_one(self, order):
        room, gm, phone = evening("desperation")
        for device in (gm, gm, gm, phone, phone, phone):
            device.do(Tired(BROM))
            room.wait(20 * MINUTE)
        gm.scan(phone)
        records = ids(gm.review())[::order]
        assert (len(records), gm.open.questions) == (3, 1)
        for id, answer, after in zip(
            records, ("once", "both", "once"), ((3, 2), (4, 1), (4, 0)), strict=True
        ):
            gm.apply(gm.review(), {id: answer})
            assert (gm.fatigue(), len(ids(gm.review()))) == after

    @pytest.mark.parametrize("which", [0, 1])
    def test_one_record_of_the_gms_is_only_ever_one_of_the_players(self, which):
        room, gm, phone = marked_late()
        room.wait(20 * MINUTE)
        phone.do(Tired(BROM))
        gm.scan(phone)
        gm.apply(gm.review(), {ids(gm.review())[which]: "once"})
        assert (gm.fatigue(), gm.open.questions) == (2, 0)

    @pytest.mark.parametrize("answers", [*product(("once", "both", None), repeat=3)])
    def test_any_answers_about_three_meals_settle_against_a_meal_and_a_minus(self, answers):
        room, gm, phone = evening("desperation")
        gm.do(Tired(BROM, 6), Stocked(BROM, FIGS, 8))
        sync(gm, phone)
        room.wait(HOUR)
        gm.make(moves.eat, BROM, FIGS)
        room.wait(30 * MINUTE)
        gm.do(Recovered(BROM))
        for _ in answers:
            room.wait(2 * MINUTE)
            phone.make(moves.eat, BROM, FIGS)
        gm.scan(phone)
        review = gm.review()
        gm.apply(review, {id: way for id, way in zip(ids(review), answers, strict=True) if way})
        gm.answer("both")
        same = min(2, answers.count("once"))
        assert gm.fatigue() == 1 + same
        assert gm.has(FIGS) in ((6,), (6, 7), (7,))[same]

    def test_each_character_has_a_question_of_their_own(self):
        room, gm, phone = evening("desperation")
        for device in (gm, phone):
            device.do(Tired(BROM), Tired(TAM))
            room.wait(40 * MINUTE)
        gm.scan(phone)
        assert gm.open.questions == 2
        gm.answer(lambda id: "both" if id[2] == TAM else "once")
        assert (gm.fatigue(), gm.fatigue(TAM)) == (1, 2)

    def test_a_sure_pair_is_split_afterwards_and_that_is_undone(self):
        _, gm, phone = evening("desperation")
        gm.do(Tired(BROM))
        phone.do(Tired(BROM))
        sync(gm, phone)
        review = gm.review()
        (pair,) = review.pairs
        gm.apply(review, {pair.id: "both"})
        phone.scan(gm)
        assert (gm.fatigue(), phone.fatigue(), gm.review().pairs) == (2, 2, ())
        assert gm.undo() == "Undone: Counted both: Brom +1"
        assert gm.fatigue() == 1

    @pytest.mark.parametrize("later", [MINUTE, 40 * MINUTE])
    def test_the_preview_follows_count_both_and_warns_of_the_collapse(self, later):
        room, gm, phone = evening()
        while not gm.table.rules.is_down(gm.track()):
            gm.do(Tired(BROM))
        gm.undo()
        gm.undo()
        sync(gm, phone)
        room.wait(HOUR)
        gm.do(Tired(BROM))
        room.wait(later)
        phone.do(Tired(BROM))
        preview = gm.look(phone)
        assert preview.warnings == ()
        (id,) = (*ids(preview), *(pair.id for pair in preview.pairs))
        both = run(receive.answered(gm.shelf, preview, {id: "both"}))
        warning = "This brings Brom to the point of collapse. That is for you to decide."
        assert both.warnings == (warning,)
        assert all(each.both.warnings == (warning,) for each in preview.questions)
        assert not any("counted once" in line or "waits" in line for line in both.lines)
        gm.apply(both)
        assert gm.table.rules.at_brink(gm.track())


class TestWhatDependsOnADoubt:
    def eats_a_doubtful_melon(self):
        room, gm, phone = evening()
        for device in (gm, phone):
            device.do(Bought(BROM, MELON, 1, 50))
            room.wait(20 * MINUTE)
            device.do(
                Gave(BROM, TAM, MELON) if device is gm else moves.eat(phone.table, BROM, MELON)
            )
            room.wait(20 * MINUTE)
        return room, gm, phone

    def test_it_waits_too_and_counts_with_it(self):
        _, gm, phone = self.eats_a_doubtful_melon()
        assert gm.scan(phone).warnings == ()
        phone.scan(gm)
        assert (gm.open.questions, gm.purse(), reasons(phone)) == (1, 450, [WAITS, WAITS])
        gm.answer("both")
        phone.scan(gm)
        assert (phone.purse(), phone.has(MELON), phone.has(MELON, TAM)) == (400, 0, 1)
        assert (reasons(phone), gm.open.volume.waiting) == ([], {})

    def test_the_other_answer_says_beforehand_that_it_will_not_count(self):
        _, gm, phone = self.eats_a_doubtful_melon()
        told = "Brom eats Melon: not counted. Brom has no Melon left."
        assert gm.scan(phone, "once").questions[0].once.warnings == (told,)
        phone.scan(gm)
        assert (phone.purse(), phone.has(MELON), gm.open.volume.waiting) == (450, 0, {})
        assert told in reasons(phone)

    def test_it_still_waits_after_a_takeover(self):
        _, gm, phone = self.eats_a_doubtful_melon()
        sync(gm, phone)
        phone.take_over()
        phone.answer("both")
        assert (phone.purse(), phone.has(MELON), phone.open.volume.waiting) == (400, 0, {})


@each_answer
@pytest.mark.parametrize(
    "way", ["restart", "backup", "its own phone", "its own, unscanned", "another phone"]
)
def test_a_question_outlives_the_tablet(way, answer, times):
    room, gm, brom = marked_late(PurseChanged(BROM, 200))
    tam = room.guest(gm, TAM)
    brom.scan(gm) if way == "its own, unscanned" else sync(gm, brom, tam)
    room.wait(7 * DAY)
    if way == "restart":
        host = gm
    elif way == "backup":
        (host := room.device()).scan(gm.export())
    else:
        (host := tam if way == "another phone" else brom).take_over()
    phones = [each for each in (brom, tam) if each is not host]
    for phone in phones:
        phone.scan(host.restart())
    sync(host, *phones)
    ((pair,),) = [each.pairs for each in host.review().questions]
    assert [each.text for each in (pair.mine, *pair.theirs)] == ["Brom gains 2 gp"] * 2
    assert host.purse() == 700
    host.answer(answer)
    sync(host, *phones)
    assert host.purse() == 500 + 200 * times
    assert agree(host, *phones)


class TestNightsUnfedOnOldNews:
    def starved(self, bought=5):
        room, gm, phone = evening("desperation", hunger=True)
        gm.do(*(Stocked(o, RATIONS, -n) for o in (BROM, PARTY) if (n := gm.has(RATIONS, o))))
        gm.do(Stocked(YSOLDE, RATIONS, 9), Stocked(TAM, RATIONS, 9))
        sync(gm, phone)
        room.wait(HOUR)
        phone.make(moves.buy, BROM, RATIONS, bought)
        room.wait(HOUR)
        gm.make(camp.days_pass, 5, "fire", ones)
        room.wait(HOUR)
        return gm, phone

    @pytest.mark.parametrize(("answer", "exhaustion", "left"), [("once", 0, 0), ("both", 2, 5)])
    def test_the_gm_is_asked_whether_they_ate(self, answer, exhaustion, left):
        gm, phone = self.starved()
        (question,) = gm.scan(phone).questions
        assert question.title.startswith("Brom went without for 5 days")
        assert (gm.track().exhaustion, gm.has(RATIONS)) == (2, 5)
        gm.answer(answer)
        sync(gm, phone)
        assert (gm.track().exhaustion, gm.has(RATIONS), gm.open.questions) == (exhaustion, left, 0)
        assert agree(gm, phone)

    def test_it_is_asked_once_and_survives_a_backup(self):
        gm, phone = self.starved()
        gm.scan(phone)
        (spare := gm.room.device()).scan(gm.export())
        assert spare.restart().open.questions == 1
        spare.answer("both")
        phone.make(moves.buy, BROM, RATIONS)
        sync(spare, phone)
        assert (spare.has(RATIONS), spare.open.questions) == (6, 0)

    def test_a_takeover_has_no_nights_to_play_again_and_says_so(self):
        gm, phone = self.starved()
        sync(gm, phone)
        lost = "Not recovered: the question of whether Brom had rations after all."
        assert lost in phone.take_over().warnings

    def test_rations_bought_afterwards_raise_no_question(self):
        gm, phone = self.starved()
        phone.undo()
        phone.make(moves.buy, BROM, RATIONS, 5)
        assert gm.scan(phone).questions == ()
        assert (gm.track().exhaustion, gm.has(RATIONS)) == (2, 5)

    def test_they_eat_no_more_than_they_had(self):
        gm, phone = self.starved(bought=2)
        gm.scan(phone, "once")
        assert (gm.has(RATIONS), gm.track().hungry_days, gm.open.questions) == (0, 3, 0)

    def test_the_question_goes_with_the_purchase(self):
        gm, phone = self.starved()
        gm.scan(phone)
        phone.undo()
        gm.scan(phone)
        assert (gm.track().exhaustion, gm.open.questions) == (2, 0)


class TestTwoNewcomersOfOneName:
    HOSTS, PHONES = 70, 80

    def added_on_both_sides(self):
        room, gm, phone = evening("desperation")
        gm.make(moves.join, self.HOSTS, Sheet("Isk"))
        phone.make(moves.join, self.PHONES, Sheet("isk"))
        run(phone.open.play(self.PHONES))
        room.wait(MINUTE)
        phone.do(PurseChanged(self.PHONES, -7))
        return room, gm, phone

    def newcomers(self, device):
        return [(each.name, each.purse) for each in device.table.characters[3:]]

    def test_the_gm_is_asked_and_the_second_waits(self):
        _, gm, phone = self.added_on_both_sides()
        preview = gm.scan(phone)
        assert [each.title for each in preview.questions] == ["Two are called isk. The same one?"]
        phone.scan(gm)
        assert self.newcomers(gm) == self.newcomers(phone) == [("Isk", 500)]
        assert (preview.warnings, reasons(phone)) == ((), [WAITS, WAITS])

    @pytest.mark.parametrize("scans_between", [0, 1, 2])
    def test_the_same_one_takes_on_all_that_the_phone_recorded(self, scans_between):
        room, gm, phone = self.added_on_both_sides()
        gm.scan(phone)
        phone.do(PurseChanged(self.PHONES, -20))
        gm.answer("once")
        room.wait(MINUTE)
        for _ in range(scans_between):
            phone.scan(gm)
            room.wait(MINUTE)
        sync(gm, phone)
        assert self.newcomers(gm) == [("Isk", 473)]
        assert (phone.open.playing, gm.open.roll_call().scanned) == (self.HOSTS, (self.HOSTS,))
        assert agree(gm, phone)

    @pytest.mark.parametrize(
        ("answer", "newcomers"),
        [("once", [("Isk", 493)]), ("both", [("Isk", 500), ("isk 2", 493)])],
    )
    @pytest.mark.parametrize("heir", ["its own phone", "another phone"])
    def test_it_is_still_asked_after_a_takeover(self, heir, answer, newcomers):
        room, gm, phone = self.added_on_both_sides()
        tam = room.guest(gm, TAM)
        sync(gm, phone, tam)
        host, other = (phone, tam) if heir == "its own phone" else (tam, phone)
        host.take_over()
        host.answer(answer)
        other.scan(host)
        assert self.newcomers(other) == newcomers
        assert phone.open.playing == (self.HOSTS if answer == "once" else self.PHONES)

    def test_the_phone_may_have_added_them_first(self):
        room, gm, phone = evening()
        phone.make(moves.join, self.PHONES, Sheet("Isk"))
        phone.do(PurseChanged(self.PHONES, -7))
        room.wait(HOUR)
        gm.make(moves.join, self.HOSTS, Sheet("Isk"))
        gm.scan(phone, "once")
        assert self.newcomers(gm) == [("Isk", 493)]

    def test_nobody_is_lost_if_the_first_has_been_renamed_meanwhile(self):
        _, gm, phone = self.added_on_both_sides()
        gm.scan(phone)
        gm.do(Edited(self.HOSTS, "name", "Osk"))
        gm.answer("once")
        assert self.newcomers(gm) == [("Osk", 500), ("isk", 493)]

    def test_a_point_that_both_gave_the_same_one_is_one(self):
        _, gm, phone = self.added_on_both_sides()
        gm.do(Tired(self.HOSTS))
        phone.do(Tired(self.PHONES))
        gm.scan(phone, "once")
        assert (gm.fatigue(self.HOSTS), gm.open.questions) == (1, 0)

    def test_a_redo_follows_them_to_the_same_one(self):
        room, gm, phone = self.added_on_both_sides()
        phone.undo()
        gm.scan(phone, "once")
        phone.redo()
        room.wait(MINUTE)
        sync(gm, phone)
        assert self.newcomers(gm) == self.newcomers(phone) == [("Isk", 493)]

    def test_another_one_gets_a_name_of_their_own(self):
        _, gm, phone = self.added_on_both_sides()
        gm.scan(phone, "both")
        phone.scan(gm)
        assert self.newcomers(phone) == [("Isk", 500), ("isk 2", 493)]
        assert phone.open.playing == self.PHONES

    @pytest.mark.parametrize("answer", ["once", "both"])
    def test_three_of_one_name_never_share_it(self, answer):
        room, gm, phone = evening()
        phones = [phone, room.guest(gm, TAM)]
        for who, device in enumerate((gm, *phones), 70):
            device.make(moves.join, who, Sheet("Isk"))
        sync(gm, *phones)
        review = gm.review()
        gm.apply(review, dict.fromkeys(ids(review), answer))
        names = sorted(name for name, _ in self.newcomers(gm))
        assert names == (["Isk"] if answer == "once" else ["Isk", "Isk 2", "Isk 3"])


class TestThePantry:
    @pytest.mark.parametrize("order", [1, -1])
    def test_edits_of_different_fields_both_stand(self, order):
        room, gm, phone = evening()
        for device, edit in ((gm, {"price": 77}), (phone, {"minutes": 9}))[::order]:
            device.do(FoodSaved(replace(device.table.food(FIGS), **edit), tuple(edit)))
            room.wait(MINUTE)
        sync(gm, phone)
        assert (phone.table.food(FIGS).price, phone.table.food(FIGS).minutes) == (77, 9)

    def with_pie(self):
        room, gm, phone = evening()
        gm.do(FoodSaved(replace(gm.table.food(FIGS), key="eel pie", name="Eel pie", price=30)))
        sync(gm, phone)
        room.wait(MINUTE)
        return room, gm, phone

    def test_both_sides_are_told_which_purchase_a_removed_food_undid(self):
        room, gm, phone = self.with_pie()
        gm.do(FoodRemoved("eel pie"))
        room.wait(MINUTE)
        phone.make(moves.buy, BROM, "eel pie")
        (told,) = gm.scan(phone).warnings
        assert told.startswith("Brom buys 1 × Eel pie at 3 sp: not counted.")
        assert phone.scan(gm).warnings == (told,)
        assert (phone.purse(), reasons(phone)) == (500, [told])

    def test_a_food_bought_before_it_was_removed_stays_and_the_gm_is_told(self):
        room, gm, phone = self.with_pie()
        phone.make(moves.buy, BROM, "eel pie")
        room.wait(MINUTE)
        gm.do(FoodRemoved("eel pie"))
        assert gm.scan(phone).warnings == (
            "Eel pie is taken out of the pantry: not counted. Eel pie is still carried by: Brom.",
        )
        phone.scan(gm)
        assert (phone.has("eel pie"), phone.purse()) == (1, 470)


class TestAtASecretTable:
    def shown(self, gm):
        code = read(gm.code())
        return code.table, code.recent, code.waiting, [each.verdicts for each in code.phones]

    @pytest.mark.parametrize("answer", [None, "once", "both"])
    @pytest.mark.parametrize(
        "gms",
        [
            Tired(BROM),
            Tired(BROM, 3),
            Recovered(BROM),
            TrackSet(BROM, "fatigue", 3),
        ],
    )
    def test_a_phone_learns_nothing_of_what_the_gm_did_to_a_track(self, gms, answer):
        def play(*hidden):
            room, gm, phone = evening("desperation", secret=True)
            gm.do(Tired(BROM, 3))
            sync(gm, phone)
            room.wait(HOUR)
            gm.do(*hidden)
            room.wait(MINUTE)
            phone.do(Tired(BROM, 3, "desperation", 8))
            phone.make(moves.eat, BROM, FIGS)
            gm.scan(phone, answer)
            room.wait(MINUTE)
            preview = phone.scan(gm)
            return gm, (self.shown(gm), preview.lines, preview.warnings, reasons(phone))

        (gm, told), (_, told_of_nothing) = play(gms), play()
        assert gm.open.questions == (answer is None)
        assert told == told_of_nothing

    def test_no_verdict_about_a_track_is_in_the_code(self):
        _, gm, phone = marked_late(secret=True)
        gm.scan(phone, "once")
        assert [len(each.verdicts) for each in gm.open.head.phones] == [1]
        assert [each.verdicts for each in read(gm.code()).phones] == [()]

    def test_a_question_about_coin_still_reaches_the_phone(self):
        _, gm, phone = marked_late(PurseChanged(BROM, 200), secret=True)
        sync(gm, phone)
        assert reasons(phone) == [WAITS]
