"""The journal put to use: filtered pages, the evening's chart, and a recap in Markdown."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from wayworn.app.open_table import OpenTable, Record
from wayworn.rules.words import day_and_time, time_of_day
from wayworn.table import changes as did
from wayworn.table.changes import Change
from wayworn.table.fold import Step, sentence
from wayworn.table.state import Table

PAGE = 20
# A filter looks this far back for one page, so that a rare match never stalls the screen.
MOST_SEARCHED = 400
# An evening ends where the journal is silent for this long.
EVENING_GAP_MS = 6 * 60 * 60 * 1000
MOST_IN_AN_EVENING = 1000

TOPICS: dict[str, tuple[type[Change], ...]] = {
    "Everything": (Change,),
    "Fatigue": (did.Tired, did.Recovered, did.TrackSet, did.SleepTested, did.Fell, did.Spared),
    "Food": (did.Ate, did.Bought, did.Gave, did.Stocked, did.PurseChanged),
    "Rest": (did.Rested,),
    "Stew": (did.Thrown, did.PotPut, did.PotTaken),
}


def concerns(change: Change, who: int) -> bool:
    if isinstance(change, did.Joined):
        return change.character.id == who
    return any(getattr(change, role, None) == who for role in ("who", "owner", "giver", "taker"))


def matching(topic: str, who: int | None) -> Callable[[Record], bool]:
    def fits(change: Change) -> bool:
        return isinstance(change, TOPICS[topic]) and (who is None or concerns(change, who))

    if topic == "Everything" and who is None:
        return lambda record: True
    return lambda record: any(fits(step.change) for step in record.steps)


async def journal_page(
    opened: OpenTable, before: str | None, wanted: Callable[[Record], bool]
) -> tuple[list[Record], str | None]:
    """Newest first, with the cursor of the next page if there may be one."""
    found: list[Record] = []
    for _ in range(MOST_SEARCHED // PAGE):
        records = await opened.history(before, PAGE)
        found += filter(wanted, records)
        if len(found) > PAGE:
            return found[:PAGE], found[PAGE - 1].cursor
        if len(records) < PAGE:
            return found, None
        before = records[-1].cursor
        if len(found) == PAGE:
            break
    return found, before


async def evening(opened: OpenTable) -> list[tuple[Step, ...]]:
    """What counted in the latest sitting, oldest first."""
    records: list[Record] = []
    while len(records) < MOST_IN_AN_EVENING:
        more = await opened.history(records[-1].cursor if records else None, 100)
        records += more
        gaps = (n for n, (a, b) in enumerate(pairwise(records)) if a.time - b.time > EVENING_GAP_MS)
        if (last := next(gaps, None)) is not None:
            del records[last + 1 :]
            break
        if len(more) < 100:
            break
    return [record.steps for record in reversed(records) if record.steps]


@dataclass
class Lane:
    """One character's evening, by game minute."""

    fatigue: list[tuple[int, int]] = field(default_factory=list)
    rests: list[int] = field(default_factory=list)
    meals: list[int] = field(default_factory=list)


def lanes(events: Sequence[Sequence[Step]], now: Table) -> dict[int, Lane]:
    steps = [step for event in events for step in event if not step.refusal]
    found = {each.id: Lane() for each in now.roster}
    for table in (*(step.before for step in steps[:1]), *(step.after for step in steps), now):
        for each in table.characters:
            line = found.get(each.id, Lane()).fatigue
            if not line or line[-1][1] != each.track.fatigue or table is now:
                # Two points at one minute draw a step, not a slope.
                line += [(table.clock, was) for _, was in line[-1:]]
                line.append((table.clock, each.track.fatigue))
    for step in steps:
        if isinstance(step.change, did.Rested | did.Ate) and step.change.who in found:
            lane = found[step.change.who]
            (lane.meals if isinstance(step.change, did.Ate) else lane.rests).append(
                step.after.clock
            )
    return found


def plain(text: str) -> str:
    """Escape whatever Markdown, or a chat app's dialect of it, would act on."""
    # Markup; the colon of a link or an emoji's name, but not of a time; a bare web address.
    text = re.sub(r"[\\`*_\[\]<>#|~&!@$^=]|:(?=\S\D)|(?<=www)\.", r"\\\g<0>", text, flags=re.I)
    # What would start a list.
    return re.sub(r"^(\s*\d*)([-+.)])", r"\1\\\2", text)


def _worth_telling(step: Step) -> bool:
    change = step.change
    if step.refusal or (isinstance(change, did.Noted) and change.secret):
        return False
    if isinstance(change, did.ClockMoved):
        return change.minutes > 60
    if step.after.rules.is_secret and isinstance(change, did.Tired | did.Recovered | did.TrackSet):
        return False
    gms_own = did.Thrown | did.PotPut | did.PotTaken | did.TableEdited | did.RuleChanged
    return not isinstance(change, gms_own | did.Edited | did.FoodSaved | did.FoodRemoved)


def recap(events: Sequence[Sequence[Step]], now: Table) -> str:
    """Fit for the group's chat: it holds nothing that is the GM's secret."""
    lines, day = [f"# {plain(now.name)}"], ""
    for steps in events:
        if told := sentence(filter(_worth_telling, steps)):
            clock = steps[-1].after.clock
            if day != (day := day_and_time(clock).partition(",")[0]):
                lines += ["", f"## {day}", ""]
            lines.append(f"- {time_of_day(clock)} {plain(told)}")
    if not now.rules.is_secret:
        lines += ["", f"## The party on {day_and_time(now.clock)}", ""]
        lines += [f"- {plain(each.name)}: {now.standing(each.id)}" for each in now.roster]
    return "\n".join(lines) + "\n"
