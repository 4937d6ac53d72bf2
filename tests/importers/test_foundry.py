import copy
import json
from dataclasses import replace
from pathlib import Path

import pytest

from wayworn.app.starters import new_table, sample_table
from wayworn.errors import WaywornError
from wayworn.formats import codec
from wayworn.games import SYSTEMS
from wayworn.importers.foundry import read_actor
from wayworn.rules.food import Food
from wayworn.table.changes.party import Edited
from wayworn.table.changes.supplies import FoodSaved
from wayworn.table.changes.track import Tired
from wayworn.table.fold import attempt, sentence, steps
from wayworn.table.state import Table

FILES = ("dnd5e", "dnd5e-old", "impmal", "ose")


def file(name):
    return json.loads((Path(__file__).parent / "actors" / f"{name}.json").read_bytes())


def imported(data, table=None):
    actor = read_actor(data)
    table = attempt(table, actor.changes_for(table)) if table else actor.as_table()
    return table, table.character(actor.id_at(table))


def carried(table, character):
    return {table.food(stack.food).name: stack.count for stack in character.pack}


def test_a_fifth_edition_actor_brings_its_numbers_armour_food_and_coin():
    table, maud = imported(file("dnd5e"))
    assert (table.rules.key, maud.name, maud.purse) == ("desperation", "Maud Harrow", 1284)
    assert (maud.sheet.constitution, maud.sheet.values["wisdom"], maud.sheet.speed) == (14, 12, 25)
    assert (maud.track.fatigue, maud.track.exhaustion, maud.sheet.heavy_armour) == (0, 2, True)
    assert carried(table, maud) == {"Rations": 7, "Tea of concentration": 2, "Water": 1}
    foods = [(food.weight, food.price, food.ration) for food in table.foods]
    assert foods == [(2, 50, True), (1.25, 100, False), (8, 0, False)]


def test_an_old_file_with_data_for_system_and_speed_in_metres_is_read():
    table, fenwick = imported(file("dnd5e-old"))
    assert (fenwick.sheet.constitution, fenwick.sheet.speed, fenwick.track.exhaustion) == (9, 30, 1)
    assert fenwick.sheet.heavy_armour
    assert carried(table, fenwick) == {"Rations (1 day)": 6}
    assert table.foods[0].price == 50


def test_endurance_adds_up_toughness_fortitude_and_the_specialisation():
    table, sabeth = imported(file("impmal"))
    assert (table.rules.key, sabeth.sheet.toughness, sabeth.sheet.endurance) == (
        "sleepless",
        33,
        51,
    )
    assert sabeth.sheet.heavy_armour
    assert carried(table, sabeth) == {"Ration pack": 5}


@pytest.mark.parametrize(
    ("minor", "major", "fatigue"), [(0, 0, 0), (1, 0, 1), (0, 1, 2), (1, 1, 2)]
)
def test_only_an_enabled_fatigued_effect_counts(minor, major, fatigue):
    data = file("impmal")
    data["effects"][1]["disabled"], data["effects"][2]["disabled"] = not minor, not major
    assert imported(data)[1].track.fatigue == fatigue


def test_an_old_school_actor_has_rations_by_name_or_tag_and_a_week_is_seven():
    table, gudrun = imported(file("ose"))
    assert (table.rules.key, gudrun.sheet.wisdom, gudrun.sheet.values["constitution"]) == (
        "vigil",
        8,
        13,
    )
    assert carried(table, gudrun) == {"Rations (iron, 7 days)": 7, "Dried fish": 2}
    assert (table.foods[0].price, table.foods[0].weight) == (200, 1)


@pytest.mark.parametrize(
    ("name", "item", "worn"),
    [("dnd5e", 1, False), ("impmal", 2, {"value": False}), ("ose", 0, False), ("ose", 0, True)],
)
def test_heavy_armour_counts_only_when_worn(name, item, worn):
    data = file(name)
    data["items"][item]["system"]["equipped"] = worn
    assert imported(data)[1].sheet.heavy_armour is (worn is True)


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_names_no_system_is_known_by_its_shape(name):
    data = file(name) | {"_stats": None, "flags": None}
    assert read_actor(data).system == read_actor(file(name)).system


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("name", FILES)
def test_any_actor_joins_any_table_and_a_second_import_changes_nothing(name, system):
    table, _ = imported(file(name), sample_table(system))
    assert len(table.characters) == len(sample_table(system).characters) + 1
    assert codec.load(codec.dump(table), Table) == table
    assert read_actor(file(name)).changes_for(table) == []


def test_fatigue_stays_behind_under_another_system_and_the_notes_say_so():
    assert imported(file("impmal"), new_table("T", "vigil"))[1].track.fatigue == 0
    notes = read_actor(file("impmal")).notes
    assert notes == ("Fatigue comes across only to a table that plays Sleepless.",)


def test_importing_again_updates_what_the_file_holds_and_keeps_the_rest():
    table, maud = imported(file("dnd5e"), new_table("T", "desperation"))
    table = attempt(table, [Tired(maud.id, 3), Edited(maud.id, "overburdened", True)])
    later = file("dnd5e") | {"name": "Maud the Grey"}
    later["system"]["attributes"]["exhaustion"] = 0
    later["system"]["currency"]["pp"] = 0
    later["items"][2]["system"]["quantity"] = 1
    later["items"][5]["system"]["quantity"] = 0
    assert "loses 3 × Rations" in sentence(steps(table, read_actor(later).changes_for(table)))
    table, maud = imported(later, table)
    assert [each.name for each in table.characters] == ["Maud the Grey"]
    assert (maud.track.fatigue, maud.track.exhaustion, maud.purse) == (3, 0, 284)
    assert (carried(table, maud), maud.sheet.overburdened) == ({"Rations": 4, "Water": 1}, True)


def test_an_export_with_no_id_finds_the_character_from_one_that_had_it():
    older = file("dnd5e") | {"_id": "maudHarrow000001", "name": "Maud", "_stats": None}
    table, _ = imported(file("dnd5e"), imported(older)[0])
    assert [each.name for each in table.characters] == ["Maud Harrow"]


def test_a_character_made_by_hand_is_updated_by_the_actor_of_that_name():
    table, brom = imported(file("ose") | {"name": "brom"}, sample_table("vigil"))
    assert (len(table.characters), brom.id, brom.sheet.wisdom, brom.purse) == (6, 1, 8, 340)


def test_the_pantrys_own_food_stands_even_when_renamed():
    table, _ = imported(file("dnd5e"))
    ours = replace(table.food("rations"), name="Iron fare", restores=1)
    table = FoodSaved(ours).apply(table)
    assert read_actor(file("dnd5e")).changes_for(table) == []


def test_exhaustion_past_death_is_held_at_the_brink_and_settles():
    data = file("dnd5e")
    data["system"]["attributes"]["exhaustion"] = 10
    table, maud = imported(data)
    assert (maud.track.exhaustion, maud.track.dead) == (7, False)
    assert read_actor(data).changes_for(table) == []


def test_a_long_name_is_cut_with_a_note():
    actor = read_actor(file("ose") | {"name": "Gudrún\n" + "x" * 70})
    assert actor.name == "Gudrún " + "x" * 53
    assert "is cut to 60 characters" in actor.notes[0]


def put(data, path, value):
    *above, last = path
    part = data = copy.deepcopy(data)
    for key in above:
        part = part[key]
    part[last] = value
    return data


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["_stats", "systemId"], "pf2e", 'is for "pf2e". Wayworn reads dnd5e, impmal and ose'),
        (["name"], " ", "has no name"),
        (["system", "abilities"], None, "so it is not a character"),
        (["items"], [{}] * 10_001, "over 10,000 entries"),
    ],
)
def test_what_is_no_character_is_refused_with_the_cause(path, value, message):
    with pytest.raises(WaywornError, match=message):
        read_actor(put(file("dnd5e"), path, value))


@pytest.mark.parametrize(
    ("path", "value", "note", "rations"),
    [
        (["system", "abilities", "con", "value"], "high", "con.value must be a number", 7),
        (["system", "abilities", "con", "value"], 99, "must be from 1 to 30, not 99", 7),
        (["system", "attributes", "exhaustion"], -1, "Exhaustion is left out", 7),
        (["system", "attributes", "movement", "walk"], "@prof * 5", "Speed is left out", 7),
        (["system", "currency", "gp"], "lots", "The purse is left out", 7),
        (["items"], {}, "items must be a list", None),
        (["items", 1, "system", "equipped"], "no", "Heavy armour is left out", 7),
        (["items", 2, "name"], "", "A food with no name is left out", 3),
        (["items", 2, "type"], "container", "it is a container", 3),
        (["items", 2, "system", "quantity"], -4, "must be 0 or more", 4),
        (["items", 2, "system", "quantity"], None, "no quantity counts as 1", 4),
        (["items", 2, "system", "quantity"], 1.5, "counted as 4, not 4.5", 4),
        (["items", 2, "system", "quantity"], 20_000, "counted as 9,999, not 20,003", 9_999),
        (["items", 2, "system", "uses"], {"max": "10"}, "each may be 10 portions", 7),
        (["items", 2, "system", "weight", "units"], "stone", "must be a unit such as lb", 7),
        (["items", 2, "system", "weight"], 5000, "The weight of Rations is left out", 7),
        (["items", 5, "system", "type"], None, "the file does not say it is food", 7),
    ],
)
def test_one_odd_field_gets_a_note_and_the_rest_comes_in(path, value, note, rations):
    data = put(file("dnd5e"), path, value)
    table, maud = imported(data)
    assert (maud.sheet.values["wisdom"], carried(table, maud).get("Rations")) == (12, rations)
    assert note in " ".join(read_actor(data).notes)


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("dnd5e", ["system", "attributes"]),
        ("dnd5e", ["system", "currency"]),
        ("dnd5e", ["items"]),
        ("dnd5e", ["items", 1, "system", "equipped"]),
        ("dnd5e", ["items", 2, "system", "quantity"]),
        ("impmal", ["effects"]),
        ("impmal", ["system", "skills"]),
    ],
)
@pytest.mark.parametrize("nothing", [None, {}])
def test_what_the_file_lacks_is_not_overwritten(name, path, nothing):
    table, _ = imported(file(name))
    assert read_actor(put(file(name), path, nothing)).changes_for(table) == []


def test_a_speed_may_be_a_sum():
    data = put(file("dnd5e"), ["system", "attributes", "movement", "walk"], "30 + 10")
    assert imported(data)[1].sheet.speed == 40


@pytest.mark.parametrize("kind", ["consumable", "loot"])
def test_rations_need_no_type(kind):
    table, pim = imported(put(file("untyped-rations"), ["items", 0, "type"], kind))
    assert (carried(table, pim), table.foods[0].ration) == ({"Rations": 10}, True)


@pytest.mark.parametrize("left", [7, 3])
def test_an_old_school_price_is_for_the_full_stack(left):
    data = put(file("ose-week-price"), ["items", 0, "system", "quantity", "value"], left)
    table, pim = imported(data)
    assert (carried(table, pim), table.foods[0].price) == ({"Rations, smoked": left}, 200)


def holding(name, quantity, game="untyped-rations", **more):
    item = file(game)["items"][0 if game != "impmal" else 3]
    stats = {"type": {"value": "food"}, "quantity": quantity, **more}
    return file(game) | {"items": [item | {"name": name, "system": stats}]}


@pytest.mark.parametrize("game", ["untyped-rations", "ose-week-price", "impmal"])
@pytest.mark.parametrize(
    ("name", "quantity", "days"),
    [
        ("Water, fresh (Pint)", 16, 2),
        ("Water (1 gallon)", 3, 3),
        ("Waterskin", 4, 2),
        ("Water ration", 5, 5),
        ("Flask of water", 9, 1),
        ("Fresh water", 2, 2),
    ],
)
def test_water_comes_in_as_days_of_water(game, name, quantity, days):
    table, character = imported(data := holding(name, quantity, game))
    assert carried(table, character) == {"Water": days}
    assert [(food.use, food.ration) for food in table.foods] == [("water", False)]
    assert f"that is {days} day" in read_actor(data).notes[-1]


@pytest.mark.parametrize("uses", [{"value": 1, "max": 4}, {"spent": 3, "max": "4"}])
def test_a_skin_that_is_nearly_dry_is_left_out_with_a_note(uses):
    table, pim = imported(data := holding("Waterskin", 1, uses=uses))
    assert carried(table, pim) == {}
    assert "is taken as 1 pint." in read_actor(data).notes[-1]


@pytest.mark.parametrize(
    "name", ["Watermelon", "Water chestnuts", "Rose water", "Flask of holy water"]
)
def test_not_all_that_is_named_water_is_water(name):
    table, pim = imported(holding(name, 2))
    assert (carried(table, pim), table.foods[0].use) == ({name: 2}, "food")


@pytest.mark.parametrize(
    ("has", "name"),
    [(Food("flagon", "Flagon", use="water"), "Flagon"), (Food("water", "Water"), "Drinking water")],
)
def test_water_joins_the_pantrys_own_water_and_never_its_food(has, name):
    table, pim = imported(holding("Water", 2), replace(new_table("T", "vigil"), foods=(has,)))
    assert (carried(table, pim), table.food(pim.pack[0].food).use) == ({name: 2}, "water")


def paths(data):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield [key]
        yield from ([key, *below] for below in paths(data[key]))


@pytest.mark.parametrize("name", FILES)
def test_any_value_anywhere_gives_a_sound_table_or_the_apps_own_error(name):
    junk = (
        None,
        True,
        -1,
        0.5,
        10**400,
        float("nan"),
        "",
        "\ud800",
        "x" * 99,
        [],
        [[]],
        {"value": {}},
    )
    outcomes = set()
    for path in paths(file(name)):
        for value in junk:
            try:
                table = read_actor(put(file(name), path, value)).as_table()
            except WaywornError as fault:
                outcomes.add(len(str(fault).encode().splitlines()))
            else:
                outcomes.add("read")
                assert codec.load(json.loads(json.dumps(codec.dump(table))), Table) == table
    assert outcomes == {1, "read"}


def test_a_blank_weight_is_nothing_and_a_type_may_be_in_any_case():
    data = put(file("dnd5e"), ["items", 2, "system", "weight"], None)
    table, maud = imported(put(data, ["items", 2, "type"], "Consumable"))
    assert (repr(table.foods[0].weight), carried(table, maud)["Rations"]) == ("0.0", 7)


def test_a_blank_toughness_is_left_out_with_a_note_instead_of_half_added():
    actor = read_actor(put(file("impmal"), ["system", "characteristics", "tgh", "starting"], None))
    assert "endurance" not in actor.sheet and "The file gives no Toughness." in actor.notes
