"""What is written on a character's sheet by hand. Each system asks for its own part of it."""

from dataclasses import dataclass
from typing import Annotated

from wayworn.rules.options import Ask, Name, Span


@dataclass(frozen=True)
class Sheet:
    name: Annotated[Name, Ask("Name")]
    away: Annotated[bool, Ask("Away", "Adds no dice, eats nothing and owes no tests")] = False
    retired: Annotated[bool, Ask("Retired", "Leaves the party, and can be brought back")] = False
    sentry: Annotated[bool, Ask("Sentry")] = False
    overburdened: Annotated[bool, Ask("Overburdened")] = False
    heavy_armour: Annotated[bool, Ask("Heavy armour")] = False
    extra_boxes: Annotated[int, Span(0, 2), Ask("Extra boxes", "For a tough character")] = 0
    wisdom: Annotated[int, Span(1, 30), Ask("Wisdom")] = 10
    notice_bonus: Annotated[int, Span(-10, 20), Ask("Bonus to notice", "For d20 against a DC")] = 0
    save: Annotated[int, Span(1, 30), Ask("Save number", "To stay awake")] = 14
    constitution: Annotated[int, Span(1, 30), Ask("Constitution")] = 10
    speed: Annotated[int, Span(0, 200), Ask("Speed in feet")] = 30
    endurance: Annotated[int, Span(0, 200), Ask("Fortitude (Endurance)")] = 30
    toughness: Annotated[int, Span(0, 200), Ask("Toughness")] = 30

    @property
    def present(self) -> bool:
        return not (self.away or self.retired)
