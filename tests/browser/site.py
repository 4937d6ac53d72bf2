"""A built app on a loopback port, which a test can stop, restart, swap and break."""

import socket
import threading
from contextlib import suppress
from functools import partial

from wayworn.bundle.serving.server import LOOPBACK, Handler, Server


class _Handler(Handler):
    def __init__(self, site, *args):
        self.site = site
        super().__init__(*args, directory=str(site.folder))

    def setup(self):
        super().setup()
        self.site.connections.append(self.connection)

    def send_head(self):
        self.directory = str(self.site.folder)
        name = self.path.split("?")[0].removeprefix(self.site.path)
        self.site.requests.append(name)
        if not self.path.startswith(self.site.path) or any(s in name for s in self.site.missing):
            return self.send_error(404)
        self.path = "/" + name
        return super().send_head()


class Site:
    def __init__(self, folder, path="/"):
        self.folder = folder
        self.path = path
        self.port = 0
        self.requests = []
        # A request whose path holds any of these gets a 404.
        self.missing = []
        self.connections = []
        self._server = None
        self.start()

    @property
    def url(self):
        return f"http://{LOOPBACK}:{self.port}{self.path}"

    def start(self):
        self._server = Server((LOOPBACK, self.port), partial(_Handler, self))
        self.port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
        while self.connections:
            with suppress(OSError):
                self.connections.pop().shutdown(socket.SHUT_RDWR)
