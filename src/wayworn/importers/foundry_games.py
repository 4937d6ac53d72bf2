"""Where each Foundry game system keeps the numbers that Wayworn uses."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from wayworn.games.sleepless import rules as sleepless
from wayworn.importers.cells import COPPER, POUNDS, Units
from wayworn.importers.node import Node

# As a whole word, which "concentration" is not.
RATION = re.compile(r"\brations?\b", re.IGNORECASE)
WATER = re.compile(r"\bwater ?skins?\b|^water( \(.*\))?$", re.IGNORECASE)
DAYS = re.compile(r"\b([1-9]\d?) days\b", re.IGNORECASE)
COINS = ("pp", "gp", "ep", "sp", "cp")
OSE_COINS_IN_A_POUND = 10
METRES_IN_FIVE_FEET = 1.5


@dataclass(frozen=True)
class Provision:
    name: str
    count: int
    ration: bool
    # Of one, in pounds and in copper.
    weight: float = 0.0
    price: float = 0.0


@dataclass
class Found:
    sheet: dict[str, Any] = field(default_factory=dict)
    track: dict[str, Any] = field(default_factory=dict)
    provisions: list[Provision] = field(default_factory=list)
    purse: int | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Game:
    # The rule system that suits it.
    system: str
    # The part of an actor that only its characters have.
    scores: str
    read: Callable[[Node], Found]


def _items(file: Node, kind: str) -> list[Node]:
    return [item for item in file["items"].each if item["type"].word == kind]


def _worn(item: Node) -> bool:
    return item.system["equipped"].inner.flag


def _abilities(scores: Node) -> Found:
    found = Found()
    for name, key in (("constitution", "con"), ("wisdom", "wis")):
        if score := scores[key].inner.whole():
            found.sheet[name] = score
        else:
            found.notes.append(f"The file gives no {name.capitalize()}.")
    return found


def _measured(amount: Node, unit_field: str, units: Units, usual: str) -> float:
    unit = amount[unit_field].word or usual
    if unit not in units:
        raise amount[unit_field].misfit(f"a unit such as {usual}")
    return amount.inner.number() * units[unit]


def dnd5e(file: Node) -> Found:
    found = _abilities(file.system["abilities"])
    found.track["exhaustion"] = file.system["attributes.exhaustion"].inner.whole()
    found.sheet["heavy_armour"] = any(
        (item.system["type.value"] | item.system["armor.type"]).word == "heavy" and _worn(item)
        for item in _items(file, "equipment")
    )
    # A speed left blank on the sheet is that of the character's race.
    races = (item.system["movement"] for item in _items(file, "race"))
    for movement in (file.system["attributes.movement"], *races):
        if movement["walk"].given:
            found.sheet["speed"] = _feet(movement)
            break
    for item in _items(file, "consumable"):
        stats, name = item.system, item["name"].text
        if (stats["type.value"] | stats["consumableType"]).word != "food":
            continue
        # The identifier stays in English when the name is translated.
        labels = (name, stats["identifier"].text)
        if any(map(WATER.search, labels)):
            found.notes.append(f"{name[:60]} is left out: water is not tracked.")
            continue
        weight = _measured(stats["weight"], "units", POUNDS, "lb")
        price = _measured(stats["price"], "denomination", COPPER, "gp")
        count, ration = stats["quantity"].inner.whole(1), any(map(RATION.search, labels))
        found.provisions.append(Provision(name, count, ration, weight, price))
    if (currency := file.system["currency"]).given:
        found.purse = round(sum(currency[coin].inner.number() * COPPER[coin] for coin in COINS))
    return found


def _feet(movement: Node) -> int:
    walk = movement["walk"].number()
    return round(walk / METRES_IN_FIVE_FEET * 5 if movement["units"].word == "m" else walk)


def impmal(file: Node) -> Found:
    found = Found()
    tgh, fortitude = file.system["characteristics.tgh"], file.system["skills.fortitude"]
    toughness = sum(tgh[part].whole() for part in ("starting", "advances", "modifier"))
    advances = fortitude["advances"].whole() + max(
        (
            item.system["advances"].whole()
            for item in _items(file, "specialisation")
            if item["name"].word in ("endurance", "fortitude (endurance)")
        ),
        default=0,
    )
    if tgh["starting"].given:
        found.sheet["toughness"] = toughness
        found.sheet["endurance"] = toughness + 5 * advances + fortitude["modifier"].whole()
    else:
        found.notes.append("The file gives no Toughness.")
    found.sheet["heavy_armour"] = any(
        any(trait["key"].word == "heavy" for trait in item.system["traits.list"].each)
        and _worn(item)
        for item in _items(file, "protection")
    )
    found.track["fatigue"] = max(
        (
            sleepless.MAJOR if effect["system.type"].word == "major" else sleepless.MINOR
            for effect in file["effects"].each
            if any(status.word == "fatigued" for status in effect["statuses"].each)
            and not effect["disabled"].flag
        ),
        default=sleepless.RESTED,
    )
    # Food has no type of its own. Talents and powers have no quantity, whatever their names.
    found.provisions += [
        Provision(item["name"].text, item.system["quantity"].inner.whole(1), ration=True)
        for item in file["items"].each
        if RATION.search(item["name"].text)
        and (item["type"].word == "equipment" or item.system["quantity"].given)
    ]
    return found


def ose(file: Node) -> Found:
    found = _abilities(file.system["scores"])
    found.sheet["heavy_armour"] = any(
        item.system["type"].word == "heavy" and _worn(item) for item in _items(file, "armor")
    )
    for item in _items(file, "item"):
        stats, name = item.system, item["name"].text
        tags = [(tag.inner | tag["title"]).text for tag in stats["tags"].each]
        if any(map(RATION.search, (name, *tags))):
            # A "7 days" ration has quantity 7 already, but its cost is for the week.
            days = int(match[1]) if (match := DAYS.search(name)) else 1
            price = stats["cost"].number() * COPPER["gp"] / days
            weight = stats["weight"].number() / OSE_COINS_IN_A_POUND
            count = stats["quantity"].inner.whole(1)
            found.provisions.append(Provision(name, count, True, weight, price))
    return found


GAMES = {
    "dnd5e": Game("desperation", "abilities", dnd5e),
    "impmal": Game("sleepless", "characteristics", impmal),
    "ose": Game("vigil", "scores", ose),
}
