"""A seeded wanderer taps, types, undoes and moves the clock at random, and the rules must hold."""

import os
import random
import re
from collections import Counter

import pytest

from tests.ui.driver import Driver, joined, sample
from wayworn.games.desperation.changes import TaskTried
from wayworn.games.sleepless.changes import SleepTested
from wayworn.table.changes.rations import DaysFare
from wayworn.table.changes.supplies import Ate, Bought
from wayworn.table.changes.track import Rested, Tired

SAMPLES = ("Try the sample party", "Desperation sample", "Sleepless sample", "Ladder sample")
TYPED = ("", "0", "1", "3", "-1", "25", "400", "9999999", "Åsa <b>*x*</b>", " ", "x" * 400)
# What a wanderer would seldom come upon by itself.
ERRANDS = (
    ("Table", "^Clock", "24 hours"),
    ("Table", "^Clock", "Lower Hour", "Lower Hour", "^Set to"),
    ("Table", "Roll the stew"),
    ("Table", "Apply", "Camp", "Sleep on|Apply"),
    ("Table", *["^Add fatigue"] * 4),
    ("Table", "^(Long|Full) rest|Nap", "Apply"),
    ("Camp", "Apply"),
    ("Table", "Travel", "^Through: The moor", "Forced march", "^Apply"),
    ("More", "Places and lists"),
    ("Table", "Light a torch", "Next turn", "Next turn"),
    ("More", "House rules"),
    ("Undo",),
)
INNER_PATH = re.compile(r"\w\[\d+\]|[a-z]\.(?!json|csv|co.uk|uk)[a-z]{2}|\b[a-z]+_[a-z]+\b")
ACTS = (Ate, Bought, DaysFare, Rested, SleepTested, TaskTried, Tired)


def promised(driver):
    """Each standing that the preview on screen says Apply will give."""
    forms = r"^{0}: (?:stays |[^·\n]* → )([^·\n]+?)(?: ·|$)", r"^{0} [^\n]*, now ([^.\n]+)$"
    preview = driver.text.rpartition("\nApply")[0]
    found = (
        (each.id, re.findall(form.format(re.escape(each.name)), preview, re.M))
        for each in driver.app.table.characters
        for form in forms
    )
    return {who: said[-1] for who, said in found if said}


async def press(driver, name, button):
    """Gives how many promises were checked."""
    promises = promised(driver) if name == "Apply" else {}
    opened = driver.app.current
    depth = opened and opened.head.entries
    await driver.press(button)
    assert "stumbled" not in driver.text, f"After {name}: {driver.text}"
    assert not INNER_PATH.search(driver.text), f"After {name}: {driver.text}"
    if not promises or opened.head.entries == depth:
        return 0
    assert {who: opened.table.standing(who) for who in promises} == promises
    return len(promises)


async def wander(driver, seed, taps):
    dice, seen, errand, kept = random.Random(seed), {}, [], 0
    for _ in range(taps):
        if not errand and dice.random() < 0.1:
            errand = [*["^Back$"] * len(driver.app.stack), *dice.choice(ERRANDS)]
        if (fields := [label for label, _ in driver.fields()]) and dice.random() < 0.3:
            await driver.type(dice.choice(fields), dice.choice(TYPED))
        buttons = driver.buttons()
        assert all(name for name, _ in buttons), driver.text
        wanted = errand.pop(0) if errand else "^$"
        buttons = [each for each in buttons if re.match(wanted, each[0])][:1] or buttons
        # Drawn towards what has not been tried, so that it reaches the far screens.
        weights = [
            1 / (1 + seen.get(name, 0)) ** (1 if name == "Back" else 2) for name, _ in buttons
        ]
        name, button = dice.choices(buttons, weights)[0]
        seen[name] = seen.get(name, 0) + 1
        if name != "All tables":
            kept += await press(driver, name, button)
    return kept


async def check_the_journal(opened):
    steps = [step for each in await opened.history(limit=10_000) for step in each.done][::-1]
    acts = [s for s in steps if isinstance(s.change, ACTS) and s.after != s.before]
    assert not [s for s in acts if s.before.rules.is_down(s.before.character(s.change.who).track)]
    taken = Counter(
        (step.change.who, step.change.need, step.change.day, step.before.rules.dawn)
        for step in acts
        if isinstance(step.change, DaysFare)
    )
    assert set(taken.values()) <= {1}
    return taken


@pytest.mark.parametrize("party", SAMPLES)
@pytest.mark.parametrize(("width", "as_player"), [(390, False), (1180, False), (390, True)])
async def test_no_run_of_taps_breaks_a_screen_or_a_rule_or_is_lost(
    party, width, as_player, monkeypatch
):
    seed = int(os.environ.get("WAYWORN_SEED", "1"))
    monkeypatch.setattr("secrets.randbelow", random.Random(seed).randrange)
    driver = await sample(party, width=width)
    if as_player:
        driver = await joined(driver, driver.app.table.characters[0].name)
    promises = await wander(driver, seed, 400)
    rations = await check_the_journal(driver.app.opened)
    assert as_player or seed != 1 or (promises and (rations or not driver.app.table.rules.needs))
    reopened = await Driver(driver.store).open()
    assert reopened.app.table == driver.app.table
