"""Readers of every pace and phase, watching a looping code on a clock that only the test moves."""

import asyncio
from bisect import bisect_right
from random import Random
from types import SimpleNamespace

import pytest

from tests.ui.driver import sample
from wayworn.app import looping
from wayworn.app.sending import REFRESH_LOOP_SECONDS
from wayworn.formats import frames
from wayworn.ui.screens.sync import code as code_screen

# These fall into step with a steady four frames a second.
IN_STEP = (1, 8 / 7, 4 / 3, 1.5, 1.6, 2)


class Film:
    """What was on the screen, and from when."""

    def __init__(self):
        self.now, self.starts, self.texts = 0.0, [], []

    def add(self, text, seconds):
        self.starts.append(self.now)
        self.texts.append(text)
        self.now += seconds

    def seconds_to_read(self, start, rate, is_whole):
        now = start
        while not is_whole(self.texts[bisect_right(self.starts, now) - 1]):
            now += 1 / rate
            assert now < self.now, f"A reader at {rate} a second from {start} never finished."
        return now - start


def filmed(total, codes, drawing=0.0):
    film = Film()
    for code in range(codes):
        for lap in looping.laps(total, lambda made=film.now: film.now - made):
            for frame, seconds in enumerate(lap):
                film.add((code, frame), seconds + drawing)
    return film


def gatherer(total):
    """Frames of a code are no use once it has been renewed."""
    seen = {}

    def is_whole(shown):
        seen.setdefault(shown[0], set()).add(shown[1])
        return len(seen[shown[0]]) == total

    return is_whole


def most_seconds(total):
    """Starting just too late for one code's last lap, and waiting for the next one's slow lap."""
    return 6 * total + 6


@pytest.mark.parametrize("drawing", [0, 0.03])
@pytest.mark.parametrize("total", [*range(2, 25), 32, 48, 64, 100, 200])
def test_a_reader_of_one_or_two_frames_a_second_always_finishes(total, drawing):
    film, chance = filmed(total, 3, drawing), Random(total)
    for rate in (*IN_STEP, *(chance.uniform(1, 2) for _ in range(10))):
        for _ in range(20):
            start = chance.uniform(0, film.now / 3)
            assert film.seconds_to_read(start, rate, gatherer(total)) <= most_seconds(total)


@pytest.mark.parametrize("total", [3, 8, 20])
def test_a_quick_reader_usually_needs_one_quick_lap(total):
    film, chance = filmed(total, 2), Random(total)
    starts = [chance.uniform(0, REFRESH_LOOP_SECONDS) for _ in range(201)]
    taken = sorted(film.seconds_to_read(start, 10, gatherer(total)) for start in starts)
    assert taken[100] <= total / 4 + 0.5


@pytest.mark.parametrize("total", range(2, 101, 7))
def test_a_code_is_renewed_within_a_quick_lap_of_its_time(total):
    assert -0.001 <= REFRESH_LOOP_SECONDS - filmed(total, 1).now <= total / 4 + 0.5


def test_a_code_is_renewed_as_soon_as_its_device_wakes():
    assert len(list(looping.laps(4, lambda: 3600))) == 1


@pytest.mark.parametrize("total", [4, 12])
async def test_slow_readers_finish_the_code_on_screen_across_its_renewal(monkeypatch, total):
    gm, film, drawn, ended = await sample(), Film(), [], asyncio.Event()
    [whole] = await gm.code()

    async def sleep(seconds):
        await gm.settle()
        film.add(drawn[-1], seconds)
        if film.now > REFRESH_LOOP_SECONDS + most_seconds(total):
            ended.set()
            await asyncio.Future()

    picture = code_screen.qr_picture("STAND-IN", "QR code")
    monkeypatch.setattr(frames, "MOST_IN_A_STILL", 0)
    monkeypatch.setattr(frames, "IN_A_FRAME", len(whole) // total + 1)
    await gm.tap("Sync")
    monkeypatch.setattr(code_screen, "monotonic", lambda: film.now)
    monkeypatch.setattr(code_screen, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    monkeypatch.setattr(
        code_screen, "qr_picture", lambda text, _: drawn.append(text) or type(picture)(picture.src)
    )
    await gm.tap("Show code")
    await asyncio.wait_for(ended.wait(), 120)

    assert len(set(film.texts)) == 2 * total
    for rate in IN_STEP:
        for tenth in range(0, REFRESH_LOOP_SECONDS * 10, 13):
            taken = film.seconds_to_read(tenth / 10, rate, frames.Collector().add)
            assert taken <= most_seconds(total)
