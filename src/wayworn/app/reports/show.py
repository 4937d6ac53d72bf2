"""`wayworn show`: what a file or a code holds, as text or as JSON."""

import asyncio
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from wayworn.app.receive.backup import Restore
from wayworn.app.receive.reading import Readable, read_anything
from wayworn.app.receive.rescue import Rescued
from wayworn.errors import WaywornError
from wayworn.formats import codec
from wayworn.formats.files import MOST_BYTES, Backup, Rescue, starts_as_rescue
from wayworn.formats.messages import Event, PartyCode
from wayworn.importers.actor import Actor
from wayworn.importers.food_list import FoodList
from wayworn.rules.fields import options_of
from wayworn.rules.food import Food, Pack
from wayworn.rules.lists import parse
from wayworn.rules.sheet import sheet_options
from wayworn.rules.words import coins, counted, day_and_time, pounds
from wayworn.table.changes.base import tell_field
from wayworn.table.kit import Kit
from wayworn.table.state import Character, Table

PICTURES = (b"\x89PNG", b"\xff\xd8\xff")
# Shown in every game, beside that game's own part of the sheet.
COMMON_FIELDS = ("heavy_armour", "sentry", "away", "retired")
IF_GIVEN = ("role", "capacity", "gear", "treasure")


@dataclass(frozen=True)
class Shown:
    kind: str
    table: Table | None = None
    foods: Sequence[Food] = ()
    lines: Sequence[str] = ()
    # Parts of the sheet that the file gives, even if its game makes no use of them.
    more_fields: Sequence[str] = ()
    kit: Kit | None = None


def show(path: Path, as_json: bool) -> str:
    shown = _shown(path)
    if as_json:
        return json.dumps(_data(shown), indent=2, ensure_ascii=False)
    return "\n\n".join("\n".join(lines) for lines in _paragraphs(shown) if lines)


def _shown(path: Path) -> Shown:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
            content += file.read() if starts_as_rescue(content) else b""
    except OSError as fault:
        raise WaywornError(f"{path}: {fault.strerror}.") from None
    found = read_anything(_scanned(content) if content.startswith(PICTURES) else content, path.name)
    return asyncio.run(contents(found))


async def contents(found: Readable) -> Shown:
    match found:
        case FoodList():
            return Shown("food list", foods=found.foods, lines=found.notes)
        case Actor():
            alone = found.as_table()
            return Shown("Foundry actor", alone, alone.foods, found.notes, tuple(found.sheet))
        case PartyCode():
            return Shown("party code", found.table, found.table.foods)
        case Kit():
            return Shown("kit", foods=found.foods, lines=tuple(_kit_lines(found)), kit=found)
        case Backup():
            journal = f"A journal of {counted(len((await Restore.of(found)).entries), 'event')}"
            return Shown("backup", found.cover.table, found.cover.table.foods, (journal,))
        case Rescue():
            rescued = await Rescued.of(found)
            *others, last = (each.table for each in rescued.tables)
            lines = [f"Also holds {each.name}" for each in others]
            lines += [f"{name} is too damaged to open" for name in rescued.lost]
            return Shown("rescue file", last, last.foods, lines)
    return Shown("player code", lines=tuple(map(_line, found.events)))


def _kit_lines(kit: Kit) -> Iterator[str]:
    if rules := kit.rules:
        usual = type(rules)()
        yield f"{rules.title} rules"
        for name, option in options_of(rules).items():
            if (value := getattr(rules, name)) != getattr(usual, name):
                shown = "; ".join(value) if isinstance(value, tuple) else value
                yield f"  {tell_field(option.label.replace(' {}', ''), shown)}"
    for place in kit.places:
        parts = [place.encounters, *(each.name for each in place.ingredients)]
        yield f"Place: {place.title}" + f" ({', '.join(filter(None, parts))})" * any(parts)
    for each in kit.lists:
        found = parse(each.text)
        yield f"List: {each.name} ({found.dice}, {counted(len(found.results), 'result')})"


def _line(event: Event) -> str:
    if event.voids:
        return f"Event {event.seq}: undoes event {event.voids}"
    return f"Event {event.seq}: {'; '.join(_words(codec.dump(each)) for each in event.changes)}"


def _words(data: Any) -> str:
    """Without the table there are no names to tell a change by, so it is given field by field."""
    if isinstance(data, list):
        return f"({', '.join(map(_words, data))})"
    if not isinstance(data, dict):
        return str(data)
    parts = ", ".join(f"{name} {_words(value)}" for name, value in data.items() if name != "did")
    return f"{data.get('did', '')} ({parts})".lstrip()


def _scanned(picture: bytes) -> str:
    try:
        from wayworn.device.native.decoder import ZbarDecoder
    except ImportError:
        raise WaywornError('Reading a picture needs the "native" extra.') from None
    codes = asyncio.run(ZbarDecoder().decode(picture))
    if not codes:
        raise WaywornError("No QR code was found in that picture.")
    return "\n".join(codes)


def _data(shown: Shown) -> dict[str, Any]:
    foods = [
        {k: v for k, v in asdict(food).items() if k != "key" and (k, v) != ("use", "food")}
        for food in shown.foods
    ]
    data = {"kind": shown.kind, "characters": [], "foods": foods, "notes": shown.lines}
    if kit := shown.kit:
        parts: dict[str, Any] = {"rules": None, "places": [], "lists": []} | codec.dump(
            replace(kit, foods=())
        )
        return data | parts | {"system": kit.rules and kit.rules.key}
    if not (table := shown.table):
        return data
    data |= {"table": table.name, "system": table.rules.key}
    data["characters"] = [_flat(table, each, shown.more_fields) for each in table.characters]
    return data | {"party_pack": _stacks(table, table.party_pack)}


def _values(table: Table, character: Character, more: Sequence[str]) -> dict[str, Any]:
    values = character.sheet.values | {"overburdened": table.is_overburdened(character)}
    given = (field for field in IF_GIVEN if values[field] != sheet_options()[field].absent)
    fields = (*table.rules.sheet_fields, *more, *COMMON_FIELDS, *given)
    return {field: values[field] for field in fields}


def _flat(table: Table, character: Character, more: Sequence[str]) -> dict[str, Any]:
    goods = {"purse": character.purse, "pack": _stacks(table, character.pack)}
    return (
        {"name": character.name} | asdict(character.track) | _values(table, character, more) | goods
    )


def _stacks(table: Table, pack: Pack) -> list[dict[str, Any]]:
    names = {food.key: food.name for food in table.foods}
    return [{"food": names[stack.food], "count": stack.count} for stack in pack]


def _paragraphs(shown: Shown) -> Iterator[Sequence[str]]:
    heading = shown.kind[0].upper() + shown.kind[1:]
    if table := shown.table:
        when = "" if shown.more_fields else f". {day_and_time(table.clock)}"
        yield [f"{heading}: {table.name} ({table.rules.title}){when}"]
        for character in table.characters:
            yield list(_sheet(table, character, shown.more_fields))
        if table.party_pack:
            yield [f"Party pack: {_goods(table, table.party_pack)}"]
    else:
        yield [f"{heading}: {shown.kit.name}" if shown.kit else heading]
    rules = shown.table.rules if shown.table else shown.kit.rules if shown.kit else None
    yield _price_list(shown.foods, rules.money if rules else coins) if shown.foods else ()
    yield shown.lines


def _sheet(table: Table, character: Character, more: Sequence[str]) -> Iterator[str]:
    yield f"{character.name}: fatigue {character.track.fatigue}"
    yield f"  {table.rules.meaning(character.sheet, character.track, table.clock)}"
    values = {field: getattr(character.track, field) for field in table.rules.point_fields[1:]}
    options = sheet_options() | options_of(character.track)
    facts = [
        options[field].label + ("" if value is True else f" {value}")
        for field, value in (values | _values(table, character, more)).items()
        if value
    ]
    yield f"  {', '.join(facts)}"
    purse = table.rules.money(character.purse)
    yield f"  Pack: {_goods(table, character.pack) or 'empty'}. Purse: {purse}"


def _goods(table: Table, pack: Pack) -> str:
    return ", ".join(f"{each['count']} × {each['food']}" for each in _stacks(table, pack))


def _price_list(foods: Sequence[Food], money: Callable[[int], str]) -> list[str]:
    rows = [(counted(len(foods), "food"), "Restores", "Minutes", "Weight", "Price")]
    for food in foods:
        kind = food.use if food.use != "food" else "ration" * food.ration
        name = f"{food.name} ({kind})" if kind else food.name
        numbers = str(food.restores), str(food.minutes), pounds(food.weight), money(food.price)
        rows.append((name, *numbers))
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], others)]) for row in rows]
