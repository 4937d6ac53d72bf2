"""Format 1 data as format 2 has it: sheets by game, effects as a list, and outcomes in entries."""

from typing import Any

from wayworn.errors import WaywornError
from wayworn.formats.migrations.format_1 import rules
from wayworn.formats.migrations.format_1.shapes import MISFITS, RECORDS, Data, filled

SCORES = {
    "vigil": ("extra_boxes", "wisdom", "notice_bonus", "save"),
    "desperation": ("constitution", "speed"),
    "sleepless": ("endurance", "toughness"),
}
EFFECTS = [f"effect_{level}" for level in range(1, 7)]


def party(data: Any) -> Data:
    code: Data = filled(data, "PartyCode")
    return code | checkpoint(code)


def player(data: Any) -> Data:
    code: Data = filled(data, "PlayerCode")
    firsts = {each["writer"]: each["seq"] for each in reversed(code["events"])}
    since = [{"writer": writer, "taken": max(0, seq - 1)} for writer, seq in firsts.items()]
    return code | {"events": [event(each) for each in code["events"]], "since": since}


def cover(data: Any) -> Data:
    found: Data = filled(data, "Cover")
    return found | {"table": _table(found["table"])}


def event(old: Data) -> Data:
    return old | {"changes": _changes(old["changes"])}


def checkpoint(moment: Data) -> Data:
    recent = [
        {name: value for name, value in each.items() if name != "at_camp"}
        | {"change": _change(each["change"], each["at_camp"])}
        for each in moment["recent"]
    ]
    return {"table": _table(moment["table"]), "recent": recent}


def _sheet(sheet: Data, game: str) -> Data:
    others = sorted(name for key, names in SCORES.items() if key != game for name in names)
    set_by_hand = [name for name in others if sheet[name] != RECORDS["Sheet"][name].default]
    unused = [{"name": name, "value": sheet[name]} for name in set_by_hand]
    return {"system": game, "unused": unused} | {k: v for k, v in sheet.items() if k not in others}


def _character(character: Data) -> Data:
    return character | {"sheet": _sheet(character["sheet"], character["track"]["system"])}


def _rules(old: Data) -> Data:
    kept = {name: value for name, value in old.items() if name not in EFFECTS}
    return kept | ({"effects": [old[name] for name in EFFECTS]} if EFFECTS[0] in old else {})


def _table(table: Data) -> Data:
    characters = [_character(each) for each in table["characters"]]
    return table | {"rules": _rules(table["rules"]), "characters": characters}


def _change(change: Data, at_camp: bool) -> Data:
    if change["did"] == "joined":
        return change | {"character": _character(change["character"])}
    return change | {"at_camp": at_camp} if change["did"] == "ate" else change


def _changes(changes: list[Data]) -> list[Data]:
    return [_change(each, changes[-1]["did"] == "rested") for each in changes]


def _outcome(before: Data, after: Data) -> Data:
    game = after["rules"]["system"]
    outcome = _altered(before, after, "name", "clock", "notes")
    outcome |= _altered(before["pot"], after["pot"], *after["pot"])
    if before["rules"] != after["rules"]:
        outcome["rules"] = _rules(after["rules"])
    if before["foods"] is not after["foods"]:
        had, kept = ({food["key"]: food for food in each["foods"]} for each in (before, after))
        outcome["foods"] = [food for key, food in kept.items() if had.get(key) != food]
        outcome["dropped"] = [key for key in had if key not in kept]
    shares, were = [], {each["id"]: each for each in before["characters"]}
    for now in after["characters"]:
        if (was := were.get(now["id"], {})) is not now and was != now:
            share = {"who": now["id"], **_altered(was, now, "sheet", "track")}
            share |= {"sheet": _sheet(now["sheet"], game)} if "sheet" in share else {}
            shares.append(share | {"holds": _holds(was, now)})
    if before["party_pack"] != after["party_pack"]:
        packs = ({"pack": each["party_pack"]} for each in (before, after))
        shares.append({"who": 0, "holds": _holds(*packs)})
    return outcome | {"shares": shares}


def _altered(before: Data, after: Data, *names: str) -> Data:
    return {name: after[name] for name in names if before.get(name) != after[name]}


def _holds(*owners: Data) -> list[Data]:
    was, now = (
        {"": owner.get("purse", 0)}
        | {each["food"]: each["count"] for each in owner.get("pack", ())}
        for owner in owners
    )
    moved = (good for good in sorted(was | now) if was.get(good, 0) != now.get(good, 0))
    return [{"good": good, "amount": now.get(good, 0)} for good in moved]


def decided(old: Data, table: Data | None) -> tuple[Data, Data | None]:
    """A filled entry with its outcomes, and the table after it.

    An undone entry was told whole, as if it counted, so it gets those outcomes and loses its cuts.
    """
    before = table = old["start"]["table"] if old["start"] and not old["void"] else table
    changes, cuts = _changes(old["changes"]), [] if old["void"] else old["cuts"]
    outcomes: list[Data] = [{} for _ in changes]
    for index, change in rules.uncut(old["changes"], cuts).items():
        if table:
            try:
                was, table = table, rules.apply(table, change)
                outcomes[index] = _outcome(was, table)
            except rules.Refused as refusal:
                outcomes[index] = {"refusal": str(refusal)}
        if change["did"] == "rule changed" and change["field"] in EFFECTS:
            effects = outcomes[index].get("rules") or _rules(table["rules"] if table else {})
            changes[index] = change | {"field": "effects", "value": effects.get("effects", [])}
    entry = old | {"changes": changes, "outcomes": outcomes, "cuts": cuts}
    entry |= {"start": checkpoint(old["start"])} if old["start"] else {}
    return entry, before if old["void"] else table


class Journal:
    """Takes a backup's entries, in their order."""

    def __init__(self) -> None:
        self._table: Data | None = None

    def entry(self, data: Any) -> Data:
        try:
            entry, self._table = decided(filled(data, "Entry"), self._table)
        except MISFITS:
            raise WaywornError("Its values do not fit together.") from None
        return entry
