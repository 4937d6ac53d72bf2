"""The device in a browser. Python runs in a worker, and reaches the page through a bridge."""

from typing import Any

from wayworn.device import Device
from wayworn.device.web.decoder import WebDecoder
from wayworn.device.web.shell import WebShell
from wayworn.device.web.store import WebStore


def web_device(bridge: Any) -> Device:
    """`bridge` is the object that assets/web/worker.js hands over."""
    return Device(WebStore(bridge.store), WebDecoder(bridge), WebShell(bridge))
