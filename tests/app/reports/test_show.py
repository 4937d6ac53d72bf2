import asyncio
import json
from pathlib import Path

import pytest

from wayworn.app.reports.show import show
from wayworn.app.sending import code_of, export_file
from wayworn.app.shelf import Shelf
from wayworn.app.starters import sample_table
from wayworn.cli import main
from wayworn.device.memory import MemoryStore
from wayworn.formats import qr
from wayworn.table.changes.track import Tired

ACTORS = Path(__file__).parents[2] / "importers" / "actors"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "saved").write_bytes(content)
        return tmp_path / "saved"

    return save


def data(path):
    return json.loads(show(path, True))


async def forms_of_the_sample_party():
    table = await (await Shelf.open(MemoryStore())).create(sample_table("vigil"))
    for _ in range(2):
        await table.commit(lambda _: [Tired(1)])
    code = await code_of(table)
    return {
        "backup": (await export_file(table)).content,
        "text": code.text.encode(),
        "file": code.file.content,
        "picture": qr.png(code.frames[0]),
    }


@pytest.mark.parametrize("form", ["backup", "text", "file", "picture"])
def test_the_sample_party_shows_broms_current_fatigue_in_every_form(saved, form):
    path = saved(asyncio.run(forms_of_the_sample_party())[form])
    shown = data(path)
    brom = shown["characters"][0]
    assert (brom["name"], brom["fatigue"], brom["heavy_armour"]) == ("Brom", 2, True)
    assert brom["pack"] == [
        {"food": "Hunk of cheese", "count": 2},
        {"food": "Trail rations", "count": 3},
    ]
    assert (shown["system"], len(shown["characters"])) == ("vigil", 6)
    assert "Melon" in [food["name"] for food in shown["foods"]]
    assert "Brom: fatigue 2\n  -2 to study" in show(path, False)


@pytest.mark.parametrize(
    ("file", "system", "fields"),
    [
        ("dnd5e", "desperation", {"fatigue": 0, "exhaustion": 2, "constitution": 14, "wisdom": 12}),
        ("impmal", "sleepless", {"fatigue": 1, "endurance": 51, "heavy_armour": True}),
        ("ose", "vigil", {"fatigue": 0, "wisdom": 8, "constitution": 13, "heavy_armour": False}),
    ],
)
def test_an_actor_is_shown_flat_under_its_own_system(file, system, fields):
    shown = data(ACTORS / f"{file}.json")
    [character] = shown["characters"]
    assert (shown["system"], {name: character[name] for name in fields}) == (system, fields)


def test_an_actor_reads_as_a_sheet():
    assert show(ACTORS / "dnd5e.json", False).splitlines() == [
        "Foundry actor: Maud Harrow (Desperation)",
        "",
        "Maud Harrow: fatigue 0",
        "  Speed 10 ft; food and short rests do nothing.",
        "  Exhaustion 2, Constitution 14, Speed in feet 25, Heavy armour, Wisdom 12",
        "  Pack: 7 × Rations, 2 × Tea of concentration, 1 × Water. Purse: 12 gp 8 sp 4 cp",
        "",
        "3 foods               Restores  Minutes   Weight  Price",
        "Rations (ration)             0       10     2 lb   5 sp",
        "Tea of concentration         0        5  1.25 lb   1 gp",
        "Water (water)                0        1     8 lb   0 cp",
        "",
        "Exhaustion comes across only to a table that plays Desperation or Ladder.",
        'The water in "Waterskin" is taken as 4 pints. '
        "At 8 pints a day, to the nearest day, that is 1 day.",
    ]


def test_a_food_list_has_foods_and_no_characters(saved):
    shown = data(saved(b"Name;Restores;Minutes;Weight;Price\nHam;2;4;1,5;5 sp"))
    ham = {"name": "Ham", "restores": 2, "minutes": 4, "weight": 1.5, "price": 50, "ration": False}
    assert (shown["characters"], shown["foods"]) == ([], [ham])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"name,price\nHam,lots", 'Line 2 ("Ham"): price'),
        (qr.png("hello"), "not a Wayworn"),
    ],
    ids=["missing", "bad row", "foreign code"],
)
def test_bad_input_exits_non_zero_with_one_line(saved, tmp_path, capsys, content, cause):
    assert main(["show", str(saved(content) if content else tmp_path / "missing")]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), cause in error) == ("", 1, True)
