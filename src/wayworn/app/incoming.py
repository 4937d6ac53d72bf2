"""Any code or file is previewed first, and then applied as one step that can be undone.

It goes to the table that it belongs to, whichever is open, and never makes a copy of one.
"""

from dataclasses import replace
from functools import partial

from wayworn.app import following, merging, rescuing, restoring
from wayworn.app.catalogue import name_of_table
from wayworn.app.open_table import OpenTable
from wayworn.app.preview import Choices, Look, Preview, guarded
from wayworn.app.progress import Progress
from wayworn.app.reader import Incoming
from wayworn.app.shelf import Shelf
from wayworn.errors import WaywornError
from wayworn.sync.files import Backup, Rescue
from wayworn.sync.messages import PartyCode, PlayerCode


async def preview(
    shelf: Shelf,
    open_table: OpenTable | None,
    incoming: Incoming,
    by_camera: bool = False,
    progress: Progress | None = None,
) -> Preview:
    if isinstance(incoming, Rescue):
        tables, lost = await rescuing.rescued_tables(incoming)
        return await guarded(shelf, partial(rescuing.look, shelf, tables, lost))
    id = name_of_table(incoming.cover.id if isinstance(incoming, Backup) else incoming.id)
    look: Look
    if isinstance(incoming, Backup):
        entries = await restoring.checked(incoming, progress)
        look = partial(restoring.look, shelf, incoming.cover, entries)
    elif isinstance(incoming, PartyCode):
        look = partial(
            following.look, shelf, incoming, shelf.catalogue.now() if by_camera else None
        )
    else:
        look = await _look_at_player_code(shelf, id, incoming, by_camera)
    seen = await guarded(shelf, look)
    if open_table and open_table.id == id:
        return seen
    if open_table:
        aside = f"This belongs to another table. {open_table.table.name} stays as it is"
        seen = replace(seen, lines=(aside, *seen.lines))
    # With nothing to take, there is still a table to go to.
    return replace(seen, perform=seen.perform or (lambda *_: shelf.open_table(id)))


async def apply(
    preview: Preview, choices: Choices | None = None, progress: Progress | None = None
) -> OpenTable:
    """Gives the table to show now. Raises Stale if the preview is no longer true."""
    if not preview.perform:
        raise WaywornError("There is nothing to apply.")
    return await preview.perform(choices or {}, progress)


async def _look_at_player_code(shelf: Shelf, id: str, code: PlayerCode, by_camera: bool) -> Look:
    if not (table := await shelf.held(id)):
        raise WaywornError("That is a player's code from another table. To join it, scan its GM's.")
    arrived = table.volume.ticked().latest

    async def look() -> Preview:
        if not table.is_host:
            raise WaywornError("That is a player's code, for the GM to scan. Scan the GM's code.")
        seen = await merging.look(table, code, by_camera, arrived)
        table.heard[code.playing] = shelf.catalogue.now()
        return seen

    return look
