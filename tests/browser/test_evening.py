"""A whole evening, offline, between a tablet and a phone that see each other only by camera."""

import re

from tests.browser.app import TABLET


def fatigue(app, name):
    return int(re.search(rf"{name}: fatigue (\d+)", app.read())[1])


def test_the_gm_and_a_player_play_with_the_server_stopped_and_agree_after_reopening(site, device):
    gm, phone = device(site.url, size=TABLET).open(), device(site.url).open()
    site.stop()

    gm.tap("Run a table")
    gm.type("Table name", "Under the hill")
    gm.type("Characters", "Brom")
    gm.tap("Start")
    gm.tap("Brom overburdened")
    gm.tap("Brom heavy armour")
    gm.tap("Brom sentry")
    gm.tap("Light a torch")
    gm.see("Torch is lit")
    gm.load_dice(1)
    for name in ("Next turn", "Next turn", "Apply"):
        gm.tap(name)
    gm.see("Brom: fatigue 1")
    tired = fatigue(gm, "Brom")

    gm.tap("Sync")
    gm.tap("Show code")
    gm.see("QR code")
    phone.tap("Join a table")
    phone.scan(gm, until="Apply")
    phone.tap("Apply")
    phone.tap("Play Brom")
    phone.see(f"Brom: fatigue {tired}")

    phone.tap("Pack")
    phone.tap("Shop")
    phone.type("Find a food", "cheese")
    phone.tap("Buy Hunk of cheese for 1 sp")
    phone.tap("Back")
    phone.tap("Sheet")
    phone.tap("Eat")
    phone.tap("Eat Hunk of cheese")
    phone.see(f"Brom: fatigue {tired - 1}")

    phone.tap("Sync")
    phone.tap("Show code")
    phone.see("QR code")
    gm.tap("Sync")
    gm.tap("Scan code")
    gm.scan(phone, until="Apply")
    gm.see("Brom eats Hunk of cheese")
    gm.tap("Apply")
    gm.see("Nobody is missing")

    for app in (gm, phone):
        app.reopen()
        app.see(f"Brom: fatigue {tired - 1}")
        assert app.errors == []
    assert gm.shows("Next turn")
    assert phone.shows("Eat")


def test_the_story_is_copied_and_printed_with_a_name_that_looks_like_markup(site, device):
    name = "<b>Ζωή</b> *Ж*"
    app = device(site.url, permissions=["clipboard-read", "clipboard-write"]).open()
    app.tap("Play solo")
    app.type("Character's name", name)
    app.tap("Start")
    app.see("Fresh. No penalty.")
    app.tap(re.compile("^Add fatigue to"))
    app.see("*Ж* drops to -1")
    app.tap("Journal")
    app.tap("The evening's story")
    app.see("worst -1")
    app.tap("Copy the recap")
    app.see("Copied")
    recap = app.page.evaluate("navigator.clipboard.readText()")
    assert r"- 08:00 \<b\>Ζωή\</b\> \*Ж\* drops to -1" in recap
    app.tap("Print the party")
    paper = app.page.frame_locator("iframe").locator("h1")
    assert paper.text_content() == name
    assert app.errors == []
