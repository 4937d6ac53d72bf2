"""Long campaigns, made without playing every tap."""

import random
from dataclasses import replace

from tests.support.devices import Room, run
from tests.support.dice import ones
from wayworn.app.starters import sample_table
from wayworn.formats import files
from wayworn.rules.rest import Rest
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.party import Edited
from wayworn.table.changes.supplies import Stocked
from wayworn.table.changes.track import Recovered, Tired
from wayworn.table.fold import attempt, steps
from wayworn.table.journal import Checkpoint, Entry
from wayworn.table.play import camp, moves

TABLE_ID = 0x5EED5EED
SECONDS_APART = 45


def next_move(table, dice):
    """Something that a table might do now, which brings nobody down."""
    who = dice.choice(table.characters)
    rules, kind = table.rules, dice.random()
    if kind < 0.35:
        return [ClockMoved()]
    if kind < 0.7:
        has_room = rules.room(who.sheet, who.track) > 0 and who.track.fatigue < 5
        return [Tired(who.id, 1, dice.choice(("hand", "load"))) if has_room else Recovered(who.id)]
    if kind < 0.8 and (food := [e for e in who.pack if not table.food(e.food).is_fuel]):
        stack = dice.choice(food)
        more = [Stocked(who.id, stack.food, 3)] if stack.count == 1 else []
        return [*more, moves.eat(table, who.id, stack.food)]
    if kind < 0.9:
        return [Edited(who.id, "sentry", not who.sheet.sentry)]
    if kind < 0.98:
        return moves.rest_alone(table, who.id, Rest("short"))
    rations = [Stocked(each.id, moves.plain_ration(table).key, 1) for each in table.characters]
    return [*rations, *camp.night(attempt(table, rations), camp.Plan(), ones)]


def enlarged(table, characters):
    """The same party, repeated under numbered names until it has this many."""
    first, last = table.characters, max(each.id for each in table.characters)
    extra = [
        replace(each, id=id, sheet=replace(each.sheet, name=f"{each.name} {id}"))
        for id in range(last + 1, last + 1 + characters - len(first))
        for each in [first[id % len(first)]]
    ]
    return replace(table, characters=(*first, *extra))


def long_backup(events, table=None, seed=0, until=None):
    """A backup file of this many events, the last at `until` (seconds; the default is a Room's)."""
    table, dice = table or sample_table("vigil"), random.Random(seed)
    at = (until or Room().time) - events * SECONDS_APART
    lines = [files.journal_line(Entry(at, 1, at * 1000, 1, 1, start=Checkpoint(table)))]
    for number in range(2, events + 1):
        at += SECONDS_APART
        taken = list(steps(table, next_move(table, dice)))
        entry = Entry(at, number, at * 1000, 1, number, tuple(step.change for step in taken))
        lines.append(files.journal_line(entry.decided(dict(enumerate(taken)))))
        table = taken[-1].after
    return files.backup_file(files.Cover(TABLE_ID, at * 1000, at, table), lines)


def long_host(room, events, table=None, seed=0, played=20):
    """A host whose last `played` events were really made on it, and so can be undone.

    `long_host(...).store.records` can be written into any other store.
    """
    host, dice = room.device(), random.Random(seed)
    host.scan(long_backup(events - played - 1, table, seed, room.time))
    for _ in range(played):
        room.wait(SECONDS_APART)
        run(host.open.commit(lambda table: next_move(table, dice)))
    return host
