"""One device running the app: a Chromium with a profile of its own, driven by accessible names."""

import json
import os
import re
import shutil
import signal
import time
from contextlib import suppress
from pathlib import Path
from textwrap import dedent
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect

from tests.browser.camera import Camera
from wayworn.ui.taps import DOUBLE_TAP_SECONDS

PHONE = (390, 844)
TABLET = (1180, 820)
# Only ever reached by a failing test, or on a very busy machine.
PATIENCE_MS = int(os.environ.get("WAYWORN_PATIENCE", "60")) * 1000
# A name for the loopback address that the browser does not count as secure.
INSECURE_HOST = "table.test"
_FLAGS = (
    "--disable-background-networking",
    "--disable-quic",
    "--enable-unsafe-swiftshader",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1, EXCLUDE localhost",
)
_TAPPABLE = ("button", "switch", "checkbox", "radio", "tab", "menuitem", "link")
_FILL_STORE = """(records) => new Promise((done, fail) => {
    indexedDB.open("wayworn").onsuccess = ({ target: { result: database } }) => {
        const transaction = database.transaction("records", "readwrite");
        const store = transaction.objectStore("records");
        store.clear();
        for (const [key, text] of Object.entries(JSON.parse(records))) store.put(text, key);
        transaction.oncomplete = () => done(database.close());
        transaction.onabort = fail;
    };
})"""
_SCRIPTED = Path(__file__).with_name("scripted.py").read_text()
_TELL = "(code) => void python.runPython(code, { globals: (self.scripted = python.toPy({})) })"
# A message waits behind those that Python has sent, and a frame behind the one that they ask for.
_DRAWN = """() => new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => requestAnimationFrame(done);
    port2.postMessage("");
})"""


def chromium():
    """None leaves it to Playwright's own download."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def _line(name):
    """Flutter joins a control's texts into one name, so a name may be any whole line of it."""
    return re.compile(rf"(^|\n)\s*{_literal(name)}\s*(\n|$)")


def _literal(text):
    return re.escape(text).replace("\\ ", " ").replace("'", r"\x27").replace('"', r"\x22")


class App:
    """`camera` is "allowed", "refused" or "none". Other options go to Playwright's context."""

    def __init__(
        self, playwright, profile, url, size=PHONE, dark=True, camera="allowed", flags=(), **options
    ):
        profile.mkdir(parents=True, exist_ok=True)
        self.url, self.profile = url, profile
        self.camera = Camera(profile / "camera.y4m")
        # Console errors and uncaught exceptions; and every request to another origin.
        self.errors, self.foreign = [], []
        self.context = self.page = None
        self.guards_taps, self._told = False, []
        fake = "--use-fake-device-for-media-stream"
        camera_flags = {
            "allowed": [
                fake,
                "--use-fake-ui-for-media-stream",
                f"--use-file-for-fake-video-capture={self.camera.path}",
            ],
            "refused": [fake, "--use-fake-ui-for-media-stream=deny"],
            "none": [f"{fake}=device-count=0", "--use-fake-ui-for-media-stream"],
        }
        settings = {
            "executable_path": chromium(),
            "args": [*_FLAGS, *camera_flags[camera], *flags],
            "viewport": {"width": size[0], "height": size[1]},
            "color_scheme": "dark" if dark else "light",
            "locale": "en-GB",
            **options,
        }
        self._launch = lambda: playwright.chromium.launch_persistent_context(profile, **settings)

    def launch(self):
        """Start the browser, on a blank page."""
        self.context = self._launch()
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("request", self._note_request)
        self.context.on("console", self._note_message)
        self.context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self.page = self.context.pages[0]
        return self

    def _note_request(self, request):
        target = urlsplit(request.url)
        if target.netloc and target.netloc != urlsplit(self.url).netloc:
            self.foreign.append(request.url)

    def _note_message(self, message):
        # Python's standard error arrives as warnings.
        if message.type == "error" or (message.type == "warning" and message.worker):
            self.errors.append(message.text)

    def fill_store(self, records):
        """Replace all that the app has stored. It must have run in this profile before."""
        if not self.context:
            self.launch()
        self.page.goto(self.url + "manifest.json")
        self.page.evaluate(_FILL_STORE, json.dumps(records))
        return self

    def open(self):
        """Load or reload the app, and wait for its first screen."""
        if not self.context:
            self.launch()
        self.page.goto("about:blank")
        self.page.goto(self.url)
        return self.started()

    def started(self):
        self.page.locator("#splash").wait_for(state="detached")
        assert not self.page.locator("#recovery").is_visible(), self.errors
        self.page.locator("flt-semantics").first.wait_for(state="attached")
        return self

    def close(self):
        if self.context:
            with suppress(Error):
                self.context.close()
        self.context = self.page = None

    def reopen(self):
        self.close()
        return self.open()

    def processes(self):
        session = self.context.browser.new_browser_cdp_session()
        return session.send("SystemInfo.getProcessInfo")["processInfo"]

    def kill(self):
        """End every process of this browser at once, with no chance to tidy up."""
        for process in self.processes():
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
        self.close()

    def control(self, name):
        """The tappable controls with this name: a whole string, or a compiled pattern."""
        found = self.page.locator("flt-semantics[flt-tappable]").and_(self._named(name))
        for role in _TAPPABLE:
            found = found.or_(self.page.get_by_role(role, name=name, exact=True))
        return found

    def _named(self, name):
        pattern = _line(name) if isinstance(name, str) else name
        return self.page.get_by_label(pattern).or_(self.page.get_by_text(pattern))

    def tap(self, name, nth=0):
        self._catch_up()
        control = self.control(name).nth(nth)
        control.wait_for(state="attached")
        self._allow_quick_taps()
        control.click()

    def _catch_up(self):
        """Or a name that is on both screens would be found on the one that the last tap left."""
        for worker in set(self._told) & set(self.page.workers):
            # The last tap may have reloaded the page.
            with suppress(Error):
                worker.evaluate("async () => void (await scripted.get('answered')())")
                self.page.evaluate(_DRAWN)

    def _allow_quick_taps(self):
        """A script taps faster than a finger can move, and would be taken for a double tap."""
        if not (self.guards_taps or any(worker in self._told for worker in self.page.workers)):
            try:
                self.worker().evaluate(_TELL, _SCRIPTED)
                self._told.append(self.worker())
            except (AssertionError, Error):
                # A native app's page, or one that failed to start, has no Python to tell.
                self.page.wait_for_timeout(1000)

    def pause_between_taps(self):
        """From here on the app's time for taps passes only by this, however busy the machine."""
        self.guards_taps = True
        self.frames(10)
        # The browser's own times for two presses count too.
        self.page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)
        self.python("import wayworn.ui.taps as t; t.monotonic = lambda now=t.monotonic() + 9: now")

    def double_tap(self, name):
        """With a real pointer, twice on one spot."""
        self._catch_up()
        self.control(name).first.wait_for()
        self.pause_between_taps()
        box = self.control(name).first.bounding_box()
        for pause in (250, 1000):
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(pause)

    def type(self, name, text):
        """Replace what a text field holds."""
        self._catch_up()
        field = self.page.get_by_role("textbox", name=name).first
        field.click()
        expect(field).to_be_focused(timeout=PATIENCE_MS)
        # Flutter takes the field over on the frames after it is focused.
        self.frames(3)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        self.frames(2)

    def frames(self, count):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def find(self, text):
        """Whatever reads as this, in whole or in part, to a screen reader."""
        pattern = re.compile(_literal(text)) if isinstance(text, str) else text
        screen = self.page.locator("flt-semantics-host")
        return screen.get_by_label(pattern).or_(screen.get_by_text(pattern))

    def see(self, text):
        self.find(text).first.wait_for(state="attached")

    def gone(self, text):
        expect(self.find(text)).to_have_count(0, timeout=PATIENCE_MS)

    def shows(self, text):
        return self.find(text).count() > 0

    def read(self):
        """The screen as a screen reader has it."""
        return self.page.locator("body").aria_snapshot()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (result := condition()):
            assert time.monotonic() < deadline, f"Gave up waiting.\n{self.read()}\n{self.errors}"
            self.page.wait_for_timeout(50)
        return result

    def screenshot(self, path=None):
        return self.page.screenshot(path=path)

    def scan(self, other, until):
        """Point the camera at another device's screen until this one shows some text."""
        self.until(lambda: self.shows(until) or self.camera.show(other.screenshot()))
        self.camera.cover()

    def download(self, name):
        """Tap a control, and return the name and content of the file that it saves."""
        with self.page.expect_download() as saving:
            self.tap(name)
        return saving.value.suggested_filename, Path(saving.value.path()).read_bytes()

    def upload(self, name, filename, content):
        """Tap a control, and choose a file in the picker that it opens."""
        with self.page.expect_file_chooser() as choosing:
            self.tap(name)
        file = {"name": filename, "mimeType": "application/octet-stream", "buffer": content}
        choosing.value.set_files(file)

    def worker(self):
        for worker in self.page.workers:
            with suppress(Error):
                if worker.evaluate("self.name") == "python":
                    return worker
        raise AssertionError("Python is not running.")

    def python(self, code):
        """Run code, which may await, in the app's own Python, and return its last expression."""
        run = """async (code) => {
            const result = await python.runPythonAsync(code);
            return result?.toJs?.({ dict_converter: Object.fromEntries }) ?? result;
        }"""
        return self.worker().evaluate(run, dedent(code))

    def load_dice(self, *faces):
        """The app's next dice fall as given, and after those on their highest faces."""
        self.python(f"""
            import secrets
            def loaded(sides, faces={list(faces)}, fair=secrets.SystemRandom().randrange):
                return fair(sides) if sides > 1000 else (faces.pop(0) if faces else sides) - 1
            secrets.randbelow = loaded
        """)

    def wait_for_snapshot(self):
        """Until this launch, which had no snapshot to start from, has tried to make one."""
        self.until(lambda: self.page.evaluate("performance.getEntriesByName('snapshot').length"))
