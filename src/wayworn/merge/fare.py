"""Where a phone's food meets the rations that the host took, or could not take, by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wayworn.merge.pairing import NEAR, Placed
from wayworn.table.changes.rations import DaysFare
from wayworn.table.changes.supplies import Ate, GoodsChange
from wayworn.table.fold import Step
from wayworn.table.journal import Cut, Folded


class ChargedDays:
    def __init__(self, folds: Sequence[Folded]) -> None:
        self._rations = {f.key: f.meets for f in folds[-1].after.table.foods if f.meets}
        self._days = [
            (folded, index, step, step.change)
            for folded in folds
            for index, step in folded.steps.items()
            if isinstance(step.change, DaysFare)
        ]
        entries = (each.entry for each in folds if not each.entry.void)
        self._matched = {(cut.partner, cut.partner_change) for e in entries for cut in e.cuts}

    def _just_before(self, placed: Placed) -> Iterator[tuple[Folded, int, Step, DaysFare]]:
        """The days that the host charged in the minutes before an event, unseen by its phone."""
        since = max(placed.event.basis, placed.at - NEAR - 1)
        return (each for each in self._days if since < each[0].entry.at <= placed.at)

    def in_time(self, placed: Sequence[Placed]) -> Iterator[Placed]:
        """Rations marked just after someone went without go before that, so that it is asked."""
        floor = 0
        for each in placed:
            goods = (g for c in each.event.changes if isinstance(c, GoodsChange) for g in c.goods)
            gains = {(who, self._rations.get(good)) for who, good, by in goods if by > 0}
            hungry = (
                folded.entry.at - 1
                for folded, _, step, day in (self._just_before(each) if gains else ())
                if any((owner, day.need) in gains for owner in step.before.stores(day.who))
                and day.is_hunger(step.before, step.after)
            )
            floor = max(floor, min(hungry, default=each.at))
            yield replace(each, at=floor)

    def echoes(self, placed: Placed, paired: Sequence[Cut]) -> Iterator[Cut]:
        """A ration marked by hand just after the host took that day's is the same one."""
        for index, meal in enumerate(placed.event.changes):
            is_free = all(cut.change != index for cut in paired)
            if not (is_free and isinstance(meal, Ate) and meal.food in self._rations):
                continue
            for folded, place, step, day in self._just_before(placed):
                today, need = folded.after.table.today, self._rations[meal.food]
                is_todays = (day.who, day.day, day.need) == (meal.who, today, need)
                partner = folded.entry.key, place
                was_eaten = is_todays and day.food_between(step.before, step.after)
                if was_eaten and partner not in self._matched:
                    self._matched.add(partner)
                    yield Cut(index, 1, "echo", *partner)
                    break
