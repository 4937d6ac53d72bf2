"""The bare `wayworn` command: build, serve, say where, and open a browser."""

import threading
import webbrowser
from pathlib import Path

import segno

from wayworn.bundle.serving import server
from wayworn.bundle.tools import build_folder
from wayworn.bundle.web import site
from wayworn.errors import WaywornError


def host(port: int, lan: bool, cert: Path | None, key: Path | None, browser: bool) -> None:
    if bool(cert) != bool(key):
        raise WaywornError("--cert and --key go together.")
    tls = server.tls_context(cert, key) if cert and key else None
    addresses = server.lan_addresses() if lan else []
    if lan and not addresses:
        raise WaywornError("This machine is on no network. Join the table's Wi-Fi first.")
    folder = build_folder() / "web"
    print("Building the app…", flush=True)
    site.build(folder)
    with server.listen(folder, port, lan, tls) as listening:
        scheme, port = "https" if tls else "http", listening.server_address[1]
        here = f"{scheme}://localhost:{port}/"
        if lan:
            _invite([f"{scheme}://{address}:{port}/" for address in addresses])
        print(f"Wayworn is at {here} (Ctrl+C stops it).", flush=True)
        if browser:
            # A text-mode browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        listening.serve_forever()


def _invite(urls: list[str]) -> None:
    # Drawn in explicit colours, so that it scans on a light terminal and on a dark one.
    segno.make_qr(urls[0]).terminal(border=2)
    print("On this Wi-Fi, scan the code or open", " or ".join(urls))
    if urls[0].startswith("http:"):
        print(
            "Offline use and the camera need https (--cert and --key). "
            "Each phone's tables stay with this address."
        )
