"""A place is a saved pot. Turns, travel and the night are each a throw of it."""

from dataclasses import dataclass
from typing import Annotated

from wayworn.rules.fields import Ask, Called, Count, NameOrNone, Span, Wire
from wayworn.rules.pot import Ingredients

MOST_PLACES = 100

Turns = Annotated[int, Span(1, 36)]
InSix = Annotated[int, Span(0, 6)]


@dataclass(frozen=True)
class Place:
    """Known by its name. A table starts in one that has none."""

    name: Annotated[NameOrNone, Wire(1, ""), Ask("Name")] = ""
    # Where these two are None, the house rules hold.
    throw_every: Annotated[Turns | None, Wire(2, None), Called("Turns between throws")] = None
    by_day: Annotated[InSix | None, Wire(3, None), Called("Encounters, in 6")] = None
    by_night: Annotated[
        InSix, Wire(4, 0), Ask("Encounters by night, in 6", "At 0, a camp is never checked")
    ] = 0
    encounters: Annotated[NameOrNone, Wire(5, ""), Called("Encounter list")] = ""
    outdoors: Annotated[
        bool, Wire(6, False), Ask("Outdoors", "Lit by day, and encounters start further off")
    ] = False
    lit: Annotated[bool, Wire(7, False), Ask("Always lit")] = False
    has_water: Annotated[
        bool, Wire(8, False), Ask("Water to hand", "Nobody drinks from their pack")
    ] = False
    # While the party is here, these are in the pot instead.
    ingredients: Annotated[Ingredients, Wire(9, ()), Called("Hardships and dice")] = ()
    turns_since_throw: Annotated[Count, Wire(10, 0), Called("")] = 0
    turn: Annotated[Count, Wire(11, 0), Called("")] = 0

    @property
    def title(self) -> str:
        return self.name or "A nameless place"
