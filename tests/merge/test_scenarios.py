"""An evening's ways of going wrong between a tablet and its phones, apart from wrong clocks."""

import json
from dataclasses import replace
from pathlib import Path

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
    Room,
    agree,
    evening,
    party,
    run,
    sync,
)
from tests.support.dice import ones
from wayworn.app import bringing
from wayworn.app.receive.reading import read
from wayworn.errors import WaywornError
from wayworn.games import SYSTEMS
from wayworn.games.sleepless.changes import SleepTested
from wayworn.games.sleepless.rules import MINOR
from wayworn.rules import pot
from wayworn.rules.food import Food, Stack
from wayworn.rules.rest import Rest
from wayworn.storage.volume import ENTRIES
from wayworn.table.changes.dungeon import ClockMoved, PotPut
from wayworn.table.changes.party import Noted, TableEdited
from wayworn.table.changes.supplies import Bought, Gave, PurseChanged
from wayworn.table.changes.track import Recovered, Rested, Tired, TrackSet
from wayworn.table.play import camp, moves
from wayworn.table.state import PARTY

FORMAT_1 = Path(__file__).parents[1] / "samples" / "format-1"
PASSES, FAILS = 5, 90
every_system = pytest.mark.parametrize("system", SYSTEMS)


def sleep_test(device, roll):
    track = device.track()
    return SleepTested(BROM, track.rests, track.tests + 1, 30, roll)


class TestBothMarkTheSamePoint:
    @every_system
    @pytest.mark.parametrize("phone_scans_first", [False, True])
    @pytest.mark.parametrize("later", [-MINUTE, 0, 8 * MINUTE])
    def test_it_is_one_point(self, system, phone_scans_first, later):
        room, gm, phone = evening(system)
        marks = (gm, Tired(BROM, 1, "load")), (phone, Tired(BROM))
        for device, mark in marks if later >= 0 else reversed(marks):
            device.do(mark)
            room.wait(abs(later))
        room.wait(HOUR)
        if phone_scans_first:
            phone.scan(gm)
            assert phone.fatigue() == 1
        sync(gm, phone)
        assert (gm.fatigue(), phone.fatigue(), gm.open.questions) == (1, 1, 0)
        assert agree(gm, phone)

    @every_system
    def test_the_gm_can_count_both(self, system):
        _, gm, phone = evening(system)
        gm.do(Tired(BROM))
        phone.do(Tired(BROM))
        gm.scan(phone, "both")
        phone.scan(gm)
        assert (gm.fatigue(), phone.fatigue()) == (2, 2)

    def test_the_preview_lists_the_pair_and_changes_nothing(self):
        _, gm, phone = evening()
        gm.do(Tired(BROM))
        phone.do(Tired(BROM))
        stored = dict(gm.store.records)
        preview = gm.look(phone)
        (pair,) = preview.pairs
        said = [(each.by, each.text) for each in (pair.mine, *pair.theirs)]
        assert said == [("Brom's phone", "Brom +1"), ("The GM", "Brom +1")]
        assert preview.lines == ("Brom +1: counted once, as it was also recorded elsewhere",)
        assert (preview.questions, gm.store.records) == ((), stored)


class TestBothRecordTheSameRest:
    @every_system
    @pytest.mark.parametrize("phone_scans_first", [False, True])
    def test_a_night_and_its_ration_happen_once(self, system, phone_scans_first):
        room, gm, phone = evening(system)
        gm.do(Tired(BROM, 2))
        sync(gm, phone)
        gm.make(camp.night, camp.Plan("rough"), ones)
        morning = gm.table
        room.wait(40 * MINUTE)
        phone.make(moves.rest_alone, BROM, Rest("rough"))
        if phone_scans_first:
            phone.scan(gm)
            assert phone.table == morning
        sync(gm, phone)
        assert gm.table == morning
        assert phone.has(RATIONS) == 1

    def test_i_woke_is_the_gms_night(self):
        room, gm, phone = evening("sleepless")
        gm.make(camp.night, camp.Plan(), ones)
        room.wait(15 * MINUTE)
        phone.do(Rested(BROM, Rest("long")))
        sync(gm, phone)
        assert phone.track().rests == 1

    @every_system
    def test_a_meal_is_eaten_once(self, system):
        _, gm, phone = evening(system)
        gm.make(moves.eat, BROM, FIGS)
        phone.make(moves.eat, BROM, FIGS)
        sync(gm, phone)
        assert (gm.has(FIGS), phone.has(FIGS)) == (1, 1)

    def test_a_sleep_test_is_taken_once(self):
        room, gm, phone = evening("sleepless")
        gm.do(sleep_test(gm, FAILS))
        room.wait(3 * MINUTE)
        phone.do(sleep_test(phone, FAILS))
        sync(gm, phone)
        assert (phone.track().tests, phone.fatigue(), gm.open.questions) == (1, MINOR, 0)

    def test_of_two_rolls_for_one_sleep_test_the_gms_stands(self):
        room, gm, phone = evening("sleepless")
        phone.do(sleep_test(phone, PASSES))
        room.wait(3 * MINUTE)
        gm.do(sleep_test(gm, FAILS))
        assert len(gm.scan(phone, "once").questions) == 1
        phone.scan(gm)
        assert (phone.track().tests, phone.fatigue()) == (1, MINOR)


class TestDifferentThingsBothCount:
    @pytest.mark.parametrize("system", ["vigil", "desperation"])
    def test_a_meal_and_a_point(self, system):
        room, gm, phone = evening(system)
        gm.do(Tired(BROM, 2))
        sync(gm, phone)
        room.wait(MINUTE)
        restores = moves.eat(phone.table, BROM, FIGS).restores
        phone.make(moves.eat, BROM, FIGS)
        gm.do(Tired(BROM))
        sync(gm, phone)
        assert restores == 1
        assert (phone.fatigue(), phone.has(FIGS)) == (2, 1)

    @every_system
    def test_a_stew_point_and_a_players_own_retry(self, system):
        room, gm, phone = evening(system)
        gm.do(Tired(BROM, 1, "load"))
        room.wait(20)
        phone.do(Tired(BROM, 1, "retry"))
        sync(gm, phone)
        assert (phone.fatigue(), gm.open.questions) == (2, 0)

    @every_system
    def test_a_players_point_and_the_gms_two_hours_later(self, system):
        room, gm, phone = evening(system)
        phone.do(Tired(BROM))
        room.wait(2 * HOUR)
        gm.do(Tired(BROM))
        sync(gm, phone)
        assert (phone.fatigue(), gm.open.questions) == (2, 0)

    @pytest.mark.parametrize("phone_scans_first", [False, True])
    def test_a_meal_is_filed_before_the_points_that_came_after_it(self, phone_scans_first):
        room, gm, phone = evening("desperation")
        gm.do(Tired(BROM, 3))
        sync(gm, phone)
        room.wait(50 * MINUTE)
        phone.make(moves.eat, BROM, FIGS)
        room.wait(30 * MINUTE)
        gm.do(Tired(BROM, 4))
        assert (gm.fatigue(), gm.track().exhaustion) == (6, 1)
        room.wait(30 * MINUTE)
        if phone_scans_first:
            phone.scan(gm)
            assert (phone.fatigue(), phone.track().exhaustion) == (6, 0)
        sync(gm, phone)
        assert (gm.fatigue(), gm.track().exhaustion) == (6, 0)
        assert agree(gm, phone)


class TestRepeatedAndMissedCodes:
    @every_system
    def test_the_same_or_an_older_code_changes_nothing_and_says_so(self, system):
        _, gm, phone = evening(system)
        phone.do(Tired(BROM))
        first, old_party = phone.code(), gm.code()
        phone.do(Tired(BROM))
        second = phone.code()
        gm.scan(second)
        phone.scan(new_party := gm.code())
        for device, code, said in (
            (gm, second, "Everything from Brom's phone is already here."),
            (gm, first, "Everything from Brom's phone is already here."),
            (gm, new_party, "That is this device's own party code."),
            (phone, new_party, "You have this code already."),
            (phone, old_party, "This code is older than the one that you last took."),
        ):
            preview = device.look(code)
            assert (preview.case, preview.lines, preview.can_apply) == (
                "nothing new",
                (said,),
                False,
            )
        assert (gm.fatigue(), phone.fatigue()) == (2, 2)

    @every_system
    def test_the_gm_never_scans_the_phones(self, system):
        room, gm, phone = evening(system)
        for _ in range(6):
            gm.do(Tired(BROM))
            phone.do(Tired(BROM), PurseChanged(BROM, -10))
            room.wait(HOUR)
            phone.scan(gm)
            assert phone.fatigue() == 1
            room.wait(HOUR)
            gm.do(Recovered(BROM))
            room.wait(DAY)
        phone.scan(gm)
        assert (phone.fatigue(), phone.table.character(BROM).purse, phone.open.unsent) == (
            0,
            440,
            6,
        )
        sync(gm, phone)
        assert (gm.fatigue(), gm.table.character(BROM).purse) == (0, 440)
        assert agree(gm, phone)

    @every_system
    def test_a_player_misses_three_evenings(self, system):
        room, gm, phone = evening(system)
        phone.make(moves.eat, BROM, FIGS)
        for _ in range(3):
            room.wait(7 * DAY)
            for _ in range(40):
                gm.do(ClockMoved())
            gm.code()
        sync(gm, phone)
        assert gm.has(FIGS) == 1
        assert agree(gm, phone)

    def test_a_gap_is_refused_until_the_phone_scans_the_party_code(self):
        _, gm, phone = evening()
        phone.do(Tired(BROM))
        sync(gm, phone)
        gm.undo()
        phone.do(Tired(BROM))
        with pytest.raises(WaywornError, match="scan the party code first"):
            gm.look(phone)
        phone.scan(gm)
        sync(gm, phone)
        assert gm.fatigue() == 2


@every_system
def test_two_people_take_the_last_melon(system):
    room, gm, brom = evening(system)
    tam = room.guest(gm, TAM)
    brom.make(moves.eat, BROM, "melon", True)
    room.wait(MINUTE)
    tam.make(moves.eat, TAM, "melon", True)
    assert gm.scan(tam).warnings == ()
    told = ("Tam eats Melon from the party pack: not counted. The party pack has no Melon left.",)
    assert gm.scan(brom).warnings == told
    sync(gm, brom, tam)
    assert gm.has("melon", PARTY) == 0
    assert [[*each.open.verdicts.values()] for each in (brom, tam)] == [[], [*told]]
    assert agree(gm, brom, tam)


@every_system
class TestUndoAcrossDevices:
    def test_before_a_sync_the_other_side_never_counts_it(self, system):
        _, gm, phone = evening(system)
        gm.do(Tired(BROM))
        phone.do(Tired(BROM, 2))
        phone.undo()
        gm.do(Tired(TAM))
        gm.undo()
        sync(gm, phone)
        assert (phone.fatigue(), phone.fatigue(TAM)) == (1, 0)

    @pytest.mark.parametrize("phone_scans_first", [False, True])
    def test_a_phones_undo_follows_its_event_to_the_host(self, system, phone_scans_first):
        _, gm, phone = evening(system)
        fresh = gm.table
        phone.do(Tired(BROM, 2), moves.eat(fresh, BROM, FIGS))
        gm.scan(phone)
        phone.undo()
        if phone_scans_first:
            phone.scan(gm)
            assert phone.table == fresh
        sync(gm, phone)
        assert gm.table == phone.table == fresh

    def test_a_redo_follows_it_too(self, system):
        _, gm, phone = evening(system)
        phone.do(Tired(BROM))
        for step, fatigue in ((phone.undo, 0), (phone.redo, 1), (phone.undo, 0)):
            gm.scan(phone)
            step()
            gm.scan(phone)
            assert (gm.fatigue(), phone.fatigue()) == (fatigue, fatigue)

    def test_the_gms_undo_reaches_the_phone(self, system):
        _, gm, phone = evening(system)
        gm.do(Tired(BROM))
        sync(gm, phone)
        gm.undo()
        phone.scan(gm)
        assert phone.fatigue() == 0

    def test_undoing_an_echo_leaves_the_gms_point(self, system):
        _, gm, phone = evening(system)
        gm.do(Tired(BROM))
        phone.do(Tired(BROM))
        gm.scan(phone)
        phone.undo()
        sync(gm, phone)
        assert phone.fatigue() == 1

    def test_undoing_an_echo_seen_acknowledged_undoes_its_partner_alone(self, system):
        _, gm, phone = evening(system)
        gm.do(Tired(BROM, 2), Tired(TAM))
        phone.do(Tired(BROM))
        sync(gm, phone)
        assert phone.undo() == "Undone: Took the party code"
        phone.undo()
        phone.scan(gm)
        assert (phone.fatigue(), phone.fatigue(TAM)) == (1, 1)
        sync(gm, phone)
        assert (gm.fatigue(), gm.fatigue(TAM)) == (1, 1)

    def test_a_scan_is_one_step_and_can_be_made_again(self, system):
        _, gm, phone = evening(system)
        before = gm.table
        phone.do(Tired(BROM))
        phone.make(moves.eat, BROM, FIGS)
        gm.scan(code := phone.code())
        after = gm.table
        assert gm.undo() == "Undone: Took 2 changes from Brom's phone"
        assert gm.table == before != after
        gm.redo()
        assert gm.table == after
        assert not gm.look(code).can_apply
        gm.undo()
        gm.scan(code)
        assert gm.table == after

    def test_an_import_is_one_step(self, system):
        _, gm, _ = evening(system)
        backup = gm.export()
        gm.do(Tired(BROM))
        gm.scan(backup)
        assert gm.fatigue() == 0
        gm.restart().undo()
        assert gm.restart().fatigue() == 1
        gm.redo()
        assert (gm.fatigue(), len(gm.shelf.listings)) == (0, 1)


@every_system
class TestTheTabletDies:
    def test_a_backup_carries_on_and_phones_send_again_what_it_lacks(self, system):
        room, gm, phone = evening(system)
        phone.do(PurseChanged(BROM, -1))
        sync(gm, phone)
        backup = gm.export()
        room.wait(HOUR)
        phone.do(PurseChanged(BROM, -20))
        gm.do(Tired(TAM))
        sync(gm, phone)
        phone.do(PurseChanged(BROM, -300))
        spare = room.device()
        assert "cannot be recovered" in spare.scan(backup).warnings[0]
        assert phone.scan(spare).case == "other host"
        sync(spare, phone)
        assert (spare.table.character(BROM).purse, spare.fatigue(TAM)) == (179, 0)
        assert agree(spare, phone)

    @pytest.mark.parametrize("how", ["restore", "takeover"])
    @pytest.mark.parametrize("order", [1, -1])
    def test_guests_send_again_in_whichever_order(self, system, how, order):
        room, gm, brom = evening(system)
        ysolde, tam = room.guest(gm, YSOLDE), room.guest(gm, TAM)
        backup = gm.export()
        room.wait(MINUTE)
        ysolde.do(Gave(YSOLDE, TAM, FIGS, 2))
        sync(gm, ysolde, tam)
        room.wait(HOUR)
        tam.do(Gave(TAM, BROM, FIGS, 4))
        sync(gm, ysolde, tam)
        room.wait(HOUR)
        brom.scan(backup) if how == "restore" else brom.take_over()
        for phone in (ysolde, tam)[::order]:
            with pytest.raises(WaywornError, match="changes are missing here"):
                brom.look(phone)
            phone.scan(brom)
            brom.scan(phone)
        sync(brom, ysolde, tam)
        assert [brom.has(FIGS, who) for who in (BROM, YSOLDE, TAM)] == [6, 0, 0]
        assert agree(brom, ysolde, tam)
        assert (tam.open.verdicts, brom.open.questions) == ({}, 0)

    def test_a_backup_restored_on_a_phone_keeps_the_phones_own_events(self, system):
        _, gm, phone = evening(system)
        backup = gm.export()
        phone.do(Tired(BROM))
        phone.scan(backup)
        assert (phone.open.is_host, phone.fatigue(), phone.restart().fatigue()) == (True, 1, 1)

    def test_a_phone_takes_over_and_says_what_was_lost(self, system):
        room, gm, brom = evening(system)
        tam = room.guest(gm, TAM)
        gm.do(Tired(BROM), Tired(TAM))
        brom.do(Tired(BROM), PurseChanged(BROM, -7))
        tam.do(Tired(TAM), PurseChanged(TAM, -9))
        room.wait(HOUR)
        brom.scan(gm)
        brom.take_over()
        assert (brom.open.is_host, brom.open.playing) == (True, BROM)
        assert "Not recovered: what the GM recorded after your last scan." in brom.open.notices
        tam.scan(brom)
        sync(brom, tam)
        assert [(c.track.fatigue, c.purse) for c in tam.table.characters] == [
            (1, 493),
            (0, 500),
            (1, 491),
        ]
        assert agree(brom, tam)

    def test_a_point_marked_long_before_a_takeover_is_still_paired(self, system):
        room, gm, brom = evening(system)
        tam = room.guest(gm, TAM)
        room.wait(MINUTE)
        gm.do(Tired(TAM))
        tam.do(Tired(TAM))
        room.wait(DAY)
        brom.scan(gm)
        room.wait(DAY)
        brom.take_over()
        for _ in range(40):
            brom.do(Noted("A tap"))
        assert len(brom.scan(tam).pairs) == 1
        assert (brom.fatigue(TAM), brom.open.questions) == (1, 0)

    def test_an_undo_from_before_a_takeover_is_reported_and_its_redo_doubles_nothing(self, system):
        room, gm, brom = evening(system)
        tam = room.guest(gm, TAM)
        tam.do(Tired(TAM))
        gm.scan(tam)
        brom.scan(gm)
        brom.take_over()
        for step in (tam.undo, tam.redo) * 2:
            step()
            assert "changes nothing" in brom.scan(tam).lines[0]
            assert brom.fatigue(TAM) == 1

    def test_the_old_host_cannot_overwrite_the_new_one_unasked(self, system):
        room, gm, brom = evening(system)
        tam = room.guest(gm, TAM)
        brom.take_over()
        brom.do(Tired(YSOLDE))
        tam.scan(brom)
        room.wait(DAY)
        for device in (brom, tam):
            preview = device.look(gm)
            assert (preview.case, len(preview.warnings)) == ("other host", 1)
            assert device.fatigue(YSOLDE) == 1
        gm.scan(brom)
        assert (gm.open.is_host, gm.fatigue(YSOLDE)) == (False, 1)
        gm.undo()
        assert (gm.open.is_host, gm.fatigue(YSOLDE)) == (True, 0)


@every_system
class TestTheSamePlayerWithAnotherStore:
    @pytest.mark.parametrize(("later", "answer"), [(0, "both"), (HOUR, None), (DAY, None)])
    def test_on_a_new_phone_all_their_new_events_count(self, system, later, answer):
        """What repeats the old phone's last few minutes may be marked twice, so it is asked."""
        room, gm, old = evening(system)
        old.do(Tired(BROM))
        old.make(moves.buy, BROM, FIGS)
        sync(gm, old)
        room.wait(later)
        new = room.guest(gm, BROM)
        room.wait(MINUTE)
        new.do(Tired(BROM))
        new.make(moves.buy, BROM, FIGS)
        gm.scan(new, answer)
        assert (gm.fatigue(), gm.has(FIGS), gm.open.questions) == (2, 4, 0)
        assert (gm.open.roll_call().scanned, gm.open.roll_call().missing) == ((BROM,), ())

    @pytest.mark.parametrize("phone_scans_first", [False, True])
    @pytest.mark.parametrize("had_played", [False, True])
    def test_on_an_older_copy_put_back_they_all_count(self, system, phone_scans_first, had_played):
        room, gm, phone = evening(system)
        if had_played:
            phone.do(PurseChanged(BROM, -100))
        copy = dict(phone.store.records)
        for copper in (1, 2, 4):
            room.wait(HOUR)
            phone.restart().do(PurseChanged(BROM, -copper))
        sync(gm, phone)
        room.wait(DAY)
        phone = room.device(copy)
        phone.do(PurseChanged(BROM, -8))
        phone.do(PurseChanged(BROM, -16))
        if phone_scans_first:
            phone.scan(gm)
        sync(gm, phone)
        assert gm.purse() == 469 - 100 * had_played
        assert agree(gm, phone)


class TestASoloPlayerJoins:
    def solo(self, room, system):
        table = party(system)
        pie = Food("eel pie", "Eel pie", 2)
        hero = replace(table.characters[0], pack=(Stack("eel pie", 2),))
        hero = replace(hero, sheet=replace(hero.sheet, name="Isk"))
        phone = room.host(replace(table, characters=(hero,), foods=(*table.foods, pie)))
        phone.do(Tired(hero.id))
        return phone, phone.open

    @every_system
    def test_their_character_comes_with_its_food_and_only_once(self, system):
        room, gm, _ = evening(system)
        phone, solo = self.solo(room, system)
        phone.scan(gm)
        for _ in range(2):
            who = run(bringing.bring(phone.open, solo, 1))
            sync(gm, phone)
        assert [each.name for each in gm.table.characters] == ["Brom", "Ysolde", "Tam", "Isk"]
        assert (gm.fatigue(who), gm.has("eel pie", who), phone.open.playing) == (1, 2, who)

    def test_their_hours_awake_are_read_from_the_new_clock(self):
        room, gm, _ = evening("sleepless")
        gm.do(ClockMoved(50 * 24 * 60))
        phone, solo = self.solo(room, "sleepless")
        phone.do(ClockMoved(90))
        phone.scan(gm)
        who = run(bringing.bring(phone.open, solo, 1))
        assert phone.table.clock - phone.track(who).woke_at == 90

    def test_from_other_rules_they_start_fresh(self):
        room, gm, _ = evening("sleepless")
        phone, solo = self.solo(room, "vigil")
        phone.scan(gm)
        assert phone.fatigue(run(bringing.bring(phone.open, solo, 1))) == 0


class TestAnotherTable:
    @every_system
    def test_its_party_code_offers_to_join_and_never_touches_this_one(self, system):
        room, gm, phone = evening(system)
        other = room.host(replace(party(), name="Elsewhere"))
        for device in (gm, phone):
            this, before = device.open, device.table
            preview = device.scan(other)
            assert (preview.case, preview.title) == ("join", "Join Elsewhere")
            assert (device.table.name, this.table, len(device.shelf.listings)) == (
                "Elsewhere",
                before,
                2,
            )
            device.scan(other)
            assert len(device.shelf.listings) == 2

    def test_its_player_code_is_refused(self):
        room, gm, phone = evening()
        stranger = room.guest(room.host(party()))
        stranger.do(Tired(BROM))
        with pytest.raises(WaywornError, match="from another table"):
            gm.look(stranger)
        with pytest.raises(WaywornError, match="for the GM to scan"):
            room.guest(gm).look(phone)


class TestSecrets:
    def what_players_get(self, *secrets, system="desperation", **house_rules):
        room, gm, phone = evening(system, **house_rules)
        gm.make(moves.eat, BROM, FIGS)
        for secret in secrets:
            gm.do(secret)
        room.wait(HOUR)
        shown = gm.outgoing()
        phone.scan(shown.text)
        return shown.text, shown.file.content, phone.export(), phone.store.records

    @every_system
    def test_notes_rolls_and_the_pot_leave_no_trace_in_the_bytes(self, system):
        secrets = (
            TableEdited("notes", "The innkeeper is a ghoul"),
            Noted("Tam's sentry roll: 19, a miss", secret=True),
            Noted("An encounter", secret=True),
            PotPut(pot.hardship(1, "The ghoul's curse")),
            PotPut(pot.spell(2, "The ghoul's ward")),
        )
        assert self.what_players_get(*secrets, system=system) == self.what_players_get(
            system=system
        )

    def test_a_spell_reaches_the_phones_once_it_is_marked_as_known(self):
        _, gm, phone = evening()
        gm.do(PotPut(pot.spell(1, "Ward")), PotPut(replace(pot.spell(2, "Bless"), known=True)))
        phone.scan(gm)
        assert [each.name for each in phone.table.pot.ingredients] == ["Bless"]

    def test_secret_fatigue_leaves_no_trace_in_the_bytes(self):
        secrets = [Tired(BROM, 2)] * 5 + [Recovered(TAM), TrackSet(YSOLDE, "exhaustion", 3)]
        assert self.what_players_get(*secrets, secret=True) == self.what_players_get(secret=True)
        assert self.what_players_get(*secrets)[0] != self.what_players_get()[0]

    def test_a_phone_records_desperation_and_the_tablet_resolves_it(self):
        _, gm, phone = evening("desperation", secret=True)
        assert phone.do(Tired(BROM, 7, "desperation", 8)) == "Brom +7 for desperation (d8)"
        assert phone.fatigue() == 0
        gm.scan(phone)
        assert phone.scan(gm).lines == ("Nothing on this phone changes",)
        assert (gm.fatigue(), gm.track().exhaustion, phone.fatigue()) == (6, 1, 0)

    def test_the_backup_keeps_them(self):
        room, gm, _ = evening("desperation", secret=True)
        gm.do(Tired(BROM, 2), TableEdited("notes", "A ghoul"))
        spare = room.device()
        spare.scan(gm.export())
        assert (spare.fatigue(), spare.table.notes) == (2, "A ghoul")


def test_a_newer_format_is_refused():
    _, gm, phone = evening()
    newer = [device.code().replace("WAYWORN2:", "WAYWORN3:") for device in (gm, phone)]
    for file in (gm.export(), gm.outgoing().file.content, phone.export()):
        newer.append(json.dumps({**json.loads(file), "version": 3, "more": 1}))
    for each in newer:
        with pytest.raises(WaywornError, match="update the app"):
            read(each)


@pytest.mark.parametrize("form", ["txt", "json"])
def test_a_phone_on_the_first_release_hands_in_its_changes(form):
    room, expected = Room(), json.loads((FORMAT_1 / "full-vigil-expected.json").read_bytes())
    room.time = expected["time"]
    gm = room.device(json.loads((FORMAT_1 / "full-vigil-store.json").read_bytes())["records"])
    gm.scan(code := (FORMAT_1 / f"full-vigil-player.{form}").read_bytes())
    after = expected["after_player_code"]["characters"]
    assert [(each.name, each.purse) for each in gm.table.characters] == [
        (each["sheet"]["name"], each["purse"]) for each in after
    ]
    assert gm.look(code).case == "nothing new"


class TestCoinAndGifts:
    @pytest.mark.parametrize("phone_scans_first", [False, True])
    def test_pay_marked_six_minutes_later_is_paid_once(self, phone_scans_first):
        room, gm, phone = evening()
        gm.do(PurseChanged(BROM, 200))
        room.wait(6 * MINUTE)
        phone.do(PurseChanged(BROM, 200))
        if phone_scans_first:
            phone.scan(gm)
            assert phone.purse() == 700
        sync(gm, phone)
        assert (gm.purse(), phone.purse(), gm.open.questions) == (700, 700, 0)

    @pytest.mark.parametrize(("answer", "purse"), [("once", 700), ("both", 900)])
    def test_pay_marked_forty_minutes_later_is_a_question(self, answer, purse):
        room, gm, phone = evening()
        gm.do(PurseChanged(BROM, 200))
        room.wait(40 * MINUTE)
        phone.do(PurseChanged(BROM, 200))
        sync(gm, phone)
        assert (gm.purse(), phone.purse(), gm.open.questions) == (700, 700, 1)
        gm.answer(answer)
        phone.scan(gm)
        assert (gm.purse(), phone.purse()) == (purse, purse)

    @pytest.mark.parametrize(("minutes", "questions"), [(6, 0), (40, 1)])
    @pytest.mark.parametrize("giver_records_on", ["the tablet", "a phone"])
    def test_a_gift_that_its_taker_records_too(self, minutes, questions, giver_records_on):
        room, gm, brom = evening()
        tam = room.guest(gm, TAM)
        (gm if giver_records_on == "the tablet" else tam).do(Gave(TAM, BROM, FIGS))
        room.wait(minutes * MINUTE)
        brom.do(Gave(TAM, BROM, FIGS))
        sync(gm, tam, brom)
        assert (gm.has(FIGS), gm.has(FIGS, TAM), gm.open.questions) == (3, 1, questions)
        assert agree(gm, brom, tam)

    @pytest.mark.parametrize("minutes", [6, 40])
    def test_a_gift_is_not_doubled_when_its_taker_is_scanned_first(self, minutes):
        room, gm, brom = evening()
        tam = room.guest(gm, TAM)
        for phone in (tam, brom):
            room.wait(minutes * MINUTE)
            phone.do(Gave(TAM, BROM, FIGS))
        sync(gm, brom, tam)
        assert (gm.has(FIGS), gm.has(FIGS, TAM)) == (3, 1)

    @pytest.mark.parametrize("minutes", [1, 40])
    def test_two_real_purchases_are_both_paid_for(self, minutes):
        room, gm, phone = evening()
        gm.do(Bought(BROM, RATIONS, 1, 50))
        room.wait(minutes * MINUTE)
        phone.do(Bought(BROM, RATIONS, 1, 50))
        gm.scan(phone, "both")
        phone.scan(gm)
        assert (phone.purse(), phone.has(RATIONS)) == (400, 4)


@pytest.mark.parametrize("phone_scans_first", [False, True])
class TestASleepTestAfterACampThatThePhoneMissed:
    def check_minor(self, gm, phone, phone_scans_first):
        if phone_scans_first:
            phone.scan(gm)
            assert phone.fatigue() == MINOR
        sync(gm, phone)
        assert (gm.fatigue(), gm.track().tests, gm.open.questions) == (MINOR, 1, 0)
        assert agree(gm, phone)

    def test_the_next_days_failure_is_not_yesterdays_pass(self, phone_scans_first):
        room, gm, phone = evening("sleepless")
        gm.do(sleep_test(gm, PASSES))
        gm.make(camp.night, camp.Plan(), ones)
        room.wait(100 * MINUTE)
        phone.do(sleep_test(phone, FAILS))
        self.check_minor(gm, phone, phone_scans_first)

    def test_one_failure_entered_by_both_is_one(self, phone_scans_first):
        room, gm, phone = evening("sleepless")
        gm.make(camp.night, camp.Plan(), ones)
        room.wait(HOUR)
        gm.do(sleep_test(gm, FAILS))
        room.wait(MINUTE)
        phone.do(sleep_test(phone, FAILS))
        self.check_minor(gm, phone, phone_scans_first)


@every_system
class TestTheHostLosesWhatAPhoneSawAcknowledged:
    def acknowledged(self, system):
        room, gm, phone = evening(system)
        for copper in (1, 20, 300):
            room.wait(MINUTE)
            phone.do(PurseChanged(BROM, -copper))
        sync(gm, phone)
        room.wait(HOUR)
        return gm, phone

    def check_that_a_round_mends_it(self, gm, phone):
        with pytest.raises(WaywornError, match="changes are missing here"):
            gm.look(phone)
        phone.scan(gm)
        sync(gm, phone)
        assert (gm.purse(), gm.restart().purse()) == (179, 179)
        assert agree(gm, phone)
        assert gm.look(phone).lines == ("Everything from Brom's phone is already here.",)

    @pytest.mark.parametrize("place", [0, 1, 2])
    def test_an_entry_that_cannot_be_read_comes_again(self, system, place):
        gm, phone = self.acknowledged(system)
        theirs = [each for each in run(gm.open.volume.entries()) if each.from_guest]
        key = gm.open.volume.records.prefix + ENTRIES + theirs[place].key
        gm.store.records[key] = "{"
        self.check_that_a_round_mends_it(gm.restart(), phone)

    def test_a_scan_that_was_undone_comes_again(self, system):
        gm, phone = self.acknowledged(system)
        gm.undo()
        assert gm.purse() == 500
        self.check_that_a_round_mends_it(gm, phone)
