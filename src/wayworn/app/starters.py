"""What a new table starts from: the pantry, and a sample party for each game."""

import csv
import json
from functools import cache

from wayworn.formats import codec
from wayworn.games import SYSTEMS
from wayworn.resources import asset
from wayworn.rules.food import Food, food_key
from wayworn.table.state import Table


@cache
def starter_pantry() -> tuple[Food, ...]:
    rows = csv.reader(asset("pantry.csv").read_text("utf-8").splitlines()[1:])
    return tuple(
        Food(food_key(name), name, int(restores), int(minutes), float(lb), int(cp), ration == "yes")
        for name, restores, minutes, lb, cp, ration in rows
    )


def new_table(name: str, system: str) -> Table:
    return Table(name, SYSTEMS[system](), foods=starter_pantry())


@cache
def sample_table(system: str) -> Table:
    data = json.loads(asset("samples", f"{system}.json").read_bytes())
    return codec.load({**data, "foods": codec.dump(starter_pantry())}, Table)
