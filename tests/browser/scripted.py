"""Runs in the app's own Python, to suit it to a script, which taps faster than a finger can."""

import asyncio
import math

import flet as ft

from wayworn.ui import taps

# Only reached by a tap that waits for the next one, as when the page asks before it saves a file.
LONGEST_WAIT_SECONDS = 5
app = None


def begin(self, tap, press, begin=taps.Taps.begin):
    global app
    app = ft.context.page.data
    return begin(self, tap, press)


async def answered():
    """Until the last tap has been carried out, and its screen sent."""
    for _ in range(LONGEST_WAIT_SECONDS * 200):
        await asyncio.sleep(0.005)
        if not app or (app.taps._until < math.inf and app.drawn == app.revision):
            return


taps.Taps.begin = begin
taps.Tap.may_repeat = lambda *_: False
