"""A Ladder campaign with all that format 2 added, and what its frozen files must open to."""

import json
from dataclasses import asdict, replace

from tests.support.devices import RATIONS, Room, run, sync
from tests.support.dice import highest, ones
from wayworn.app import sending
from wayworn.app.shelf import rescue
from wayworn.app.starters import sample_table
from wayworn.rules.clock import HOUR
from wayworn.rules.lists import NamedList
from wayworn.rules.places import Place
from wayworn.rules.rest import Rest
from wayworn.rules.stew import casting
from wayworn.table.changes.dungeon import LightFound
from wayworn.table.changes.expedition import ListRemoved, ListSaved, PlaceRemoved, PlaceSaved
from wayworn.table.changes.house import RulesReplaced
from wayworn.table.changes.party import Edited
from wayworn.table.changes.supplies import Stocked
from wayworn.table.changes.track import Tired
from wayworn.table.kit import Kit
from wayworn.table.play import camp, light, moves, throw, travel
from wayworn.table.state import PARTY

BROM, ISAUDE, FENN, MARROW = 31, 32, 33, 34


def spelled_out(value):
    return json.loads(json.dumps(asdict(value)))


def _prepare(gm):
    barrow = sample_table("vigil")
    own = {"steps": ("Weary", "Spent", "Reeling", "Done"), "last": "collapse", "food_restores": 1}
    gm.do(RulesReplaced(replace(gm.table.rules, lights_from_packs=True, water=True, **own)))
    gm.make(Kit.of(barrow).prep_changes)
    gm.do(ListSaved(NamedList("Spare", "Fog\nRain"), ""), PlaceSaved(Place("Spare"), None))
    gm.do(ListRemoved("Spare"), PlaceRemoved("Spare"))
    gm.do(Edited(MARROW, "role", "beast"), Edited(FENN, "capacity", 90), Edited(FENN, "gear", 12))
    gm.do(Stocked(PARTY, RATIONS, 40))
    gm.make(camp.days_pass, 20, "bed", highest, False)


def _march(gm):
    torches = next(food for food in gm.table.foods if food.use == "torch")
    gm.do(Stocked(PARTY, torches.key, 3))
    gm.make(light.light, "Torch")
    leg = travel.Leg("The moor road", foragers=frozenset({FENN}))
    thrown = travel.thrown_on(gm.table, leg, casting(ones), ones)
    gm.make(travel.journey, leg, thrown, casting(ones), ones)
    gm.do(LightFound())
    plan = camp.Plan(rota=((BROM,), (ISAUDE, FENN), (), (FENN,)), rations={ISAUDE: ""})
    gm.make(camp.make, plan, ones)


def played():
    """It ends with a question open, a throw waiting, a change unsent and a step to redo."""
    room = Room()
    gm = room.host(sample_table("ladder"))
    phone = room.guest(gm, BROM)
    _prepare(gm)
    _march(gm)
    sync(gm, phone)
    room.wait(2 * HOUR * 60)
    gm.do(Tired(BROM))
    room.wait(HOUR * 60)
    phone.do(Tired(BROM))
    sync(gm, phone)
    phone.make(moves.rest_alone, BROM, Rest("long"))
    gm.do(Tired(FENN))
    gm.undo()
    run(gm.open.hold(throw.propose(gm.table, True, ones)))
    return gm, phone


def view(device):
    """Using it up: it is undone to its beginning."""
    opened = device.open
    seen = {
        "table": spelled_out(opened.table),
        "questions": opened.questions,
        "unsent": opened.unsent,
        "throw": opened.throw and [*opened.throw.faces],
        "journal": [
            [each.entry.key, each.entry.void, [step.change.kind.name for step in each.done]]
            for each in device.history()
        ],
        "undo": [],
    }
    while opened.can_undo:
        device.undo()
        party = [spelled_out(each) | {"sheet": {}} for each in opened.table.characters]
        seen["undo"].append({"clock": opened.table.clock, "characters": party})
    return seen


def files():
    gm, phone = played()
    codes = {"party": gm.outgoing(), "player": phone.outgoing()}
    codes["kit"] = sending.kit_out(Kit.of(gm.table))
    made = {f"{kind}.txt": code.text.encode() for kind, code in codes.items()}
    made |= {f"{kind}.json": code.file.content for kind, code in codes.items()}
    made |= {"backup.json": gm.export(), "store.json": run(rescue(gm.store))}
    made["phone-store.json"] = run(rescue(phone.store))
    expected = {kind: spelled_out(code.code) for kind, code in codes.items()}
    expected |= {"time": gm.room.time, "host": view(gm), "phone": view(phone)}
    return made | {"expected.json": json.dumps(expected, separators=(",", ":")).encode()}
