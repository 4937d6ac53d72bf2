"""Two copies of the app under one origin, as two forks on one GitHub account are."""

import pytest

FORGET_OWNER = """() => new Promise((done) => {
    indexedDB.open("wayworn").onsuccess = ({ target: { result: database } }) => {
        const transaction = database.transaction("claims", "readwrite");
        transaction.objectStore("claims").delete("owner");
        transaction.oncomplete = () => done(database.close());
    };
})"""


@pytest.fixture
def copies(serve, probe_bundle, tmp_path):
    (folder := tmp_path / "origin").mkdir()
    for name in "ab":
        (folder / name).symlink_to(probe_bundle)
    return serve(folder)


def count_at(app, url, expected):
    app.url = url
    app.open().tap("Count")
    app.see(f"Counted {expected}")


def test_each_copy_has_its_own_tables_claim_and_offline_files(device, copies):
    app, a, b = device(copies.url), copies.url + "a/", copies.url + "b/"
    count_at(app, a, 1)
    first, app.page = app.page, app.context.new_page()
    count_at(app, b, 1)
    app.page = first
    first.bring_to_front()
    app.tap("Count")
    app.see("Counted 2")
    copies.stop()
    count_at(app, b, 2)
    count_at(app, a, 3)


def test_tables_that_every_copy_could_open_are_still_found_in_each(device, copies):
    app, a, b = device(copies.url), copies.url + "a/", copies.url + "b/"
    count_at(app, a, 1)
    app.page.evaluate(FORGET_OWNER)
    app.url = b
    app.open()
    count_at(app, a, 2)
    count_at(app, a, 3)
    count_at(app, b, 2)
