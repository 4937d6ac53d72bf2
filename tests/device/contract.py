"""What every side of a device protocol must do.

These are plain coroutines with no test framework, so that they also run inside the web worker.
A store check is given `open_store`: an async function that opens the same, at first empty, store
afresh on each call, as a second window would. A decoder check is given the decoder, and a shell
check the shell.
"""

import asyncio
import io

import segno

from wayworn.device.shell import Surroundings
from wayworn.device.store import Superseded
from wayworn.errors import WaywornError

EVERYTHING = (" ", "\x7f")


async def refused(kind, call):
    try:
        await call
    except kind as fault:
        assert str(fault) and "\n" not in str(fault), repr(fault)
    else:
        raise AssertionError(f"{kind.__name__} was not raised")


async def claimed(open_store, records=None):
    store = await open_store()
    await store.claim()
    await store.write(records or {})
    return store


async def a_new_store_is_empty(open_store):
    store = await open_store()
    assert await store.get("a") is None
    assert await store.scan(EVERYTHING) == []


async def a_write_is_read_by_the_next_window_without_a_claim(open_store):
    await claimed(open_store, {"a": "1"})
    assert await (await open_store()).get("a") == "1"


async def records_come_back_exactly(open_store):
    records = {"a": "", "b": "Ζωή 疲 🥔 '\"\\\n\x00", "c": "007", "d": "null", "e": "x" * 2_000_000}
    store = await claimed(open_store, records)
    assert dict(await store.scan(EVERYTHING)) == records
    assert await store.get("a") == ""


async def a_put_replaces_the_record_with_its_key(open_store):
    store = await claimed(open_store, {"a": "old"})
    await store.write({"a": "new"})
    assert await store.scan(EVERYTHING) == [("a", "new")]


async def keys_are_in_ascii_order(open_store):
    keys = ["10", "9", "B", "a", "a/1", "a0", "a~"]
    store = await claimed(open_store, dict.fromkeys(reversed(keys), ""))
    assert [key for key, _ in await store.scan(EVERYTHING)] == keys


async def a_range_holds_its_first_key_and_not_its_last(open_store):
    store = await claimed(open_store, {key: key.upper() for key in "abcd"})
    assert await store.scan(("b", "d")) == [("b", "B"), ("c", "C")]
    assert await store.scan(("b", "d"), reverse=True) == [("c", "C"), ("b", "B")]


async def an_empty_range_holds_and_drops_nothing(open_store):
    store = await claimed(open_store, {"a": "1", "b": "2"})
    for empty in (("a", "a"), ("c", "a")):
        assert await store.scan(empty) == []
        await store.write({}, [empty])
    assert len(await store.scan(EVERYTHING)) == 2


async def a_limit_counts_from_the_end_that_the_scan_starts_at(open_store):
    store = await claimed(open_store, {key: key for key in "abcd"})
    assert await store.scan(EVERYTHING, limit=2) == [("a", "a"), ("b", "b")]
    assert await store.scan(EVERYTHING, limit=2, reverse=True) == [("d", "d"), ("c", "c")]
    assert await store.scan(EVERYTHING, limit=0) == []
    assert len(await store.scan(EVERYTHING, limit=9, reverse=True)) == 4


async def drops_come_before_puts(open_store):
    store = await claimed(open_store, dict.fromkeys("abcde", "old"))
    await store.write({"b": "new"}, [("a", "c"), ("d", "e")])
    assert await store.scan(EVERYTHING) == [("b", "new"), ("c", "old"), ("e", "old")]


async def writes_made_together_land_in_order(open_store):
    store = await claimed(open_store)
    await asyncio.gather(*(store.write({"last": str(n), f"n{n}": ""}) for n in range(20)))
    assert await store.get("last") == "19"
    assert len(await store.scan(("n", "o"))) == 20


async def a_write_without_a_claim_changes_nothing(open_store):
    store = await open_store()
    await refused(Superseded, store.write({"a": "1"}))
    assert await store.scan(EVERYTHING) == []


async def a_second_claim_stops_the_first_writer_but_not_its_reading(open_store):
    first = await claimed(open_store, {"a": "first"})
    await claimed(open_store, {"b": "second"})
    await refused(Superseded, first.write({"c": "late"}, [EVERYTHING]))
    assert await first.scan(EVERYTHING) == [("a", "first"), ("b", "second")]


async def a_claim_can_be_taken_back(open_store):
    first = await claimed(open_store)
    second = await claimed(open_store)
    await first.claim()
    await first.write({"a": "first"}, [EVERYTHING])
    await first.write({"b": "still the writer"})
    await refused(Superseded, second.write({"a": "second"}))
    assert await second.get("a") == "first"


def png(text, **style):
    picture = io.BytesIO()
    segno.make_qr(text, error="M").save(picture, kind="png", scale=4, **style)
    return picture.getvalue()


async def a_code_is_read_from_a_picture(decoder):
    assert await decoder.decode(png("WAYWORN 123")) == ["WAYWORN 123"]


async def the_densest_still_code_is_read(decoder):
    text = "".join("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[n * n % 31] for n in range(970))
    assert segno.make_qr(text, error="M").version == 20
    assert await decoder.decode(png(text)) == [text]


async def a_code_on_a_clear_ground_is_read(decoder):
    assert await decoder.decode(png("CLEAR", light=None)) == ["CLEAR"]


async def a_picture_with_no_code_gives_none(decoder):
    assert await decoder.decode(png("UNSEEN", dark="white", light="white")) == []


async def what_is_not_a_picture_is_refused(decoder):
    for content in (b"", b"name,price\n", png("CUT SHORT")[:30]):
        await refused(WaywornError, decoder.decode(content))
    assert await decoder.decode(png("STILL WORKS")) == ["STILL WORKS"]


async def the_surroundings_are_known_from_the_start(shell):
    around = shell.surroundings
    assert isinstance(around, Surroundings)
    assert around.install in ("installed", "prompt", "ios", "menu")
    assert around.text_scale > 0
    assert -12 * 60 <= around.utc_offset_minutes <= 14 * 60
    assert not around.update_ready


async def the_comforts_never_fail_where_the_device_lacks_them(shell):
    shell.set_splash("Brom: fatigue 1")
    for call in (shell.keep_awake(True), shell.keep_awake(False), shell.keep_awake(False)):
        assert await call is None
    assert await shell.buzz() is None


async def the_facts_for_a_report_are_lines_of_text(shell):
    facts = await shell.facts()
    assert " ms, " in facts["Launch"] and "Offline copy" in facts


async def protecting_storage_says_yes_or_no(shell):
    assert isinstance(await shell.protect_storage(), bool)


STORE = [
    a_new_store_is_empty,
    a_write_is_read_by_the_next_window_without_a_claim,
    records_come_back_exactly,
    a_put_replaces_the_record_with_its_key,
    keys_are_in_ascii_order,
    a_range_holds_its_first_key_and_not_its_last,
    an_empty_range_holds_and_drops_nothing,
    a_limit_counts_from_the_end_that_the_scan_starts_at,
    drops_come_before_puts,
    writes_made_together_land_in_order,
    a_write_without_a_claim_changes_nothing,
    a_second_claim_stops_the_first_writer_but_not_its_reading,
    a_claim_can_be_taken_back,
]
DECODER = [
    a_code_is_read_from_a_picture,
    the_densest_still_code_is_read,
    a_code_on_a_clear_ground_is_read,
    a_picture_with_no_code_gives_none,
    what_is_not_a_picture_is_refused,
]
SHELL = [
    the_surroundings_are_known_from_the_start,
    the_comforts_never_fail_where_the_device_lacks_them,
    the_facts_for_a_report_are_lines_of_text,
    protecting_storage_says_yes_or_no,
]
