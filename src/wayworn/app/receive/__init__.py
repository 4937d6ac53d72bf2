"""Whatever comes in is previewed as a plan, and then applied. Each kind has a module here.

It goes to the table that it belongs to, whichever is open, and never makes a copy of one.
"""

from dataclasses import replace

from wayworn.app.open_table import OpenTable
from wayworn.app.receive.backup import Restore
from wayworn.app.receive.imports import Import
from wayworn.app.receive.kit import KitTaken
from wayworn.app.receive.party_code import PartyScan
from wayworn.app.receive.plan import Plan, Received
from wayworn.app.receive.player_code import PlayerScan
from wayworn.app.receive.reading import Readable
from wayworn.app.receive.rescue import Rescued
from wayworn.app.shelf import Shelf
from wayworn.errors import WaywornError
from wayworn.formats.files import Backup, Rescue
from wayworn.formats.messages import PartyCode, PlayerCode
from wayworn.merge.questions import Answers
from wayworn.progress import Progress
from wayworn.table.kit import Kit


class Stale(WaywornError):
    """The table has moved on, so that a plan is no longer true."""

    def __init__(self, renewed: Plan) -> None:
        super().__init__("The table has changed since this preview. Look at it again.")
        self.renewed = renewed


async def preview(
    shelf: Shelf,
    open_table: OpenTable | None,
    found: Readable | Received,
    by_camera: bool = False,
    progress: Progress | None = None,
) -> Plan:
    open_id, now = open_table.id if open_table else "", shelf.catalogue.now()
    match found:
        case Received():
            received = found
        case PartyCode():
            received = PartyScan(found, now if by_camera else None)
        case PlayerCode():
            received = await PlayerScan.of(shelf, found, by_camera)
        case Backup():
            received = await Restore.of(found, progress)
        case Rescue():
            received = await Rescued.of(found, progress)
        case Kit():
            received = KitTaken(found, open_id)
        case _:
            received = Import(found, open_id)
    async with shelf.catalogue.lock:
        return await _look(shelf, received, open_id, {})


async def answered(shelf: Shelf, plan: Plan, answers: Answers) -> Plan:
    """The plan as it would be with these answers."""
    assert plan.received
    async with shelf.catalogue.lock:
        return await _look(shelf, plan.received, plan.open_id, answers)


async def _look(shelf: Shelf, received: Received, open_id: str, answers: Answers) -> Plan:
    plan = replace(await received.look(shelf, answers), answers=answers)
    if received.table_id not in ("", open_id):
        # With nothing to take, there is still a table to go to.
        plan = replace(plan, can_apply=True)
        if here := shelf.catalogue.listings.get(open_id):
            aside = f"This belongs to another table. {here.name} stays as it is"
            plan = replace(plan, lines=(aside, *plan.lines))
    return replace(plan, received=received, open_id=open_id, saves=shelf.catalogue.saves)


async def apply(
    shelf: Shelf, plan: Plan, answers: Answers | None = None, progress: Progress | None = None
) -> OpenTable:
    """Gives the table to show now. Raises Stale if the plan is no longer true."""
    if not (plan.can_apply and (received := plan.received)):
        raise WaywornError("There is nothing to apply.")
    async with shelf.catalogue.lock:
        if plan.saves != shelf.catalogue.saves:
            was, plan = plan, await _look(shelf, received, plan.open_id, plan.answers)
            if plan != was:
                raise Stale(plan)
        if answers and answers != plan.answers:
            plan = await _look(shelf, received, plan.open_id, answers)
        id = received.table_id
        if plan.case != "nothing new":
            try:
                id = (await received.take(shelf, plan, progress)).id
            except Exception:
                await shelf.sweep()
                raise
    return await shelf.open_table(id)
