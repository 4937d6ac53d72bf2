"""Every record of format 1: its fields in their order, with the defaults that it left out.

A shape is a type, the name of a record, a list of one shape, a tuple of choices or a Family.
A field with a default is a Usually.
"""

from typing import Any, NamedTuple

from wayworn.errors import Newer, WaywornError

Data = dict[str, Any]
# What data of the wrong shape may raise on its way through.
MISFITS = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


class Usually(NamedTuple):
    shape: Any
    default: Any


class Family(NamedTuple):
    """One of several records. `tag` says which, and `suffix` makes that the record's name."""

    tag: str
    members: tuple[str, ...]
    suffix: str = ""


# Whole numbers and texts that a code gave briefly, and a field that held any plain value.
WHO, WRITER, FOOD_KEY, PLAIN = "who", "writer", "food key", "plain"
TYPES: dict[Any, tuple[type, ...]] = {
    **dict.fromkeys((int, WHO, WRITER), (int,)),
    **dict.fromkeys((str, FOOD_KEY), (str,)),
    bool: (bool,),
    float: (int, float),
    PLAIN: (bool, int, str),
}
OFF, ON, ZERO, BLANK = Usually(bool, False), Usually(bool, True), Usually(int, 0), Usually(str, "")
NO_TIME = Usually(int, None)


def usually(default: int) -> Usually:
    return Usually(int, default)


def first_of(*choices: Any) -> Usually:
    return Usually(choices, choices[0])


def some(shape: Any) -> Usually:
    return Usually([shape], [])


GAMES = ("vigil", "desperation", "sleepless")
RULES, TRACK = Family("system", GAMES, " rules"), Family("system", GAMES, " track")
STEW = {"throw_every": usually(2), "encounter_on": usually(1), "light_countdown": OFF}
CAUSE = first_of("hand", "load", "sentry", "march", "retry", "desperation", "exertion")
SETTING = {"field": str, "value": PLAIN}

CHANGES: dict[str, Data] = {
    "tired": {"who": WHO, "points": usually(1), "cause": CAUSE, "die": ZERO},
    "recovered": {"who": WHO, "points": usually(1)},
    "ate": {"who": WHO, "food": FOOD_KEY, "restores": ZERO, "shared": OFF},
    "rested": {"who": WHO, "rest": "Rest"},
    "track set": {"who": WHO, "field": str, "value": int},
    "sleep tested": {"who": WHO, "rests": int, "number": int, "target": int, "roll": int}
    | {"advantage": ZERO, "severity": first_of("minor", "major")},
    "task tried": {"who": WHO, "task": "Task"},
    "task ended": {"who": WHO, "name": str},
    "fell": {"who": WHO, "face": ZERO},
    "spared": {"who": WHO},
    "joined": {"character": "Character"},
    "edited": {"who": WHO, **SETTING},
    "bought": {"who": WHO, "food": FOOD_KEY, "count": int, "cost": int, "shared": OFF},
    "stocked": {"owner": WHO, "food": FOOD_KEY, "count": int},
    "gave": {"giver": WHO, "taker": WHO, "food": FOOD_KEY, "count": usually(1)},
    "purse changed": {"who": WHO, "copper": int},
    "food saved": {"food": "Food"},
    "food removed": {"food": FOOD_KEY},
    "noted": {"text": str, "secret": OFF},
    "clock moved": {"minutes": usually(10)},
    "thrown": {"faces": [int], "extra": OFF, "hit": some(WHO)},
    "pot put": {"ingredient": "Ingredient"},
    "pot taken": {"id": int},
    "rule changed": SETTING,
    "table edited": SETTING,
}
CHANGE = Family("did", tuple(CHANGES))

RECORDS: dict[str, Data] = {
    **CHANGES,
    "vigil rules": {
        **STEW,
        "spread": OFF,
        "initiative": first_of("individual", "group"),
        "initiative_die": first_of(6, 10, 20),
        "notice_roll": first_of("under Wisdom", "x-in-6", "against a DC"),
        "notice_in_six": usually(3),
        "notice_dc": usually(12),
        "watch_points": usually(1),
        "march_points": usually(1),
        "camp_rations": ON,
        "fire_needs_ration": OFF,
        "food_restores": ON,
    },
    "desperation rules": {
        **STEW,
        "fatigue_dice": OFF,
        "spread": OFF,
        "secret": OFF,
        "deadly": ON,
        "death_at": usually(7),
        "rising_dice": OFF,
        "short_rest": first_of("all", "a fixed amount"),
        "short_rest_points": usually(3),
        "long_rest_clears": ON,
        "hunger": OFF,
        **{f"effect_{level}": BLANK for level in range(1, 7)},
    },
    "sleepless rules": STEW
    | {"first_test_hours": first_of(24, 18), "naps_add_up": ON, "food_eases": ON},
    "vigil track": {"fatigue": ZERO, "overdrawn": OFF, "out_until": NO_TIME}
    | {"refreshed": OFF, "fed": OFF},
    "desperation track": {"fatigue": ZERO, "exhaustion": ZERO, "dead": OFF, "desperations": ZERO}
    | {"long_rest_at": NO_TIME, "hungry_days": ZERO, "fed": OFF, "tasks": some("Task")},
    "sleepless track": dict.fromkeys(("fatigue", "woke_at", "rests", "tests", "napped"), ZERO)
    | {"braced": OFF, "out_until": NO_TIME},
    "Task": {"name": str, "dc": int, "attempts": ZERO},
    "Rest": {"kind": ("rough", "fire", "bed", "long", "short", "nap")}
    | {"shifts": ZERO, "minutes": ZERO, "fed": OFF},
    "Sheet": {
        "name": str,
        **dict.fromkeys(("away", "retired", "sentry", "overburdened", "heavy_armour"), OFF),
        "extra_boxes": ZERO,
        "wisdom": usually(10),
        "notice_bonus": ZERO,
        "save": usually(14),
        "constitution": usually(10),
        "speed": usually(30),
        "endurance": usually(30),
        "toughness": usually(30),
    },
    "Food": {"key": FOOD_KEY, "name": str, "restores": ZERO, "minutes": usually(5)}
    | {"weight": Usually(float, 0.0), "price": ZERO, "ration": OFF},
    "Stack": {"food": FOOD_KEY, "count": int},
    "Character": {
        "id": WHO,
        "sheet": "Sheet",
        "track": TRACK,
        "pack": some("Stack"),
        "purse": ZERO,
    },
    "Ingredient": {
        "id": int,
        "kind": ("hardship", "light", "spell", "own"),
        "name": str,
        "dice": usually(1),
        "sides": Usually((4, 6, 8, 10, 12, 20, 100), 6),
        "triggers": Usually([int], [1]),
        "ends_at": NO_TIME,
        "guttering": OFF,
        "colour": first_of("white", "red", "amber", "green", "blue", "violet"),
        "message": BLANK,
    },
    "Pot": {"ingredients": some("Ingredient"), "turns_since_throw": ZERO, "hit_lately": some(WHO)},
    # A code sent the foods first.
    "Table": {"foods": some("Food"), "name": str, "rules": RULES, "clock": usually(480)}
    | {"characters": some("Character"), "party_pack": some("Stack")}
    | {"pot": Usually("Pot", {}), "notes": BLANK},
    "Happening": {"change": CHANGE, "at": int, "writer": Usually(WRITER, 0), "late": ZERO}
    | {"at_camp": OFF, "before": Usually(TRACK, None)},
    "Moment": {"table": "Table", "recent": some("Happening")},
    "Phone": {"writer": WRITER, "taken": int, "playing": Usually(WHO, 0)},
    "PartyCode": {"id": int, "host": WRITER, "shown": int, "table": "Table"}
    | {"phones": some("Phone"), "recent": some("Happening"), "remembered": usually(4)},
    "Event": {"writer": WRITER, "seq": int, "time": int, "host": WRITER, "basis": int}
    | {"changes": some(CHANGE), "voids": ZERO, "acknowledged": OFF, "untimed": OFF, "redoes": ZERO},
    "PlayerCode": {"id": int, "host": WRITER, "writer": WRITER, "shown": int}
    | {"playing": Usually(WHO, 0), "events": some("Event")},
    "Cover": {"id": int, "saved": int, "latest": int, "table": "Table"}
    | {"phones": some("Phone"), "playing": Usually(WHO, None)},
    "Cut": {"change": int, "units": int, "why": ("echo", "overruled", "undone")}
    | {"partner": BLANK, "partner_change": ZERO},
    "Entry": dict.fromkeys(("at", "number", "time", "writer", "seq"), int)
    | {"changes": some(CHANGE), "note": BLANK, "start": Usually("Moment", None)}
    | {"from_guest": OFF, "late": ZERO, "void": OFF, "cuts": some("Cut")},
    "Link": {"host": int, "shown": int, "scanned": int},
    "Ties": {"phones": some("Phone"), "link": Usually("Link", None)},
    "Outbox": {"made": some("Phone"), "acknowledged": ZERO, "timed": ZERO, "offset": ZERO},
    "Head": dict.fromkeys(("writer", "since", "floor", "latest", "wall"), int)
    | dict.fromkeys(("skew", "entries", "done", "redoable", "backed_up", "backed_up_entries"), ZERO)
    | {"playing": Usually(WHO, None), "ties": Usually("Ties", {}), "outbox": Usually("Outbox", {})}
    | {"follows": OFF, "followed": OFF, "last_line": BLANK, "notices": some(str)},
    "Mark": {"key": str, "void": OFF, "cuts": some("Cut")},
    "Side": {"marks": ["Mark"], "ties": Usually("Ties", None)},
    "Action": {"line": str, "before": "Side", "after": "Side", "seq": ZERO},
}


def filled(data: Any, shape: Any, place: str = "") -> Any:
    """The data with every default written in. Raises a WaywornError that names what is amiss."""
    if isinstance(shape, Usually):
        return None if data is None is shape.default else filled(data, shape.shape, place)
    if isinstance(shape, Family):
        if type(data) is not dict or type(name := data.get(shape.tag)) is not str:
            raise _amiss(place, f'has no "{shape.tag}"')
        if name not in shape.members:
            raise Newer("file")
        rest = {key: value for key, value in data.items() if key != shape.tag}
        return {shape.tag: name, **filled(rest, name + shape.suffix, place)}
    if isinstance(shape, list):
        if type(data) is not list:
            raise _amiss(place, "must be a list")
        return [filled(item, shape[0], f"{place}[{index}]") for index, item in enumerate(data)]
    if shape in RECORDS:
        return _record(data, RECORDS[shape], place)
    if type(data) not in TYPES.get(shape, (int, str)) or not (shape in TYPES or data in shape):
        shown = repr(data)[:40] if isinstance(data, str | int | float | None) else "that"
        raise _amiss(place, f"cannot be {shown}")
    return data


def _record(data: Any, fields: Data, place: str) -> Data:
    if type(data) is not dict:
        raise _amiss(place, "must be an object")
    if unknown := data.keys() - fields.keys():
        raise _amiss(place, f"has an unknown field {min(unknown)!r:.40}")
    record = {}
    for name, shape in fields.items():
        if name in data:
            record[name] = filled(data[name], shape, f"{place}.{name}")
        elif not isinstance(shape, Usually):
            raise _amiss(f"{place}.{name}", "is missing")
        else:
            record[name] = filled({}, shape.shape) if shape.default == {} else shape.default
    return record


def _amiss(place: str, fault: str) -> WaywornError:
    return WaywornError(f"{place.lstrip('.') or 'The value'} {fault}.")
