"""The one gate between what the GM knows and what players may.

Codes, previews on a phone, recaps, printouts and the splash are made only from what passes it.
"""

from collections.abc import Iterable
from dataclasses import replace

from wayworn.rules.system import Secretive
from wayworn.table.changes.base import Change
from wayworn.table.fold import Step, sentence
from wayworn.table.state import Pot, Table


def table_for_players(table: Table) -> Table:
    rules, characters = table.rules, table.characters
    if isinstance(rules, Secretive) and rules.secret:
        characters = tuple(replace(each, track=rules.veiled(each.track)) for each in characters)
    return replace(table, characters=characters, pot=Pot(), notes="")


def players_may_know(change: Change, table: Table) -> bool:
    return {
        "never": True,
        "with tracks": not table.hides_tracks,
        "if marked": not getattr(change, "secret", True),
        "always": False,
    }[change.kind.secret]


def sentence_for_players(steps: Iterable[Step]) -> str:
    """Told from the players' tables, so that no change can let slip what they do not hold."""
    return sentence(
        Step(step.change, table_for_players(step.before), table_for_players(step.after))
        for step in steps
        if not step.refusal and players_may_know(step.change, step.after)
    )
