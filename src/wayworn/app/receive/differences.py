"""Tables, and the differences between two, in the words of a preview."""

from collections.abc import Sequence

from wayworn.rules.words import counted, day_and_time, listed
from wayworn.table.state import Table

MOST_LINES = 60


def shortened(lines: Sequence[str]) -> tuple[str, ...]:
    if len(lines) <= MOST_LINES:
        return tuple(lines)
    return (f"{counted(len(lines) - MOST_LINES, 'earlier line')}, and then:", *lines[-MOST_LINES:])


def summary(table: Table) -> tuple[str, ...]:
    names = [each.name for each in table.roster]
    party = listed(names) if len(names) <= 12 else counted(len(names), "character")
    return f"{table.rules.title} rules. {day_and_time(table.clock)}", party or "No characters yet"


def differences(before: Table, after: Table) -> list[str]:
    lines = []
    for now in after.characters:
        if not (was := before.find(now.id)):
            lines.append(f"{now.name} joins the party")
            continue
        if (old := before.standing(now.id)) != (new := after.standing(now.id)):
            lines.append(f"{now.name} goes from {old} to {new}")
        elif was.track != now.track:
            lines.append(f"{now.name}'s track changes, and stays at {new}")
        parts = [p for p in ("sheet", "pack", "purse") if getattr(was, p) != getattr(now, p)]
        if parts:
            lines.append(f"{now.name}'s {listed(parts)} {'change' if parts[1:] else 'changes'}")
    lines += [
        f"{each.name} leaves the table" for each in before.characters if not after.find(each.id)
    ]
    said = {
        "name": f"The table is now called {after.name}",
        "party_pack": "The party pack changes",
        "foods": "The pantry changes",
        "rules": "The house rules change",
        "clock": f"It is now {day_and_time(after.clock)}",
    }
    return lines + [v for part, v in said.items() if getattr(before, part) != getattr(after, part)]
