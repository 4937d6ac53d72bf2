"""A character's pack and the party's: eating, giving, and what it all weighs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from wayworn.rules.fields import Span
from wayworn.rules.food import MOST_COPPER, MOST_IN_A_STACK, Food, count_of
from wayworn.rules.words import counted, pounds
from wayworn.table import fold
from wayworn.table.changes.base import Change
from wayworn.table.changes.supplies import Gave, PurseChanged, Stocked
from wayworn.table.play import moves
from wayworn.table.state import PARTY, Table
from wayworn.ui.app import Action, App, part, use_state
from wayworn.ui.screens.food.pantry import describe
from wayworn.ui.screens.food.shop import shop
from wayworn.ui.widgets.buttons import area, button, choice, tile
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import Item, captioned, card, flow, grow, halves, notice, page, row
from wayworn.ui.widgets.text import aside, body, dotted, heading

FINDS = range(1, 9)


def summary(table: Table, owner: int) -> str:
    days, water = moves.stock(table, owner), moves.stock(table, owner, "water")
    food = counted(days, "ration") if owner == PARTY else f"rations for {counted(days, 'day')}"
    purse = "" if owner == PARTY else table.rules.money(table.character(owner).purse)
    return dotted(pounds(table.weight(owner)), food, f"{water} water" * table.rules.water, purse)


async def eat(app: App, who: int, key: str, shared: bool, leave: bool) -> None:
    table, record = app.table, app.finish if leave else app.record
    track, food = table.character(who).track, table.food(key)

    def meal(now: Table) -> list[Change]:
        return [moves.eat(now, who, key, shared)]

    # If they cannot eat at all, that is said before anything is asked.
    fold.attempt(table, meal(table))
    if app.hides_tracks or not (warning := moves.meal_warning(table, who, food)):
        await record(meal)
        return
    answers = [("Eat anyway", partial(record, meal))]
    # Where a rule, and not the food, is what holds it back, the GM has the last word.
    worth = table.rules.restores(table.rules.fresh(0), food)
    if track.fatigue and worth > table.rules.restores(track, food):
        generous = replace(moves.eat(table, who, key, shared), restores=worth)
        answers.append(("Count it", partial(record, generous)))
    app.ask(warning, *answers)


def _verb(food: Food) -> str:
    return "Drink" if food.use == "water" else "Eat"


@part
def _stack(
    app: App, owner: int, eater: int | None, food: Food, count: int, about: str
) -> ft.Control:
    shared = owner == PARTY
    name = f"{count} × {food.name}"
    where = " from the party pack" if shared else ""
    handle = partial(app.go, food.name, handle_stack, owner, food.key)
    verb, meal = _verb(food), partial(eat, app, eater or 0, food.key, shared, False)
    eats = eater and not food.is_fuel and button(verb, meal, name=f"{verb} {food.name}{where}")
    return row(grow(area(name + where, handle, captioned(name, about))), eats)


def stacks_card(app: App, title: str, owner: int, eater: int | None) -> ft.Control:
    table = app.table
    foods = ((table.food(stack.food), stack.count) for stack in table.pack_of(owner))
    rows = [_stack(app, owner, eater, food, count, describe(table, food)) for food, count in foods]
    about = aside(summary(table, owner) if rows or owner else "Empty")
    found = owner == PARTY and moves.plain_ration(table) and _found_button(app)
    return card(heading(title), about, *rows, found or None, gap=4)


@part
def _found_button(app: App) -> ft.Control:
    def ask() -> None:
        if ration := moves.plain_ration(app.table):
            found = ((f"+{n}", partial(app.record, Stocked(PARTY, ration.key, n))) for n in FINDS)
            app.ask(f"How many {ration.name} go into the party pack?", *found)

    return button("Found rations", ask, ft.Icons.ADD, "quiet")


def pack_cards(app: App, who: int) -> Sequence[Item]:
    own, shared = stacks_card(app, "Pack", who, who), stacks_card(app, "Party pack", PARTY, who)
    beasts = [owner for owner in app.table.stores(who)[2:] if app.table.pack_of(owner)]
    carried = (stacks_card(app, f"On {app.table.name_of(each)}", each, None) for each in beasts)
    return own, _errands(app, who), shared, *carried


@part
def _errands(app: App, who: int) -> ft.Control:
    return flow(
        button("Shop", lambda: app.go("Shop", shop, who), ft.Icons.STOREFRONT),
        button("Purse", lambda: app.go("Purse", purse, who)),
        button("Given by…", lambda: app.go("Given by", given_by, who), name="Given by"),
    )


def pack(app: App, who: int) -> ft.Control:
    own, errands, *others = pack_cards(app, who)
    return halves([own, errands], others)


def larder(app: App, who: int) -> ft.Control:
    """Everything within reach, restoring foods first. One tap eats it."""
    table = app.table

    def offers(owner: int) -> list[ft.Control]:
        shared = owner == PARTY
        where = " from the party pack" if shared else ""
        foods = [(table.food(stack.food), stack.count) for stack in table.pack_of(owner)]
        return [
            tile(
                f"{_verb(food)} {food.name}{where}",
                dotted(f"{count} left", describe(table, food)),
                partial(eat, app, who, food.key, shared, True),
            )
            for food, count in sorted(foods, key=lambda each: not each[0].restores)
            if not food.is_fuel
        ]

    to_shop = button("Shop", lambda: app.go("Shop", shop, who), weight="main")
    return page(*([*offers(who), *offers(PARTY)] or [notice("There is nothing to eat.", to_shop)]))


def handle_stack(app: App, owner: int, key: str) -> ft.Control:
    count, set_count = use_state(1)
    table = app.table
    held, food = count_of(table.pack_of(owner), key), table.food(key)
    others = [each.id for each in table.roster] + [PARTY]

    def act(change: Change, has_enough: bool = True) -> Action | None:
        return partial(app.finish, change) if has_enough and not app.fault else None

    gifts = (
        button(
            "Party pack" if to == PARTY else table.name_of(to),
            act(Gave(owner, to, key, count), count <= held),
            name=f"Give to {table.name_of(to)}",
        )
        for to in others
        if to != owner
    )
    amount = stepper("How many", count, set_count, Span(1, MOST_IN_A_STACK))
    return page(
        card(body(f"{table.name_of(owner)} has {held}."), aside(describe(table, food)), amount),
        card(heading("Give to"), flow(*gifts)),
        flow(
            button("Throw away", act(Stocked(owner, key, -count), count <= held)),
            button("Find more", act(Stocked(owner, key, count))),
        ),
    )


def given_by(app: App, who: int) -> ft.Control:
    table = app.table
    givers = {each.id: each.name for each in table.roster if each.id != who}
    giver, set_giver = use_state(next(iter(givers), None))
    if giver is None:
        return page(notice("There is nobody else in the party."))
    gifts = (
        tile(
            f"Take {table.food(stack.food).name}",
            f"{table.name_of(giver)} has {stack.count}",
            partial(app.record, Gave(giver, who, stack.food)),
        )
        for stack in table.pack_of(giver)
    )
    return page(
        card(choice("Who is giving?", givers, giver, set_giver)),
        *gifts,
        aside("If the giver records the gift too, it counts once."),
    )


def purse(app: App, who: int) -> ft.Control:
    gold, set_gold = use_state(0)
    silver, set_silver = use_state(0)
    copper, set_copper = use_state(0)
    amount, character = gold * 100 + silver * 10 + copper, app.table.character(who)
    span, coins, coin = (
        Span(0, MOST_COPPER // 1000),
        app.table.rules.money,
        app.table.rules.only_coin,
    )

    def change(label: str, by: int) -> ft.Control:
        action = partial(app.finish, PurseChanged(who, by)) if amount else None
        return grow(button(f"{label} {coins(amount)}", action, weight="main"))

    return page(
        card(
            heading(f"{character.name} has {coins(character.purse)}"),
            not coin and stepper("Gold", gold, set_gold, span),
            not coin and stepper("Silver", silver, set_silver, span),
            stepper(coin.capitalize() or "Copper", copper, set_copper, span),
        ),
        dock=row(change("Spend", -amount), change("Gain", amount)),
    )
