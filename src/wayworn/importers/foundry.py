"""Foundry VTT actor files."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from wayworn.errors import WaywornError
from wayworn.games import SYSTEMS
from wayworn.games.ladder import Ladder
from wayworn.importers.actor import Actor
from wayworn.importers.cells import quoted
from wayworn.importers.foundry_games import GAMES, Game, Provision
from wayworn.importers.node import Node
from wayworn.importers.pantry import name_key
from wayworn.rules.fields import Option, options_of
from wayworn.rules.food import MOST_COPPER, MOST_FOODS, MOST_IN_A_STACK, Food, food_key
from wayworn.rules.sheet import sheet_options
from wayworn.rules.words import listed

LONGEST_NAME = 60


def is_foundry(data: object) -> bool:
    return isinstance(Node(data).system.value, dict) and (
        Node(data)["name"].value is not None or Node(data)["items"].given
    )


def read_actor(data: object) -> Actor:
    file = Node(data)
    game = _game_of(file)
    if not (full_name := file["name"].text):
        raise WaywornError("The actor has no name.")
    if not file.system[game.scores].given:
        raise WaywornError(
            f"{quoted(full_name)} has no {game.scores}, so it is not a character. "
            "Export the character from Foundry's Actors tab."
        )
    found = game.read(file)
    notes = list(found.notes)
    name = _shortened(full_name, notes)
    rules = SYSTEMS[game.system]()
    _check(sheet_options(), found.sheet)
    _check(options_of(rules.fresh(0)), found.track)
    if found.purse is not None and not 0 <= found.purse <= MOST_COPPER:
        raise WaywornError(f"The actor's coins must come to between 0 and {MOST_COPPER:,} copper.")
    plays = rules.title + f" or {Ladder.title}" * ("exhaustion" in found.track)
    notes += [
        f"{field.capitalize()} comes across only to a table that plays {plays}."
        for field, value in found.track.items()
        if value
    ]
    carried = _stacked(found.provisions, notes)
    # Recent exports have no _id, but end their source's address with it.
    own_id = file["_id"].text or file["_stats.exportSource.uuid"].text.rpartition(".")[2]
    source = own_id or name_key(name)
    return Actor(
        source, name, game.system, found.sheet, found.track, carried, found.purse, tuple(notes)
    )


def _game_of(file: Node) -> Game:
    stated = file["_stats.systemId"] | file["_stats.exportSource.systemId"]
    key = (stated | file["flags.exportSource.system"]).text
    # Only the oldest files name no system.
    key = key or next((key for key, game in GAMES.items() if file.system[game.scores].given), "")
    if key not in GAMES:
        which = f"is for {quoted(key)}" if key else "names no game system"
        raise WaywornError(
            f"That Foundry file {which}. Wayworn reads {listed(list(GAMES))} actors."
        )
    return GAMES[key]


def _check(options: dict[str, Option], fields: dict[str, Any], whose: str = "The actor's") -> None:
    for field, value in fields.items():
        span = options[field].span
        if span and (fault := span.fault(value)):
            raise WaywornError(f"{whose} {field} {fault}, not {value:,}.")


def _shortened(name: str, notes: list[str]) -> str:
    if len(name) > LONGEST_NAME:
        notes.append(f"{quoted(name)} is cut to {LONGEST_NAME} characters.")
    return name[:LONGEST_NAME].rstrip()


def _stacked(provisions: Iterable[Provision], notes: list[str]) -> tuple[tuple[Food, int], ...]:
    """Stacks of one name become one."""
    foods: dict[str, Food] = {}
    counts: dict[str, int] = {}
    for item in provisions:
        if not (name := _shortened(item.name, notes)):
            raise WaywornError("The actor carries a food with no name.")
        numbers: dict[str, Any] = {"weight": round(item.weight, 3), "price": round(item.price)}
        _check(options_of(Food), numbers, f"For {name}, the")
        key = name_key(name)
        food = Food(food_key(name), name, ration=item.ration, **numbers)
        foods.setdefault(key, replace(food, minutes=10) if item.ration else food)
        counts[key] = counts.get(key, 0) + item.count
        if item.count < 0 or counts[key] > MOST_IN_A_STACK:
            raise WaywornError(f"The quantity of {name} must be from 0 to {MOST_IN_A_STACK:,}.")
    if len(foods) > MOST_FOODS:
        raise WaywornError(f"An actor can carry at most {MOST_FOODS:,} kinds of food.")
    return tuple((food, counts[key]) for key, food in foods.items())
