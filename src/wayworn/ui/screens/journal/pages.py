"""The journal: what happened, as sentences, read further back as it is scrolled."""

from functools import partial

import flet as ft

from wayworn.app.reports import story
from wayworn.rules.words import day_and_time
from wayworn.table.journal import Folded
from wayworn.ui import theme
from wayworn.ui.app import App, handled, part, use_state
from wayworn.ui.screens.journal.evening import evening
from wayworn.ui.screens.journal.note import note_button
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.layout import card, column, flow, page
from wayworn.ui.widgets.text import aside, dotted, wall_time

# The pages read so far, and where the next begins if there may be one.
Loaded = tuple[tuple[tuple[Folded, ...], ...], str | None]

WHEN = ft.TextStyle(size=13, color=theme.MUTED)
VERDICT = ft.TextStyle(size=14, color=theme.EMBER)
STRUCK = ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH, color=theme.MUTED)


@part
def _entry(line: str, when: str, void: bool, verdict: str) -> ft.Control:
    said = [ft.TextSpan(line, STRUCK if void else None), ft.TextSpan(f"\n{when}", WHEN)]
    return ft.Text(spans=[*said, ft.TextSpan(f"\n{verdict}", VERDICT)] if verdict else said)


@part
def _entries(folds: tuple[Folded, ...], utc_offset: int, verdicts: dict[int, str]) -> ft.Control:
    def line(folded: Folded) -> ft.Control:
        entry = folded.entry
        when = dotted(
            day_and_time(folded.after.table.clock) if folded.concerns else "",
            wall_time(entry.time, utc_offset),
            "from a phone" * entry.from_guest,
            "undone" * entry.void,
        )
        verdict = "" if entry.void else verdicts.get(entry.event, "")
        return _entry(folded.line, when, entry.void, verdict, key=entry.key)  # type: ignore[call-arg]

    return column(*map(line, folds), gap=12)


def journal(app: App) -> ft.Control:
    filtering, set_filtering = use_state(False)
    topic, set_topic = use_state("Everything")
    anyone: int | None = None
    who, set_who = use_state(anyone)
    nothing: Loaded | None = None
    loaded, set_loaded = use_state(nothing)
    pages, cursor = loaded or ((), None)

    async def load() -> None:
        folds, more = await story.journal_page(app.opened, None, story.matching(topic, who))
        set_loaded(((tuple(folds),), more))

    async def older() -> None:
        folds, more = await story.journal_page(app.opened, cursor, story.matching(topic, who))
        # Unless it has been read meanwhile, or the journal has moved on.
        set_loaded(lambda now: ((*pages, tuple(folds)), more) if now is loaded else now)

    ft.use_effect(handled(load), [app.opened.mark, topic, who])
    people: dict[int | None, str] = {None: "Anyone", **{c.id: c.name for c in app.table.roster}}
    filtered = dotted(topic * (topic != "Everything"), people.get(who, "") if who else "")
    empty = "Nothing matches in this stretch." if filtered else "Nothing has happened yet."
    refine = button(
        filtered or "Filter", partial(set_filtering, not filtering), ft.Icons.FILTER_LIST
    )
    tell = partial(app.go, "The story", evening)
    tonight = button("Tonight", tell, ft.Icons.AUTO_STORIES, name="The evening's story")
    offset = app.device.shell.surroundings.utc_offset_minutes
    topics = {each: each for each in story.TOPICS}
    return page(
        flow(refine, tonight, note_button(app), gap=6),
        filtering
        and card(
            choice("About", topics, topic, set_topic, "About"),
            choice("Who", people, who, set_who, "Who"),
        ),
        card(
            column(*(_entries(each, offset, app.opened.verdicts) for each in pages if each), gap=12)
        )
        if any(pages)
        else loaded and aside(empty),
        cursor and button("Older", older, weight="quiet", counter=True),
        more=older if cursor else None,
    )
