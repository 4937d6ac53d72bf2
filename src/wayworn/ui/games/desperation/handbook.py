"""The rules of Desperation in our own words, as this table plays them."""

from wayworn.games.desperation.rules import Desperation
from wayworn.ui.games.panel import Chapter, Paragraphs, Ruling


def handbook(rules: Desperation) -> list[Chapter]:
    death = f"At {rules.death_at} exhaustion you die." if rules.deadly else "Here it never kills."
    short = "all fatigue" if rules.short_rest == "all" else f"{rules.short_rest_points} fatigue"
    track: Paragraphs = [
        f"Fatigue runs from 0 to 6. Whatever spills over becomes exhaustion. {death}",
        "Each point of fatigue adds 1 to every DC and AC that you roll against, and to the saves "
        "that others make against you. Your own AC stays as it is.",
        "Exhaustion halves your speed, down to a multiple of 5 feet, and stops food and short "
        "rests from helping.",
        Ruling("Speed is halved once, however exhausted you are."),
        *(f"At exhaustion {n}: {effect}" for n, effect in enumerate(rules.effects, 1) if effect),
        *(["The GM keeps all this secret, and adds the penalty unseen."] * rules.secret),
    ]
    pushing: Paragraphs = [
        "A first attempt at anything is free. Each further one costs a point, paid after the roll "
        "whether it works or not.",
        Ruling("Other exertion costs a point when the GM says so."),
        "You may use a spell or an ability that has run out. It costs a d8 of fatigue or, if the "
        "GM prefers, the spell's level.",
        Ruling(
            "The act works first, and is paid for afterwards. "
            + (
                "The die rises from d8 to d10, d12 and d20, until a long rest."
                if rules.rising_dice
                else "The die stays a d8 every time."
            )
        ),
    ]
    recovery: Paragraphs = [
        f"A short rest removes {short}. A long rest removes one point of exhaustion.",
        Ruling(
            "If that leaves no exhaustion, the fatigue goes too."
            if rules.long_rest_clears
            else "A long rest leaves the fatigue as it is."
        ),
        Ruling("A night with six hours of sleep is a long rest; with less, a short one."),
        "Each food takes off its own amount of fatigue, and is eaten one item at a time.",
        Ruling("A plain ration eaten by hand takes off 1. Eating does not move the party's clock."),
        "By the SRD, you last 3 days plus your Constitution modifier without a ration, and at "
        "least one. After that each day adds a point of exhaustion, and rest removes none "
        "until you eat."
        if rules.hunger and rules.camp_rations
        else "This table does not track hunger.",
    ]
    credit = [
        "Desperation follows a published house rule for fifth edition. Hunger and prices come from "
        "the System Reference Document 5.1 by Wizards of the Coast, under CC-BY-4.0."
    ]
    return [("The track", track), ("Pushing on", pushing), ("Rest", recovery), ("Credit", credit)]
