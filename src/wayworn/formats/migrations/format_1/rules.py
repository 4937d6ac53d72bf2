"""What each change led to under release 0.1.0, faults and all.

Format 1 stored no outcomes, so this is the only record of them. Never mend it.
Everything here is filled format 1 data, which is never altered in place.
"""

from typing import Any

from wayworn.formats.migrations.format_1.shapes import RECORDS, Data, filled

TITLES = {"vigil": "Vigil", "desperation": "Desperation", "sleepless": "Sleepless"}
NIGHTS = ("rough", "fire", "bed")
# The numbers of a track that could be set by hand: their label and bounds.
SETTABLE = {
    "vigil": {"fatigue": ("Fatigue", 0, 5)},
    "desperation": {
        "fatigue": ("Fatigue", 0, 6),
        "exhaustion": ("Exhaustion", 0, 12),
        "hungry_days": ("Days without food", 0, 99),
    },
    "sleepless": {
        "fatigue": ("Fatigue", 0, 3),
        "woke_at": ("Hours awake", -1_000_000_000, 2_000_000_000),
        "tests": ("Sleep tests taken", 0, 999),
        "napped": ("Minutes napped", 0, 360),
    },
}
SHEET_NUMBERS = {
    "extra_boxes": ("Extra boxes", 0, 2),
    "wisdom": ("Wisdom", 1, 30),
    "notice_bonus": ("Bonus to notice", -10, 20),
    "save": ("Save number", 1, 30),
    "constitution": ("Constitution", 1, 30),
    "speed": ("Speed in feet", 0, 200),
    "endurance": ("Fortitude (Endurance)", 0, 200),
    "toughness": ("Toughness", 0, 200),
}


class Refused(Exception):
    pass


def uncut(changes: list[Data], cuts: list[Data]) -> dict[int, Data]:
    """What is left of each change, by its index."""
    left = dict(enumerate(changes))
    for cut in cuts:
        if cut["change"] in left:
            if rest := _lessened(left[cut["change"]], cut["units"]):
                left[cut["change"]] = rest
            else:
                del left[cut["change"]]
    return left


def _lessened(change: Data, by: int) -> Data | None:
    did = change["did"]
    if not by:
        return change | {"restores": 0} if did == "ate" else change
    left = abs(change.get("points") or change.get("count") or 1) - by
    if left <= 0:
        return None
    if did == "tired":
        return change | {"points": left, "cause": "hand", "die": 0}
    if did == "bought":
        return change | {"count": left, "cost": change["cost"] * left // change["count"]}
    if did == "recovered":
        return change | {"points": left}
    return change | {"count": left if change["count"] > 0 else -left}


def apply(table: Data, change: Data) -> Data:
    did = change["did"]
    if did in ("joined", "edited", "rule changed", "table edited", "noted"):
        return _party(table, change)
    if did in ("clock moved", "thrown", "pot put", "pot taken"):
        return _dungeon(table, change)
    if did in ("ate", "bought", "stocked", "gave", "purse changed", "food saved", "food removed"):
        return _supplies(table, change)
    character = _character(table, change["who"])
    after = {"track": _track(table, character, change)}
    if did == "fell":
        after["sheet"] = character["sheet"] | {"sentry": False}
    return _with(table, change["who"], after)


def _character(table: Data, who: int) -> Data:
    for character in table["characters"]:
        if character["id"] == who:
            found: Data = character
            return found
    raise Refused("That character is not at this table.")


def _with(table: Data, who: int, parts: Data) -> Data:
    characters = [each | parts if each["id"] == who else each for each in table["characters"]]
    return table | {"characters": characters}


def _upserted(items: list[Data], item: Data, key: str) -> list[Data]:
    if any(each[key] == item[key] for each in items):
        return [item if each[key] == item[key] else each for each in items]
    return [*items, item]


def _set(record: Data, change: Data, numbers: Data, others: tuple[str, ...] = ()) -> Data:
    field, value = change["field"], change["value"]
    if field not in numbers and field not in others:
        raise Refused(f"There is no setting called {field}.")
    label, low, high = numbers.get(field, (field.replace("_", " ").capitalize(), None, None))
    if type(value) is not type(record[field]):
        raise Refused(f"{label} cannot be {value!r}.")
    if low is not None and not low <= value <= high:
        raise Refused(f"{label} must be from {low:,} to {high:,}.")
    if field == "name" and not (value.strip() and len(value) <= 60):
        raise Refused(
            "Name is longer than 60 characters." if value.strip() else "Name cannot be blank."
        )
    return record | {field: value}


def _is_down(track: Data) -> bool:
    return bool(track["dead"]) if "dead" in track else track["out_until"] is not None


def _is_present(sheet: Data) -> bool:
    return not (sheet["away"] or sheet["retired"])


def _check_upright(character: Data, so: str, only_if_dead: bool = False) -> None:
    track = character["track"]
    if _is_down(track) and ("dead" in track or not only_if_dead):
        state = {"vigil": "out cold", "desperation": "dead"}.get(track["system"])
        state = state or ("rested", "minor", "major", "unconscious")[track["fatigue"]]
        raise Refused(f"{character['sheet']['name']} is {state}, and {so}.")


def _in_range(rules: Data, sheet: Data, track: Data) -> Data:
    if rules["system"] == "vigil":
        return track | {"fatigue": min(track["fatigue"], sheet["extra_boxes"] + 3)}
    if rules["system"] == "desperation":
        most = rules["death_at"] if rules["deadly"] else 12
        return track | {"exhaustion": min(track["exhaustion"], most)}
    return track if track["fatigue"] == 3 else track | {"out_until": None}


def _recover(track: Data, points: int) -> Data:
    track = track | {"fatigue": max(0, track["fatigue"] - points)}
    return track | {"out_until": None} if track["system"] == "sleepless" else track


def _eat(track: Data, restores: int, ration: bool) -> Data:
    if track["system"] == "vigil":
        refreshed = track["refreshed"] or min(restores, track["fatigue"]) > 0
        return _recover(track, restores) | {"refreshed": refreshed, "fed": track["fed"] or ration}
    if track["system"] == "desperation":
        track = track if track["exhaustion"] else _recover(track, restores)
        return track | {"fed": True, "hungry_days": 0} if ration else track
    return track | {"braced": True} if restores else track


def _fresh(game: str, **fields: int) -> Data:
    return {"system": game, **filled(fields, f"{game} track")}


def _track(table: Data, character: Data, change: Data) -> Data:
    rules, sheet, track = table["rules"], character["sheet"], character["track"]
    game, did, now = rules["system"], change["did"], table["clock"]
    if did == "tired":
        _check_upright(character, "takes no points")
        return _tired(rules, sheet, track, change)
    if did == "recovered":
        _check_upright(character, "recovers nothing", only_if_dead=True)
        return _recover(track, change["points"])
    if did == "track set":
        return _in_range(rules, sheet, _set(track, change, SETTABLE[game]))
    if did == "rested":
        _check_upright(character, "cannot rest", only_if_dead=True)
        rest = change["rest"]
        track = _eat(track, 0, True) if rest["fed"] else track
        asleep = rest["minutes"] if rest["kind"] in ("short", "nap") else 480 - 120 * rest["shifts"]
        return RESTS[game](rules, sheet, track, rest, asleep, now)
    if did == "fell":
        return _fallen(sheet, track, change["face"], now)
    if did == "spared":
        return _spared(rules, track)
    if game != ("sleepless" if did == "sleep tested" else "desperation"):
        raise Refused("That belongs to another rule system.")
    return _tested(character, change) if did == "sleep tested" else _tasked(character, change)


def _tired(rules: Data, sheet: Data, track: Data, change: Data) -> Data:
    total = track["fatigue"] + change["points"]
    if rules["system"] == "vigil":
        boxes = sheet["extra_boxes"] + 3
        return track | {
            "fatigue": min(total, boxes),
            "overdrawn": track["overdrawn"] or total > boxes,
        }
    if rules["system"] == "sleepless":
        return track | {"fatigue": min(total, 3)}
    track = track | {
        "fatigue": min(total, 6),
        "exhaustion": track["exhaustion"] + max(0, total - 6),
        "desperations": track["desperations"] + (change["cause"] == "desperation"),
    }
    return _in_range(rules, sheet, track)


def _fallen(sheet: Data, track: Data, face: int, now: int) -> Data:
    if track["system"] == "desperation":
        return track | {"dead": True}
    if track["system"] == "sleepless":
        return track | {"fatigue": 3, "out_until": now + sheet["toughness"] // 10 + 360}
    if not 1 <= face <= 6:
        raise Refused(f"A d6 has no face {face}.")
    return track | {"overdrawn": False, "out_until": now + face * 10}


def _spared(rules: Data, track: Data) -> Data:
    if rules["system"] == "desperation":
        return track | {
            "dead": False,
            "exhaustion": min(track["exhaustion"], rules["death_at"] - 1),
        }
    if rules["system"] == "sleepless":
        return track | {"fatigue": min(track["fatigue"], 2), "out_until": None}
    return track | {"overdrawn": False, "out_until": None}


def _tasked(character: Data, change: Data) -> Data:
    track: Data = character["track"]
    if change["did"] == "task ended":
        return track | {
            "tasks": [task for task in track["tasks"] if task["name"] != change["name"]]
        }
    if len(tasks := _upserted(track["tasks"], change["task"], "name")) > 8:
        raise Refused(f"{character['sheet']['name']} has 8 tasks. Finish one first.")
    return track | {"tasks": tasks}


def _tested(character: Data, test: Data) -> Data:
    track: Data = character["track"]
    _check_upright(character, "takes no tests")
    if test["rests"] == track["rests"] and test["number"] <= track["tests"]:
        raise Refused(
            f"{character['sheet']['name']} has already taken sleep test {test['number']}."
        )
    roll, fatigue = test["roll"], track["fatigue"]
    if test["advantage"] and roll != 100:
        roll = (min if test["advantage"] > 0 else max)(roll, roll % 10 * 10 + roll // 10)
    if not (roll <= 5 or roll <= min(test["target"], 95)):
        fatigue = min(max(fatigue + 1, 2 if test["severity"] == "major" else 1), 3)
    return track | {"fatigue": fatigue, "tests": min(track["tests"] + 1, 999), "braced": False}


def _vigil_rest(rules: Data, sheet: Data, track: Data, rest: Data, asleep: int, now: int) -> Data:
    if rest["kind"] not in NIGHTS:
        return track
    cooked = track["fed"] or not (rules["camp_rations"] and rules["fire_needs_ration"])
    sleep = 2 if rest["kind"] == "bed" or (rest["kind"] == "fire" and cooked) else 1
    net = (rules["watch_points"] if rest["shifts"] else 0) - (sleep if asleep else 0)
    fatigue = min(max(0, track["fatigue"] + net), sheet["extra_boxes"] + 3)
    return (
        _fresh("vigil", fatigue=fatigue) if asleep else track | {"fatigue": fatigue, "fed": False}
    )


def _desperation_rest(
    rules: Data, sheet: Data, track: Data, rest: Data, asleep: int, now: int
) -> Data:
    is_night = rest["kind"] in NIGHTS
    if is_night:
        hungry = rules["hunger"] and not track["fed"]
        track = track | {"fed": False, "hungry_days": min(track["hungry_days"] + 1, 99) * hungry}
    lasts = max(1, 3 + (sheet["constitution"] - 10) // 2)
    starving = rules["hunger"] and track["hungry_days"] > lasts
    short = 6 if rules["short_rest"] == "all" else rules["short_rest_points"]
    eased = track if track["exhaustion"] else _recover(track, short)
    if asleep >= 360:
        if not starving:
            exhaustion = max(0, track["exhaustion"] - 1)
            clears = rules["long_rest_clears"] and not exhaustion
            track = eased | {"exhaustion": exhaustion, "fatigue": 0 if clears else eased["fatigue"]}
        track = track | {"desperations": 0, "long_rest_at": now}
    elif rest["kind"] == "short" or asleep >= 60:
        track = eased
    if is_night and starving:
        track = track | {"exhaustion": track["exhaustion"] + 1}
    return _in_range(rules, sheet, track)


def _sleepless_rest(
    rules: Data, sheet: Data, track: Data, rest: Data, asleep: int, now: int
) -> Data:
    slept = asleep + (track["napped"] if rules["naps_add_up"] else 0)
    if slept >= 360:
        return _fresh("sleepless", woke_at=now, rests=track["rests"] + 1)
    return track | {"napped": slept} if rules["naps_add_up"] else track


RESTS = {"vigil": _vigil_rest, "desperation": _desperation_rest, "sleepless": _sleepless_rest}


def _food(table: Data, key: str) -> Data:
    for food in table["foods"]:
        if food["key"] == key:
            found: Data = food
            return found
    raise Refused(f"This table has no food called {key}.")


def _name(table: Data, owner: int) -> str:
    return str(_character(table, owner)["sheet"]["name"]) if owner else "The party pack"


def counts(table: Data, owner: int) -> dict[str, int]:
    pack = _character(table, owner)["pack"] if owner else table["party_pack"]
    return {stack["food"]: stack["count"] for stack in pack}


def _restocked(table: Data, owner: int, key: str, by: int) -> Data:
    name, held = _food(table, key)["name"], counts(table, owner)
    had = held.get(key, 0)
    if had + by < 0:
        raise Refused(f"{_name(table, owner)} has {f'only {had}' if had else 'no'} {name} left.")
    if had + by > 9_999:
        raise Refused("A pack holds at most 9,999 of one food.")
    held[key] = had + by
    pack = [{"food": food, "count": count} for food, count in sorted(held.items()) if count]
    return _with(table, owner, {"pack": pack}) if owner else table | {"party_pack": pack}


def _coins(copper: int) -> str:
    parts = ((copper // 100, "gp"), (copper // 10 % 10, "sp"), (copper % 10, "cp"))
    return " ".join(f"{count:,} {coin}" for count, coin in parts if count) or "0 cp"


def _paid(table: Data, who: int, by: int) -> Data:
    purse = _character(table, who)["purse"]
    if purse + by < 0:
        raise Refused(f"{_name(table, who)} has {_coins(purse)}, and needs {_coins(-by)}.")
    if purse + by > 1_000_000_000:
        raise Refused("A purse holds at most 10,000,000 gp.")
    return _with(table, who, {"purse": purse + by})


def _supplies(table: Data, change: Data) -> Data:
    did, food = change["did"], change.get("food", "")
    owner = 0 if change.get("shared") else change.get("who", 0)
    if did == "ate":
        character = _character(table, change["who"])
        _check_upright(character, "cannot eat", only_if_dead=True)
        if not _is_present(character["sheet"]):
            raise Refused(f"{character['sheet']['name']} is away, and eats nothing.")
        table = _restocked(table, owner, food, -1)
        track = _eat(character["track"], change["restores"], _food(table, food)["ration"])
        return _with(table, change["who"], {"track": track})
    if did == "bought":
        return _restocked(
            _paid(table, change["who"], -change["cost"]), owner, food, change["count"]
        )
    if did == "stocked":
        return _restocked(table, change["owner"], food, change["count"])
    if did == "gave":
        table = _restocked(table, change["giver"], food, -change["count"])
        return _restocked(table, change["taker"], food, change["count"])
    if did == "purse changed":
        return _paid(table, change["who"], change["copper"])
    if did == "food saved":
        if len(foods := _upserted(table["foods"], food, "key")) > 1_000:
            raise Refused("A table holds at most 1,000 foods.")
        return table | {"foods": foods}
    gone, owners = _food(table, food), (0, *(each["id"] for each in table["characters"]))
    if held := [_name(table, each) for each in owners if food in counts(table, each)]:
        names = f"{', '.join(held[:-1])} and {held[-1]}" if held[1:] else held[0]
        raise Refused(f"{gone['name']} is still carried by: {names}.")
    return table | {"foods": [each for each in table["foods"] if each is not gone]}


def _party(table: Data, change: Data) -> Data:
    did, rules = change["did"], table["rules"]
    if did == "edited":
        character = _character(table, change["who"])
        sheet = _set(character["sheet"], change, SHEET_NUMBERS, tuple(RECORDS["Sheet"]))
        track = _in_range(rules, sheet, character["track"])
        return _with(table, change["who"], {"sheet": sheet, "track": track})
    if did == "rule changed":
        return table | {
            "rules": _set(rules, change, {}, tuple(RECORDS[f"{rules['system']} rules"]))
        }
    if did == "table edited":
        return _set(table, change, {}, ("name", "notes"))
    if did == "noted":
        return table
    new = change["character"]
    name = new["sheet"]["name"]
    if any(each["id"] == new["id"] for each in table["characters"]):
        raise Refused(f"{name} is already at this table.")
    if len(table["characters"]) >= 200:
        raise Refused("A table holds at most 200 characters.")
    if new["track"]["system"] != rules["system"]:
        raise Refused(f"{name} does not play by the {TITLES[rules['system']]} rules.")
    if len({_food(table, stack["food"])["key"] for stack in new["pack"]}) < len(new["pack"]):
        raise Refused("Two stacks in one pack have the same id.")
    track = _in_range(rules, new["sheet"], new["track"])
    return table | {"characters": [*table["characters"], new | {"track": track}]}


def _dungeon(table: Data, change: Data) -> Data:
    did, pot = change["did"], table["pot"]
    parts: dict[str, Any]
    if did == "clock moved":
        minutes, now = change["minutes"], table["clock"] + change["minutes"]
        if not 0 <= now <= 1_000_000_000:
            raise Refused("The clock cannot go there: it starts at midnight on day 1.")
        turns = pot["turns_since_throw"] + now // 10 - table["clock"] // 10
        left = [i for i in pot["ingredients"] if i["ends_at"] is None or i["ends_at"] > now]
        parts = {"turns_since_throw": min(turns, 999) * (0 <= minutes <= 60), "ingredients": left}
        characters = [_later(each, minutes, now) for each in table["characters"]]
        table = table | {"clock": now, "characters": characters}
    elif did == "thrown":
        parts = _thrown(table, change)
    elif did == "pot put":
        parts = {"ingredients": _upserted(pot["ingredients"], change["ingredient"], "id")}
        if len(parts["ingredients"]) > 40:
            raise Refused("The pot holds at most 40 things.")
    else:
        parts = {"ingredients": [item for item in pot["ingredients"] if item["id"] != change["id"]]}
        if len(parts["ingredients"]) == len(pot["ingredients"]):
            raise Refused("That is no longer in the pot.")
    return table | {"pot": pot | parts}


def _later(character: Data, minutes: int, now: int) -> Data:
    track, present = character["track"], _is_present(character["sheet"])
    wakes = track.get("out_until") is not None and track["out_until"] <= now
    if track["system"] == "vigil" and wakes:
        return character | {"track": track | {"overdrawn": False, "out_until": None}}
    if track["system"] == "sleepless" and wakes:
        woke_at = track["out_until"] if present else now
        return character | {"track": _fresh("sleepless", woke_at=woke_at, rests=track["rests"] + 1)}
    if track["system"] == "sleepless" and not present:
        return character | {"track": track | {"woke_at": min(track["woke_at"] + minutes, now)}}
    return character


def _thrown(table: Data, throw: Data) -> Data:
    rules, pot, hit = table["rules"], table["pot"], set(throw["hit"])
    spreads = rules.get("spread") and rules.get("fatigue_dice", True)
    upright = (
        c for c in table["characters"] if _is_present(c["sheet"]) and not _is_down(c["track"])
    )
    party = {each["id"] for each in upright} if spreads else set()
    before = party & set(pot["hit_lately"])
    lately = before | (party & hit)
    lately = before & hit if lately == party else lately
    turns = pot["turns_since_throw"] if throw["extra"] else 0
    return {"turns_since_throw": turns, "hit_lately": sorted(lately)}
