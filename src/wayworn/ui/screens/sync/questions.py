"""Questions and sure pairs, in a preview and on the GM's own screen after a round."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from wayworn.app import receive
from wayworn.app.receive.answering import Review
from wayworn.app.receive.plan import Pair, Plan, Question, Result, Said
from wayworn.merge.questions import Answer, Answers
from wayworn.rules.words import counted, listed
from wayworn.ui import theme
from wayworn.ui.app import App, handled, use_state
from wayworn.ui.widgets.buttons import button, chip
from wayworn.ui.widgets.layout import (
    Item,
    card,
    column,
    flow,
    grow,
    halves,
    notice,
    page,
    pane,
    row,
    strip,
)
from wayworn.ui.widgets.text import aside, body, heading, strong, wall_time

MOST_LINES = 60
MOST_RECORDS = 4
MOST_WARNINGS = 3
Give = Callable[[Answers], object]


def lines_card(lines: Sequence[str], colour: str = theme.CARD, title: str = "") -> Item:
    more = len(lines) - MOST_LINES
    rest = more > 0 and aside(f"And {counted(more, 'more line')}.")
    shown = map(body, lines[:MOST_LINES])
    return bool(lines) and card(title and heading(title), *shown, rest, colour=colour, gap=6)


def _said(app: App, said: Said) -> str:
    offset = app.device.shell.surroundings.utc_offset_minutes
    when = (
        wall_time(said.time, offset, app.shelf.catalogue.now())
        if said.time
        else "at an unknown time"
    )
    return f"{said.by}, {when}: {said.text}"


def _records(app: App, pair: Pair) -> ft.Control:
    return column(
        *(body(_said(app, each)) for each in (*pair.theirs[:MOST_RECORDS], pair.mine)), gap=0
    )


@ft.component
def _question(app: App, question: Question, given: Answers, give: Give) -> ft.Control:
    singly, set_singly = use_state(False)
    results: dict[Answer, Result] = {"once": question.once, "both": question.both}

    def offer(pairs: Sequence[Pair], answer: Answer, name: str = "") -> ft.Control:
        picked = all(given.get(each.id) == answer for each in pairs)
        choose = partial(give, dict.fromkeys((each.id for each in pairs), answer))
        return chip(
            results[answer].label, picked, choose, name and f"{results[answer].label}: {name}"
        )

    def result(answer: Answer) -> ft.Control:
        gives = results[answer]
        warnings = (aside(each, theme.DANGER) for each in gives.warnings)
        lines = (*map(strong, gives.lines[:1]), *map(body, gives.lines[1:]))
        return column(offer(question.pairs, answer), *lines, *warnings, gap=4)

    def one(pair: Pair) -> ft.Control:
        answers = singly and flow(
            *(offer([pair], way, _said(app, pair.mine)) for way in results), gap=6
        )
        return column(_records(app, pair), answers, gap=4)

    shown = question.pairs[: MOST_LINES if singly else MOST_RECORDS]
    hidden, both = len(question.pairs) - len(shown), [result(way) for way in results]
    ways = ft.Row([*map(grow, both)], spacing=10, vertical_alignment=ft.CrossAxisAlignment.START)
    asked = card(
        heading(question.title),
        *map(one, shown),
        hidden and aside(f"And {hidden:,} more like these."),
        column(*both) if app.layout.is_cramped else ways,
        len(question.pairs) > 1
        and not singly
        and button("Answer one by one", partial(set_singly, True), weight="quiet"),
    )
    asked.border = ft.Border.all(2, theme.EMBER)
    return asked


def question_cards(app: App, plan: Plan, give: Give) -> list[Item]:
    draw: Any = _question
    # Known by its last record, a card stays open while they are answered from the top.
    cards = (
        draw(app, each, plan.answers, give, key=str(each.pairs[-1].id)) for each in plan.questions
    )
    more = plan.more_questions and aside(
        f"And {counted(plan.more_questions, 'more question')} after these."
    )
    return [*cards, more]


def pairs_card(app: App, plan: Plan, give: Give) -> Item:
    def line(pair: Pair) -> ft.Control:
        is_split = plan.answers.get(pair.id) == "both"
        toggle = partial(give, {pair.id: "once" if is_split else "both"})
        split = chip("Split", is_split, toggle, f"Split, to count both: {pair.mine.text}")
        return row(grow(_records(app, pair)), split)

    about = "Both of you recorded these. Split any that were two different things."
    return bool(plan.pairs) and card(heading("Pairs"), aside(about), *map(line, plan.pairs))


def review(app: App, with_round: bool) -> ft.Control:
    unread: Plan | None = None
    plan, set_plan = use_state(unread)

    async def load() -> None:
        set_plan(await receive.preview(app.shelf, app.opened, Review(app.opened.id)))

    async def answer(shown: Plan, answers: Answers) -> None:
        await receive.apply(app.shelf, shown, answers)
        if not (with_round or app.opened.questions):
            app.back()

    ft.use_effect(handled(load), [app.opened.head.entries])
    if not plan:
        return page(aside("Reading the journal…"))

    def give(answers: Answers) -> object:
        return app.once(partial(answer, plan, answers))

    taken = [
        lines_card(plan.warnings, theme.DANGER_GLOW),
        pairs_card(app, plan, give),
        lines_card(plan.lines, title="What came in"),
    ]
    asked = question_cards(app, plan, give)
    if any(asked) and with_round and any(taken):
        return halves(asked, taken)
    items = [*asked, *taken * with_round]
    if any(items):
        return pane(*items)
    return page(notice("Nothing waits for you here."))


def round_notices(app: App) -> list[Item]:
    """For the GM's own screen."""
    opened, taken = app.opened, app.opened.round
    scans = (
        [each for each in taken.stored(opened.head.phones) if each.keys] if taken.is_unread else []
    )
    warnings = [warning for each in scans for warning in each.warnings]

    def read() -> None:
        taken.is_unread = False
        app.go("The last round", review, True)

    names = listed(
        [*dict.fromkeys(app.table.called(each.who) if each.who else "a phone" for each in scans)]
    )
    waits = f"{counted(opened.questions, 'question')} from the phones."
    answer = button("Answer", partial(app.go, "Questions", review, False), weight="main")
    took, see = f"Took changes from {names}.", button("See what came in", read, weight="quiet")
    more = [f"And {len(warnings) - MOST_WARNINGS} more."] * (len(warnings) > MOST_WARNINGS)
    return [
        opened.questions and strip(waits, answer),
        # Routine news gives way to play, but a warning stays until it is read.
        notice("\n".join([took, *warnings[:MOST_WARNINGS], *more]), see, grave=True)
        if warnings
        else bool(scans) and not taken.is_over and strip(took, see),
    ]
