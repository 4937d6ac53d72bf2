"""The real screens, native shell and zbar, with a stand-in for Flutter and its plugins."""

import asyncio

import flet as ft
import flet_camera as fc
import msgpack
from flet.controls.context import _context_page
from flet.controls.services.semantics_service import AccessibilityFeatures
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from tests.ui.driver import Driver, Wire, walk
from wayworn.device import Device
from wayworn.device.native.decoder import ZbarDecoder
from wayworn.device.native.shell import FletShell
from wayworn.ui.main import start

ENCODE = configure_encode_object_for_msgpack(ft.BaseControl)


class PlatformException(Exception):
    pass


class Plugins(Wire):
    """Answers each call with the method of that name, given what was sent on the wire."""

    def __init__(self):
        super().__init__()
        self.shared, self.saved, self.is_streaming = {}, {}, False

    def send_message(self, message):
        super().send_message(message)
        if message.action == MessageAction.INVOKE_METHOD:
            self.loop.call_soon(self._answer, message.body)

    def _answer(self, call):
        sent = msgpack.unpackb(msgpack.packb(call.args, default=ENCODE))
        try:
            answer = getattr(self, call.name, lambda _: None)(sent), None
        except PlatformException as refusal:
            answer = None, repr(refusal)
        self.session.handle_invoke_method_results(call.control_id, call.call_id, *answer)

    def get_accessibility_features(self, _):
        return dict.fromkeys(AccessibilityFeatures.__dataclass_fields__, False)

    def share_files(self, sent):
        """As share_plus on an iPad. Flet's client takes a missing side for zero."""
        origin, page = sent.get("share_position_origin", {}), self.session.page
        x, y, width, height = (origin.get(key, 0) for key in ("x", "y", "width", "height"))
        if not (0 <= x < x + width <= page.width and 0 <= y < y + height <= page.height):
            raise PlatformException("sharePositionOrigin must be non-zero and within the view")
        self.shared |= {file["name"]: file["data"] for file in sent["files"]}
        return {"status": "success", "raw": "com.apple.UIKit.activity.AirDrop"}

    def save_file(self, sent):
        self.saved[sent["file_name"]] = sent["src_bytes"]
        return f"/Files/{sent['file_name']}"

    def get_available_cameras(self, _):
        return [{"name": "0", "lens_direction": "back", "sensor_orientation": 90}]

    def supports_image_streaming(self, _):
        return True

    def start_image_stream(self, _):
        self.is_streaming = True


class NativeDriver(Driver):
    def __init__(self, platform="ios", width=390):
        super().__init__(width=width)
        self.platform, self.plugins = platform, Plugins()

    async def open(self):
        plugins = self.plugins
        plugins.loop, plugins.pubsubhub = asyncio.get_running_loop(), PubSubHub()
        self.session = plugins.session = Session(plugins)
        self.page = self.session.page
        self.session.apply_page_patch(
            {"width": self.width, "height": 800, "web": False, "platform": self.platform}
        )
        msgpack.packb(self.session.get_page_patch(), default=ENCODE)
        _context_page.set(self.page)
        self.shell = FletShell(self.page)
        await start(self.page, Device(self.store, ZbarDecoder(), self.shell))
        return await self.settle()

    async def until(self, is_so):
        """zbar answers from another thread. The limit only ends a test that has failed."""
        async with asyncio.timeout(30):
            while not is_so():
                await asyncio.sleep(0.01)

    async def film(self, picture):
        await self.until(lambda: self.plugins.is_streaming)
        [camera] = [each for each in self.controls() if isinstance(each, fc.Camera)]
        frame = {"width": 1280, "height": 720, "format": "jpeg", "encoded_format": "jpeg"}
        await self.session.dispatch_event(camera._i, "stream_image", frame | {"bytes": picture})
        await self.settle()

    async def set_text_scale(self, scale):
        """Flutter lays text out again, and reports a size to whatever listens for it."""
        for text in (each for each in walk(self.page.overlay) if each.on_size_change):
            height = round(text.style.size * scale * text.style.height)
            await self.session.dispatch_event(text._i, "size_change", {"w": 9, "h": height})
        await self.settle()
