"""Starting a table, for a GM with a party or for one player alone."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.app import chance, starters
from wayworn.games import DEFAULT_SYSTEM, SYSTEMS
from wayworn.rules.fields import options_of
from wayworn.rules.sheet import Sheet
from wayworn.table.play import moves
from wayworn.table.state import Table
from wayworn.ui.app import App, use_state
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.fields import text_field
from wayworn.ui.widgets.layout import card, page
from wayworn.ui.widgets.text import aside, body


async def begin(app: App, make: Callable[[], Table], solo: bool = False) -> None:
    async def create() -> None:
        table = make()
        app.enter(await app.shelf.create(table, table.characters[0].id if solo else None))

    await app.once(create)
    await app.device.shell.protect_storage()


def new_table(app: App, solo: bool = False) -> ft.Control:
    system, set_system = use_state(DEFAULT_SYSTEM)
    preset, set_preset = use_state("")
    no_table: Table | None = None
    like, set_like = use_state(no_table)
    source, set_source = use_state("")
    # Kept outside render state, so that a tap hard on the last letter still has it.
    typed: dict[str, str] = ft.use_memo(lambda: {"name": "", "party": ""}, [])

    def make() -> Table:
        name = typed["name"].strip() or ("Wanderer" if solo else "The long road")
        options_of(Table)["name"].check(name)
        table = (
            starters.table_like(name, like) if like else starters.new_table(name, system, preset)
        )
        party = [name] if solo else typed["party"].replace("\n", ",").replace(";", ",").split(",")
        for each in filter(None, map(str.strip, party)):
            table = moves.join(table, chance.new_character_id(), Sheet(each)).apply(table)
        return table

    def field(key: str, label: str, lines: int = 1) -> ft.Control:
        return text_field(label, typed[key], partial(typed.__setitem__, key), lines)

    async def start_from(id: str) -> None:
        set_like((await app.shelf.peek(id)).table if id else None)
        set_source(id)

    own = {each.id: each.name for each in app.shelf.listings if each.is_host and not each.deleted}
    starts = {"": "Nothing", **own}
    presets = {name: name for name in SYSTEMS[system].presets()}
    titles = {key: each.title for key, each in SYSTEMS.items()}
    return page(
        card(
            field("name", "Character's name" if solo else "Table name"),
            not solo and field("party", "Characters, with commas between", 2),
            not solo and aside("Or add them later, or let each player add their own."),
            gap=14,
        ),
        not like
        and card(
            choice("Rules", titles, system, set_system),
            body(f"{SYSTEMS[system].tagline}."),
            bool(presets) and choice("", presets, preset or next(iter(presets)), set_preset),
        ),
        bool(own)
        and card(
            choice("Start from the kit of", starts, source, start_from, "Start from"),
            like is not None
            and body(f"{like.rules.title}, with its house rules, pantry, places and lists."),
        ),
        dock=button("Start", partial(begin, app, make, solo), weight="main"),
    )
