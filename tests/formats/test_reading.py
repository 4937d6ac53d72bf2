"""Codes and files as people pass them on, and as nobody should."""

import json
import random
import textwrap
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

from tests.support.campaigns import enlarged, long_host
from tests.support.devices import BROM, TAM, Room, party, run
from wayworn.app.receive.reading import read
from wayworn.app.reports.show import contents
from wayworn.app.shelf import rescue
from wayworn.app.starters import sample_table
from wayworn.errors import WaywornError
from wayworn.formats import codes, files, frames, vocabulary
from wayworn.formats.frames import NotOurs
from wayworn.formats.messages import Event, PlayerCode
from wayworn.games import SYSTEMS
from wayworn.rules.food import Food
from wayworn.rules.rest import Rest
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.party import Edited, Joined
from wayworn.table.changes.supplies import FoodRemoved, FoodSaved, Stocked
from wayworn.table.changes.track import Tired
from wayworn.table.play import moves

ODD_FOOD = Food("an old key", "Ψωμί 🍞 <b>", 2, weight=1 / 3, ration=True)


@cache
def played(system="vigil"):
    """The stores of a host and a phone with unsent events, and everything that they give out."""
    room, table = Room(), party(system)
    gm = long_host(room, 12, table, played=4)
    gm.do(FoodSaved(ODD_FOOD), FoodRemoved(table.foods[2].key), Stocked(TAM, ODD_FOOD.key, 2))
    phone = room.guest(gm)
    phone.do(Tired(BROM))
    gm.scan(phone)
    phone.undo()
    phone.do(
        Tired(BROM, 2, "desperation", 8), Edited(BROM, "name", "Брум"), Edited(BROM, "speed", 5)
    )
    phone.make(moves.rest_alone, BROM, Rest("fire", 1))
    phone.do(Joined(replace(phone.table.character(TAM), id=2**31 - 1)))
    gm.do(Tired(BROM))
    stores = dict(gm.store.records), dict(phone.store.records)
    return stores, gm.outgoing(), phone.outgoing(), gm.export(), run(rescue(phone.store))


def looped():
    return Room().host(enlarged(sample_table("vigil"), 200)).outgoing()


@pytest.mark.parametrize("system", SYSTEMS)
def test_text_and_file_hold_the_same_code(system):
    for shown in played(system)[1:3]:
        assert read(shown.text) == read(shown.file.content) == shown.code


@pytest.mark.parametrize(
    "passed_on",
    [
        str.lower,
        lambda text: "\r\n".join(textwrap.wrap(text, 7)),
        lambda text: " ".join(text),
        lambda text: f'Here it is: "{text}" See you on Friday.',
        lambda text: text.removesuffix("."),
        lambda text: f"{text}\n{text}",
        lambda text: textwrap.indent("\n".join(textwrap.wrap(text, 60)), "> "),
        lambda text: "\u200b\u00a0".join(textwrap.wrap(text, 30)),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_a_code_reads_the_same_however_it_was_pasted(passed_on):
    shown = played()[1]
    assert read(passed_on(shown.text)) == shown.code


@pytest.mark.parametrize(
    "saved",
    [
        lambda file: b"\xef\xbb\xbf" + file,
        lambda file: file.replace(b"\n", b"\r\n"),
        lambda file: json.dumps(json.loads(file), indent="\t", sort_keys=True),
        lambda file: file.decode().encode("utf-16"),
        lambda file: "\ufeff" + file.decode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    _, party_code, player_code, backup, rescued = played()
    for file in (party_code.file.content, player_code.file.content, backup, rescued):
        assert read(saved(file)) == read(file)


class TestFrames:
    def test_they_are_taken_in_any_order_with_progress(self):
        shown, collector = looped(), frames.Collector()
        *others, last = random.Random(1).sample(shown.frames, len(shown.frames))
        for count, frame in enumerate(others, 1):
            assert collector.add(frame) is collector.add(frame) is None
            assert (collector.have, collector.total) == (count, len(shown.frames))
        assert collector.add(last) == shown.text

    def test_a_frame_of_another_code_starts_again(self):
        first, second = (frames.to_text(random.Random(seed).randbytes(700)) for seed in (1, 2))
        collector = frames.Collector()
        collector.add(frames.split(first)[0])
        assert [collector.add(each) for each in frames.split(second)[::-1]] == [None, None, second]

    def test_progress_is_kept_while_another_code_passes_the_camera(self):
        first, second = (frames.to_text(random.Random(seed).randbytes(700)) for seed in (1, 2))
        collector, (*start, last) = frames.Collector(), frames.split(first)
        for frame in (*start, frames.split(second)[0]):
            assert collector.add(frame) is None
        assert collector.add(last) == first

    def test_they_can_be_pasted_together_and_a_missing_one_is_named(self):
        shown = looped()
        assert read("\n".join(reversed(shown.frames)).lower()) == shown.code
        with pytest.raises(WaywornError, match=f"only 1 of this code's {len(shown.frames)} frames"):
            read(shown.frames[0])


@pytest.mark.parametrize(
    "content", [b"", "https://example.org/", b"name,price\n", b"[1]", b'{"a": ', b"\xff"]
)
def test_what_is_not_ours_is_told_apart(content):
    with pytest.raises(NotOurs):
        read(content)


def with_body(body):
    deflater = zlib.compressobj(wbits=-15)
    return frames.to_text(b"\0" + deflater.compress(body) + deflater.flush())


def backup_with(change):
    data = json.loads(played()[3])
    change(data)
    return json.dumps(data)


def from_a_phone(*events):
    return codes.to_text(PlayerCode(1, 1, 1, 0, 0, events))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: played()[1].text[:-9], "cut short or mistyped"),
        (lambda: played()[1].text.replace("O", "0").replace("W0", "WO"), 'cannot hold "0"'),
        (lambda: played()[1].text + played()[2].text, "more than one code"),
        (lambda: "WAYWORN2:", "cut short"),
        (lambda: "WAYWORN2:5/4/AAAA:AA.", "no frame 5 of 4"),
        (lambda: "WAYWORN2:" + "A" * 8_000_000, "limit is 4,000 frames"),
        (lambda: with_body(bytes(50_000_000)), "more than 1,000,000 bytes"),
        (lambda: with_body(b"\xff" + b"\x91" * 5000), "make no sense"),
        (lambda: from_a_phone(Event(1, 1, 0, 1, 0, (ClockMoved(),))), "only the GM can make"),
        (lambda: from_a_phone(*[Event(1, 1, 0, 1, 0)] * 2001), "from 0 to 2,000 items"),
        (lambda: played()[2].file.content.decode().replace("Брум", r"\ud800"), "cannot be shown"),
        (lambda: played()[3][:900], "cut short or damaged: its JSON breaks off at line"),
        (lambda: '{"wayworn": ' + "[" * 1_000_000, "nested"),
        (lambda: '{"wayworn": ' + "9" * 9000 + "}", "number in it is too long"),
        (lambda: backup_with(lambda d: d.update(version="1")), '"version" is not a whole number'),
        (lambda: backup_with(lambda d: d.update(journal=[0] * 500_001)), "at most 500,000 entries"),
        (
            lambda: backup_with(lambda d: d["journal"].reverse()),
            "Entry 2 of this backup is out of order",
        ),
        (
            lambda: backup_with(lambda d: d["journal"][4].update(late=2**38)),
            "past the backup's end",
        ),
        (lambda: backup_with(lambda d: d["journal"][4].pop("at")), "Entry 5 of .* at is missing"),
        (
            lambda: backup_with(lambda d: d["table"].update(name="x" * 61)),
            "longer than 60 characters",
        ),
        (
            lambda: backup_with(lambda d: d["table"].update(characters=[0] * 201)),
            "from 0 to 200 items",
        ),
        (lambda: backup_with(lambda d: d["table"].update(foods=[])), "has no food called"),
        (lambda: '{"wayworn": "store", "version": 1, "records": {"a": "b"}}', "holds no table"),
    ],
)
def test_what_is_broken_or_past_a_limit_is_refused_with_its_cause(make, message):
    device = Room().device()
    with pytest.raises(WaywornError, match=message) as refusal:
        device.look(make())
    assert not isinstance(refusal.value, NotOurs)
    assert "\n" not in str(refusal.value)
    assert device.store.records == {}


def test_a_file_past_the_size_limit_is_refused_unread():
    with pytest.raises(WaywornError, match="limit is 200 MB"):
        read(bytes(files.MOST_BYTES + 1))


ODD_VALUES = (
    None,
    True,
    -1,
    0,
    1,
    2,
    5,
    99,
    2**31 - 1,
    2**38,
    2**70,
    0.5,
    float("nan"),
    "",
    "x",
    "\ud800",
)
ODD_VALUES += ("fatigue", "sleepless", "tired", "melon", [], [[]], {}, {"system": "sleepless"})


def mutate(data, dice):
    """Change one value somewhere inside, in place."""
    places, parents = [], [data]
    for parent in parents:
        for key in list(parent) if isinstance(parent, dict) else range(len(parent)):
            places.append((parent, key))
            if isinstance(parent[key], dict | list) and key != "foods":
                parents.append(parent[key])
    parent, key = dice.choice(places)
    way, (other, other_key) = dice.random(), dice.choice(places)
    if way < 0.15:
        del parent[key]
    else:
        parent[key] = json.loads(
            json.dumps(other[other_key] if way < 0.3 else dice.choice(ODD_VALUES))
        )


def garbled_file(file, dice):
    data = json.loads(file)
    if "records" in data:
        key = dice.choice([key for key, text in data["records"].items() if text.startswith("{")])
        mutate(record := json.loads(data["records"][key]), dice)
        data["records"][key] = json.dumps(record)
    else:
        mutate(data, dice)
    return json.dumps(data)


def garbled_code(text, dice):
    """With a true checksum, so that the damage gets past it."""
    _, payload = frames.from_text(text)
    body = bytearray(zlib.decompressobj(-15, vocabulary.DICTIONARY).decompress(payload[1:]))
    place = dice.randrange(len(body))
    body[place : place + dice.choice((0, 1, 1, 1, 2))] = [dice.randrange(dice.choice((8, 256)))]
    return frames.to_text(payload[:1] + zlib.compress(bytes(body), wbits=-15))


def fuzz(system, seed, rounds):
    """Gives how many inputs were taken, and how many refused."""
    stores, party_code, player_code, backup, rescued = played(system)
    dice, taken = random.Random(seed), 0
    sources = [
        (garbled_code, party_code.text, 1),
        (garbled_code, player_code.text, 0),
        (garbled_file, party_code.file.content, 1),
        (garbled_file, player_code.file.content, 0),
        (garbled_file, backup, 0),
        (garbled_file, rescued, 1),
    ]
    for turn in range(rounds):
        garble, source, taker = sources[turn % len(sources)]
        content, device = garble(source, dice), Room(turn).device(stores[taker])
        try:
            run(contents(read(content)))
            device.scan(content, by_camera=turn % 4 == 0)
        except WaywornError:
            assert device.store.records == stores[taker]
            continue
        taken += 1
        # Whatever was taken must leave a table that opens whole, and can be played and passed on.
        was = device.table
        assert device.restart().table == was
        assert (garble is garbled_file and source is rescued) or not device.open.notices
        device.history()
        device.do(FoodSaved(ODD_FOOD))
        with suppress(WaywornError):
            device.do(Tired(BROM))
        read(device.code())
        run(contents(read(device.export())))
    return taken, rounds - taken


@pytest.mark.parametrize("system", SYSTEMS)
def test_fuzzed_input_is_taken_whole_or_refused_with_our_own_error(system):
    taken, refused = fuzz(system, seed=1, rounds=240)
    assert min(taken, refused) > 20


def test_fuzzed_bytes_give_only_our_own_error():
    dice, refused = random.Random(1), 0
    _, party_code, _, backup, _ = played()
    for source in (party_code.text.encode(), backup, frames.split(looped().text)[0].encode()) * 200:
        place = dice.randrange(len(source))
        content = source[:place] + dice.randbytes(2) + source[place + dice.choice((1, 9, 9999)) :]
        try:
            if isinstance(found := read(content), files.Backup):
                list(found.entries())
        except WaywornError:
            refused += 1
    assert refused > 500
