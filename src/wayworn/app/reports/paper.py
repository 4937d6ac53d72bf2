"""The party on one printable page, for the evening when the batteries die."""

from html import escape

from wayworn.rules.words import day_and_time
from wayworn.table import secrecy
from wayworn.table.state import PARTY, Character, Table

STYLE = """
body { font: 11pt/1.35 Georgia, serif; color: #000; background: #fff; margin: 1.5em }
h1 { margin: 0 }
table { width: 100%; border-collapse: collapse; margin: 1em 0 }
th, td { text-align: left; vertical-align: top; padding: .6em .5em; border-top: 1px solid #000 }
tr { break-inside: avoid }
i { display: inline-block; width: 1.1em; height: 1.1em; margin-right: .2em; border: 1px solid #000;
    font-style: normal; line-height: 1.1; text-align: center }
"""


def party_sheet(table: Table) -> str:
    """Players may see it, so secret tracks are left blank."""
    table = secrecy.table_for_players(table)
    rows = "".join(_row(table, each) for each in table.roster)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(table.name)}</title>'
        f"<style>{STYLE}</style><h1>{escape(table.name)}</h1>"
        f"<p>{table.rules.title} rules. {day_and_time(table.clock)}.</p>"
        f"<table><tr><th>Who<th>Track<th>Pack<th>Purse</tr>{rows}</table>"
        f"<p><b>Party pack:</b> {_pack(table, PARTY)}</p></html>"
    )


def _pack(table: Table, owner: int) -> str:
    stacks = (f"{each.count} × {table.food(each.food).name}" for each in table.pack_of(owner))
    return escape(", ".join(stacks)) or "empty"


def _row(table: Table, character: Character) -> str:
    rules, sheet, track = table.rules, character.sheet, character.track
    room = rules.room(sheet, rules.fresh(0))
    used = room - rules.room(sheet, track)
    boxes = "".join("<i>×</i>" if box < used else "<i>&nbsp;</i>" for box in range(room))
    meaning = "" if table.hides_tracks else escape(rules.meaning(sheet, track, table.clock))
    flags = {
        sheet.role: sheet.role != "adventurer",
        "away": sheet.away,
        "sentry": sheet.sentry,
        "overburdened": table.is_overburdened(character),
        "heavy armour": sheet.heavy_armour,
    }
    notes = ", ".join(flag for flag in flags if flags[flag])
    return (
        f"<tr><td><b>{escape(sheet.name)}</b><br>{notes}<td>{boxes}<br>{meaning}"
        f"<td>{_pack(table, character.id)}<td>{escape(rules.money(character.purse))}</tr>"
    )
