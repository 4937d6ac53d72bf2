"""Making camp: who sleeps where, the watch, supper, and each morning seen before it is applied."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import flet as ft

from wayworn.app import chance
from wayworn.progress import IN_A_PART
from wayworn.rules.rest import NIGHT, SHIFTS, Shelter
from wayworn.rules.stew import Cast
from wayworn.rules.words import counted, day_and_time, duration, listed, percent
from wayworn.table.changes.base import Change
from wayworn.table.changes.expedition import WATCHES
from wayworn.table.changes.rations import NEED_WORDS, owes, ration_for, within_reach
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import undecided
from wayworn.table.fold import Step, steps
from wayworn.table.play import advice, camp, moves
from wayworn.table.play.camp import Plan
from wayworn.table.play.throw import chance_of_meeting
from wayworn.table.state import Rota, Table
from wayworn.ui import theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.screens.enter_dice import ask_for_dice, dice_cast_by, keypad_button
from wayworn.ui.screens.gm.alarm import night_alarm
from wayworn.ui.screens.gm.days_pass import days_pass
from wayworn.ui.screens.gm.morning import by_person, endings_line, fare_of, night_of, result_of
from wayworn.ui.screens.gm.throw import met_card
from wayworn.ui.screens.news import over_apply
from wayworn.ui.screens.player.rest import SHELTER_NAMES
from wayworn.ui.widgets.buttons import area, button, chip, choice
from wayworn.ui.widgets.layout import captioned, card, column, flow, grow, halves, notice, page, row
from wayworn.ui.widgets.night import SKY, Night, night_picture
from wayworn.ui.widgets.text import aside, dotted, heading, strong
from wayworn.ui.working import Work, batched, use_work


@dataclass(frozen=True)
class Choices:
    """What the GM has chosen tonight. The rest of the plan follows the table."""

    made: dict[str, Any]
    until_dawn: bool | None = None

    def plan(self, table: Table) -> Plan:
        plan = replace(camp.usual_plan(table), **self.made)
        if self.until_dawn is None:
            return plan
        return replace(plan, minutes=camp.until_dawn(table) if self.until_dawn else NIGHT)

    def adding(self, **more: object) -> "Choices":
        return replace(self, made=self.made | more)


Choose = Callable[[Callable[[Choices], Choices] | Choices], None]


def _recovery(work: Work[bool]) -> str:
    if not work.is_over or work.refusal:
        return work.refusal or work.progress
    nights = advice.nights_to_recover(work.items)
    if nights == 1:
        return "Everyone wakes fresh."
    if nights:
        return f"Full recovery takes {counted(nights, 'night')} like this."
    return "Nights like this will never restore everyone."


def make_camp(app: App) -> ft.Control:
    choices, choose = use_state(Choices({}))
    # The character or the shift whose choices are laid open.
    opened, set_opened = use_state("")
    table, plan = app.table, choices.plan(app.table)
    tonight = camp.as_it_can_be(table, plan)
    nights_in_a_part = max(1, IN_A_PART // (1 + 2 * len(table.present)))
    mornings = partial(advice.recovering, table, tonight)
    recovery = _recovery(use_work(mornings, camp.MOST_DAYS, [table, tonight], nights_in_a_part))

    def leave() -> None:
        if not app.table.camp.alarm:
            choose(Choices({}))
            set_opened("")
            app.show_tab()

    async def settle(way: Plan) -> None:
        await app.record(lambda now: camp.make(now, way, app.foreseen()))
        leave()

    def pitch(cast: Cast, now: Table = table) -> list[Change]:
        return camp.pitch(now, plan, cast, chance.roll, app.foreseen())

    async def apply(faces: tuple[int, ...] = ()) -> None:
        await app.record(partial(pitch, chance.Fallen(faces).look()[0]))
        leave()

    if table.camp.alarm:
        return night_alarm(app, table.camp.alarm, settle)
    if not table.present:
        return page(notice("Nobody is here to make camp."))
    night = list(steps(table, camp.night(table, tonight, app.foreseen())))
    morning, own = night[-1].after, by_person(night)

    def camper(who: int, name: str) -> tuple[object, ...]:
        key, caption = f"camper {who}", _caption(table, morning, own[who], tonight, who)
        more = partial(_choices, app, plan, choose, who) if opened == key else None
        return name, caption, result_of(table, morning, who), key, set_opened, more

    lines = batched(_line, (camper(each.id, each.name) for each in table.present), 2)
    waking = heading(f"On waking: {day_and_time(morning.clock)}")
    names, risk = tuple((each.id, each.name) for each in table.upright), table.pot.place.by_night
    shift = int(opened[-1]) if "shift" in opened else None
    danger = f"The chance of an encounter tonight is {percent(chance_of_meeting(table, risk))}."
    enter = partial(ask_for_dice, app, dice_cast_by(pitch), apply)
    main = button("Apply", partial(app.once, apply), ft.Icons.CHECK, "main")
    return halves(
        [
            met_card(app),
            _watch(app, night_of(table, plan, shift), tonight.rota, names, set_opened, choose),
            risk and aside(danger, theme.EMBER),
            _night(plan.shelter, plan.minutes, camp.until_dawn(table), choose),
        ],
        [
            card(waking, *lines, endings_line(table, morning), aside(recovery), gap=2),
            button("Days pass normally", partial(app.go, "Days pass", days_pass), weight="quiet"),
        ],
        over_apply(night, row(grow(main), risk and keypad_button(enter))),
    )


def _caption(table: Table, morning: Table, night: Sequence[Step], plan: Plan, who: int) -> str:
    rest = plan.rest_of(who)
    character, (meals, short) = table.character(who), fare_of(night)
    changes = (step.change for step in night)
    treat = next((each for each in changes if isinstance(each, Ate)), None)
    settled = "has eaten today" if character.fed.on == table.today else "today is charged already"
    return dotted(
        SHELTER_NAMES[plan.shelters[who]] if who in plan.shelters else "",
        counted(rest.shifts, "shift") if rest.shifts else "",
        settled * (table.rules.camp_rations and character.fed.covers(table.today)),
        "their phone has recorded this night" * (character.slept_alone == table.clock),
        listed(meals),
        *(f"NO {NEED_WORDS[need].upper()}" for need in +short),
        moves.meal_warning(table, who, table.food(treat.food)) if treat else "",
        undecided(morning, who) or table.rules.rest_warning(character.track, rest, morning.clock),
    )


@part
def _line(
    title: str,
    caption: str,
    value: str,
    key: str,
    open_up: Callable[..., None],
    more: Callable[[], ft.Control] | None,
) -> ft.Control:
    answer = strong(value, theme.EMBER)
    answer.text_align = ft.TextAlign.END
    # A long name wraps, where it would push the title off the line.
    content = row(
        grow(captioned(title, caption), 2), grow(answer, 3) if len(value) > 16 else answer
    )
    name = f"{title}: {dotted(value, caption)}"
    line = area(name, lambda: open_up(lambda was: "" if was == key else key), content)
    return column(line, more and more(), gap=2)


@part
def _night(shelter: Shelter, minutes: int, until_dawn: int, choose: Choose) -> ft.Control:
    def pick(to: Shelter) -> None:
        choose(lambda was: was.adding(shelter=to, shelters={}))

    def last(to_dawn: bool) -> None:
        choose(lambda was: replace(was, until_dawn=to_dawn))

    lengths = {False: duration(NIGHT), True: "Until dawn"}
    return card(
        heading("The party sleeps"),
        choice("", SHELTER_NAMES, shelter, pick),
        until_dawn != NIGHT and choice("", lengths, minutes != NIGHT, last),
    )


@part
def _watch(
    app: App,
    night: Night,
    rota: Rota,
    names: Sequence[tuple[int, str]],
    open_up: Callable[..., None],
    choose: Choose,
) -> ft.Control:
    def post(shift: int, who: int, was: Choices) -> Choices:
        now = list(was.plan(app.table).rota)
        others = tuple(each for each in now[shift] if each != who)
        now[shift] = () if not who else others if who in now[shift] else (*others, who)
        return was.adding(rota=tuple(now))

    def slot(shift: int) -> ft.Control:
        key, watchers = f"shift {shift}", listed(night.watchers[shift]) or "Nobody"
        flip = partial(open_up, lambda was: "" if was == key else key)
        name = f"{WATCHES[shift].capitalize()} watch: {watchers}"
        return grow(area(name, flip, ft.Container(height=SKY - 8)))

    def chips(shift: int) -> ft.Control:
        posts = (
            chip(name, who in (rota[shift] or (0,)), tap, f"On watch: {name}")
            for who, name in ((0, "Nobody"), *names)
            for tap in [partial(choose, partial(post, shift, who))]
        )
        return column(aside(f"Who stands the {WATCHES[shift]} watch"), flow(*posts, gap=6), gap=4)

    def propose(was: Choices) -> Choices:
        best = advice.freshest(app.table, was.plan(app.table))
        return was.adding(rota=best.rota, treats=best.treats)

    proposal = button("Propose the freshest plan", partial(choose, propose), ft.Icons.AUTO_AWESOME)
    width = app.layout.half - 20
    picture = ft.Semantics(content=night_picture(night, width), exclude_semantics=True)
    slots = ft.Row([*map(slot, range(SHIFTS))], spacing=0, width=width)
    chosen = night.marked is not None and chips(night.marked)
    return card(ft.Stack([picture, slots]), chosen, proposal, padding=10)


def _choices(app: App, plan: Plan, choose: Choose, who: int) -> ft.Control:
    table, name = app.table, app.table.name_of(who)

    def pick(field: str, value: str) -> None:
        choose(lambda was: was.adding(**{field: {**was.made.get(field, {}), who: value}}))

    foods = [table.food(key) for key in within_reach(table, who)]
    rations = {"": "None", **{food.key: food.name for food in foods if food.meets == "food"}}
    snacks = map(table.food, camp.treats_for(table, who))
    treats = {"": "None"} | {
        food.key: food.name for food in snacks if table.rules.food_effect(food)
    }
    ration = (
        "" if plan.rations.get(who) == "" else ration_for(table, who, plan.rations.get(who)) or ""
    )
    shelter, eats = plan.shelters.get(who, plan.shelter), owes(table, who, table.today)
    treat = choice(
        "Before sleep", treats, plan.treats.get(who, ""), partial(pick, "treats"), "Treat"
    )
    return card(
        choice("Sleeps", SHELTER_NAMES, shelter, partial(pick, "shelters"), f"{name} sleeps"),
        eats and choice("Ration", rations, ration, partial(pick, "rations"), "Ration"),
        table.character(who) in table.upright and treat,
        colour=theme.GROUND,
        padding=10,
    )
