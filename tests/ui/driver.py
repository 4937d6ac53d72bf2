"""The real screens on a real Flet session, with no client: quick enough to try every button."""

import asyncio
import dataclasses
import inspect
import re
from types import SimpleNamespace

import flet as ft
import msgpack
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from wayworn.app import sending
from wayworn.device import Device
from wayworn.device.memory import MemoryStore
from wayworn.device.native.decoder import ZbarDecoder
from wayworn.device.shell import Press, Surroundings
from wayworn.ui import taps, working
from wayworn.ui.main import prepare
from wayworn.ui.viewfinder import Viewfinder

# The time between taps, which passes only as a test says.
SECONDS = [0.0]
taps.monotonic = lambda: SECONDS[0]

# Goes up while a long preview or list is still coming.
PARTS_DONE = [0]


async def _count_a_part():
    PARTS_DONE[0] += 1
    await asyncio.sleep(0)


working.let_taps_in = _count_a_part


class Wire(Connection):
    """Packs every message as a client would get it, and answers no method call."""

    def send_message(self, message):
        assert message.action != MessageAction.SESSION_CRASHED, message.body
        msgpack.packb(message.body, default=configure_encode_object_for_msgpack(ft.BaseControl))


class FakeShell:
    copies, press = True, Press()

    def __init__(self, **surroundings):
        self.surroundings = Surroundings(**surroundings)
        self.files, self.printed, self.awake, self.splash = [], [], False, ""

    def set_depth(self, depth):
        self.depth = depth

    async def let_taps_in(self):
        await asyncio.sleep(0)

    def on_back(self, close_one):
        self.back = close_one

    def take_press(self):
        return self.press

    async def has_copied(self):
        return self.copies

    async def read_picked(self, from_flet):
        return from_flet

    def set_splash(self, line):
        self.splash = line

    async def save_file(self, name, content, mime):
        self.files.append((name, content))
        return True

    share_file = save_file

    async def print_page(self, html):
        self.printed.append(html)

    async def keep_awake(self, awake):
        self.awake = awake

    async def facts(self):
        return {"Launch": "1 ms, from a snapshot"}

    async def nothing(self):
        pass

    buzz = protect_storage = install = apply_update = nothing

    def watch(self, changed=None):
        pass

    ready = watch


def walk(value):
    """Every control that is in view, in reading order."""
    if isinstance(value, list):
        for item in value:
            yield from walk(item)
    elif isinstance(value, ft.BaseControl) and getattr(value, "visible", True):
        yield value
        for name in ("_b", "controls", "content", "icon", "spans"):
            yield from walk(getattr(value, name, None))


def words(control):
    """What a screen reader would say for it."""
    if isinstance(control, ft.Semantics) and control.exclude_semantics:
        return control.label or ""
    if said := getattr(control, "semantics_label", None):
        return said
    if isinstance(control, ft.Text):
        return (control.value or "") + "".join(span.text for span in control.spans or ())
    if isinstance(control, list):
        return "\n".join(filter(None, map(words, control)))
    if isinstance(control, str):
        return control
    if not dataclasses.is_dataclass(control) or not getattr(control, "visible", True):
        return ""
    return words([getattr(control, name, None) for name in ("_b", "controls", "content", "icon")])


class Driver:
    def __init__(self, store=None, width=390, **surroundings):
        # Without https there is no camera to wait for.
        self.shell = FakeShell(**{"secure": False, **surroundings})
        self.store, self.width = store or MemoryStore(), width

    async def open(self):
        wire = Wire()
        wire.loop, wire.pubsubhub = asyncio.get_running_loop(), PubSubHub()
        self.session = Session(wire)
        self.page = self.session.page
        self.session.apply_page_patch({"width": self.width, "height": 800, "web": True})
        patch = self.session.get_page_patch()
        msgpack.packb(patch, default=configure_encode_object_for_msgpack(ft.BaseControl))
        _context_page.set(self.page)
        await prepare(Device(self.store, ZbarDecoder(), self.shell))(self.page)
        return await self.settle()

    async def settle(self):
        parts = PARTS_DONE[0]
        for _ in range(30):
            await asyncio.sleep(0)
        return self if parts == PARTS_DONE[0] else await self.settle()

    @property
    def app(self):
        return self.page.data

    @property
    def text(self):
        return words(self.page.views[0].controls)

    def controls(self):
        return list(walk(self.page.views[0].controls))

    def buttons(self):
        found = self.controls()
        off = {id(c) for each in found if getattr(each, "disabled", False) for c in walk(each)}
        return [(words(c), c) for c in found if getattr(c, "on_click", None) and id(c) not in off]

    def button(self, name):
        fits = name.search if isinstance(name, re.Pattern) else name.__eq__
        found = [control for said, control in self.buttons() if fits(said)]
        assert found, f"No button {name!r} among {[said for said, _ in self.buttons()]}"
        return found[0]

    async def press(self, *controls, after=1):
        """Several at once arrive before the screen is drawn again, as a double tap's do."""
        SECONDS[0] += after
        await asyncio.gather(*(self.session.dispatch_event(c._i, "click", None) for c in controls))
        await self.settle()

    async def tap(self, *names, after=1):
        """Each so many seconds after the last."""
        for name in names:
            await self.press(self.button(name), after=after)

    def fields(self):
        for control in walk(self.page.views[0].controls):
            if isinstance(control, ft.TextField) and control.label:
                yield control.label, control
            elif isinstance(control, ft.Semantics) and not control.exclude_semantics:
                inside = [each for each in walk(control) if isinstance(each, ft.TextField)]
                yield from ((control.label, each) for each in inside if control.label)

    async def type(self, label, text):
        field = dict(self.fields())[label]
        self.session.apply_patch(field._i, {"value": text})
        await self.session.dispatch_event(field._i, "change", text)
        await self.settle()

    async def pick_file(self, name, content):
        file = {"id": 0, "name": name, "size": len(content), "bytes": content}
        await self.session.dispatch_event(self.app.file_picker._i, "result", {"files": [file]})
        await self.settle()

    @property
    def camera(self):
        """The arguments of the viewfinder on screen, if any. It needs `secure=True`."""
        draw = inspect.unwrap(Viewfinder)
        for control in walk(self.page.views[0].controls):
            if getattr(control, "fn", None) is draw:
                bound = inspect.signature(draw).bind(*control.args, **control.kwargs)
                return SimpleNamespace(**bound.arguments)
        return None

    async def code(self):
        """The frames of this device's code."""
        return (await sending.code_of(self.app.opened)).frames

    async def sight(self, *frames):
        """One camera frame for each, with that text in it or, for None, nothing."""
        for text in frames:
            _context_page.set(self.page)
            await self.camera.on_codes([text] if text else [])
            await self.settle()

    async def receive_code_of(self, other):
        """By file, which needs no camera."""
        await other.tap("Sync", "Show code", "Send as a file", "Back", "Back")
        await self.pick_file(*other.shell.files[-1])


async def sample(name="Try the sample party", **options):
    driver = await Driver(**options).open()
    await driver.tap(name)
    return driver


async def joined(gm, character, **options):
    phone = await Driver(**options).open()
    await phone.receive_code_of(gm)
    await phone.tap("Apply", f"Play {character}")
    return phone


async def enter(driver, *faces):
    await driver.tap("Enter real dice", *(f"Face {face}" for face in faces))
