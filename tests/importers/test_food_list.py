import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wayworn.app.starters import new_table, starter_pantry
from wayworn.errors import WaywornError
from wayworn.importers.cells import tidy
from wayworn.importers.food_list import foods_csv, read_food_list
from wayworn.rules.food import Food, food_key
from wayworn.table.changes.supplies import FoodSaved
from wayworn.table.fold import attempt

HEADER = "name,restores,minutes,weight,price\n"
ROWS = "Crème brûlée,2,5,0.25,1200\nSalt pork,1,10,1.5,70\n"
CLEAN = HEADER + ROWS
FOODS = (
    Food("crème brûlée", "Crème brûlée", 2, 5, 0.25, 1200),
    Food("salt pork", "Salt pork", 1, 10, 1.5, 70),
)
CONTINENTAL = CLEAN.replace(",", ";").replace(".", ",")
SAVED_AS = {
    "clean": CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CONTINENTAL,
    "thousands points": CONTINENTAL.replace("1200", "1.200"),
    "thousands spaces": CONTINENTAL.replace("1200", "1\u00a0200"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "quoted decimal commas": CLEAN.replace("0.25", '"0,25"').replace("1.5", '"1,5"'),
    "Excel's hint": "sep=;\n" + CONTINENTAL,
    "title rows": "Food\nInn, by the ford,,,\n,,,,\nItem,Effect,,Cost,\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n,,,,\n  \n"),
    "a Markdown table": "".join(f"|{line}|\n" for line in CLEAN.splitlines())
    .replace(",", "|")
    .replace("|Cr", "|---|:-:|---|---|--:|\n|Cr"),
    "a code fence": f"```csv\n{CLEAN}```",
    "totals": CLEAN + "Total,3,15,1.75,1270",
    "the header again": CLEAN.replace("Salt", HEADER + "Salt"),
    "spaces": CLEAN.replace(",", " , ").replace("Salt p", "Salt\u00a0 p"),
    "loose accents": CLEAN.replace("è", "e\u0300"),
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "other headings": ' FOOD ,Fatigue restored,"Time\n(min)",Weight in lb,price_cp\n' + ROWS,
    "units in cells": HEADER + "Crème brûlée,2,5 min,4 oz,11 gp 10sp\nSalt pork,1,10,1½ lb.,7 SP",
    "units in headings": CLEAN.replace("price", "Cost (gp)")
    .replace("1200", "12")
    .replace("70", ".7"),
    "a row of units": HEADER + ",,min,lb,sp\n" + ROWS.replace("1200", "120").replace("70", "7"),
    "other numerals": HEADER + "Crème brûlée,2.0,５,1/4,1.2E+03\nSalt pork,1,10,1 1/2,70.00",
    "reversed columns": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
}
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_list_gives_the_same_foods_however_it_was_saved(text):
    assert read_food_list(text).foods == FOODS


def test_metric_weights_become_pounds():
    foods = read_food_list("name;weight (kg)\nHam;2\nEgg;50 g").foods
    assert [round(food.weight, 2) for food in foods] == [4.41, 0.11]


def test_the_rest_of_the_file_settles_a_number_that_reads_two_ways():
    prices = [
        read_food_list(f"name;weight;price\nA;{w};3.000").foods[0].price for w in ("0,5", "0.5")
    ]
    assert prices == [3000, 3]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Ham,7,5,1,1", 'restores must be from 0 to 6, not "7"'),
        ("Ham,1.5,5,1,1", "restores must be a whole number"),
        ("Ham,1,45,1,1", "minutes must be from 1 to 10"),
        ("Ham,1,5,NaN,1", "weight must be an amount like 0.5 or 8 oz"),
        ("Ham,1,5,-1,1", "weight must be from 0 to 1,000"),
        ("Ham,1,5,1,5 euros", "price must be an amount like 50 or 5 sp"),
        ("Ham,1,5,1,1 gp 5", "price must be an amount"),
        ("Ham,1,5,1,1-2 sp", "price must be an amount"),
        ("Ham,1,5,1,1 sp - 2 sp", "price must be an amount"),
        ("Ham,1,5,1,5 (10)", "price must be an amount"),
        ("Ham,1,5,1,5 sp per 10", "price must be an amount"),
        ("Ham,1,5,1,varies", "price must be an amount"),
        ("Ham,1,5,1,1e99", "price must be from 0"),
        ("Ham,1,5,1,5,70", "it has more cells than the header"),
        ('"Ham,1,5,1,1', "it has a stray quote"),
        (",1,5,1,1", "Name cannot be blank"),
        ("x" * 61 + ",1,5,1,1", "Name is longer than 60 characters"),
        ("CRÈME BRÛLÉE,2,10,1.5,70", "it is also on line 2, and differs"),
    ],
)
def test_a_bad_row_is_named_and_the_others_are_read(row, message):
    found = read_food_list(CLEAN.replace("Salt", f"{row}\nSalt"))
    (note,) = found.notes
    assert found.foods == FOODS
    assert note.startswith("Line 3 ") and f"is left out: {message}" in note


def test_lines_are_counted_through_a_cell_of_two_lines():
    (note,) = read_food_list(CLEAN + '"Two\nlines",1,5,1,1\n\nHam,9,5,1,1').notes
    assert note.startswith('Line 7 ("Ham") is left out: restores')


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        *(("weight", cell, 0) for cell in ("-", "—", "–", "negligible", "None")),
        *(("weight", cell, 5) for cell in ("5 lb. (full)", "~5 lbs", "5 lb.*", "5 lb each")),
        ("weight", "half a pound", 0.5),
        ("weight", "1 lb. 8 oz.", 1.5),
        *(("price", cell, 50) for cell in ("5 sp/day", "5 sp per lb.", "5 s.p.", "5s.p.", "SP 5")),
        *(("price", cell, 50) for cell in ("5 silver pieces", "5 sp (mug)", "50²", "½ gp")),
        *(("price", cell, 150) for cell in ("1 gp and 5 sp", "1 gp + 5 sp", "1gp, 5sp")),
        ("price", "Free", 0),
        ("restores", "—", 0),
        ("ration", "✔", True),
        ("ration", "—", False),
    ],
)
def test_a_cell_gives_its_plain_meaning(column, cell, value):
    found = read_food_list(f"name\t{column}\nHam\t{cell}")
    assert (found.rows, found.notes) == (({"name": "Ham", column: value},), ())


@pytest.mark.parametrize("cell", ["—", "n/a", "?"])
def test_a_price_that_is_not_given_is_not_set(cell):
    found = read_food_list(f"name,price\nHam,{cell}")
    assert (found.rows, found.notes) == (({"name": "Ham"},), ("Line 2 gives no price for Ham.",))


@pytest.mark.parametrize(("cell", "price"), [("0.1", 1), ("1/2 cp", 1), ("2.4", 2), ("2.5", 3)])
def test_part_of_a_coin_is_rounded_with_a_note(cell, price):
    found = read_food_list(f"name,price\nPea,{cell}")
    assert found.foods[0].price == price
    assert found.notes == (f"Line 2: the price of Pea is rounded to {price} cp.",)


@pytest.mark.parametrize(
    ("coin", "text"),
    [
        (None, "name,price\nHam,5 scrip"),
        ("chits", "name,price\nHam,5 Chit"),
        ("chit", "name,price\nHam,5chits each"),
        ("chits", "name,Cost (chits)\nHam,5"),
        ("chits", "name,price\n,chits\nHam,5"),
        ("gold", "name,price\nHam,5 gold"),
        ("₵", "name,price\nHam,₵5"),
        ("throne gelt", "name,price\nHam,5 Throne Gelt"),
    ],
)
def test_a_price_may_be_in_the_tables_only_coin(coin, text):
    assert read_food_list(text, coin).foods[0].price == 5


def test_another_tables_coin_is_not_taken_for_copper():
    with pytest.raises(WaywornError, match='not "5 scrip"'):
        read_food_list("name,price\nHam,5 scrip", "")


def test_copied_cells_keep_their_quotes():
    foods = read_food_list('name\tprice\n"Best" ale\t4\n6" sausage\t2').foods
    assert [food.name for food in foods] == ['"Best" ale', '6" sausage']


def test_a_blank_ration_cell_leaves_the_flag_alone():
    table = new_table("T", "vigil")
    (saved,) = read_food_list("name,price,ration\nTrail rations,9,").changes_for(table)
    assert (saved.food.price, saved.food.ration) == (9, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROWS, 'needs a header row with a "name" column'),
        (HEADER, "no foods under the header on line 1"),
        (
            "name;price\nHam;3.000",
            'Line 2 .* price "3.000" could hold a decimal mark or a thousands',
        ),
        ("name,price (euros)\nHam,3", 'price cannot be measured in "euros"'),
        ("name,ration\nHam,maybe", "ration must be yes or no"),
        ("name\n" + "".join(f"Food {n}\n" for n in range(1001)), "at most 1,000 foods"),
        ("name\n" + "Ham\n" * 1_000_001, "at most 4,000,000 characters"),
    ],
    ids=range(7),
)
def test_a_bad_list_is_refused_with_the_cause(text, message):
    with pytest.raises(WaywornError, match=message):
        read_food_list(text)


def test_the_notes_say_what_was_left_out():
    assert read_food_list("name,price,weight,taste\nDrinks\nAle,4,,flat\nTotal,4").notes == (
        'Columns left out: "taste".',
        'Line 2 is not a food, and is left out: "Drinks".',
        "Line 3 gives no weight for Ale.",
        'Line 4 is not a food, and is left out: "Total".',
    )


def test_a_list_of_prices_changes_only_prices_and_only_once():
    table, prices = new_table("T", "vigil"), read_food_list("name,price\nMELON,9\nQuince,3")
    changes = prices.changes_for(table)
    melon, quince = Food("melon", "Melon", 2, 10, 5, 9), Food("quince", "Quince", price=3)
    assert changes == [FoodSaved(melon), FoodSaved(quince)]
    assert prices.changes_for(attempt(table, changes)) == []


def test_a_row_with_a_renamed_foods_old_name_is_another_food():
    table = replace(new_table("T", "vigil"), foods=(Food("melon", "Gourd", price=8),))
    one = read_food_list("name,price\nMelon,9").changes_for(table)
    assert one == [FoodSaved(Food("melon 2", "Melon", price=9))]
    both = read_food_list("name,price\nMelon,9\nGourd,8")
    assert both.changes_for(table) == [FoodSaved(Food("melon 2", "Melon", price=9))]
    assert both.changes_for(attempt(table, both.changes_for(table))) == []


def test_a_list_that_would_overfill_the_pantry_is_refused():
    full = read_food_list("name\n" + "".join(f"Food {n}\n" for n in range(1000)))
    with pytest.raises(WaywornError, match="A table holds at most 1,000 foods"):
        full.changes_for(new_table("T", "vigil"))


def exported(foods):
    return foods_csv(foods).decode("utf-8-sig")


def test_the_starter_pantry_exports_and_imports_back_identically():
    back = read_food_list(exported(starter_pantry()))
    assert (back.foods, back.notes) == (starter_pantry(), ())


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+2 ale", "-x", "@SUM(A1)", "'=1", "＝1", "Total", "'Nduja", 'a;=1,"b"', "name"],
)
def test_no_exported_cell_is_a_formula_and_every_name_comes_back(name):
    food = Food(food_key(name), name)
    _, row = csv.reader(io.StringIO(exported([food])))
    assert row[0][0] not in "=+-@＝"
    assert read_food_list(exported([food])).foods == (food,)


@SEEDED
@given(
    st.text(min_size=1, max_size=30).map(tidy).filter(lambda name: 0 < len(name) <= 60),
    st.floats(0, 1000),
    st.integers(0, 10**9),
    st.booleans(),
)
def test_any_food_survives_the_round_trip(name, weight, price, ration):
    food = Food(food_key(name), name, 6, 1, weight, price, ration)
    assert read_food_list(exported([food])).foods == (food,)


@SEEDED
@given(
    st.sampled_from(list(SAVED_AS.values())),
    st.integers(0, 90),
    st.text('",;\n\x00-.0/e gp½\ud800'),
)
def test_a_damaged_list_is_read_or_refused_in_one_line(text, at, junk):
    try:
        assert read_food_list(text[:at] + junk + text[at:]).foods
    except WaywornError as fault:
        assert len(str(fault).encode().splitlines()) == 1


def test_a_curled_apostrophe_makes_no_copy():
    curled = read_food_list(exported(starter_pantry()).replace("'", "’"))
    assert "Ranger’s pemmican" in [food.name for food in curled.foods]
    assert curled.changes_for(new_table("T", "vigil")) == []
