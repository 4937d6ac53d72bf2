"""The rules of Sleepless in our own words, as this table plays them."""

from wayworn.games.sleepless.d100 import DIFFICULTIES
from wayworn.games.sleepless.rules import WATCHFULNESS, Sleepless
from wayworn.ui.games.panel import Chapter, Paragraphs, Ruling


def handbook(rules: Sleepless) -> list[Chapter]:
    scale = ", ".join(f"{name} {amount:+}" for amount, name in DIFFICULTIES.items())
    naps = ("Shorter naps count for nothing.", "Naps add up to those six hours.")[rules.naps_add_up]
    clock: Paragraphs = [
        "Go a day on less than six hours' rest and you must pass a Fortitude (Endurance) test or "
        "become Fatigued. Another follows every six hours, each 10 harder than the last, pass or "
        "fail.",
        Ruling(
            f"The first comes {rules.first_test_hours} hours after your last full rest. {naps} A "
            "test that falls due in a nap waits until you wake. A full rest clears the condition, "
            "the hours and the count of tests."
        ),
        Ruling(
            "Each shift of watch takes a quarter off a night's sleep. A watcher notices on a test "
            f"of {WATCHFULNESS}, under their condition. A forced march costs only the hours awake."
        ),
    ]
    tests: Paragraphs = [
        f"Roll a d100 at or under your skill plus the difficulty, which the GM picks: {scale}.",
        "Your success levels (SL) are the tens of the target less the tens of the roll. 01 to 05 "
        "always passes, and 96 to 100 always fails.",
        "A success or failure by 0 SL is Marginal, by 1 or 2 plain, by 3 or 4 Impressive, and by 5 "
        "or more Astounding.",
        Ruling("When a roll of 01 to 05 or 96 to 100 overrules the numbers, the SL is +0 or -0."),
        "Advantage swaps the digits if that is lower, and Disadvantage if it is higher. They "
        "cancel one for one, and each beyond the first moves the target by 10.",
    ]
    fatigued: Paragraphs = [
        "On a failure the GM picks Minor or Major. Minor puts every test at Disadvantage. Major "
        "does too, and makes them all Very Hard. Minor twice is Major.",
        "Fatigued again while Major, you pass out after as many minutes as your Toughness Bonus.",
        Ruling(
            "The -10s come on top of Very Hard. You are out for six hours, which count as rest "
            "even if you are woken early."
        ),
        Ruling(
            "A restoring food or drink makes the next sleep test one step easier. It never stacks."
            if rules.food_eases
            else "Food does nothing for sleep tests at this table."
        ),
    ]
    credit = ["Sleepless follows the sleep rules of Cubicle 7's Imperium Maledictum."]
    return [("Staying awake", clock), ("Tests", tests), ("Fatigued", fatigued), ("Credit", credit)]
