"""What the app needs from the machine it runs on: a protocol each, with a web and a native side."""

from dataclasses import dataclass

from wayworn.device.decoder import Decoder
from wayworn.device.shell import Shell
from wayworn.device.store import Store


@dataclass(frozen=True)
class Device:
    store: Store
    decoder: Decoder
    shell: Shell
