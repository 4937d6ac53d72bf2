"""Stored data leans on wire numbers, and on no order, default or pantry of today's."""

import json
from dataclasses import fields, make_dataclass, replace
from typing import Annotated

import pytest

from tests.support.devices import BROM, Room, party
from tests.support.freezing import IN_CODES, SAMPLES, records_within, wire_table
from wayworn.app import starters
from wayworn.app.receive.reading import read
from wayworn.errors import WaywornError
from wayworn.formats import codec, codes, vocabulary
from wayworn.games import SYSTEMS
from wayworn.games.desperation import Desperation
from wayworn.rules.fields import Wire, mark_on
from wayworn.table.changes.base import KINDS
from wayworn.table.changes.track import Tired


def test_the_frozen_table_of_wire_numbers_holds():
    """While the format is unreleased, `python -m tests.support.freezing` brings it up to date."""
    assert wire_table() == (SAMPLES / "wire.txt").read_text("utf-8").splitlines()


def test_whatever_travels_in_a_code_has_a_number_of_its_own():
    for name, kind in records_within(*IN_CODES).items():
        wires = [mark_on(field.type, Wire) for field in fields(kind)]
        assert len({wire.number for wire in wires if wire}) == len(wires), name
    assert len({each.kind.number for each in KINDS.values()}) == len(KINDS)
    assert len({each.number for each in SYSTEMS.values()}) == len(SYSTEMS)


def rewritten(monkeypatch, *more, flip_defaults=False):
    """Desperation as a later release might have it: reordered, and with more fields in front."""
    old = [(each.name, each.type, each.default) for each in reversed(fields(Desperation))]
    old = [(n, kind, not v if flip_defaults and type(v) is bool else v) for n, kind, v in old]
    later = make_dataclass("Later", [*more, *old], frozen=True, kw_only=True)
    tag, members = codec.FAMILIES[codec.System]
    monkeypatch.setitem(codec.FAMILIES, codec.System, (tag, {**members, "desperation": later}))
    return later


NEW_RULE = ("gentle", Annotated[bool, Wire(40, False)], True)


def test_a_new_field_a_new_order_and_new_defaults_change_nothing_that_was_stored(monkeypatch):
    rules = Desperation(deadly=False, death_at=9)
    stored, packed = codec.dump(rules), list(codes._Packer().value(codec.dump(rules), codec.System))
    later = rewritten(monkeypatch, NEW_RULE, flip_defaults=True)
    assert codes._Unpacker(iter(()), iter(packed)).value(codec.System) == stored
    stored.pop("system")
    assert vars(codec.load(stored, later)) == vars(rules) | {"gentle": False}


def test_a_code_holds_its_foods_whatever_becomes_of_the_starter_pantry(monkeypatch):
    table = party()
    text = Room().host(table).code()
    dearer = tuple(replace(food, price=food.price + 1) for food in table.foods)
    monkeypatch.setattr(starters, "starter_pantry", lambda _: dearer)
    assert read(text).table.foods == table.foods
    assert read(Room().host(starters.new_table("Dear", "vigil")).code()).table.foods == dearer


@pytest.mark.parametrize("new", ["game", "kind of change", "field", "word", "food"])
def test_a_code_with_something_newer_in_it_asks_for_an_update(new, monkeypatch):
    gm = Room().host(party("desperation"))
    gm.do(Tired(BROM, 1, "swimming"))
    code = gm.outgoing().code
    with monkeypatch.context() as later:
        if new == "game":
            later.setitem(codes.NUMBERS["system"], "desperation", 40)
        elif new == "kind of change":
            later.setitem(codes.NUMBERS["did"], "tired", 99)
        elif new == "field":
            rewritten(later, NEW_RULE)
            data = codec.dump(code)
            data["table"]["rules"]["gentle"] = True
            later.setattr(codec, "dump", lambda _: data)
        elif new == "word":
            later.setitem(codes._KNOWN, "word", (*vocabulary.WORDS, "swimming"))
        else:
            later.setattr(codes, "_KNOWN_FOODS", [*[{}] * 99, *codes._KNOWN_FOODS])
        text = codes.to_text(code)
    with pytest.raises(WaywornError, match=r"^This code is from a newer Wayworn. Please update"):
        read(text)


@pytest.mark.parametrize("rules", [{"system": "whist"}, {"system": "vigil", "gentle": True}])
def test_so_does_a_file(rules):
    backup = json.loads(Room().host(party()).export())
    backup["table"]["rules"] = rules
    with pytest.raises(WaywornError, match=r"table.rules has .*update the app"):
        read(json.dumps(backup))
