"""The bare `wayworn` command. Every socket here is on the loopback address."""

import re
import socket
import ssl
import threading
from http.client import HTTPConnection, HTTPSConnection
from types import SimpleNamespace

import pytest
import trustme
from PIL import Image
from pyzbar import pyzbar

from wayworn import cli
from wayworn.bundle.serving import host, server


def adapters(*addresses):
    return lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in addresses])]


@pytest.fixture
def wayworn(monkeypatch, bundle, tmp_path):
    """Runs the command until it serves, and gives the address that it asked for and its port."""
    (tmp_path / "web").symlink_to(bundle)
    monkeypatch.setattr(host, "build_folder", lambda: tmp_path)
    monkeypatch.setattr(host.site, "build", lambda folder: None)
    monkeypatch.setattr(server.ifaddr, "get_adapters", adapters("127.0.0.1", "192.168.1.20"))
    servers, serving = [], threading.Event()

    class LoopbackServer(server.Server):
        def __init__(self, address, handler):
            super().__init__(("127.0.0.1", address[1]), handler)
            self.asked = address[0]
            servers.append(self)

        def serve_forever(self):
            serving.set()
            super().serve_forever(0.02)

    monkeypatch.setattr(server, "Server", LoopbackServer)

    def wayworn(*arguments):
        command = ["--port", "0", "--no-browser", *map(str, arguments)]
        threading.Thread(target=cli.main, args=[command], daemon=True).start()
        assert serving.wait(30)
        return servers[0].asked, servers[0].server_address[1]

    yield wayworn
    for running in servers:
        running.shutdown()


def get(connection, path):
    connection.request("GET", path)
    response = connection.getresponse()
    response.content = response.read()
    connection.close()
    return response


def code_in(terminal):
    """Reads the QR code out of coloured terminal text."""
    rows = [line for line in terminal.splitlines() if "\x1b[" in line]
    cells = [
        [
            255 * (colour == "7")
            for colour, run in re.findall(r"\[(\d+)m( +)", row)
            for _ in run[::2]
        ]
        for row in rows
    ]
    picture = Image.frombytes("L", (len(cells),) * 2, b"".join(map(bytes, cells)))
    (code,) = pyzbar.decode(picture.resize((len(cells) * 6,) * 2, Image.NEAREST))
    return code.data.decode()


def test_by_default_only_this_machine_is_served(wayworn, bundle, capsys):
    address, port = wayworn()
    assert address == "127.0.0.1"
    assert f"http://localhost:{port}/" in capsys.readouterr().out
    connection = HTTPConnection("127.0.0.1", port)
    page = get(connection, "/")
    assert b"<title>Wayworn</title>" in page.content
    assert page.headers["Cache-Control"] == "no-store"
    decoder = get(connection, "/" + next(bundle.glob("zxing-*")).name)
    assert decoder.headers["Content-Type"] == "application/wasm"
    assert get(connection, "/icons/").status == 404
    assert get(connection, "/../../etc/passwd").status == 404


def test_lan_prints_its_address_as_a_code_and_says_what_http_lacks(wayworn, capsys):
    address, port = wayworn("--lan")
    printed = capsys.readouterr().out
    assert address == "0.0.0.0"
    assert code_in(printed) == f"http://192.168.1.20:{port}/"
    assert "need https" in printed


def test_a_certificate_gives_https_and_a_silent_phone_holds_up_no_other(wayworn, tmp_path, capsys):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    _, port = wayworn("--lan", "--cert", tmp_path / "cert.pem", "--key", tmp_path / "key.pem")
    assert code_in(capsys.readouterr().out) == f"https://192.168.1.20:{port}/"
    with socket.create_connection(("127.0.0.1", port)):
        connection = HTTPSConnection("127.0.0.1", port, context=trusting, timeout=30)
        assert get(connection, "/").status == 200


def test_the_wifi_address_comes_before_those_of_containers(monkeypatch):
    found = adapters("172.17.0.1", "127.0.0.1", ("::1", 0, 0), "169.254.3.3", "192.168.0.7")
    monkeypatch.setattr(server.ifaddr, "get_adapters", found)
    assert server.lan_addresses() == ["192.168.0.7", "172.17.0.1"]


def refusal(capsys, *arguments):
    try:
        code = cli.main([str(argument) for argument in arguments])
    except SystemExit as stop:
        code = stop.code
    (line,) = capsys.readouterr().err.splitlines()
    assert code != 0
    return line


def test_a_port_in_use_is_refused_and_not_swapped_for_another(wayworn, capsys):
    _, port = wayworn()
    assert f"Port {port} is in use" in refusal(capsys, "--port", port, "--no-browser")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "70000"], "0 to 65535"),
        (["--cert", __file__], "go together"),
        (["--cert", "absent.pem", "--key", __file__], "absent.pem is not a file"),
        (["--cert", __file__, "--key", __file__], "not a PEM certificate"),
        (["build"], "required"),
        (["build", "web", "--stage-only"], "--stage-only"),
        (["build", "web", "--out", __file__], "test_host.py"),
        (["show", "absent.json"], "absent.json"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(capsys, arguments, cause):
    assert cause in refusal(capsys, *arguments)
