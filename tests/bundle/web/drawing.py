"""Plays through the screens and prints what a client would hold after each tap.

Run as a program, once on stock Flet and once on the bundle's copy.
"""

import asyncio
import json
import sys

import flet as ft
import msgpack
from flet.messaging.protocol import configure_encode_object_for_msgpack

from tests.ui.driver import Driver, walk

packb = sys.modules.get("flet.shortcuts", msgpack).packb
TAPS = (
    *("Try the sample party", "Add fatigue to Brom", "Brom sentry", "Light a torch", "Next turn"),
    *("Enter real dice", "Back", "Play Brom", "Edit character", "Back", "Back", "Undo"),
    *("Camp", "In a bed", "Food", "More", "House rules", "Back", "Table"),
)


def without_ids(sent):
    if isinstance(sent, list):
        return [without_ids(item) for item in sent]
    if isinstance(sent, dict):
        return {name: without_ids(item) for name, item in sent.items() if name not in ("_i", "key")}
    return sent


def refusal(control):
    try:
        control._before_update_safe()
    except ValueError as error:
        return str(error)


async def main():
    driver = await Driver(width=1180).open()
    encode = configure_encode_object_for_msgpack(ft.BaseControl)
    for name in TAPS:
        await driver.tap(name)
        screen = driver.page.views[0].controls
        assert all(control is driver.session.index[control._i] for control in walk(screen))
        assert all(control.page is driver.page for control in walk(screen))
        sent = msgpack.unpackb(packb(screen, default=encode), strict_map_key=False)
        print(json.dumps(without_ids(sent), sort_keys=True, default=repr))
    print([refusal(control) for control in (ft.Text(opacity=2), ft.Button(), ft.Text("Fine"))])
    print(ft.__file__)


asyncio.run(main())
