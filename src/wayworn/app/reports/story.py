"""The journal put to use: filtered pages, the evening's chart, and a recap in Markdown."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from wayworn.app.open_table import OpenTable
from wayworn.progress import Progress
from wayworn.rules.clock import HOUR
from wayworn.rules.words import day_and_time, time_of_day
from wayworn.table import secrecy
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.party import Edited, Noted
from wayworn.table.changes.rations import DaysFare
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import Fell, Rested
from wayworn.table.fold import Step
from wayworn.table.journal import Concern, Folded
from wayworn.table.state import Table

PAGE = 20
# A filter looks this far back for one page, so that a rare match never stalls the screen.
MOST_SEARCHED = 400
# An evening ends where the journal is silent for this long.
EVENING_GAP_MS = 6 * 60 * 60 * 1000
MOST_IN_AN_EVENING = 1000

TOPICS = ("Everything", "Fatigue", "Food", "Rest", "Stew")


def matching(topic: str, who: int | None) -> Callable[[Folded], bool]:
    def is_about(concern: Concern) -> bool:
        return topic in ("Everything", concern.topic)

    def fits(folded: Folded) -> bool:
        concerns = folded.concerns
        theirs = [each for each in concerns if who in (None, *each.people)]
        # A throw is nobody's own, but the points that it dealt are.
        return bool(theirs) and any(map(is_about, concerns if topic == "Stew" else theirs))

    return (lambda folded: True) if topic == "Everything" and who is None else fits


async def journal_page(
    opened: OpenTable, before: str | None, wanted: Callable[[Folded], bool]
) -> tuple[list[Folded], str | None]:
    """Newest first, with the cursor of the next page if there may be one."""
    found: list[Folded] = []
    for _ in range(MOST_SEARCHED // PAGE):
        # One more than a page shows whether there is another.
        folds = await opened.history(before, PAGE + 1, whole=False)
        found += filter(wanted, folds)
        if len(found) > PAGE:
            return found[:PAGE], found[PAGE - 1].entry.key
        if len(folds) <= PAGE:
            return found, None
        before = folds[-1].entry.key
    return found, before


async def evening(opened: OpenTable, progress: Progress | None = None) -> list[tuple[Step, ...]]:
    """What counted in the latest sitting, oldest first."""
    folds: list[Folded] = []
    while len(folds) < MOST_IN_AN_EVENING:
        more = await opened.history(folds[-1].entry.key if folds else None, 100, progress=progress)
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
    last = now
    for place, table in enumerate((*(s.before for s in steps[:1]), *(s.after for s in steps), now)):
        is_alike = place and table is not now and table.rules is last.rules
        characters, last = table.changed_since(last) if is_alike else table.characters, table
        for each in characters:
            line, penalty = (
                found.get(each.id, Lane()).fatigue,
                table.rules.penalty(each.sheet, each.track),
            )
            if not line or line[-1][1] != penalty or table is now:
                # Two points at one minute draw a step, not a slope.
                line += [(table.clock, was) for _, was in line[-1:]]
                line.append((table.clock, penalty))
    for step in steps:
        change = step.change
        is_ration = isinstance(change, DaysFare) and change.food_between(step.before, step.after)
        if (is_ration or isinstance(change, Rested | Ate)) and (
            lane := found.get(change.people[0])
        ):
            (lane.rests if isinstance(change, Rested) else lane.meals).append(step.after.clock)
    return found


def plain(text: str) -> str:
    """Escape whatever Markdown, or a chat app's dialect of it, would act on."""
    # Markup; the colon of a link or an emoji's name, but not of a time; a bare web address.
    text = re.sub(r"[\\`*_\[\]<>#|~&!@$^=]|:(?=\S\D)|(?<=www)\.", r"\\\g<0>", text, flags=re.I)
    # What would start a list.
    return re.sub(r"^(\s*\d*)([-+.)])", r"\1\\\2", text)


def _worth_telling(step: Step) -> bool:
    change = step.change
    if isinstance(change, ClockMoved):
        return change.minutes > HOUR or bool(change.wakings(step.before, step.after))
    if isinstance(change, Edited):
        return change.field in ("name", "retired")
    return change.kind.topic != "Upkeep"


def _corrected(events: Sequence[Sequence[Step]]) -> list[list[Step]]:
    """A real die entered for a fall takes the place of the one that the app had rolled."""
    told = [list(steps) for steps in events]
    falls: dict[int, tuple[list[Step], int]] = {}
    for steps in told:
        for place, step in enumerate(steps):
            if isinstance(fell := step.change, Fell):
                was_down = step.before.rules.is_down(step.before.character(fell.who).track)
                if was_down and fell.who in falls:
                    earlier, at = falls[fell.who]
                    earlier[at], steps[place] = (
                        replace(earlier[at], change=fell),
                        replace(step, change=Noted("")),
                    )
                else:
                    falls[fell.who] = steps, place
    return told


def recap(events: Sequence[Sequence[Step]], now: Table) -> str:
    """Fit for the group's chat: it holds nothing that is the GM's secret."""
    lines, day = [f"# {plain(now.name)}"], ""
    for steps in _corrected(events):
        if told := secrecy.sentence_for_players(filter(_worth_telling, steps)):
            clock = steps[-1].after.clock
            if day != (day := day_and_time(clock).partition(",")[0]):
                lines += ["", f"## {day}", ""]
            lines.append(f"- {time_of_day(clock)} {plain(told)}")
    if not now.hides_tracks:
        lines += ["", f"## The party on {day_and_time(now.clock)}", ""]
        lines += [f"- {plain(each.name)}: {now.standing(each.id)}" for each in now.roster]
    return "\n".join(lines) + "\n"
