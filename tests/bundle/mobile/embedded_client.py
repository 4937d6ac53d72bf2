"""Runs main.py in the current folder as a phone's host would, and prints what it first draws.

It stands in for Flutter at the other end of Flet's own socket, with no server package importable.
"""

import json
import os
import runpy
import socket
import sys
import threading
import time
from pathlib import Path

import msgpack
from flet.messaging.protocol import MessageAction

PAGE = {"platform": "android", "width": 390, "height": 844, "route": "/"}


def connect(port):
    for _ in range(600):
        try:
            return socket.create_connection(("localhost", port), timeout=60).makefile("rwb")
        except ConnectionRefusedError:
            time.sleep(0.1)
    raise TimeoutError("The app never listened.")


def first_screen(port):
    link = connect(port)
    hello = {"session_id": "", "page_name": "", "page": PAGE}
    packet = b"\x00" + msgpack.packb([MessageAction.REGISTER_CLIENT.value, hello])
    link.write(len(packet).to_bytes(4, "little") + packet)
    link.flush()
    screen = ""
    # The shell asks for this once it is told that the first screen is drawn.
    while "get_accessibility_features" not in screen:
        packet = link.read(int.from_bytes(link.read(4), "little"))
        action, body = msgpack.unpackb(packet[1:], strict_map_key=False)
        assert action != MessageAction.SESSION_CRASHED.value, body
        screen += repr(body)
    return screen


if __name__ == "__main__":
    with socket.create_server(("localhost", 0)) as probe:
        port = probe.getsockname()[1]
    os.environ |= {"FLET_PLATFORM": "android", "FLET_SERVER_PORT": str(port)}
    sys.path.insert(0, str(Path.cwd()))
    sys.modules |= dict.fromkeys(("flet_web", "flet_cli", "fastapi", "uvicorn"))
    threading.Thread(target=runpy.run_path, args=["main.py"], daemon=True).start()
    screen = first_screen(port)
    print(json.dumps({"package": sys.modules["wayworn"].__path__[0], "screen": screen}))
