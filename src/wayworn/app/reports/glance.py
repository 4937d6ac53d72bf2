"""What the next launch paints before the app is up. Anyone may see it, so it holds no secret."""

import json

from wayworn.rules.words import counted, day_and_time
from wayworn.table.state import Character, Table

MOST_ROWS = 8
MOST_FOODS = 6


def glance(table: Table, playing: int | None) -> str:
    """As JSON: a title, rows of a name, a standing and how spent from 0 to 1, and lines of text."""
    me = table.find(playing)
    title, party = (me.name, [me]) if me else (table.name, [*table.roster])
    lines = _own_lines(table, me) if me else [day_and_time(table.clock)]
    rows = [_row(table, each) for each in party[:MOST_ROWS] if not table.hides_tracks]
    if rows and (more := len(party) - len(rows)):
        lines.insert(0, f"and {counted(more, 'other')}")
    return json.dumps({"title": title, "rows": rows, "lines": lines})


def _row(table: Table, character: Character) -> tuple[str, str, float]:
    rules, sheet = table.rules, character.sheet
    most, left = (rules.room(sheet, each) + 1 for each in (rules.fresh(0), character.track))
    spent = 1 if rules.is_down(character.track) else max(0, 1 - left / most)
    return character.name, table.standing(character.id), round(spent, 2)


def _own_lines(table: Table, me: Character) -> list[str]:
    meaning = [] if table.hides_tracks else [table.rules.meaning(me.sheet, me.track, table.clock)]
    foods = [f"{each.count} {table.food(each.food).name}" for each in me.pack[:MOST_FOODS]]
    return [*meaning, (", ".join(foods) or "An empty pack") + "…" * (len(me.pack) > MOST_FOODS)]
