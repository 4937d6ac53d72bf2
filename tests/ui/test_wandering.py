"""A seeded wanderer taps and types at random. No screen may fail, and nothing may be lost."""

import os
import random

import pytest

from tests.ui.driver import Driver, joined, sample

SAMPLES = ("Try the sample party", "Desperation sample", "Sleepless sample")
TYPED = ("", "0", "3", "-1", "9999999", "Åsa <b>*x*</b>", " ", "x" * 400)


async def wander(driver, seed, taps):
    dice, seen = random.Random(seed), {}
    for _ in range(taps):
        if (fields := [label for label, _ in driver.fields()]) and dice.random() < 0.3:
            await driver.type(dice.choice(fields), dice.choice(TYPED))
        buttons = driver.buttons()
        assert all(name for name, _ in buttons), driver.text
        # Drawn towards what has not been tried, so that it reaches the far screens.
        weights = [
            1 / (1 + seen.get(name, 0)) ** (1 if name == "Back" else 2) for name, _ in buttons
        ]
        name, button = dice.choices(buttons, weights)[0]
        seen[name] = seen.get(name, 0) + 1
        if name != "All tables":
            await driver.press(button)
        assert "stumbled" not in driver.text, f"After {name}: {driver.text}"


@pytest.mark.parametrize("party", SAMPLES)
@pytest.mark.parametrize(("width", "as_player"), [(390, False), (1180, False), (390, True)])
async def test_no_run_of_taps_breaks_a_screen_or_is_lost_on_reopening(party, width, as_player):
    driver = await sample(party, width=width)
    if as_player:
        driver = await joined(driver, driver.app.table.characters[0].name)
    await wander(driver, int(os.environ.get("WAYWORN_SEED", "1")), 300)
    reopened = await Driver(driver.store).open()
    assert reopened.app.table == driver.app.table
