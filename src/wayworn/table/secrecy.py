"""The one gate between what the GM knows and what players may.

Codes, previews on a phone, recaps, printouts and the splash are made only from what passes it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from wayworn.rules.places import Place
from wayworn.rules.pot import numbered
from wayworn.rules.system import Secretive
from wayworn.table.changes.base import Change
from wayworn.table.changes.supplies import Ate
from wayworn.table.fold import Step, sentence
from wayworn.table.state import Pot, Table


def table_for_players(table: Table) -> Table:
    rules, characters = table.rules, table.characters
    if isinstance(rules, Secretive) and rules.secret:
        characters = tuple(replace(each, track=rules.veiled(each.track)) for each in characters)
    seen = (item for item in table.pot.ingredients if item.kind == "light" or item.known)
    # Numbered afresh, since a gap would show that something is hidden.
    items = numbered(replace(item, message="", reads="") for item in seen)
    pot = Pot(items, place=Place(has_water=table.pot.place.has_water), dark=table.pot.dark)
    known = Table(table.name, rules, table.clock, characters, table.foods, table.party_pack, pot)
    return known.seated_as(table)


def has_secrets(table: Table, published: Table) -> bool:
    """What it shares with a `published` table, such as a sample's lists, is no secret."""
    prep = {*table.prepared, *table.lists} - {*published.prepared, *published.lists}
    spells = (item for item in table.pot.ingredients if item.kind == "spell" and not item.known)
    return bool(prep or any(spells) or table.notes or table.hides_tracks or table.camp.alarm)


def players_may_know(change: Change, table: Table) -> bool:
    return {
        "never": True,
        "with tracks": not table.hides_tracks,
        "if marked": not getattr(change, "secret", True),
        "always": False,
    }[change.kind.secret]


def tells_of_a_track(change: Change) -> bool:
    return change.kind.secret == "with tracks"


def change_for_players(change: Change, table: Table) -> Change:
    """How much of a meal counted would tell of the track."""
    return replace(change, restores=0) if table.hides_tracks and isinstance(change, Ate) else change


def sentence_for_players(steps: Iterable[Step]) -> str:
    """Told from the players' tables, so that no change can let slip what they do not hold."""
    return sentence(_for_players(steps))


def _for_players(steps: Iterable[Step]) -> Iterator[Step]:
    last: tuple[Table, Table] | None = None
    for step in steps:
        if not step.refusal and players_may_know(step.change, step.after):
            before = last[1] if last and last[0] is step.before else table_for_players(step.before)
            last = step.after, table_for_players(step.after)
            yield Step(step.change, before, last[1])
