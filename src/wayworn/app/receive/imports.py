"""A table takes a Foundry actor or a food list.

With no table open, an actor goes to the table that already has it, or else starts one.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from wayworn.app import starters
from wayworn.app.open_table import OpenTable
from wayworn.app.receive.differences import differences, differences_for_players
from wayworn.app.receive.plan import Plan, Received
from wayworn.app.shelf import Shelf
from wayworn.errors import WaywornError
from wayworn.importers.actor import Actor
from wayworn.importers.food_list import FoodList
from wayworn.importers.text import READ_AS_WESTERN
from wayworn.merge.questions import Answers
from wayworn.progress import Progress
from wayworn.table import fold
from wayworn.table.state import Table


@dataclass(frozen=True)
class Import(Received):
    found: Actor | FoodList
    table_id: str = ""

    async def _destination(self, shelf: Shelf) -> OpenTable | None:
        if self.table_id:
            return await shelf.peek(self.table_id)
        if not isinstance(actor := self.found, Actor):
            raise WaywornError("That is a list of foods. Open a table, and import it there.")
        # The table that the actor started bears its name.
        for listing in sorted(shelf.listings, key=lambda each: each.name != actor.name):
            held = None if listing.deleted else await shelf.held(listing.id)
            if held and held.table.find(actor.own_id):
                return held
        return None

    def _table(self, opened: OpenTable | None) -> Table:
        if opened:
            return opened.table
        assert isinstance(self.found, Actor)
        return starters.new_table(self.found.name, self.found.system)

    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        found, opened = self.found, await self._destination(shelf)
        table = self._table(opened)
        title = f"Bring in {found.name}" if isinstance(found, Actor) else "A list of foods"
        after = fold.attempt(table, found.changes_for(table))
        is_hidden = opened is not None and opened.hides_tracks
        lines = tuple((differences_for_players if is_hidden else differences)(table, after))
        shown = lines or ("The table already has all of this.",)
        if is_elsewhere := opened is not None and not self.table_id:
            offer = (
                f"The table called {table.name} already has a match for this, and Apply opens it. "
                "For a second copy, start another table and import the file there."
            )
            shown = (offer, *shown)
        warnings = (*self._cautions(table), *found.notes)
        return Plan("import", title, shown, warnings, can_apply=bool(lines) or is_elsewhere)

    def _cautions(self, table: Table) -> Iterator[str]:
        if isinstance(self.found, FoodList):
            if self.found.is_western:
                yield READ_AS_WESTERN
        elif (match := table.find(self.found.id_at(table))) and match.sheet.retired:
            yield f"{match.name} is retired at this table, and importing does not bring them back."

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        opened = await self._destination(shelf)
        changes = self.found.changes_for(table := self._table(opened))
        if not opened:
            solo = fold.attempt(table, changes)
            return await shelf.begin(solo, solo.characters[0].id)
        if changes:
            await opened.record(tuple(changes))
        return opened
