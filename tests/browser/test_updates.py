"""A new release is fetched whole in the background, and offered."""

import shutil

LOOK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((done) => setTimeout(done, 50));
    return worker?.state ?? "redundant";
}"""


def test_only_a_whole_release_replaces_a_working_one(
    device, serve, probe_bundle, build_probe, tmp_path
):
    second = build_probe("second")
    cut_short = shutil.copytree(second, tmp_path / "cut-short")
    (archive,) = cut_short.glob("app-*.zip")
    archive.write_bytes(archive.read_bytes()[:-100])
    site = serve(probe_bundle, "/wayworn/")
    app = device(site.url).open()
    app.tap("Count")
    app.see("Counted 1")

    site.folder, site.missing = second, ["app-"]
    assert app.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    site.folder, site.missing = cut_short, []
    assert app.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    app.reopen().see("The first release")
    assert app.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    assert not app.shows("Update")

    site.folder = second
    site.requests.clear()
    app.open().see("Update")
    assert app.shows("The first release")
    assert not [name for name in site.requests if name.endswith(".wasm")]
    site.stop()
    app.tap("Update")
    app.see("The second release")
    app.started().tap("Count")
    app.see("Counted 2")
