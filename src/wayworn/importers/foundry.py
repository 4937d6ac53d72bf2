"""Foundry VTT actor files."""

from typing import Any

from wayworn.errors import WaywornError
from wayworn.games import SYSTEMS
from wayworn.games.ladder import Ladder
from wayworn.importers.actor import Actor
from wayworn.importers.cells import quoted
from wayworn.importers.foundry_games import GAMES, Game
from wayworn.importers.node import Node
from wayworn.importers.pantry import name_key
from wayworn.importers.provisions import packed, shortened
from wayworn.rules.fields import Option, options_of
from wayworn.rules.food import MOST_COPPER
from wayworn.rules.sheet import sheet_options
from wayworn.rules.words import listed


def is_foundry(data: object) -> bool:
    return isinstance(Node(data).system.value, dict) and (
        Node(data)["name"].value is not None or Node(data)["items"].given
    )


def read_actor(data: object) -> Actor:
    file = Node(data)
    game = _game_of(file)
    if not (full_name := file["name"].text):
        raise WaywornError("The actor has no name.")
    if not file.system[game.scores].given:
        raise WaywornError(
            f"{quoted(full_name)} has no {game.scores}, so it is not a character. "
            "Export the character from Foundry's Actors tab."
        )
    found = game.read(file)
    notes = list(found.notes)
    name = shortened(full_name, notes)
    rules = SYSTEMS[game.system]()
    sheet = _in_range(sheet_options(), found.sheet, notes)
    starting = _in_range(sheet_options(), found.starting, notes)
    track = _in_range(options_of(rules.fresh(0)), found.track, notes)
    if (purse := found.purse) is not None and not 0 <= purse <= MOST_COPPER:
        notes.append(f"The purse is left out: it must hold from 0 to {MOST_COPPER:,} copper.")
        purse = None
    plays = rules.title + f" or {Ladder.title}" * ("exhaustion" in track)
    notes += [
        f"{field.capitalize()} comes across only to a table that plays {plays}."
        for field, value in track.items()
        if value
    ]
    carried, uncounted = packed(found.provisions, notes)
    # Recent exports have no _id, but end their source's address with it.
    own_id = file["_id"].text or file["_stats.exportSource.uuid"].text.rpartition(".")[2]
    source = own_id or name_key(name)
    return Actor(
        source, name, game.system, sheet, track, carried, purse, tuple(notes), starting, uncounted
    )


def _game_of(file: Node) -> Game:
    stated = file["_stats.systemId"] | file["_stats.exportSource.systemId"]
    key = (stated | file["flags.exportSource.system"]).text
    # Only the oldest files name no system.
    key = key or next((key for key, game in GAMES.items() if file.system[game.scores].given), "")
    if key not in GAMES:
        which = f"is for {quoted(key)}" if key else "names no game system"
        raise WaywornError(
            f"That Foundry file {which}. Wayworn reads {listed(list(GAMES))} actors."
        )
    return GAMES[key]


def _in_range(
    options: dict[str, Option], fields: dict[str, Any], notes: list[str]
) -> dict[str, Any]:
    kept = {}
    for field, value in fields.items():
        span = options[field].span
        if span and (fault := span.fault(value)):
            notes.append(f"{field.capitalize()} is left out: it {fault}, not {value:,}.")
        else:
            kept[field] = value
    return kept
