"""What a new table starts from: the pantry, a kit, and a sample party for each game."""

import csv
import json
from functools import cache

from wayworn.formats import codec
from wayworn.games import DEFAULT_SYSTEM, SYSTEMS
from wayworn.importers.food_list import FoodList
from wayworn.resources import asset
from wayworn.rules.food import FUELS, Food, food_key
from wayworn.table.changes.base import Change
from wayworn.table.fold import attempt
from wayworn.table.kit import Kit
from wayworn.table.state import Table


@cache
def starter_pantry(system: str = DEFAULT_SYSTEM) -> tuple[Food, ...]:
    rows = csv.reader(asset(SYSTEMS[system].pantry).read_text("utf-8").splitlines()[1:])
    return tuple(
        Food(food_key(name), name, int(restores), int(minutes), float(lb), int(cp), ration == "yes")
        for name, restores, minutes, lb, cp, ration in rows
    )


def new_table(name: str, system: str, preset: str = "") -> Table:
    game = SYSTEMS[system]
    return Table(name, game.presets().get(preset) or game(), foods=starter_pantry(system))


def taking(kit: Kit, table: Table) -> list[Change]:
    """Foods come first, so that no house rule has to stock the pantry with its own."""
    foods = FoodList.of(kit.foods).changes_for(table)
    return [*foods, *kit.rule_changes(table), *kit.prep_changes(table)]


def table_like(name: str, other: Table) -> Table:
    """With all of the other's kit, and no food that it has done away with."""
    table = Table(name, other.rules, foods=other.foods)
    return attempt(table, Kit.of(other).prep_changes(table))


@cache
def sample_table(system: str) -> Table:
    data = json.loads(asset("samples", f"{system}.json").read_bytes())
    foods = (*starter_pantry(system), *FUELS * data["rules"].get("lights_from_packs", False))
    return codec.load({**data, "foods": codec.dump(foods)}, Table)
