"""Lighting a torch or a lantern, and how long the light will last."""

from dataclasses import replace

from wayworn.rules import pot
from wayworn.rules.clock import turns_until
from wayworn.rules.pot import FUEL, Ingredient, LightSource
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import PotPut
from wayworn.table.changes.supplies import Burnt
from wayworn.table.state import PARTY, Refused, Table


def fuel(table: Table, source: LightSource) -> dict[tuple[int, str], int]:
    """How much there is among those who are here, by owner and good."""
    return {
        (owner, stack.food): stack.count
        for owner in (*(each.id for each in table.present), PARTY)
        for stack in table.pack_of(owner)
        if table.food(stack.food).use == FUEL[source]
    }


def light(table: Table, source: LightSource) -> list[Change]:
    lit = pot.light(table.pot.next_id, source, table.rules.light_countdown, table.clock)
    upright, last = [each.id for each in table.upright], table.pot.bearer
    busy = {item.bearer for item in table.pot.ingredients if not item.guttering}
    if not table.rules.lights_from_packs:
        return [PotPut(replace(lit, bearer=last if last in upright and last not in busy else 0))]
    if not (stock := fuel(table, source)):
        raise Refused(f"Nobody has any {'torches' if source == 'Torch' else 'oil'} left.")

    def reluctance(who: int) -> tuple[bool, ...]:
        has_own = any(owner == who for owner, _ in stock)
        is_hireling = table.character(who).sheet.role == "hireling"
        return who in busy, not has_own, who != last, not is_hireling

    bearer = min(upright, key=reluctance, default=0)
    stores = table.stores(bearer)
    owner, good = min(stock, key=lambda each: (each[0] != bearer, each[0] not in stores))
    return [PotPut(replace(lit, bearer=bearer)), Burnt(owner, good, -1)]


def _lasts(table: Table, item: Ingredient) -> float:
    if item.ends_at is not None:
        return turns_until(item.ends_at, table.clock)
    throws = (1 if item.guttering else 2) * item.sides / max(1, len(item.triggers))
    return throws * table.throw_every


def turns_of_light(table: Table) -> tuple[int, int]:
    """On average: how long what burns now will last, and then the fuel, lit one after another."""
    burning = (_lasts(table, item) for item in table.pot.ingredients if item.kind == "light")
    spare = (
        sum(fuel(table, source).values())
        * _lasts(table, pot.light(0, source, table.rules.light_countdown, table.clock))
        for source in FUEL
    )
    return round(max(burning, default=0)), round(sum(spare))
