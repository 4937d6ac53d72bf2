"""Where each Foundry game system keeps the numbers that Wayworn uses."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from wayworn.games.sleepless import rules as sleepless
from wayworn.importers.cells import COPPER, POUNDS, Units, quoted
from wayworn.importers.node import Misfit, Node
from wayworn.importers.provisions import Provision
from wayworn.importers.water import SKIN, is_water, pints_in

# As a whole word, which "concentration" is not.
RATION = re.compile(r"\brations?\b", re.IGNORECASE)
DAYS = re.compile(r"\b([1-9]\d?)[ -]days?\b", re.IGNORECASE)
# Foundry works out a speed such as "30 + 10". One that refers to other fields is not read.
SUM = re.compile(r"(\d{1,4}(?:\.\d+)?(?: ?[-+] ?\d{1,4}(?:\.\d+)?)*)(?: ?(?:ft\.?|feet))?")
COINS = ("pp", "gp", "ep", "sp", "cp")
# Fifth edition rounds a kilogram to two and a half pounds.
DND5E_POUNDS = {
    **POUNDS,
    **dict.fromkeys(("kg", "kgs", "kilo", "kilos", "kilogram", "kilograms"), Fraction(5, 2)),
    **dict.fromkeys(("g", "gram", "grams"), Fraction(1, 400)),
    "tn": Fraction(2000),
    "mg": Fraction(2500),
}
OSE_COINS_IN_A_POUND = 10
METRES_IN_FIVE_FEET = 1.5


@dataclass
class Found:
    sheet: dict[str, Any] = field(default_factory=dict)
    # Parts of the sheet that the file only suggests, for a new character.
    starting: dict[str, Any] = field(default_factory=dict)
    track: dict[str, Any] = field(default_factory=dict)
    provisions: list[Provision] = field(default_factory=list)
    purse: int | None = None
    notes: list[str] = field(default_factory=list)

    @contextmanager
    def reading(self, what: str) -> Iterator[None]:
        """An odd value in here leaves only this out."""
        try:
            yield
        except Misfit as fault:
            self.notes.append(f"{what} is left out: {fault}.")


@dataclass(frozen=True)
class Game:
    # The rule system that suits it.
    system: str
    # The part of an actor that only its characters have.
    scores: str
    read: Callable[[Node], Found]


def _gear(file: Node, found: Found) -> list[Node]:
    with found.reading("Everything carried"):
        return file["items"].each
    return []


def _of_kind(items: list[Node], kind: str) -> list[Node]:
    return [item for item in items if item["type"].word == kind]


def _armour(file: Node, found: Found, kind: str, is_heavy: Callable[[Node], bool]) -> None:
    if isinstance(file["items"].value, list):
        with found.reading("Heavy armour"):
            pieces = (item.system for item in _of_kind(file["items"].each, kind))
            worn = [stats["equipped"].inner for stats in pieces if is_heavy(stats)]
            is_worn = any(each.flag for each in worn)
            part = found.sheet if is_worn or all(each.given for each in worn) else found.starting
            part["heavy_armour"] = is_worn


def _abilities(scores: Node) -> Found:
    found = Found()
    for name, key in (("constitution", "con"), ("wisdom", "wis")):
        with found.reading(name.capitalize()):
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


def _provision(item: Node, found: Found, ration: bool, water: bool) -> Provision:
    name, quantity = item["name"].text, item.system["quantity"].inner
    provision = Provision(name, None, ration and not water, pints=pints_in(name) if water else None)
    if not quantity.given:
        found.notes.append(f"The file gives no quantity of {quoted(name)}.")
        return provision
    with found.reading(f"The quantity of {quoted(name)}"):
        if quantity.number() < 0:
            raise quantity.misfit("0 or more")
        return replace(provision, count=quantity.number())
    return provision


def _days(name: str) -> int:
    return int(match[1]) if (match := DAYS.search(name)) else 1


def _note_bundle(found: Found, food: Provision, portions: float) -> None:
    """Some sheets count bundles and others count days, and nothing in the file says which."""
    if portions > 1 and food.pints is None:
        found.notes.append(
            f"{quoted(food.name)} is counted by its quantity, though each may be {portions:g} "
            "portions. Check the pack."
        )


def dnd5e(file: Node) -> Found:
    found = _abilities(file.system["abilities"])
    items = _gear(file, found)
    if (exhaustion := file.system["attributes.exhaustion"].inner).given:
        with found.reading("Exhaustion"):
            found.track["exhaustion"] = exhaustion.whole()
    _armour(file, found, "equipment", lambda s: (s["type.value"] | s["armor.type"]).word == "heavy")
    # A speed left blank on the sheet is that of the character's race.
    races = (item.system["movement"] for item in _of_kind(items, "race"))
    for movement in (file.system["attributes.movement"], *races):
        if movement["walk"].given:
            with found.reading("Speed"):
                found.sheet["speed"] = _feet(movement)
            break
    for item in items:
        _dnd5e_food(item, found)
    currency = file.system["currency"]
    if any(currency[coin].given for coin in COINS):
        with found.reading("The purse"):
            found.purse = round(sum(currency[c].inner.number() * COPPER[c] for c in COINS))
    elif currency.given and not isinstance(currency.value, dict):
        found.notes.append(f"The purse is left out: {currency.misfit('a set of coins')}.")
    return found


def _dnd5e_food(item: Node, found: Found) -> None:
    stats, name, kind = item.system, item["name"].text, item["type"].word
    sort = (stats["type"].inner | stats["consumableType"]).word
    # The identifier stays in English when the name is translated.
    labels = (name, stats["identifier"].text.replace("-", " "))
    ration, water = any(map(RATION.search, labels)), any(map(is_water, labels))
    if kind in ("container", "backpack"):
        # What it holds is an item of its own.
        if ration:
            found.notes.append(f"{quoted(name)} is left out: it is a container.")
        return
    is_goods = kind in ("consumable", "loot", "equipment") or stats["quantity"].given
    if (kind, sort) != ("consumable", "food") and not (is_goods and (ration or water)):
        if (kind, sort) in (("consumable", ""), ("", "food")):
            found.notes.append(f"{quoted(name)} is left out: the file does not say it is food.")
        return
    food = _provision(item, found, ration, water)
    with found.reading(f"The weight of {quoted(name)}"):
        food = replace(food, weight=_measured(stats["weight"], "units", DND5E_POUNDS, "lb"))
    with found.reading(f"The price of {quoted(name)}"):
        food = replace(food, price=_measured(stats["price"], "denomination", COPPER, "gp"))
    if water:
        food = replace(food, pints=pints_in(" ".join(labels)))
    with found.reading(f"How much is left of {quoted(name)}"):
        uses = stats["uses"]
        most = uses["max"].number()
        _note_bundle(found, food, max(most, _days(name)))
        if food.pints and food.count and most > 0 and any(map(SKIN.search, labels)):
            # Only the skin in use has been drunk from.
            spent = (
                uses["spent"].number() if uses["spent"].given else most - uses.inner.number(most)
            )
            food = replace(food, count=max(0, food.count - min(1, max(0, spent) / most)))
    found.provisions.append(food)


def _feet(movement: Node) -> int:
    if terms := SUM.fullmatch(movement["walk"].word):
        walk = sum(map(float, re.findall(r"[-+]?[\d.]+", terms[1].replace(" ", ""))))
    else:
        walk = movement["walk"].number()
    return round(walk / METRES_IN_FIVE_FEET * 5 if movement["units"].word == "m" else walk)


def impmal(file: Node) -> Found:
    found = Found()
    items = _gear(file, found)
    tgh = file.system["characteristics.tgh"]
    if not tgh["starting"].given:
        found.notes.append("The file gives no Toughness.")
    else:
        with found.reading("Toughness, and Endurance with it,"):
            toughness = sum(tgh[part].whole() for part in ("starting", "advances", "modifier"))
            found.sheet["toughness"] = toughness
            with found.reading("Endurance"):
                fortitude = file.system["skills.fortitude"]
                part = found.sheet if fortitude.given else found.starting
                part["endurance"] = toughness + _endurance_bonus(fortitude, items)
    _armour(
        file,
        found,
        "protection",
        lambda stats: any(trait["key"].word == "heavy" for trait in stats["traits.list"].each),
    )
    if file["effects"].given:
        with found.reading("Fatigue"):
            found.track["fatigue"] = _fatigue(file["effects"].each)
    # Food has no type of its own. Talents and powers have no quantity, whatever their names.
    for item in items:
        name = item["name"].text
        is_goods = item["type"].word == "equipment" or item.system["quantity"].given
        if is_goods and (RATION.search(name) or is_water(name)):
            found.provisions.append(food := _provision(item, found, True, is_water(name)))
            _note_bundle(found, food, _days(name))
    return found


def _endurance_bonus(fortitude: Node, items: list[Node]) -> int:
    specialised = (
        item.system["advances"].whole()
        for item in _of_kind(items, "specialisation")
        if item["name"].word in ("endurance", "fortitude (endurance)")
    )
    advances = fortitude["advances"].whole() + max(specialised, default=0)
    return 5 * advances + fortitude["modifier"].whole()


def _fatigue(effects: list[Node]) -> int:
    return max(
        (
            sleepless.MAJOR if effect["system.type"].word == "major" else sleepless.MINOR
            for effect in effects
            if any(status.word == "fatigued" for status in effect["statuses"].each)
            and not effect["disabled"].flag
        ),
        default=sleepless.RESTED,
    )


def ose(file: Node) -> Found:
    found = _abilities(file.system["scores"])
    items = _gear(file, found)
    _armour(file, found, "armor", lambda stats: stats["type"].word == "heavy")
    for item in items:
        stats, name, tags = item.system, item["name"].text, []
        with found.reading(f"What {quoted(name)} is tagged as"):
            tags = [(tag.inner | tag["title"]).word for tag in stats["tags"].each]
        ration = any(map(RATION.search, (name, *tags)))
        if not (ration or is_water(name) or "food" in tags):
            continue
        if (kind := item["type"].word) != "item":
            if kind not in ("spell", "ability"):
                found.notes.append(f"{quoted(name)} is left out: it is not a plain item.")
            continue
        food = _provision(item, found, ration, is_water(name))
        with found.reading(f"The weight of {quoted(name)}"):
            food = replace(food, weight=stats["weight"].number() / OSE_COINS_IN_A_POUND)
        with found.reading(f"The price of {quoted(name)}"):
            # The cost is for a full stack, such as a week's rations.
            full = stats["quantity.max"].number()
            stack = full if full >= 1 else _days(name)
            food = replace(food, price=stats["cost"].number() * COPPER["gp"] / stack)
            if _days(name) not in (full, food.count):
                _note_bundle(found, food, _days(name))
        found.provisions.append(food)
    return found


GAMES = {
    "dnd5e": Game("desperation", "abilities", dnd5e),
    "impmal": Game("sleepless", "characteristics", impmal),
    "ose": Game("vigil", "scores", ose),
}
