"""Which table an actor goes to, and what its preview says."""

from pathlib import Path

from tests.support.devices import Room, party, run
from wayworn.app import receive
from wayworn.app.receive.reading import read_anything
from wayworn.table.changes.party import Edited

ACTOR = (Path(__file__).parents[2] / "importers" / "actors" / "ose.json").read_bytes()


def look(device, content, at=None):
    return run(receive.preview(device.shelf, at, read_anything(content, "")))


def take(device, content, at=None):
    return run(receive.apply(device.shelf, look(device, content, at)))


def test_an_actor_imported_twice_from_the_first_screen_is_offered_its_first_table():
    device = Room().host(party())
    first = take(device, ACTOR)
    assert "table called Gudrún already has" in look(device, ACTOR).lines[0]
    latest = first.head.latest
    assert take(device, ACTOR) is first and first.head.latest == latest
    assert take(device, ACTOR.replace(b'"value": 8', b'"value": 9')) is first
    assert first.table.characters[0].sheet.wisdom == 9
    assert [each.name for each in device.shelf.listings] == ["Gudrún", "The Road"]


def test_a_deleted_table_is_not_offered():
    device = Room().device()
    first = take(device, ACTOR)
    run(device.shelf.delete(first.id))
    assert take(device, ACTOR) is not first


def test_a_retired_match_is_said_to_be_retired_whether_by_id_or_by_name():
    gm = Room().host(party())
    take(gm, ACTOR, gm.open)
    count = len(gm.table.characters)
    gm.do(Edited(gm.table.characters[-1].id, "retired", True))
    for file in (ACTOR, ACTOR.replace(b"{", b'{"_id": "another",', 1)):
        plan = look(gm, file, gm.open)
        assert plan.warnings[0].startswith("Gudrún is retired at this table")
        assert not plan.can_apply and len(gm.table.characters) == count


def test_a_local_code_page_is_said_to_be_read_as_western():
    gm, text = Room().host(party()), "name,price\nPâté,4"
    assert "read as Western European" in look(gm, text.encode("cp1252"), gm.open).warnings[0]
    assert look(gm, text.encode(), gm.open).warnings == ()
