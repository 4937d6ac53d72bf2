"""Seeded histories under every game, of moves that people make and changes at random."""

import json
import random
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from functools import cache
from types import NoneType
from typing import Annotated, Literal, get_args, get_origin

import pytest

from tests.support.dice import ones
from tests.support.kinds import did
from tests.table.playing import FOODS, pack, table_of, with_falls
from wayworn.formats import codec
from wayworn.games import SYSTEMS
from wayworn.rules.fields import Span, options_of
from wayworn.rules.rest import SHELTERS
from wayworn.rules.sheet import Sheet
from wayworn.rules.stew import casting
from wayworn.rules.system import BaseTrack, System
from wayworn.table.changes.base import KINDS, Change
from wayworn.table.changes.rations import DaysFare, Rationed, RestedAlone
from wayworn.table.fold import Outcome, attempt, carry_out, steps
from wayworn.table.play import camp, throw, travel
from wayworn.table.state import Table

SEEDS, LENGTH = 12, 250
KEYS = [food.key for food in FOODS]


def value_of(kind, draw, table, span=None):
    """Any value of the type: mostly one that means something here, sometimes an extreme."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        span = next((mark for mark in parts if isinstance(mark, Span)), None)
        return value_of(parts[0], draw, table, span)
    if origin is System:
        options = [each for each in fields(table.rules) if draw.random() < 0.2]
        return replace(table.rules, **{e.name: value_of(e.type, draw, table) for e in options})
    if origin is Literal:
        return draw.choice(parts)
    if origin is tuple:
        length = max(draw.randrange(3), span.low if span else 0)
        return tuple(value_of(parts[0], draw, table) for _ in range(length))
    if origin:
        return value_of(draw.choice(parts), draw, table)
    if kind is BaseTrack:
        kind = type(table.rules.fresh(0))
    if kind is Sheet:
        sheet = value_of(table.rules.sheet_type, draw, table)
        return replace(sheet, unused=())
    if is_dataclass(kind):
        return kind(**{each.name: value_of(each.type, draw, table) for each in fields(kind)})
    if kind is str:
        return draw.choice([*KEYS, "Ω" * (span.high if span else 1)])
    if kind in (int, float):
        low, high = (span.low, span.high) if span else (-1, 9)
        usual = min(max(draw.randrange(5), low), high)
        return kind(draw.choice([low, high, *[usual] * 10]))
    return None if kind is NoneType else draw.random() < 0.3


def any_change(draw, table):
    change = value_of(draw.choice(list(KINDS.values())), draw, table)
    if isinstance(change, did.ListSaved):
        return replace(change, saved=replace(change.saved, text="Rats\n2d6 bats"))
    settable = {
        did.Edited: table.rules.sheet_type,
        did.RuleChanged: type(table.rules),
        did.TrackSet: type(table.rules.fresh(0)),
        did.TableEdited: Table,
    }
    if owner := settable.get(type(change)):
        field = draw.choice([each for each in fields(owner) if each.name in options_of(owner)])
        return replace(change, field=field.name, value=value_of(field.type, draw, table))
    return change


def any_move(draw, table):
    """Made from the table as it stands, so every part of it must apply."""
    ids = [each.id for each in table.present]

    def roll(sides):
        return draw.choice((1, draw.randint(1, sides)))

    if table.camp.alarm:
        return camp.make(table, camp.Plan(broken_in=table.camp.alarm.watch), ones)
    if draw.random() < 0.15:
        leg = travel.Leg(None, draw.randint(0, 12), draw.random() < 0.5, frozenset(ids[:2]))
        thrown = travel.thrown_on(table, leg, casting(roll), roll)
        return with_falls(table, travel.journey(table, leg, thrown, casting(roll), roll), roll)
    if draw.random() < 0.6:
        thrown = throw.propose(table, throw.is_extra(table), roll)
        return with_falls(table, thrown.changes(), roll)
    if draw.random() < 0.2:
        return [*camp.days_pass(table, 3, draw.choice(SHELTERS), ones, draw.random() < 0.5)]
    rota = tuple(tuple(who for who in ids if draw.random() < 0.3) for _ in range(4))
    chosen = [{who: draw.choice(KEYS) for who in ids if draw.random() < 0.3} for _ in range(2)]
    return camp.night(table, camp.Plan(draw.choice(SHELTERS), {}, rota, *chosen), ones)


@cache
def history(system, seed):
    draw = random.Random(f"{system} {seed}")
    table = table_of(
        SYSTEMS[system](), "Brom", "Tam", "Pell", carrying=pack(pie=9, rations=9), purse=500
    )
    taken = []
    for _ in range(LENGTH):
        if draw.random() < 0.15:
            changes = any_move(draw, table)
            attempt(table, changes)
        else:
            changes = [any_change(draw, table)]
        taken += steps(table, changes)
        table = taken[-1].after
    return taken


@pytest.fixture(params=SYSTEMS)
def taken(request):
    return [step for seed in range(SEEDS) for step in history(request.param, seed)]


def test_the_fold_never_raises_and_a_refusal_changes_nothing(taken):
    for step in taken:
        assert isinstance(step.line, str)
        assert not step.refusal or step.after == step.before


def test_these_histories_apply_every_kind_of_change():
    every = (step for system in SYSTEMS for seed in range(SEEDS) for step in history(system, seed))
    assert {type(step.change) for step in every if not step.refusal} == set(KINDS.values())


def test_tracks_stay_in_range_and_reach_both_ends(taken):
    tops, from_the_top = {"vigil": 3, "desperation": 6, "sleepless": 3}, set()
    for step in taken:
        top = tops.get(step.after.rules.key) or len(step.after.rules.steps)
        for each in step.after.characters:
            extra = each.sheet.extra_boxes if step.after.rules.key == "vigil" else 0
            from_the_top.add(top + extra - each.track.fatigue)
            assert each.track.fatigue >= 0 and 0 <= getattr(each.track, "exhaustion", 0) <= 12
    assert min(from_the_top) == 0 and top in from_the_top


def wealth(packs, purses):
    held = Counter(coin=sum(purses))
    for stack in (stack for each in packs for stack in each):
        assert stack.count > 0
        held[stack.food] += stack.count
    assert min(purses) >= 0
    return held


def wealth_of(table):
    packs = [table.party_pack, *(each.pack for each in table.characters)]
    return wealth(packs, [each.purse for each in table.characters])


def declared(step):
    match change := step.change:
        case DaysFare() if food := change.food_between(step.before, step.after):
            return {food: -1}
        case RestedAlone():
            days = (Rationed(change.who, 0, need=need) for need in ("food", "water"))
            return {food: -1 for day in days if (food := day.food_between(step.before, step.after))}
        case did.Ate():
            return {change.food: -(step.after is not step.before)}
        case did.Bought():
            return {change.food: change.count, "coin": -change.cost}
        case did.Stocked():
            return {change.food: change.count}
        case did.PurseChanged():
            return {"coin": change.copper}
        case did.Joined(character):
            return wealth([character.pack], [character.purse])
    return {}


def test_food_and_coin_change_only_by_what_a_change_declares(taken):
    for step in taken:
        expected = wealth_of(step.before)
        expected.update({} if step.refusal else declared(step))
        assert wealth_of(step.after) == expected


def test_a_stored_outcome_gives_the_table_that_was_decided(taken):
    for step in taken:
        assert carry_out(step.before, step.change, stored(step.outcome, Outcome)) == step


def stored(value, kind):
    return codec.load(json.loads(json.dumps(codec.dump(value))), kind)


def test_every_reachable_table_survives_the_codec(taken):
    for step in taken:
        if step.after is not step.before:
            assert stored(step.after, Table) == step.after


@pytest.mark.parametrize("system", SYSTEMS)
def test_refolding_the_stored_changes_gives_the_live_table(system):
    for seed in range(SEEDS):
        taken = history(system, seed)
        *_, last = steps(taken[0].before, (stored(step.change, Change) for step in taken))
        assert last.after == taken[-1].after
