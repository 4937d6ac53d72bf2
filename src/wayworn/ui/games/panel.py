"""What a game adds to the screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import flet as ft

from wayworn.rules.rest import Rest
from wayworn.rules.system import Rules
from wayworn.table.state import Character, Table, typed
from wayworn.ui.app import App
from wayworn.ui.widgets.fields import Form
from wayworn.ui.widgets.layout import Item, card, column, controls, grow, row
from wayworn.ui.widgets.text import heading


@dataclass(frozen=True)
class Ruling:
    """A sentence of the rules page that is Wayworn's own, where the published rules are silent."""

    text: str


Paragraphs = Sequence[str | Ruling]
Chapter = tuple[str, Paragraphs]
R = TypeVar("R")
S = TypeVar("S")
T = TypeVar("T")


@dataclass(frozen=True)
class Pieces:
    """What every game has on a character's row, and the width that there is for it."""

    title: ft.Control
    track: Item
    lamps: Item
    marks: Item
    width: float
    # How large the track is drawn.
    size: int

    def in_rows(self, *own: Item) -> ft.Control:
        """With a game's own pieces, on one line if there is room and on two if not."""
        needs = 380 + 200 * bool(self.lamps) + 130 * len(controls(own))
        if self.width >= needs or not controls((self.lamps, self.marks, *own)):
            return row(grow(self.title), *own[:1], self.track, *own[1:], self.lamps, self.marks)
        others = controls((*own[1:], self.lamps))
        above = row(grow(self.title), *own[:1], bool(others) and self.track)
        below = ft.Row(others or controls([self.track]), spacing=4, wrap=True, expand=True)
        return column(above, row(below, self.marks, gap=0), gap=2)


class Panel(ABC):
    # Whether play goes by dungeon turns, so that Next turn is the main button.
    goes_by_turns = False
    # Rests other than a night in camp, with how long each takes.
    rests: Sequence[tuple[str, Rest, int]] = ()
    # Whether waking starts a count, so that a phone needs "I woke".
    counts_hours = False

    @abstractmethod
    def track(self, rules: Rules, character: Character, size: float) -> ft.Control:
        """A picture of the track, whose boxes or dice are at most `size` across."""

    def status(self, table: Table, character: Character) -> str:
        """A few words for the character's row."""
        return table.standing(character.id).capitalize()

    def above_rows(self, app: App, width: float) -> Sequence[Item]:
        return ()

    def row_facts(self, app: App, character: Character) -> Hashable:
        """All that the GM's row needs besides the character, so that it is redrawn with them."""
        return None

    def row(self, app: App, character: Character, facts: Any, pieces: Pieces) -> ft.Control:
        return pieces.in_rows()

    def beside_rows(self, app: App) -> Sequence[Item]:
        """For the GM's tablet, below the pot."""
        return ()

    def just_now(self, app: App) -> Item:
        """A picture of what the last tap did."""
        return None

    def dock(self, app: App) -> Item:
        """The GM's main buttons, if those are not a turn and the stew."""
        return None

    def rule_fields(self, form: Form[Rules], names: Sequence[str]) -> Sequence[Item]:
        """The cards for the game's own house rules."""
        return [card(heading(form.value.title), *form.fields(*names))]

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
