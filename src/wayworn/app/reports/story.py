"""The journal put to use: filtered pages, the evening's chart, and a recap in Markdown."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from wayworn.app.open_table import OpenTable
from wayworn.rules.words import day_and_time, time_of_day
from wayworn.table import secrecy
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import Rested
from wayworn.table.fold import Step
from wayworn.table.journal import Folded
from wayworn.table.state import Table

PAGE = 20
# A filter looks this far back for one page, so that a rare match never stalls the screen.
MOST_SEARCHED = 400
# An evening ends where the journal is silent for this long.
EVENING_GAP_MS = 6 * 60 * 60 * 1000
MOST_IN_AN_EVENING = 1000

TOPICS = ("Everything", "Fatigue", "Food", "Rest", "Stew")


def matching(topic: str, who: int | None) -> Callable[[Folded], bool]:
    def fits(change: Change) -> bool:
        return topic in ("Everything", change.kind.topic) and who in (None, *change.people)

    if topic == "Everything" and who is None:
        return lambda folded: True
    return lambda folded: any(fits(step.change) for step in folded.done)


async def journal_page(
    opened: OpenTable, before: str | None, wanted: Callable[[Folded], bool]
) -> tuple[list[Folded], str | None]:
    """Newest first, with the cursor of the next page if there may be one."""
    found: list[Folded] = []
    for _ in range(MOST_SEARCHED // PAGE):
        folds = await opened.history(before, PAGE)
        found += filter(wanted, folds)
        if len(found) > PAGE:
            return found[:PAGE], found[PAGE - 1].entry.key
        if len(folds) < PAGE:
            return found, None
        before = folds[-1].entry.key
        if len(found) == PAGE:
            break
    return found, before


async def evening(opened: OpenTable) -> list[tuple[Step, ...]]:
    """What counted in the latest sitting, oldest first."""
    folds: list[Folded] = []
    while len(folds) < MOST_IN_AN_EVENING:
        more = await opened.history(folds[-1].entry.key if folds else None, 100)
        folds += more
        times = pairwise(each.entry.time for each in folds)
        gaps = (n for n, (later, earlier) in enumerate(times) if later - earlier > EVENING_GAP_MS)
        if (last := next(gaps, None)) is not None:
            del folds[last + 1 :]
            break
        if len(more) < 100:
            break
    return [folded.done for folded in reversed(folds) if folded.done]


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
        if isinstance(step.change, Rested | Ate) and step.change.who in found:
            lane = found[step.change.who]
            (lane.meals if isinstance(step.change, Ate) else lane.rests).append(step.after.clock)
    return found


def plain(text: str) -> str:
    """Escape whatever Markdown, or a chat app's dialect of it, would act on."""
    # Markup; the colon of a link or an emoji's name, but not of a time; a bare web address.
    text = re.sub(r"[\\`*_\[\]<>#|~&!@$^=]|:(?=\S\D)|(?<=www)\.", r"\\\g<0>", text, flags=re.I)
    # What would start a list.
    return re.sub(r"^(\s*\d*)([-+.)])", r"\1\\\2", text)


def _worth_telling(step: Step) -> bool:
    is_turn = isinstance(step.change, ClockMoved) and step.change.minutes <= 60
    return not is_turn and step.change.kind.topic != "Upkeep"


def recap(events: Sequence[Sequence[Step]], now: Table) -> str:
    """Fit for the group's chat: it holds nothing that is the GM's secret."""
    lines, day = [f"# {plain(now.name)}"], ""
    for steps in events:
        if told := secrecy.sentence_for_players(filter(_worth_telling, steps)):
            clock = steps[-1].after.clock
            if day != (day := day_and_time(clock).partition(",")[0]):
                lines += ["", f"## {day}", ""]
            lines.append(f"- {time_of_day(clock)} {plain(told)}")
    if not now.hides_tracks:
        lines += ["", f"## The party on {day_and_time(now.clock)}", ""]
        lines += [f"- {plain(each.name)}: {now.standing(each.id)}" for each in now.roster]
    return "\n".join(lines) + "\n"
