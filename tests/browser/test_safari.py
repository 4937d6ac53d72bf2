"""Safari's documented ways, imitated in Chromium."""

import pytest

from tests.browser.test_durability import with_a_party

MAC = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/{} Safari/605.1.15"
)
IPAD = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
"""
# Pyodide's own test. When it holds, the modules that crash iOS are left out.
GUARD_IS_ON = "/iPad|iPhone|iPod/.test(navigator.userAgent)"
CUT_OFF = """() => {
    const fail = () => { throw new DOMException("Connection lost", "UnknownError"); };
    IDBDatabase.prototype.transaction = IDBFactory.prototype.open = fail;
}"""
# The write lands, and the connection goes before it can say so.
CUT_OFF_UNHEARD = f"""() => {{
    const listen = IDBTransaction.prototype.addEventListener;
    IDBTransaction.prototype.addEventListener = function (type, callback) {{
        if (this.mode !== "readwrite") return listen.call(this, type, callback);
        if (type !== "abort") return;
        listen.call(this, "complete", () => {{
            ({CUT_OFF})();
            const value = new DOMException("Connection lost", "UnknownError");
            Object.defineProperty(this, "error", {{ value }});
            callback();
        }});
    }};
}}"""


def test_an_ipad_that_calls_itself_a_mac_has_pyodides_guard_in_both_workers(device, probe_site):
    (runtime,) = probe_site.folder.glob("pyodide-*/pyodide.mjs")
    assert GUARD_IS_ON in runtime.read_text()
    app = device(probe_site.url, user_agent=MAC.format("18.4")).launch()
    app.context.add_init_script(IPAD)
    app.context.add_init_script("Worker.prototype.terminate = () => {}")
    app.open().wait_for_snapshot()
    guards = {w.evaluate("self.name"): w.evaluate(GUARD_IS_ON) for w in app.page.workers}
    assert guards == {"python": True, "snapshot": True}
    assert app.open().worker().evaluate(f"restored && {GUARD_IS_ON}")
    app.tap("Count")
    app.see("Counted 1")


@pytest.mark.parametrize("cut", [CUT_OFF, CUT_OFF_UNHEARD], ids=["before", "after the write"])
@pytest.mark.parametrize("page_too", [False, True], ids=["the worker", "the page too"])
def test_a_tap_counts_once_when_the_store_is_cut_off(device, site, cut, page_too):
    app = with_a_party(device, site)
    app.worker().evaluate(cut)
    app.page.evaluate("window.isFirstLoad = true")
    if page_too:
        app.page.evaluate(CUT_OFF)
        with app.page.expect_navigation():
            app.tap("Add fatigue to Brom")
        app.started().see("your last tap counted. The last thing saved: Brom")
    else:
        app.tap("Add fatigue to Brom")
    app.see("Brom: fatigue 1")
    assert app.page.evaluate("!window.isFirstLoad") == page_too
    app.tap("Add fatigue to Brom")
    app.see("Brom: fatigue 2")
    app.tap("Undo")
    app.see("Brom: fatigue 1")
    app.open().see("Brom: fatigue 1")
    assert not app.shows("restarted")


@pytest.mark.parametrize(
    ("agent", "script"),
    [
        (MAC.format("16.3"), ""),
        ("Mozilla/5.0 (Linux; Android 8) Version/4.0 Chrome/111.0.0.0 Mobile Safari/537.36", ""),
        ("Mozilla/5.0 (iPhone) CriOS/120.0 Mobile Safari/604.1", "delete window.OffscreenCanvas"),
    ],
)
def test_an_old_browser_is_told_what_it_needs_and_fetches_nothing(
    device, probe_site, agent, script
):
    app = device(probe_site.url, user_agent=agent).launch()
    app.context.add_init_script(script)
    app.page.goto(probe_site.url)
    app.page.get_by_text("needs Safari 16.4 (iOS 16.4), Chrome 112").wait_for()
    assert not [name for name in probe_site.requests if name.endswith((".js", ".wasm", ".zip"))]


def test_safari_16_keeps_its_snapshot_though_it_cannot_estimate_its_room(device, probe_site):
    app = device(probe_site.url, user_agent=MAC.format("16.4")).launch()
    app.context.add_init_script("delete StorageManager.prototype.estimate")
    app.open().wait_for_snapshot()
    assert app.open().worker().evaluate("restored")
