"""The worked examples of the rules, played through the screens with entered dice."""

import re

from tests.browser.app import TABLET


def enter(app, *faces):
    app.tap("Enter real dice")
    for face in faces:
        app.tap(f"Face {face}")


def test_vigil_wading_with_two_sentries(site, device):
    gm = device(site.url, size=TABLET).open()
    gm.tap("Try the sample party")
    gm.tap("Add to the pot")
    gm.tap("Hardship")
    gm.tap("Put it in the pot")
    gm.see("Wading d6")
    enter(gm, 1, 1, 3, 5, 6, 1, 4, 2)
    gm.see("Overburdened in heavy armour")
    gm.tap("Apply")
    gm.see("Fatigue: Brom, Ysolde and ")
    assert gm.shows("Tam: fatigue 1") != gm.shows("Pell: fatigue 1")
    assert gm.errors == []


def test_the_door_and_the_desperate_acts(site, device):
    app = device(site.url).open()
    app.tap("Desperation sample")
    app.tap("Play Kestrel")
    app.tap("New task")
    app.type("Base DC", "20")
    app.tap("Begin")
    for attempt, dc in enumerate((20, 20, 21, 22, 23), 1):
        app.see(f"Attempt {attempt} is DC {dc}")
        app.tap("Try Door")
    app.see("Kestrel: fatigue 4")
    app.tap("Done with Door")
    app.tap("Lower Base number")
    app.see("14 is really 18")

    app.tap("Desperation")
    app.see("Exhaustion: 75% (3 in 4)")
    app.tap("Spell level")
    app.tap("Level: 3")
    app.tap("Pay 3 points")
    app.see("rises to 6 fatigue, 1 exhaustion")
    app.see("Speed 15 ft")

    app.tap("Back")
    app.tap("Play Maelis")
    app.tap("Desperation")
    app.see("Exhaustion: 25% (1 in 4)")
    enter(app, 8)
    app.see("Maelis's d8 shows 8: 6 onto fatigue and 2 onto exhaustion")
    assert app.errors == []


def test_two_sleep_tests_and_the_warning_of_a_third(site, device):
    app = device(site.url).open()
    app.tap("Sleepless sample")
    app.tap("On to the next test")
    app.tap("On to the next test")
    app.tap("Play Voss")
    app.see("Awake for 24 hours")
    app.tap("Sleep test")
    app.tap("Routine")
    app.see("Target 52")
    enter(app, 10, 7)
    app.see("+4 SL: Impressive Success")
    app.tap("Apply")

    app.see("Voss passes sleep test 1")
    app.tap("Back")
    app.tap(re.compile("^Clock"))
    app.tap("6 hours")
    app.tap("Play Voss")
    app.tap("Sleep test")
    app.see("Target 22")
    enter(app, 50, 0)
    app.see("-3 SL: Impressive Failure")
    app.tap("Major")
    app.tap("Apply")
    app.see("Voss: fatigue 2")
    app.see("The next test cannot be passed")
    app.tap("Sleep test")
    app.tap("Take an extra test")
    app.see("Target -18 at Disadvantage")
    assert app.errors == []


def test_the_2024_and_2014_ladders_and_an_eleven_hour_march(site, device):
    gm = device(site.url, size=TABLET).open()
    gm.tap("Ladder sample")
    for step in range(1, 4):
        gm.tap("Add fatigue to Brom")
        gm.see(f"Brom: fatigue {step}")
    gm.tap("Play Brom")
    gm.see("15 with +5 comes to 14")
    gm.see("Speed 15 ft")

    for name in ("Back", "More", "House rules", "2014 rules", "Save", "Table", "Play Brom"):
        gm.tap(name)
    gm.see("Speed 15 ft. Disadvantage on ability checks.")
    gm.see("Disadvantage on attacks and saves.")

    gm.tap("Back")
    gm.tap("Forced march")
    enter(gm, 6, 11, 20, 20, 12, 12, 20, *[20] * 9)
    gm.see("Brom passes DC 11 with 11, passes DC 12 with 12 and fails DC 13 with 12")
    gm.tap("Apply")
    gm.tap("Table")
    gm.see("Clock: Day 1, 18:00")
    gm.see("Brom: fatigue 4")
    assert gm.errors == []


def test_a_script_taps_the_new_screen_however_late_it_comes(site, device):
    """The GM's screen has a keypad button too, which must not take the tap meant for Travel's."""
    gm = device(site.url, size=TABLET).open()
    gm.tap("Ladder sample")
    gm.python("""
        import time
        from wayworn.ui.app import App
        def late(*args, go=App.go, **kwargs):
            time.sleep(0.7)
            go(*args, **kwargs)
        App.go = late
    """)
    gm.tap("Forced march")
    enter(gm, 6, 11)
    gm.see("what does the d20 show?")
