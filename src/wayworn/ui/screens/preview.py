"""What a code or a file would change, in words, before anything is applied."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from wayworn.app import incoming
from wayworn.app.preview import Choices, Conflict, Preview, Stale
from wayworn.rules.words import counted
from wayworn.sync.filing import Choice
from wayworn.ui import theme
from wayworn.ui.app import Action, App, use_state
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.layout import card, grow, page, row
from wayworn.ui.widgets.text import announced, aside, body, display, heading

MOST_LINES = 60


@dataclass(frozen=True)
class Offer:
    title: str
    lines: Sequence[str]
    warnings: Sequence[str]
    # Given the option picked for each character. It gives back a new offer if this one has lapsed.
    apply: Callable[[Choices], Awaitable["Offer | None"]] | None
    conflicts: Sequence[Conflict] = ()


async def offer_of(app: App, look: Callable[[], Awaitable[Preview]]) -> Offer:
    seen = await look()

    async def apply(choices: Choices) -> Offer | None:
        try:
            opened = await incoming.apply(seen, choices, app.progress("Storing"))
        except Stale as stale:
            app.say(str(stale))
            return await offer_of(app, look)
        if seen.case not in ("events", "update") or opened is not app.current:
            app.enter(opened)
            await app.device.shell.protect_storage()
        return None

    return Offer(
        seen.title, seen.lines, seen.warnings, apply if seen.can_apply else None, seen.conflicts
    )


def _some(lines: Sequence[str]) -> list[ft.Control]:
    more = len(lines) - MOST_LINES
    rest = [aside(f"And {counted(more, 'more line')}.")] if more > 0 else []
    return [*map(body, lines[:MOST_LINES]), *rest]


def preview(app: App, first: Offer) -> ft.Control:
    return offer_page(app, first, app.show_tab, app.back)


@ft.component
def offer_page(app: App, first: Offer, applied: Action, declined: Action) -> ft.Control:
    offer, set_offer = use_state(first)
    picked, set_picked = use_state(dict[int, Choice]())

    async def apply() -> None:
        if offer.apply and (renewed := await offer.apply(picked)):
            set_offer(renewed)
            set_picked({})
        else:
            applied()

    def dispute(conflict: Conflict) -> ft.Control:
        options = {each.key: f"{each.label}: {each.standing}" for each in conflict.options}
        chosen = picked.get(conflict.who, conflict.preselected)
        return card(
            heading(f"You both marked {conflict.name}"),
            choice(
                "",
                options,
                chosen,
                lambda key: set_picked({**picked, conflict.who: key}),
                conflict.name,
            ),
            colour=theme.GLOW,
        )

    return page(
        announced(display(offer.title, 24)),
        bool(offer.warnings) and card(*_some(offer.warnings), colour=theme.DANGER_GLOW, gap=6),
        *map(dispute, offer.conflicts),
        bool(offer.lines) and card(*_some(offer.lines), gap=6),
        dock=row(
            button("Cancel", declined),
            grow(button("Apply", partial(app.once, apply), ft.Icons.CHECK, "main")),
        )
        if offer.apply
        else button("Close", declined),
    )
