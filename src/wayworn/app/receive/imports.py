"""A table takes a Foundry actor or a food list. With no table open, an actor starts one."""

from dataclasses import dataclass

from wayworn.app import starters
from wayworn.app.open_table import OpenTable
from wayworn.app.progress import Progress
from wayworn.app.receive.differences import differences, differences_for_players
from wayworn.app.receive.plan import Plan, Received
from wayworn.app.shelf import Shelf
from wayworn.errors import WaywornError
from wayworn.importers.actor import Actor
from wayworn.importers.food_list import FoodList
from wayworn.merge.questions import Answers
from wayworn.table import fold
from wayworn.table.state import Table


@dataclass(frozen=True)
class Import(Received):
    found: Actor | FoodList
    table_id: str = ""

    async def _table(self, shelf: Shelf) -> Table:
        if self.table_id:
            return (await shelf.peek(self.table_id)).table
        if isinstance(self.found, Actor):
            return starters.new_table(self.found.name, self.found.system)
        raise WaywornError("That is a list of foods. Open a table, and import it there.")

    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        found, table = self.found, await self._table(shelf)
        title = f"Bring in {found.name}" if isinstance(found, Actor) else "A list of foods"
        after = fold.attempt(table, found.changes_for(table))
        is_hidden = bool(self.table_id) and (await shelf.peek(self.table_id)).hides_tracks
        lines = tuple((differences_for_players if is_hidden else differences)(table, after))
        shown = lines or ("The table already has all of this.",)
        return Plan("import", title, shown, tuple(found.notes), can_apply=bool(lines))

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        changes = self.found.changes_for(table := await self._table(shelf))
        if not self.table_id:
            solo = fold.attempt(table, changes)
            return await shelf.begin(solo, solo.characters[0].id)
        opened = await shelf.peek(self.table_id)
        await opened.record(tuple(changes))
        return opened
