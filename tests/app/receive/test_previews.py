"""A preview lists every difference, and no text for players depends on a secret."""

import json
from dataclasses import replace

import pytest

from tests.support.devices import BROM, FIGS, HOUR, TAM, Room, party, run
from tests.support.dice import ones
from wayworn.app import receive, sending
from wayworn.app.receive.reading import read_anything
from wayworn.app.reports import paper, story
from wayworn.app.shelf import rescue
from wayworn.importers.food_list import foods_csv
from wayworn.rules import pot
from wayworn.table.changes.dungeon import PotPut
from wayworn.table.changes.party import Edited, Noted, TableEdited
from wayworn.table.changes.track import Fell, Tired
from wayworn.table.play import camp, moves
from wayworn.table.play.passing import time_passes


@pytest.mark.parametrize("copy", [lambda gm: gm.export(), lambda gm: run(rescue(gm.store))])
def test_an_older_copy_says_so_and_lists_the_notes_and_the_pot(copy):
    room = Room()
    file = copy(gm := room.host(party()))
    room.wait(HOUR)
    gm.do(TableEdited("notes", "The ferryman lies"), PotPut(pot.hardship(1, "Heat")))
    preview = gm.look(file)
    assert preview.warnings[0] == "This copy of The Road is older than the one on this device."
    assert "Heat leaves the pot" in preview.lines
    assert "The GM's notes: the text goes from “The ferryman lies” to none" in preview.lines


def test_a_rescue_file_brings_back_deleted_tables_as_deleted():
    room = Room()
    gm = room.host(party())
    run(gm.shelf.delete(gm.open.id))
    run(gm.shelf.create(replace(party(), name="The Sea")))
    spare = room.device()
    assert "among the deleted tables" in spare.scan(run(rescue(gm.store))).lines[0]
    listings = {each.name: each.deleted for each in spare.restart().shelf.listings}
    assert listings == {"The Road": True, "The Sea": False}


def picked(gm, content):
    return run(receive.preview(gm.shelf, gm.open, read_anything(content, "a file")))


def test_a_changed_food_is_told_with_its_old_and_new_values():
    gm = Room().host(party())
    preview = picked(gm, foods_csv([replace(gm.table.food(FIGS), price=35)]))
    assert preview.lines == ("Dried figs: “Price” goes from 2 sp to 3 sp 5 cp",)


def test_an_actor_imported_again_says_what_exhaustion_it_loses():
    def actor(exhaustion):
        system = {"abilities": {"con": {"value": 10}}, "attributes": {"exhaustion": exhaustion}}
        return json.dumps({"name": "Maud", "type": "character", "system": system, "items": []})

    gm = Room().host(party("desperation"))
    gm.apply(picked(gm, actor(2).encode()))
    (line,) = picked(gm, actor(0).encode()).lines
    assert line == "Maud goes from 0 fatigue, 2 exhaustion to 0 fatigue"


def test_backups_of_one_evening_have_their_own_names_in_local_time():
    room = Room()
    gm, names = room.host(party()), []
    for _ in range(2):
        names.append(run(sending.export_file(gm.open, utc_offset_minutes=60)).name)
        room.wait(90)
    assert names == [f"the-road-backup-2027-01-05-{time}.json" for time in (190000, 190130)]


def recap(gm):
    return story.recap(run(story.evening(gm.open)), gm.table)


def test_the_recap_tells_a_collapse_once_with_the_real_die_and_tells_waking_and_renames():
    gm = Room().host(party())
    gm.do(Tired(BROM, 4))
    gm.do(Fell(BROM, 1))
    gm.make(time_passes, 10, ones)
    gm.do(Edited(TAM, "name", "Tamsin"))
    assert [line[8:] for line in recap(gm).splitlines()[4:7]] == [
        "Brom collapses for 1 turn",
        "A turn passes. Brom wakes",
        "Tam is now called Tamsin",
    ]


def test_two_evenings_that_differ_only_in_secrets_give_players_the_same_texts():
    def texts(points, curse, turns):
        room = Room()
        gm = room.host(party("desperation", secret=True))
        phone = room.guest(gm)
        spell = pot.counting_down(pot.spell(1, curse), turns, gm.table.clock)
        gm.do(Tired(BROM, points), PotPut(spell), TableEdited("notes", curse), Noted(curse, True))
        gm.make(moves.eat, BROM, FIGS)
        gm.make(time_passes, 180, ones)
        gm.make(camp.days_pass, 4, "fire", ones)
        preview = phone.scan(gm)
        journal = [each.line for each in phone.history()]
        said = (
            preview.lines,
            preview.warnings,
            journal,
            recap(phone),
            paper.party_sheet(phone.table),
        )
        return said, gm.code(), recap(gm), paper.party_sheet(gm.table)

    assert texts(1, "Bane", 3) == texts(8, "The ghoul's curse", 30)


def test_long_notes_are_shown_where_they_differ():
    gm, notes = Room().host(party()), "The ferryman lies about the toll. " * 3
    gm.do(TableEdited("notes", notes))
    backup = gm.export()
    gm.do(TableEdited("notes", f"{notes}He is a ghost."))
    assert "He is a ghost.” to “" in gm.look(backup).lines[-1]
