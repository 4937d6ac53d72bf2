"""What a die that came up means: a line of a list with its numbers, or a whole encounter."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from wayworn.rules.dice import NOTATION, Handful
from wayworn.rules.fields import Count, Line, Span, Wire
from wayworn.rules.lists import RollList
from wayworn.rules.stew import Cast, plain_die

AN_ENCOUNTER = "An encounter"
SURPRISED_ON = 2
# The highest total of 2d6 that gives each.
REACTIONS = {2: "attacks", 5: "hostile", 8: "wary", 11: "civil", 12: "friendly"}
# Dice that are for the fight, as in a stat block, stay as they are written.
_FOR_LATER = re.compile(r"(?i)\b(dmg|damage|hd|hp|att?k?s?)\b[^,;]{0,12}\0|\0 ?(\w+ )?(dmg|damage)")
_CALLS_FOR_ONE = re.compile(r"(?i)(an? |random )?(encounter|wandering monsters?)\W*")
_NOTHING = re.compile(r"(nothing( happens)?|none|no (encounter|effect|event)|[-–—]+)\W*", re.I)


def is_something(result: str) -> bool:
    return not _NOTHING.fullmatch(result)


@dataclass(frozen=True)
class Reading:
    title: Annotated[Line, Wire(1)]
    text: Annotated[Line, Wire(2, "")] = ""
    # Of an encounter: distance, surprise and reaction.
    details: Annotated[Line, Wire(3, "")] = ""
    # The totals that gave the text, and the faces of the list's own dice.
    working: Annotated[Line, Wire(4, "")] = ""
    faces: Annotated[tuple[Count, ...], Span(0, 10), Wire(5, ())] = ()
    # The id of what came up in the pot, or 0 for the wandering die.
    source: Annotated[Count, Wire(6, 0)] = 0

    @property
    def is_nothing(self) -> bool:
        return not is_something(self.text)

    @property
    def calls_for_an_encounter(self) -> bool:
        return bool(_CALLS_FOR_ONE.fullmatch(self.text))

    @property
    def lines(self) -> list[str]:
        headline = f"{self.title}: {self.text.removesuffix('.')}" if self.text else self.title
        return [line[:300] for line in (headline, self.details) if line]


NO_ENCOUNTER = Reading("")


def _total(handful: Handful, label: str, cast: Cast) -> int:
    return handful.total([cast(plain_die(label, sides)) for sides in handful.sides])


def read(title: str, found: RollList, cast: Cast) -> Reading:
    faces = tuple(cast(plain_die("List", sides)) for sides in found.handful.sides)
    total = found.handful.total(faces)
    working = [f"{total} on {found.dice}"]

    def number(written: re.Match[str]) -> str:
        if _FOR_LATER.search(
            f"{written.string[: written.start()]}\0{written.string[written.end() :]}"
        ):
            return written[0]
        rolled = max(0, _total(Handful.of(written), "Number", cast))
        working.append(f"{written[0]} gave {rolled:,}")
        return f"{rolled:,}"

    text = NOTATION.sub(number, found.at(total))
    return Reading(title, text[:300], working=", ".join(working)[:300], faces=faces)


def with_details(met: Reading, outdoors: bool, cast: Cast, in_camp: bool = False) -> Reading:
    """In camp the watchers' own rolls say whether the party is surprised."""
    dice, unit = (4, "yards") if outdoors else (2, "feet")
    distance = _total(Handful((6,) * dice, times=10), "Distance", cast)
    party = not in_camp and cast(plain_die("Party surprised", 6)) <= SURPRISED_ON
    foes = cast(plain_die("They are surprised", 6)) <= SURPRISED_ON
    surprise = (
        ("They are not surprised" if in_camp else "Nobody is surprised", "They are surprised"),
        ("The party is surprised", "Both sides are surprised"),
    )[party][foes]
    total = _total(Handful((6, 6)), "Reaction", cast)
    reaction = next(word for most, word in REACTIONS.items() if total <= most)
    details = f"{distance} {unit} away. {surprise}. Reaction {total}: {reaction}"
    return replace(met, details=details)
