"""An evening's ways of going wrong between a tablet and its phones."""

import json
from dataclasses import replace

import pytest

from tests.support.devices import BROM, DAY, HOUR, MINUTE, TAM, YEAR, YSOLDE, Room, party, run, sync
from wayworn.app import bringing, sending
from wayworn.app.receive.reading import read
from wayworn.errors import WaywornError
from wayworn.games import SYSTEMS
from wayworn.games.sleepless.changes import SleepTested
from wayworn.rules import pot
from wayworn.rules.food import Food, Stack
from wayworn.rules.rest import Rest
from wayworn.table.changes.dungeon import ClockMoved, PotPut
from wayworn.table.changes.party import Noted, TableEdited
from wayworn.table.changes.supplies import PurseChanged, Stocked
from wayworn.table.changes.track import Recovered, Rested, Tired, TrackSet
from wayworn.table.play import camp, moves
from wayworn.table.state import PARTY

FIGS, RATIONS = "dried figs", "trail rations"
every_system = pytest.mark.parametrize("system", SYSTEMS)


def evening(system="vigil", **house_rules):
    room = Room()
    gm = room.host(party(system, **house_rules))
    phone = room.guest(gm)
    room.wait(10 * MINUTE)
    return room, gm, phone


def agree(gm, *phones):
    return all(phone.table == read(gm.code()).table and not phone.open.unsent for phone in phones)


class TestBothMarkTheSamePoint:
    @every_system
    @pytest.mark.parametrize("phone_scans_first", [False, True])
    def test_it_is_one_point(self, system, phone_scans_first):
        room, gm, phone = evening(system)
        gm.do(Tired(BROM, 1, "load"))
        room.wait(20)
        phone.do(Tired(BROM))
        room.wait(HOUR)
        if phone_scans_first:
            phone.scan(gm)
            assert phone.fatigue() == 1
        sync(gm, phone)
        assert (gm.fatigue(), phone.fatigue()) == (1, 1)
        assert agree(gm, phone)

    @every_system
    def test_the_gm_can_count_both(self, system):
        _, gm, phone = evening(system)
        gm.do(Tired(BROM))
        phone.do(Tired(BROM))
        gm.scan(phone, {BROM: "both"})
        phone.scan(gm)
        assert (gm.fatigue(), phone.fatigue()) == (2, 2)

    def test_the_preview_offers_three_values_and_changes_nothing(self):
        _, gm, phone = evening()
        gm.do(Tired(BROM))
        phone.do(Tired(BROM))
        stored = dict(gm.store.records)
        preview = gm.look(phone)
        (conflict,) = preview.conflicts
        offered = [(each.key, each.standing) for each in conflict.options]
        assert offered == [("gm", "-1"), ("player", "-1"), ("both", "-2")]
        assert (conflict.name, conflict.preselected) == ("Brom", "gm")
        assert preview.lines == ("Brom +1: counted once, as it was also recorded elsewhere",)
        assert gm.store.records == stored

    @pytest.mark.parametrize(
        ("choice", "fatigue"), [("paired", 4), ("gm", 3), ("player", 2), ("both", 5)]
    )
    def test_each_choice_gives_the_value_that_it_showed(self, choice, fatigue):
        room, gm, phone = evening("desperation")
        gm.do(Tired(BROM, 3))
        phone.do(Tired(BROM))
        room.wait(HOUR)
        phone.do(Tired(BROM))
        preview = gm.look(phone)
        (conflict,) = preview.conflicts
        assert conflict.preselected == "paired"
        assert {each.key: each.standing for each in conflict.options}[
            choice
        ] == f"{fatigue} fatigue"
        gm.apply(preview, {BROM: choice})
        assert gm.fatigue() == gm.restart().fatigue() == fatigue
        gm.undo()
        assert gm.fatigue() == 3


class TestBothRecordTheSameRest:
    @every_system
    @pytest.mark.parametrize("phone_scans_first", [False, True])
    def test_a_night_and_its_ration_happen_once(self, system, phone_scans_first):
        room, gm, phone = evening(system)
        gm.do(Tired(BROM, 2))
        sync(gm, phone)
        gm.make(camp.night, camp.Plan("rough"))
        morning = gm.table
        room.wait(40 * MINUTE)
        phone.make(camp.sleep_alone, BROM, Rest("rough"))
        if phone_scans_first:
            phone.scan(gm)
            assert phone.table == morning
        sync(gm, phone)
        assert gm.table == morning
        assert phone.has(RATIONS) == 1

    def test_i_woke_is_the_gms_night(self):
        room, gm, phone = evening("sleepless")
        gm.make(camp.night, camp.Plan())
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

    def test_a_sleep_test_is_taken_once_and_the_gms_roll_stands(self):
        room, gm, phone = evening("sleepless")
        phone.do(SleepTested(BROM, 0, 1, 30, 5))
        room.wait(3 * HOUR)
        gm.do(SleepTested(BROM, 0, 1, 30, 90))
        sync(gm, phone)
        assert (phone.track().tests, phone.fatigue()) == (1, 1)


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
    def test_two_points_two_hours_apart(self, system):
        room, gm, phone = evening(system)
        gm.do(Tired(BROM))
        room.wait(2 * HOUR)
        phone.do(Tired(BROM))
        assert gm.look(phone).conflicts[0].preselected == "both"
        sync(gm, phone)
        assert phone.fatigue() == 2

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


class TestWrongClocks:
    @every_system
    @pytest.mark.parametrize("wrong_by", [YEAR, -YEAR])
    @pytest.mark.parametrize("when", ["from the start", "joined by paste", "midway", "on the host"])
    @pytest.mark.parametrize("phone_scans_first", [False, True])
    def test_nothing_is_lost_doubled_or_refused(self, system, wrong_by, when, phone_scans_first):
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

    def test_a_clock_that_steps_back_keeps_the_phones_own_order(self):
        room, gm, phone = evening()
        room.wait(3 * HOUR)
        phone.do(Stocked(BROM, "melon", 1))
        phone.wrong_by = -HOUR
        phone.make(moves.eat, BROM, "melon")
        assert gm.scan(phone.code()).warnings == (
            "This phone's clock is out, so its changes were matched by order, not time.",
        )
        assert gm.has("melon") == 0

    def test_a_camera_scan_sets_a_wrong_clock_right(self):
        room = Room()
        gm = room.host(party())
        phone = room.guest(gm, wrong_by=-YEAR)
        gm.do(Tired(BROM))
        room.wait(2 * HOUR)
        phone.do(Tired(BROM))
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
    assert gm.scan(brom).warnings == (
        "Tam has Melon from the party pack: not counted. The party pack has no Melon left.",
    )
    sync(gm, brom, tam)
    assert gm.has("melon", PARTY) == 0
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
        assert brom.open.is_host
        assert "Not recovered: what the GM recorded after your last scan." in brom.open.notices
        tam.scan(brom)
        sync(brom, tam)
        assert [(c.track.fatigue, c.purse) for c in tam.table.characters] == [
            (1, 493),
            (0, 500),
            (1, 491),
        ]
        assert agree(brom, tam)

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
def test_a_player_changes_phone_and_all_their_new_events_count(system):
    room, gm, old = evening(system)
    old.do(Tired(BROM))
    sync(gm, old)
    new = room.guest(gm, BROM)
    new.do(Tired(BROM))
    new.make(moves.buy, BROM, FIGS)
    sync(gm, new)
    assert (gm.fatigue(), gm.has(FIGS)) == (2, 3)
    assert sending.roll_call(gm.open).missing == ("Brom",)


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
        )
        assert self.what_players_get(*secrets, system=system) == self.what_players_get(
            system=system
        )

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
