"""Cells and names that invite a wrong reading give the right value, or are named and left out."""

import json

import pytest

from tests.support.devices import Room, party, run
from wayworn.app.receive import preview
from wayworn.app.receive.reading import read_anything
from wayworn.errors import WaywornError
from wayworn.importers.food_list import read_food_list
from wayworn.importers.water import is_water, pints_in


@pytest.mark.parametrize(
    ("headings", "cells", "field", "value"),
    [
        ("Price", "5 (silver)", "price", 50),
        ("Price", "5 (sp)", "price", 50),
        ("Weight", "500 (g)", "weight", pytest.approx(1.102, abs=0.001)),
        ("GP\tSP\tCP", "1\t2\t3", "price", 123),
        ("GP\tSP\tCP", "\t2\t", "price", 20),
        ("Cost\tUnit", "5\tgp", "price", 500),
        ("Cost\tUnit", "5\tloaf", "price", 5),
        ("Cost per day", "5", "price", 5),
        ("Time (to eat)", "2", "minutes", 2),
    ],
)
def test_the_plain_meaning(headings, cells, field, value):
    assert read_food_list(f"Name\t{headings}\nEgg\t{cells}").rows[0][field] == value


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Price (gp)", "2.125"),
        *(("Price", cell) for cell in ("2.125 gp", "5 sp/dozen", "2 sp (per 10)", "1gp-5sp")),
        *((heading, "5") for heading in ("Cost per dozen", "Price (per 10)", "Time (hours)")),
        ("Price\tNotes", '4\t"Best\nMead\t5\t6"'),
    ],
)
def test_what_has_none_is_named(heading, cell):
    with pytest.raises(WaywornError, match=r'Line 2 \("Egg"\)'):
        read_food_list(f"Name\t{heading}\nEgg\t{cell}")


@pytest.mark.parametrize("name", ["Water, Holy", "Water (Holy)", "Water-chestnuts"])
def test_what_is_not_for_drinking(name):
    assert not is_water(name)


@pytest.mark.parametrize(
    ("measure", "pints"), [("1/2 gallon", 4), ("1,5 litres", 3), ("500 ml", 1), ("half gallon", 4)]
)
def test_parts_of_a_measure(measure, pints):
    assert is_water(f"Water ({measure})") and pints_in(f"Water ({measure})") == pints


def test_a_backup_that_is_not_unicode_says_how_it_was_read():
    backup = json.dumps(json.loads(Room().host(party()).export()), ensure_ascii=False)
    found = read_anything(backup.replace("Brom", "Łucja").encode("cp1250", "replace"), "")
    assert "Western European" in run(preview(Room().device().shelf, None, found)).warnings[0]
