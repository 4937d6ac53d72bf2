"""A table's ladder in our own words."""

from wayworn.games.ladder.rules import Ladder
from wayworn.rules.words import counted
from wayworn.ui.games.panel import Chapter, Paragraphs, Ruling


def _steps(rules: Ladder) -> Paragraphs:
    effects = [*rules.effects, *[""] * len(rules.steps)]
    told = [
        f"{number}. {name}" + f": {effects[number - 1]}" * bool(effects[number - 1])
        for number, name in enumerate(rules.steps, 1)
    ]
    figures = {
        f"Each step takes {rules.roll_penalty} off every d20 test.": rules.roll_penalty,
        f"Each step takes {rules.speed_loss} feet off your speed.": rules.speed_loss,
        f"Your speed is halved from step {rules.halved_at}.": rules.halved_at,
        f"Your speed is 0 from step {rules.stopped_at}.": rules.stopped_at,
    }
    last: dict[str, str | Ruling] = {
        "death": "The last step is death.",
        "collapse": Ruling(
            "The last step knocks you out for 1d6 turns. You wake on the one before."
        ),
        "nothing more": "Nothing lies past the last step.",
    }
    numbers = " ".join(each for each in figures if figures[each])
    return ["\n".join(told), f"The effects add up. {numbers}".strip(), last[rules.last]]


def _rest(rules: Ladder) -> Paragraphs:
    fare = ", if you have had the day's food and water" * rules.rest_needs_fare
    wait = f" The next can start {counted(rules.rest_wait, 'hour')} after it ends."
    lesser = {"A short rest": rules.short_rest, "A restoring food": rules.food_restores}
    return [
        f"A long rest takes off {counted(rules.long_rest, 'step')}{fare}."
        + wait * bool(rules.rest_wait),
        *(f"{what} takes off {counted(steps, 'step')}." for what, steps in lesser.items() if steps),
        Ruling(
            "A long rest needs six hours of sleep. In a longer camp it is the last eight hours."
        ),
    ]


def _hardship(rules: Ladder) -> Paragraphs:
    days = counted(rules.days_without_food, "day")
    days += " plus your Constitution modifier, and at least one," * rules.constitution_counts
    hunger = f"You last {days} without a ration. Each day after that adds a step."
    marching = {
        "a save each hour past 8": "Each hour marched past 8 asks a Constitution save, at DC 10 "
        "plus the hours past 8. A failure adds a step.",
        "a step if forced": "A day's forced march adds a step.",
        "nothing": "Marching costs nothing.",
    }
    thirst = f"A day without water costs {rules.thirst}."
    return [
        hunger
        if rules.days_without_food and rules.camp_rations
        else "Hunger does not tire you here.",
        thirst if rules.water else f"This table does not track water. If it did: {thirst.lower()}",
        "Steps from hunger or thirst stay until you have had a full day's food or water.",
        marching[rules.marching],
        Ruling(
            "At a normal pace, a day's travel until dusk is eight hours and its halts. A watcher "
            "notices on a d20 of 10 or more, less the penalty, and 5 harder at disadvantage."
        ),
    ]


def handbook(rules: Ladder) -> list[Chapter]:
    credit = [
        "The 2014 and 2024 ladders come from the System Reference Documents 5.1 and 5.2 by Wizards "
        "of the Coast, under CC-BY-4.0. Any other is this table's own."
    ]
    chapters = {"The ladder": _steps, "Rest": _rest, "Hunger, thirst and marching": _hardship}
    return [*((title, told(rules)) for title, told in chapters.items()), ("Credit", credit)]
