"""Codes stay small enough to scan, with ids and names as a real table has them."""

import random
from dataclasses import replace

import pytest

from tests.support.campaigns import enlarged, long_host
from tests.support.devices import MINUTE, Room, sync
from wayworn.app.receive.reading import read
from wayworn.app.starters import sample_table
from wayworn.formats import frames, qr
from wayworn.games import SYSTEMS
from wayworn.rules.food import Food, Stack, food_key
from wayworn.rules.rest import Rest
from wayworn.table.changes.party import Edited
from wayworn.table.changes.supplies import Stocked
from wayworn.table.changes.track import Recovered, Rested, Tired
from wayworn.table.play import moves
from wayworn.table.state import LAST_CHARACTER_ID

NAMES = ("Brom Ironhand", "Ysolde", "Tamsin Reed", "Pellam", "Odo the Tall", "Wrenna")
OWN_FOODS = (
    *(
        "Goblin jerky",
        "Moon bread",
        "Cave mushrooms",
        "Dwarven stout",
        "Pickled newt",
        "Elf biscuit",
    ),
    *("Troll sausage", "Firewine", "Bog turnip", "Candied beetle", "Witch's broth", "Giant's egg"),
)


def busy_table(system, seed=0):
    """Six characters with six stacks each, and twelve foods of the table's own."""
    dice, table = random.Random(seed), enlarged(sample_table(system), 6)
    own = [
        Food(
            food_key(name),
            name,
            dice.randint(0, 3),
            dice.randint(1, 10),
            dice.randint(1, 8) / 4,
            dice.randint(1, 60) * 5,
        )
        for name in OWN_FOODS
    ]
    foods = (*table.foods, *own)
    ration = moves.plain_ration(table).key
    others = [food.key for food in foods if food.key != ration and not food.is_fuel]
    characters = tuple(
        replace(
            each,
            id=dice.randint(1, LAST_CHARACTER_ID),
            sheet=replace(each.sheet, name=name),
            pack=tuple(
                Stack(key, dice.randint(2, 9)) for key in sorted([*dice.sample(others, 5), ration])
            ),
            purse=dice.randint(0, 9000),
        )
        for each, name in zip(table.characters, NAMES, strict=True)
    )
    return replace(table, foods=foods, characters=characters)


def six_phones(system, events, seed=0):
    room = Room(seed)
    host = long_host(room, events, busy_table(system, seed), seed)
    phones = [room.guest(host, each.id) for each in host.table.characters]
    for phone in phones:
        who = phone.open.playing
        room.wait(7 * MINUTE)
        phone.do(Stocked(who, ration := moves.plain_ration(phone.table).key, 1))
        phone.make(moves.eat, who, ration)
    sync(host, *phones)
    return host


def version(text):
    (still,) = frames.split(text)
    symbol = qr.symbol(still)
    assert (symbol.mode, symbol.error) == ("alphanumeric", "M")
    return symbol.version


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_busy_party_fits_version_20_however_long_it_has_played(system):
    host = six_phones(system, 1_500)
    code = read(text := host.code())
    assert (len(code.phones), {len(each.pack) for each in code.table.characters}) == (6, {6})
    assert version(text) <= 20


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_sample_party_fits_version_15(system):
    assert version(Room().host(sample_table(system)).code()) <= 15


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_sample_party_with_six_phones_and_open_questions_does_not_loop(system):
    room = Room()
    host = room.host(sample_table(system))
    roster = [each.id for each in host.table.characters]
    phones = [room.guest(host, roster[n % len(roster)]) for n in range(6)]
    host.do(*(Recovered(who) for who in roster))
    for phone in phones:
        room.wait(20 * MINUTE)
        phone.do(Recovered(phone.open.playing))
    sync(host, *phones)
    assert host.open.questions == len(roster)
    assert version(host.code()) <= 20


def thirty_actions(system, seed=0):
    room, dice = Room(seed), random.Random(seed)
    host = room.host(busy_table(system, seed))
    who = host.table.characters[0].id
    phone = room.guest(host, who)
    for action in range(30):
        room.wait(dice.randint(5, 15 * MINUTE))
        stack = dice.choice(phone.table.pack_of(who))
        choices = (
            Tired(who, dice.randint(1, 2), dice.choice(("hand", "retry"))),
            Recovered(who),
            moves.eat(phone.table, who, stack.food),
            Stocked(who, dice.choice(phone.table.foods).key, dice.randint(1, 5)),
            Rested(who, Rest("fire", dice.randint(0, 1))),
            Edited(who, dice.choice(("sentry", "overburdened")), dice.random() < 0.5),
        )
        phone.do(dice.choice(choices))
        if action % 10 == 9:
            phone.scan(host)
    return phone


@pytest.mark.parametrize("system", SYSTEMS)
def test_thirty_actions_fit_version_15(system):
    text = thirty_actions(system).code()
    assert len(read(text).events) == 30
    assert version(text) <= 15


def test_the_longest_still_code_is_version_20_and_frames_are_smaller():
    text = frames.to_text(random.Random(0).randbytes(596))
    assert (len(text), version(text)) == (frames.MOST_IN_A_STILL, 20)
    looped = frames.split(frames.to_text(random.Random(0).randbytes(3000)))
    assert len(looped) == 11
    assert max(map(version, looped)) <= 14
