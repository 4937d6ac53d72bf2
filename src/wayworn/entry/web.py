"""The web app's start, called from assets/web/worker.js."""

import gc
import random
import traceback
from typing import Any

import flet as ft

from wayworn.device.web import web_device
from wayworn.ui.main import start, warm


def prepare() -> None:
    """All that is the same on every launch. A snapshot holds its result, so it must leave no
    JavaScript object, open file or running task behind."""
    ft.run  # noqa: B018 - Flet imports its modules on first use.
    warm()
    gc.collect()
    # What is loaded now lives for ever, and need not be walked by each collection.
    gc.freeze()


async def launch(bridge: Any) -> None:
    # A snapshot would otherwise replay the same numbers on every launch.
    random.seed()
    device = web_device(bridge)

    async def main(page: ft.Page) -> None:
        try:
            await start(page, device)
        except Exception:
            bridge.ask("fail", traceback.format_exc())

    ft.run(main)
