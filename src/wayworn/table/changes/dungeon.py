"""Changes to the clock and the pot, which only the host keeps."""

from dataclasses import replace
from typing import Annotated

from wayworn.rules.clock import DAY, END_OF_TIME, HOUR, TURN
from wayworn.rules.fields import MOST_COUNTED, Count, Faces, Span, Wire
from wayworn.rules.pot import MOST_INGREDIENTS, Ingredient
from wayworn.rules.readings import NO_ENCOUNTER, Reading
from wayworn.rules.words import day_and_time, duration
from wayworn.table.changes.base import Change, kind
from wayworn.table.state import Characters, Refused, Table, upserted

ENDINGS = {"hardship": "is over", "light": "goes out", "spell": "ends", "own": "leaves the pot"}


def tell_ending(ingredient: Ingredient) -> str:
    return f"{ingredient.name} {ENDINGS[ingredient.kind]}"


def endings(before: Table, after: Table) -> list[str]:
    left = {item.id for item in after.pot.ingredients}
    ended = [tell_ending(item) for item in before.pot.ingredients if item.id not in left]
    return ended + darkness(before, after)


def darkness(before: Table, after: Table) -> list[str]:
    return ["The party is in darkness"] * (after.pot.dark and not before.pot.dark)


@kind(15, "clock moved", by="the host", pairs="never", secret="never", topic="Story")
class ClockMoved(Change):
    people = ()
    minutes: Annotated[int, Span(-366 * DAY, 366 * DAY), Wire(1, 10)] = TURN

    def apply(self, table: Table) -> Table:
        now = table.clock + self.minutes
        if not 0 <= now <= END_OF_TIME:
            raise Refused("The clock cannot go there: it starts at midnight on day 1.")
        characters = []
        for each in table.characters:
            track = table.rules.pass_time(each.sheet, each.track, self.minutes, now)
            characters.append(each if track is each.track else replace(each, track=track))
        # A jump of over an hour is travel or sleep, not dungeon turns, and starts the count again.
        in_turns, turns = 0 <= self.minutes <= HOUR, table.turns_after(self.minutes)
        turn = min(table.pot.turn + turns - table.pot.turns_since_throw, MOST_COUNTED)
        left = tuple(
            # Setting the clock back adds no turns to a countdown.
            item
            if item.ends_at is None
            else replace(item, ends_at=item.ends_at + min(0, self.minutes))
            for item in table.pot.ingredients
            if item.ends_at is None or item.ends_at > now
        )
        table = table.with_pot(turns_since_throw=min(turns, 999) * in_turns, turn=turn * in_turns)
        table = table.with_pot(met=NO_ENCOUNTER)
        return replace(table, clock=now, characters=tuple(characters)).with_ingredients(left)

    def tell(self, before: Table, after: Table) -> str:
        if self.minutes < 0:
            return f"The clock goes back to {day_and_time(after.clock)}"
        passed = "A turn passes" if self.minutes == TURN else f"{duration(self.minutes)} later"
        return ". ".join([passed, *endings(before, after), *self.wakings(before, after)])

    def wakings(self, before: Table, after: Table) -> list[str]:
        return [
            f"{was.name} wakes"
            for was, now in zip(before.characters, after.characters, strict=False)
            if after.rules.is_down(was.track) and not after.rules.is_down(now.track)
        ]


@kind(16, "thrown", by="the host", pairs="never", secret="always", topic="Stew")
class Thrown(Change):
    """The faces of a throw. What came of them follows as changes of their own."""

    people = ()
    # None are known if the GM only said which dice came up.
    faces: Annotated[Faces, Wire(1)]
    extra: Annotated[bool, Wire(2, False)] = False
    hit: Annotated[Characters, Wire(3, ())] = ()

    def apply(self, table: Table) -> Table:
        spreads = table.rules.stew_tires and table.rules.stew_spreads
        party = {each.id for each in table.upright} if spreads else set()
        before = party & set(table.pot.hit_lately)
        lately = before | (party & set(self.hit))
        # Once everyone has been hit a new round starts, with any who were hit again.
        lately = before & set(self.hit) if lately == party else lately
        turns = table.pot.turns_since_throw if self.extra else 0
        return table.with_pot(turns_since_throw=turns, hit_lately=tuple(sorted(lately)))

    def tell(self, before: Table, after: Table) -> str:
        if self.hit:
            return ""
        return "The stew tires nobody" if before.stew_party else "The stew is thrown"


@kind(39, "met", by="the host", pairs="never", secret="always", topic="Stew")
class Met(Change):
    """An encounter begins or, with none, is over."""

    people = ()

    met: Annotated[Reading, Wire(1)]

    def apply(self, table: Table) -> Table:
        return table.with_pot(met=self.met)

    def tell(self, before: Table, after: Table) -> str:
        return ". ".join(self.met.lines) or "The encounter is over"

    def is_news(self, before: Table, after: Table) -> bool:
        return self.met != NO_ENCOUNTER


@kind(17, "pot put", by="the host", pairs="never", secret="always", topic="Stew")
class PotPut(Change):
    people = ()
    ingredient: Annotated[Ingredient, Wire(1)]

    def apply(self, table: Table) -> Table:
        ingredients = upserted(table.pot.ingredients, self.ingredient, lambda item: item.id)
        if len(ingredients) > MOST_INGREDIENTS:
            raise Refused(f"The pot holds at most {MOST_INGREDIENTS} things.")
        return table.with_ingredients(ingredients).with_pot(
            bearer=self.ingredient.bearer or table.pot.bearer
        )

    def tell(self, before: Table, after: Table) -> str:
        item = self.ingredient
        was = next((each for each in before.pot.ingredients if each.id == item.id), item)
        if item.bearer and was.bearer != item.bearer:
            return f"{before.called(item.bearer)} takes the {item.name.lower()}"
        if item.kind == "light":
            return f"{item.name} {'gutters' if item.guttering else 'is lit'}"
        added = len(after.pot.ingredients) > len(before.pot.ingredients)
        return f"{item.name} {'goes into' if added else 'changes in'} the pot"


@kind(18, "pot taken", by="the host", pairs="never", secret="always", topic="Stew")
class PotTaken(Change):
    people = ()
    id: Annotated[Count, Wire(1)]

    def apply(self, table: Table) -> Table:
        left = tuple(item for item in table.pot.ingredients if item.id != self.id)
        if len(left) == len(table.pot.ingredients):
            raise Refused("That is no longer in the pot.")
        return table.with_ingredients(left)

    def tell(self, before: Table, after: Table) -> str:
        return ". ".join(endings(before, after))


@kind(29, "light found", by="the host", pairs="never", secret="never", topic="Stew")
class LightFound(Change):
    """The party can see by something other than a light of its own."""

    people = ()

    def apply(self, table: Table) -> Table:
        return table.with_pot(dark=False)

    def tell(self, before: Table, after: Table) -> str:
        return "There is light enough"
