"""Three days overland, twelve turns below and a camp, with real dice and no pencil."""

import re

from tests.browser.app import TABLET


def tap(app, *names):
    for name in names:
        app.tap(name)


def faces(*numbers):
    return [f"Face {number}" for number in numbers]


def prepare(gm):
    gm.tap("Run a table")
    gm.type("Characters, with commas between", "Ash, Bryn, Cade, Dara")
    tap(gm, "Start", "More", "House rules", "Next turn throws the stew", "Lights come from packs")
    tap(gm, "Save", "Table")
    for name, role in (("Nib", "Hireling"), ("Tuck", "Hireling"), ("Mule", "Beast")):
        gm.tap("Add a character")
        gm.type("Name", name)
        tap(gm, role, "Add to the party")
    tap(gm, "Play Mule", "Shop", "Found, not bought", "Take Torch", "Take Torch", "Take Torch")
    gm.see("Torch (3)")
    tap(gm, "Back", "Back", "More", "Places and lists", "New place")
    gm.type("Name", "The fells")
    tap(gm, "Outdoors", "Raise Encounters by night, in 6", "Paste a new list")
    gm.type("The list", "Fell folk\n1-3\t2d4 wolves\n4-6\tA tinker")
    gm.see("d6, 2 results")
    gm.tap("Save")
    gm.see("Encounter list")
    gm.tap("Save")
    gm.tap("New place")
    gm.type("Name", "The crypt")
    gm.tap("Paste a new list")
    gm.type(
        "The list", "# Crypt\n| 2d6 | What |\n|---|---|\n| 2-7 | 2d6 skeletons |\n| 8-12 | Rats |"
    )
    gm.tap("Save")
    gm.see("Encounter list")
    tap(gm, "Save", "The fells")


def overland(gm):
    tap(gm, "Travel", "Nib forages", "Tuck forages", "Enter real dice", *faces(4, 1, 4, 3))
    gm.see("Nib finds 4 rations")
    tap(gm, "Apply", re.compile("^First watch"), "On watch: Nib", "On watch: Tuck")
    gm.see("On waking: Day 2, 06:00")
    tap(gm, "Enter real dice", *faces(5))
    gm.see("Clock: Day 2, 06:00")

    tap(gm, "Forced march", "Enter real dice", *faces(6), "Apply")
    gm.see("First watch: Nib and Tuck")
    tap(gm, "Enter real dice", *faces(1, 1, 18, 9))
    gm.see("The watch notices in time")
    tap(gm, "Use real dice for an encounter", *faces(2, 3, 2, 1, 1, 2, 2, 5, 2, 2))
    gm.see("5 wolves")
    gm.see("60 yards away. They are not surprised. Reaction 4: hostile")
    gm.tap("Break camp")
    gm.see("Clock: Day 2, 19:30")
    gm.see("Ash: fatigue 1")
    gm.see("Nib: fatigue 2")
    tap(gm, "Camp", "Enter real dice", *faces(2))
    gm.see("Clock: Day 3, 06:00")
    gm.see("Nib: fatigue 1")

    tap(gm, "Travel", "Some hours", "Enter real dice", *faces(3), "Apply")
    gm.see("Clock: Day 3, 10:00")


def below(gm):
    tap(gm, "Place: The fells", "The crypt", "Light the next torch", "Play Ash", "Capacity")
    gm.type("Capacity in pounds", "50")
    gm.type("Treasure in pounds", "60")
    tap(gm, "Save", "Back")
    came_up = (["Torch"], [], ["Ash's load", "Torch"], ["Wandering"], [], ["Party"])
    for throw, dice in enumerate(came_up, 1):
        tap(gm, "Next turn", "Next turn")
        gm.see(f"Stew due · Turn {2 * throw}")
        tap(gm, *(f"{die} d6 came up" for die in dice))
        if "Wandering" in dice:
            tap(gm, "Use real dice for an encounter", *faces(3, 3, 4, 5, 1, 3, 1, 6, 6, 6))
            gm.see("9 skeletons")
            gm.see("40 feet away. The party is surprised. Reaction 12: friendly")
        gm.tap("Apply" if dice else "None did")
        if throw == 3:
            gm.see("Darkness")
            gm.tap("Light the next torch")
            gm.see("Mule has 1 left")
    gm.see("Clock: Day 3, 12:00")
    gm.see("Ash: fatigue 2")


def test_the_whole_expedition(site, device):
    gm = device(site.url, size=TABLET).open()
    prepare(gm)
    overland(gm)
    below(gm)
    tap(gm, "Camp", "Rough", "Apply")
    gm.see("Clock: Day 3, 20:00")
    gm.reopen()
    gm.see("Clock: Day 3, 20:00")
    for name, points in (("Ash", 1), ("Bryn", 0), ("Nib", 1), ("Tuck", 1), ("Mule", 0)):
        gm.see(f"{name}: fatigue {points}")
    gm.tap("Food")
    gm.see("4 × Trail rations from the party pack")
    assert gm.errors == []
