"""The web app's start, called from assets/web/worker.js."""

import gc
import random
import traceback
from typing import Any

import flet as ft

from wayworn.device.web import web_device
from wayworn.ui.main import prepare
from wayworn.ui.warming import rehearse


def prepare_snapshot() -> None:
    """Do all that is the same on every launch, leaving no JavaScript object, file or task open."""
    ft.run  # noqa: B018 - Flet imports its modules on first use.
    rehearse()
    gc.collect()


async def launch(bridge: Any) -> None:
    # A snapshot would otherwise replay the same numbers on every launch.
    random.seed()
    # What is loaded by now lives for ever, and need not be walked by each collection.
    gc.freeze()
    # Drawing and importing make many small values and few cycles.
    gc.set_threshold(50_000)
    start = prepare(web_device(bridge))

    async def main(page: ft.Page) -> None:
        try:
            await start(page)
        except Exception:
            bridge.ask("fail", traceback.format_exc())

    ft.run(main)
