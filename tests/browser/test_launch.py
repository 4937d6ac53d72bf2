"""Starting: offline, from a snapshot, and when it goes wrong."""

import json

import pytest

from tests.browser.app import INSECURE_HOST

DRAW = "import random, secrets; [random.random(), secrets.token_hex(8)]"
KEEP_SPLASH = "from wayworn.ui.main import device; device.shell.set_splash({!r})"
WATCH_PROGRESS = """
window.shown = [];
const note = ({ target }) => target.id === "progress" && target.value && shown.push(target.value);
new MutationObserver((changes) => changes.forEach(note))
    .observe(document, { subtree: true, attributeFilter: ["value"] });
"""
CHANGE_SNAPSHOT = """async (how) => {
    const cache = await caches.open((await caches.keys()).find((key) => key.includes("snapshot")));
    const [address] = await cache.keys();
    const kept = await cache.match(address);
    let bytes = new Uint8Array(await kept.arrayBuffer());
    const headers = new Headers(kept.headers);
    await cache.delete(address);
    if (how === "damaged") bytes[bytes.length >> 1] ^= 1;
    if (how === "cut short") bytes = bytes.slice(0, -4);
    if (how === "another Pyodide's") {
        bytes[20] ^= 1;
        const words = new Int32Array(bytes.buffer);
        const add = (sum, word) => (Math.imul(sum, 1000003) + word) | 0;
        headers.set("checksum", words.reduce(add, words.length));
    }
    const url = how === "another release's" ? address.url + "0" : address.url;
    await cache.put(url, new Response(bytes, { headers }));
}"""


def restored(app):
    return app.worker().evaluate("restored")


def test_after_one_visit_to_a_sub_path_it_starts_with_no_server(device, serve, build_probe):
    site = serve(build_probe(base_url="games/wayworn"), "/games/wayworn/")
    app = device(site.url).launch()
    app.context.add_init_script(WATCH_PROGRESS)
    app.open()
    site.stop()
    shown = app.page.evaluate("shown")
    assert len(set(shown)) > 10 and shown == sorted(shown) and shown[-1] > 0.9
    app.tap("Count")
    app.see("Counted 1")
    app.url += "?from=a-chat"
    app.reopen().tap("Count")
    app.see("Counted 2")
    assert [error for error in app.errors if "fetching the script" not in error] == []


def test_a_first_visit_fetches_one_renderer_once_and_no_spare_font(probe):
    heavy = [name for name in probe.site.requests if name.endswith((".wasm", ".zip", "dart.js"))]
    assert len(heavy) == len(set(heavy)) == 7
    assert not [name for name in probe.site.requests if "canvaskit." in name or "fonts-" in name]


def test_chance_differs_between_launches_and_devices_that_start_from_snapshots(device, probe_site):
    draws = []
    for launches in (2, 1):
        app = device(probe_site.url).open()
        app.wait_for_snapshot()
        for _ in range(launches):
            assert restored(app.open())
            draws += app.python(DRAW)
        app.close()
    assert len(set(draws)) == 6


def test_a_bad_snapshot_gives_a_normal_start_and_is_replaced(device, probe_site):
    app = device(probe_site.url).open()
    assert not restored(app)
    app.wait_for_snapshot()
    faults = "damaged", "cut short", "another release's", "another Pyodide's"
    for count, how in enumerate(faults, 1):
        app.page.evaluate(CHANGE_SNAPSHOT, how)
        assert not restored(app.open()), how
        app.tap("Count")
        app.see(f"Counted {count}")
        app.wait_for_snapshot()
    assert restored(app.open())


def test_the_splash_shows_what_was_saved_as_text(probe):
    glance = {"title": "<u>Road", "rows": [["<b>Brom</b>", "-2", 0.5]], "lines": ["<i>Day 1"]}
    probe.python(KEEP_SPLASH.format(json.dumps(glance)))
    probe.until(lambda: probe.page.evaluate("localStorage.length"))
    probe.page.add_init_script("""addEventListener("DOMContentLoaded", () =>
        (window.painted = document.getElementById("splash")?.innerText))""")
    painted = probe.open().page.evaluate("painted")
    assert " ".join(painted.split()) == "<u>Road <b>Brom</b> -2 <i>Day 1"


@pytest.mark.parametrize("missing", ["pyodide.asm.wasm", "app-", "main.dart.js"])
def test_a_failed_start_can_still_save_the_store_and_try_again(device, probe_site, missing):
    # Over plain http nothing is kept offline, so the server decides what is missing.
    app = device(probe_site.url.replace("127.0.0.1", INSECURE_HOST)).open()
    app.tap("Count")
    app.see("Counted 1")
    probe_site.missing = [missing]
    app.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    app.page.reload()
    name, content = app.download("Save my data")
    assert name == "wayworn-store.json"
    assert json.loads(content) == {"wayworn": "store", "version": 2, "records": {"count": "1"}}
    probe_site.missing = []
    with app.page.expect_navigation():
        app.tap("Try again")
    app.started().tap("Count")
    app.see("Counted 2")
