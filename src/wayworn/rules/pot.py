"""What the GM adds to the pot: hardships, lights, spells and dice of their own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from wayworn.rules.clock import TURN, Minute
from wayworn.rules.fields import (
    Ask,
    Called,
    Count,
    Faces,
    Line,
    Name,
    NameOrNone,
    Sides,
    Sort,
    Span,
    Wire,
)
from wayworn.rules.food import Use

Colour = Literal["white", "red", "amber", "green", "blue", "violet"]
LightSource = Literal["Torch", "Lantern"]

# The faces of a d6 on which each burns down a step, or else the turns that it lasts.
LIGHTS: dict[LightSource, tuple[tuple[int, ...], int]] = {
    "Torch": ((1, 2, 3, 4), 6),
    "Lantern": ((1,), 24),
}
FUEL: dict[LightSource, Use] = {"Torch": "torch", "Lantern": "oil"}
MOST_INGREDIENTS = 40


@dataclass(frozen=True)
class Ingredient:
    id: Annotated[Count, Wire(1)]
    kind: Annotated[Literal["hardship", "light", "spell", "own"], Wire(2)]
    name: Annotated[Name, Wire(3), Ask("Name")]
    dice: Annotated[int, Span(0, 10), Wire(4, 1), Ask("Dice")] = 1
    sides: Annotated[Sides, Wire(5, 6)] = 6
    triggers: Annotated[Faces, Wire(6, (1,)), Called("Comes up on")] = (1,)
    # Set for a countdown, which throws no dice.
    ends_at: Annotated[Minute | None, Wire(7, None)] = None
    guttering: Annotated[bool, Wire(8, False)] = False
    colour: Annotated[Colour, Wire(9, "white")] = "white"
    message: Annotated[Line, Wire(10, ""), Ask("Message")] = ""
    known: Annotated[
        bool, Wire(11, False), Ask("The players know of it", "It shows on their phones")
    ] = False
    # The list that is rolled on when it comes up. With no triggers, it is that list's own dice.
    reads: Annotated[NameOrNone, Wire(12, ""), Called("Reads from")] = ""
    # The character who holds a light, if anyone in particular does.
    bearer: Annotated[int, Span(0, 2**31 - 1), Sort("character"), Wire(13, 0), Called("")] = 0
    road_only: Annotated[
        bool, Wire(14, False), Ask("Only when travelling", "It sits out the throws between turns")
    ] = False

    @property
    def is_a_list(self) -> bool:
        return bool(self.reads) and not self.triggers

    @property
    def burns(self) -> bool:
        """Lights and spells run out, travel with the party, and stay out of an extra throw."""
        return self.kind in ("light", "spell")


Ingredients = Annotated[tuple[Ingredient, ...], Span(0, MOST_INGREDIENTS)]


def numbered(items: Iterable[Ingredient]) -> Ingredients:
    return tuple(replace(item, id=id) for id, item in enumerate(items, 1))


def hardship(id: int, name: str, dice: int = 1) -> Ingredient:
    return Ingredient(id, "hardship", name, dice)


def light(id: int, source: LightSource, countdown: bool, now: int) -> Ingredient:
    triggers, turns = LIGHTS[source]
    lit = Ingredient(id, "light", source, triggers=triggers, colour="amber")
    return counting_down(lit, turns, now) if countdown else lit


def spell(id: int, name: str, sides: Sides = 6) -> Ingredient:
    return Ingredient(id, "spell", name, sides=sides, colour="violet")


def counting_down(ingredient: Ingredient, turns: int, now: int) -> Ingredient:
    return replace(ingredient, dice=0, ends_at=now + turns * TURN)


def source_of(light: Ingredient) -> LightSource:
    """Whatever it has since been called."""
    return "Lantern" if light.triggers == LIGHTS["Lantern"][0] else "Torch"


def share_left(light: Ingredient, now: int) -> float:
    if light.ends_at is None:
        return 0.3 if light.guttering else 1
    return min(1, (light.ends_at - now) / (LIGHTS[source_of(light)][1] * TURN))


def burnt_down(ingredient: Ingredient) -> Ingredient | None:
    """A light goes from lit to guttering to out. A spell just ends."""
    if ingredient.kind == "light" and not ingredient.guttering:
        return replace(ingredient, guttering=True)
    return None
