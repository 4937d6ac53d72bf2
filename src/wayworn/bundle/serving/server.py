"""Serves a built PWA, to this machine or to the table's Wi-Fi."""

import errno
import re
import ssl
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from socketserver import TCPServer
from typing import Any

import ifaddr

from wayworn.errors import WaywornError

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
_HASHED = re.compile(r"-[0-9a-f]{12}[./]")


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Browsers insist on these, and the system's own table may be wrong about them.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        forever = code == HTTPStatus.OK and _HASHED.search(self.path)
        # The page is never stored: a date is too coarse to tell two builds apart.
        self.send_header("Cache-Control", "max-age=31536000, immutable" if forever else "no-store")

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def server_bind(self) -> None:
        # HTTPServer would look up its own name, which stalls on a network with no DNS.
        TCPServer.server_bind(self)

    def handle_error(self, request: Any, client_address: Any) -> None:
        # Phones drop connections, and refuse certificates, all the time.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


def tls_context(cert: Path, key: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    for path in (cert, key):
        if not path.is_file():
            raise WaywornError(f"{path} is not a file.")
    try:
        context.load_cert_chain(cert, key)
    except ssl.SSLError as error:
        raise WaywornError(f"{cert} and {key} are not a PEM certificate and its key.") from error
    return context


def listen(folder: Path, port: int, lan: bool = False, tls: ssl.SSLContext | None = None) -> Server:
    address = (EVERY_INTERFACE if lan else LOOPBACK, port)
    try:
        server = Server(address, partial(Handler, directory=str(folder)))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise WaywornError(
            f"Port {port} is in use. If Wayworn is already running, use that one; "
            "another --port starts with no tables."
        ) from error
    if tls:
        # Each connection shakes hands in its own thread, so a slow phone holds up no other.
        server.socket = tls.wrap_socket(
            server.socket, server_side=True, do_handshake_on_connect=False
        )
    return server


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the Wi-Fi's first."""
    found = {
        ip_address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    }
    usable = sorted(str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local))
    # Containers and VPNs mostly take the other private ranges.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
