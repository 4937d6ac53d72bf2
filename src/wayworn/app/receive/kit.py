"""A table takes a kit. With no table open, the kit starts one."""

from dataclasses import dataclass

from wayworn.app import starters
from wayworn.app.open_table import OpenTable
from wayworn.app.receive.differences import differences
from wayworn.app.receive.plan import Plan, Received
from wayworn.app.shelf import Shelf
from wayworn.errors import WaywornError
from wayworn.games import DEFAULT_SYSTEM
from wayworn.merge.questions import Answers
from wayworn.progress import Progress
from wayworn.table import fold
from wayworn.table.changes.house import affected
from wayworn.table.kit import Kit
from wayworn.table.state import Table


@dataclass(frozen=True)
class KitTaken(Received):
    kit: Kit
    table_id: str = ""

    async def _table(self, shelf: Shelf) -> Table:
        if not self.table_id:
            system = self.kit.rules.key if self.kit.rules else DEFAULT_SYSTEM
            return starters.new_table(self.kit.name, system)
        if not (opened := await shelf.peek(self.table_id)).is_host:
            raise WaywornError(
                "That is a kit, which only the GM's device can add to this table. "
                "To start a table of your own from it, open it from the first screen."
            )
        return opened.table

    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        kit, table = self.kit, await self._table(shelf)
        after = fold.attempt(table, starters.taking(kit, table))
        lines = tuple(differences(table, after))
        warnings = [f"{told}." for told in affected(table, after)]
        if kit.rules and kit.rules.key != table.rules.key:
            warnings.append(
                f"This kit is for {kit.rules.title}. Of its rules, only those of every game count."
            )
        if not self.table_id:
            lines = (f"{table.rules.title} rules, and no characters yet", *lines)
            return Plan("import", f"Start a table from the kit of {kit.name}", lines)
        shown = lines or ("The table already has all of this.",)
        return Plan("import", f"The kit of {kit.name}", shown, tuple(warnings), bool(lines))

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        changes = starters.taking(self.kit, table := await self._table(shelf))
        if not self.table_id:
            return await shelf.begin(fold.attempt(table, changes), None)
        opened = await shelf.peek(self.table_id)
        await opened.record(tuple(changes), f"Took the kit of {self.kit.name}")
        return opened
