"""What a game adds to the screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import flet as ft

from wayworn.rules.rest import Rest
from wayworn.table.state import Character, Table, typed
from wayworn.ui.app import App
from wayworn.ui.widgets.layout import Item


@dataclass(frozen=True)
class Ruling:
    """A sentence of the rules page that is Wayworn's own, where the published rules are silent."""

    text: str


Paragraphs = Sequence[str | Ruling]
Chapter = tuple[str, Paragraphs]
R = TypeVar("R")
S = TypeVar("S")
T = TypeVar("T")


class Panel(ABC):
    # Rests other than a night in camp, with how long each takes.
    rests: Sequence[tuple[str, Rest, int]] = ()
    # Whether waking starts a count, so that a phone needs "I woke".
    counts_hours = False

    @abstractmethod
    def track(self, character: Character, size: float) -> ft.Control:
        """A picture of the track, whose boxes or dice are at most `size` across."""

    def status(self, table: Table, character: Character) -> str:
        """A few words for the character's row."""
        return table.standing(character.id).capitalize()

    def sheet(self, app: App, character: Character) -> Sequence[Item]:
        """Cards for the sheet of a character who is up, and in the party."""
        return ()

    def tools(self, app: App) -> Sequence[Item]:
        """Buttons for the GM."""
        return ()

    def alerts(self, app: App) -> Sequence[Item]:
        """What the GM should see to now."""
        return ()

    def odds(self, table: Table) -> Sequence[tuple[str, str]]:
        """Chances to show by the pot."""
        return ()

    @abstractmethod
    def handbook(self, table: Table) -> Sequence[Chapter]: ...


def own_parts(
    rules: type[R], sheet: type[S], track: type[T]
) -> tuple[Callable[[Table], R], Callable[[Character], S], Callable[[Character], T]]:
    """Three functions that give a table's rules, a sheet and a track as one game's own."""
    return (
        lambda t: typed(t.rules, rules),
        lambda c: typed(c.sheet, sheet),
        lambda c: typed(c.track, track),
    )
