"""Changes to the house rules, which never reach back."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated

from wayworn.rules.fields import Value, Wire, Word, options_of
from wayworn.rules.food import FUELS, MOST_FOODS, WATER, Food, food_key
from wayworn.rules.system import Rules
from wayworn.rules.words import listed
from wayworn.table.changes.base import Change, kind, set_field, tell_field
from wayworn.table.state import Refused, Table, typed, upserted


class RulesChange(Change):
    people = ()

    @abstractmethod
    def rules_after(self, old: Rules) -> Rules: ...

    def apply(self, table: Table) -> Table:
        old, rules = table.rules, self.rules_after(table.rules)
        # Moving dawn may renumber today, which must be charged neither twice nor not at all.
        shift = rules.day_of(table.clock) - table.today
        characters = tuple(
            replace(
                each,
                track=rules.after_rule_change(old, each.sheet, each.track, table.clock),
                fed=each.fed.shifted(shift),
                watered=each.watered.shifted(shift),
            )
            for each in table.characters
        )
        fuels = FUELS * (rules.lights_from_packs > old.lights_from_packs)
        after = replace(table, rules=rules, characters=characters).no_later_than(table)
        return _stocking(after, (*fuels, *[WATER] * (rules.water > old.water)))

    def tell(self, before: Table, after: Table) -> str:
        settings = "; ".join(self.settings(before.rules, after.rules))
        return ". ".join([f"House rule. {settings}", *affected(before, after)])

    def settings(self, old: Rules, new: Rules) -> Iterator[str]:
        for name in _altered(old, new):
            label, was, now = options_of(new)[name].label, getattr(old, name), getattr(new, name)
            if not isinstance(now, tuple):
                yield tell_field(label, now)
                continue
            items = enumerate(zip_longest(was, now, fillvalue=""), 1)
            yield from (tell_field(label.format(n), to) for n, (had, to) in items if had != to)


def _altered(old: Rules, new: Rules) -> list[str]:
    return [name for name in options_of(new) if getattr(old, name) != getattr(new, name)]


def affected(before: Table, after: Table) -> list[str]:
    """Who moves; and whom the new rules would have reached back for, with what holds instead."""
    if after.hides_tracks:
        return []
    pairs = list(zip(before.characters, after.characters, strict=False))
    names = listed([now.name for was, now in pairs if was.track != now.track])
    words = map(after.rules.carried_over.get, _altered(before.rules, after.rules))
    moves = (
        f"{now.name} moves from {old} to {new}"
        for _, now in pairs
        if (old := before.standing(now.id)) != (new := after.standing(now.id))
    )
    return [*(each.format(names) for each in dict.fromkeys(words) if each and names), *moves]


@kind(19, "rule changed", by="the host", pairs="never", secret="never", topic="Upkeep")
class RuleChanged(RulesChange):
    field: Annotated[Word, Wire(1)]
    value: Annotated[Value, Wire(2)]

    def rules_after(self, old: Rules) -> Rules:
        return set_field(old, self.field, self.value)


@kind(38, "rules replaced", by="the host", pairs="never", secret="never", topic="Upkeep")
class RulesReplaced(RulesChange):
    """Several rules at once, so that nobody is moved by a state between the old and the new."""

    rules: Annotated[Rules, Wire(1)]

    def rules_after(self, old: Rules) -> Rules:
        return typed(self.rules, type(old))


def _stocking(table: Table, goods: Iterable[Food]) -> Table:
    """With something in the pantry for each of their uses. A food of the same name becomes it."""
    for good in goods:
        if all(food.use != good.use for food in table.foods):
            same = (f for f in table.foods if good.key in (f.key, food_key(f.name)))
            good = replace(next(same, good), use=good.use, ration=False, restores=0)
            table = replace(table, foods=upserted(table.foods, good, lambda food: food.key))
    if len(table.foods) > MOST_FOODS:
        raise Refused(f"A table holds at most {MOST_FOODS:,} foods, and this needs room for more.")
    return table
