"""What is written on a character's sheet by hand. Each game adds its own numbers to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from wayworn.rules.fields import Ask, Name, Option, Span, Wire, Word, options_of

Pounds = Annotated[int, Span(0, 99_999)]


@dataclass(frozen=True)
class Score:
    name: Annotated[Word, Wire(1)]
    value: Annotated[int, Span(-1000, 1000), Wire(2)]


@dataclass(frozen=True)
class Sheet:
    """Wire numbers 8 to 23 are left to the games."""

    name: Annotated[Name, Wire(7), Ask("Name")]
    away: Annotated[
        bool, Wire(1, False), Ask("Away", "Adds no dice, eats nothing and owes no tests")
    ] = False
    retired: Annotated[
        bool, Wire(2, False), Ask("Retired", "Leaves the party, and can be brought back")
    ] = False
    sentry: Annotated[bool, Wire(3, False), Ask("Sentry")] = False
    overburdened: Annotated[bool, Wire(4, False), Ask("Overburdened")] = False
    heavy_armour: Annotated[bool, Wire(5, False), Ask("Heavy armour")] = False
    # Numbers that only another game reads, kept for the day that the character goes there.
    unused: Annotated[tuple[Score, ...], Span(0, 50), Wire(6, ())] = ()
    role: Annotated[
        Literal["adventurer", "hireling", "beast"], Wire(24, "adventurer"), Ask("Role")
    ] = "adventurer"
    needs_feed: Annotated[
        bool, Wire(25, False), Ask("Eats from the packs", "Otherwise a beast grazes")
    ] = False
    capacity: Annotated[
        Pounds, Wire(26, 0), Ask("Capacity in pounds", "At 0, you set Overburdened by hand")
    ] = 0
    gear: Annotated[Pounds, Wire(27, 0), Ask("Gear in pounds", "Besides the pack")] = 0
    treasure: Annotated[Pounds, Wire(28, 0), Ask("Treasure in pounds")] = 0

    @property
    def is_beast(self) -> bool:
        return self.role == "beast"

    @property
    def present(self) -> bool:
        return not (self.away or self.retired)

    @property
    def values(self) -> dict[str, Any]:
        """Every game's fields, by name."""
        usual = {name: option.absent for name, option in sheet_options().items()}
        own = {name: getattr(self, name) for name in options_of(self)}
        return usual | {each.name: each.value for each in self.unused} | own

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """This game's sheet, from any game's fields."""
        own = {name: value for name, value in values.items() if name in options_of(cls)}
        others = {name: option.absent for name, option in sheet_options().items()}
        unused = [n for n in sorted(values) if n not in own and values[n] != others.get(n)]
        return cls(**own, unused=tuple(Score(name, values[name]) for name in unused))


def sheet_options() -> dict[str, Option]:
    return {
        name: each for kind in Sheet.__subclasses__() for name, each in options_of(kind).items()
    }
