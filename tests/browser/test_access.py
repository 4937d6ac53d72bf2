"""For tired eyes and hands: the keyboard, a screen reader, big text and a narrow phone."""

from functools import partial

CONTROLS = """() => [...document.querySelectorAll(
    'flt-semantics:is([role=button], [role=switch]), flt-semantics-host :is(input, textarea)'
)].map((node) => {
    const { left, right, width, height } = node.getBoundingClientRect();
    const name = node.getAttribute("aria-label") || node.textContent;
    return { name, left, right, width, height, field: node.tagName !== "FLT-SEMANTICS" };
})"""
FOCUSED = (
    "() => document.activeElement.getAttribute('aria-label') || document.activeElement.textContent"
)
# Each tap, and something on the screen that it leads to.
TOUR = (
    ("Try the sample party", "Brom: fatigue 0"),
    ("Roll the stew", "Discard"),
    ("Discard", "Play Brom"),
    ("Play Brom", "Fresh. No penalty."),
    ("Eat", "Eat Hunk of cheese"),
    ("Sync", "Scan code"),
    ("Back", "Play Brom"),
    ("Camp", "The party sleeps"),
    ("Food", "Party pack"),
    ("Journal", "The Barrow Road begins"),
    ("More", "House rules"),
    ("House rules", "Spread points across throws"),
)


def press(app, name):
    """Tab to a control, as someone with no pointer would."""
    for _ in range(80):
        if app.page.evaluate(FOCUSED) == name:
            app.page.keyboard.press("Enter")
            return
        app.page.keyboard.press("Tab")
        app.frames(2)
    raise AssertionError(f"Tab never reached {name}.")


def test_a_first_throw_and_a_meal_by_keyboard_alone(site, device):
    app = device(site.url, reduced_motion="reduce").open()
    app.load_dice(1)
    for name, then in (
        ("Try the sample party", "Brom: fatigue 0"),
        ("Add fatigue to Brom", "Brom drops to -1"),
        ("Play Brom", "-1 to study"),
        ("Eat", "Eat Hunk of cheese"),
        ("Eat Hunk of cheese", "Brom: fatigue 0"),
        ("Back", "Roll the stew"),
        ("Roll the stew", "Discard"),
        ("Apply", "Next turn"),
    ):
        press(app, name)
        app.see(then)
    assert app.errors == []


def test_at_double_text_on_a_narrow_phone_every_control_is_named_and_fits(site, device):
    app = device(site.url, size=(320, 900), flags=["--blink-settings=defaultFontSize=32"]).open()
    app.load_dice(1)
    for name, then in TOUR:
        app.tap(name)
        app.see(then)
        controls = app.page.evaluate(CONTROLS)
        assert len(controls) >= 4
        assert [each for each in controls if not each["name"].strip()] == []
        buttons = [each for each in controls if not each["field"]]
        assert [each for each in buttons if each["left"] < 0 or each["right"] > 320] == []
    assert app.errors == []


def all_are_full_targets(app, width):
    controls = app.page.evaluate(CONTROLS)
    return len(controls) > 40 and all(
        min(each["width"], each["height"]) >= 47.5 and each["right"] <= width for each in controls
    )


def test_every_control_on_the_tablet_is_a_full_touch_target_with_no_scrolling(site, device):
    app = device(site.url, size=(1180, 820)).open()
    app.tap("Try the sample party")
    app.tap("Light a torch")
    app.see("Torch, lit")
    for size in ((1180, 820), (820, 1180)):
        app.page.set_viewport_size({"width": size[0], "height": size[1]})
        # Flutter squeezes the old layout into the new size before Python has drawn the next.
        app.until(partial(all_are_full_targets, app, size[0]))
        last = app.control("Add a character").first.bounding_box()
        assert last["y"] + last["height"] < app.find("Torch is lit").first.bounding_box()["y"]
