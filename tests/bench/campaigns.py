"""Tables of any size and age, played by the app's own rules with seeded dice."""

import random
from dataclasses import dataclass, replace

from wayworn.app import incoming, outgoing, reader
from wayworn.app.shelf import Shelf
from wayworn.app.starters import sample_table
from wayworn.device.memory import MemoryStore
from wayworn.errors import WaywornError
from wayworn.rules.food import Stack
from wayworn.table import moves, throw
from wayworn.table.changes import ClockMoved, Noted, Recovered, TrackSet


@dataclass(frozen=True)
class Campaign:
    records: dict[str, str]
    backup: bytes
    # A phone's player file after each of its actions, and its code after the last.
    player_files: list[bytes]
    player_code: str


def _party(size):
    """The sample party, repeated under other names, with food and coin that will not run out."""
    table = sample_table("vigil")
    rations = (Stack(next(food.key for food in table.foods if food.ration), 90),)
    characters = []
    for place in range(size):
        model = table.characters[place % 6]
        name = model.name if place < 6 else f"Hireling {place}"
        sheet, id = replace(model.sheet, name=name), model.id if place < 6 else 1000 + place
        characters.append(replace(model, id=id, sheet=sheet, pack=rations, purse=5000))
    return replace(table, characters=tuple(characters))


def _next_move(table, dice):
    if table.turns_to_throw <= 0:
        return throw.propose(table, False, lambda sides: dice.randint(1, sides)).changes()
    weary = [each.id for each in table.roster if each.track != table.rules.fresh(table.clock)]
    if weary and dice.random() < 0.7:
        return [Recovered(dice.choice(weary))]
    return [ClockMoved()]


async def _phone_of(host):
    shelf = await Shelf.open(MemoryStore())
    code = reader.read((await outgoing.code_of(host)).text)
    phone = await incoming.apply(await incoming.preview(shelf, None, code))
    await phone.play(host.table.characters[1].id)
    files = []
    for _ in range(6):
        await phone.commit(lambda table: [moves.buy(table, phone.playing, table.foods[0].key)])
        files.append((await outgoing.export_file(phone)).content)
    return files, (await outgoing.code_of(phone)).text


async def grow(characters, lengths):
    """One campaign as it stands at each of these numbers of events, with Brom on one point."""
    dice, store = random.Random(characters), MemoryStore()
    shelf = await Shelf.open(store, roll=lambda sides: dice.randint(1, sides))
    host = await shelf.create(_party(characters))
    brom, stages = host.table.characters[0].id, {}
    for length in sorted(lengths):
        while host.volume.head.entries < length - 1:
            try:
                await host.commit(lambda table: _next_move(table, dice))
            except WaywornError:
                await host.commit(lambda table: [ClockMoved()])
        await host.commit(lambda table: [TrackSet(brom, "fatigue", 1), Noted("A pause")])
        files, code = await _phone_of(host)
        backup = (await outgoing.export_file(host)).content
        await outgoing.mark_backed_up(host)
        stages[length] = Campaign(dict(store.records), backup, files, code)
    return stages
