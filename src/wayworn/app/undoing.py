"""Undo and Redo. Each is an entry of its own, and on a guest an event for the host."""

from dataclasses import replace

from wayworn.app import outbox
from wayworn.app.records import Batch
from wayworn.app.volume import Volume, brief
from wayworn.errors import WaywornError


async def undo(volume: Volume) -> Volume:
    """Gives the volume that is current afterwards."""
    if volume.head.done:
        return await _turn(volume, back=True)
    if not volume.head.follows:
        raise WaywornError("There is nothing to undo.")
    former = await Volume.load(volume.catalogue, volume.id, volume.number - 1)
    line = "Undone: the table is as this device had it before"
    head = replace(former.head, redoable=former.head.done, followed=True, last_line=line)
    await former.save(Batch(), head)
    return former


async def redo(volume: Volume) -> Volume:
    if volume.head.redoable > volume.head.done:
        return await _turn(volume, back=False)
    if not volume.head.followed:
        raise WaywornError("There is nothing to redo.")
    later = await Volume.load(volume.catalogue, volume.id, volume.number + 1)
    await later.save(Batch(), replace(later.head, last_line="Redone: the table is replaced again"))
    return later


async def _turn(volume: Volume, back: bool) -> Volume:
    batch, head = Batch(), volume.ticked()
    depth = head.done if back else head.done + 1
    if not (action := await volume.action(depth)):
        stopped = replace(head, done=0, redoable=0, follows=False, followed=False)
        await volume.save(batch, stopped)
        raise WaywornError("The record of that step is damaged, so it stays as it is.")
    side = action.before if back else action.after
    marks = {mark.key: mark for mark in side.marks}
    stretch = await volume.journal.stretch(min(marks))
    marked = [
        replace(entry, void=mark.void, cuts=mark.cuts)
        for entry in stretch.entries
        if (mark := marks.get(entry.key))
    ]
    if action.seq and back:
        head = outbox.post(volume, batch, head, voids=action.seq)
    elif action.seq and marked:
        head = outbox.post(volume, batch, head, marked[0].changes, redoes=action.seq)
    if action.seq:
        volume.put_action(batch, depth, replace(action, seq=outbox.made(head)))
    line = brief(f"{'Undone' if back else 'Redone'}: {action.line}")
    head, entry = head.next_entry()
    head = replace(head, done=depth - back, ties=side.ties or head.ties, last_line=line)
    await volume.save(batch, head, [*marked, replace(entry, note=line)], stretch)
    return volume
