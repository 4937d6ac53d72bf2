"""A real IndexedDB of release 0.1.0, under today's app."""

import json
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
PUT_BACK = """async ({ name, version, stores }) => {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
        for (const { name, records } of stores) {
            const store = opening.result.createObjectStore(name);
            for (const [key, value] of records) store.put(value, key);
        }
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
}"""


def test_a_hosts_table_and_a_guests_open_with_their_journals_and_undo(device, site):
    wanted = json.loads((SAMPLES / "indexeddb-expected.json").read_bytes())
    guest = wanted["tables"].pop(wanted["last"])
    (host,) = wanted["tables"].values()
    app = device(site.url).launch()
    app.page.goto(f"{site.url}no-such-page")
    app.page.evaluate(PUT_BACK, json.loads((SAMPLES / "indexeddb.json").read_bytes()))
    app.errors.clear()

    app.open().see(f"yet to confirm {guest['unsent']} changes")
    for name in ("More", "All tables", host["table"]["name"]):
        app.tap(name)
    for each in host["table"]["characters"]:
        app.see(f"{each['sheet']['name']}: fatigue {each['track']['fatigue']}")
    app.tap("Journal")
    app.see(host["journal"][-1][1])
    app.tap("Undo")
    app.see(host["undo"][0][0])
    app.reopen().see(host["undo"][0][0])
    assert not app.shows("damaged")
    assert app.errors == []
