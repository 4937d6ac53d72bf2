"""The chapters of the rules page that every game shares: days, the pot, the expedition."""

from wayworn.rules.system import Rules
from wayworn.rules.words import counted
from wayworn.ui.games.panel import Chapter, Ruling


def common_chapters(rules: Rules) -> list[Chapter]:
    rations = (
        "One ration feeds one character for one day. Whoever has not had one by a night, a "
        f"{rules.long_rest_name} or the day's end eats one from their pack, or else the party's, "
        "and it restores nothing. A rest belongs to the day in which it starts."
        if rules.camp_rations
        else "This table does not track rations."
    )
    days = [
        Ruling(f"A day runs from dawn to dawn, at {rules.dawn:02}:00, whatever moves the clock."),
        Ruling(rations),
        Ruling("Someone who is down does not eat, keep sentry or roll until they are up."),
    ]
    if rules.water:
        days.insert(2, Ruling("Water is used in the same way, unless the place has some to hand."))
    return [("Days", days), *_stew_chapters(rules), _expedition(rules)]


def _expedition(rules: Rules) -> Chapter:
    fuel = "Lighting takes a torch or a flask of oil from a pack. " * rules.lights_from_packs
    rulings = (
        f"{fuel}When the last light goes out, the party is in darkness unless the place is lit.",
        "A leg of travel is one throw of the place's pot. Hardships can tire; loads and sentries "
        f"do not. A forager finds 1d6 rations on {rules.forage_on} in 6.",
        "A camp is eight hours or until dawn, in four watches. A place's night chance is thrown "
        "once, and the watch in which it falls rolls to notice. A camp broken in under six hours "
        "restores nothing, and the watches stood still cost.",
        "An encounter starts 2d6 × 10 feet away, or 4d6 × 10 yards outdoors. Each side is "
        "surprised on 1 or 2 of a d6. A reaction of 2 on 2d6 attacks, 3 to 5 is hostile, 6 to 8 "
        "wary, 9 to 11 civil and 12 friendly." * rules.encounter_details,
        "A hireling plays like any character. A beast keeps no watch, adds no dice, rolls nothing "
        "and eats only if the GM says so. Anyone may use what it carries.",
        "Whoever carries more than their capacity is overburdened. Among the equally burdened, "
        "the heavier share of capacity is hit first.",
    )
    return "The expedition", [Ruling(each) for each in rulings if each]


def _stew_chapters(rules: Rules) -> list[Chapter]:
    encounter = {0: "never brings an encounter", 1: "brings an encounter on a 1"}.get(
        rules.encounter_on, f"brings an encounter on 1 to {rules.encounter_on}"
    )
    lights = (
        "A torch burns for 6 turns and a lantern for 24."
        if rules.light_countdown
        else "Each light adds a d6, and goes from lit to guttering to out. A torch takes a step on "
        "1 to 4, a lantern on a 1."
    )
    pot: Chapter = (
        "The stew",
        [
            f"Every {counted(rules.throw_every, 'turn')} the GM throws the whole pot at once.",
            Ruling(f"A turn is ten minutes. The red wandering d6 {encounter}."),
            Ruling(lights),
            Ruling("A spell ends when its die shows 1, or when its turns run out."),
            Ruling("A throw made before one is due is extra, and leaves out lights and spells."),
            Ruling("When time passes throws that were not made, their light and spell dice roll."),
        ],
    )
    if not rules.stew_tires:
        return [(pot[0], [*pot[1], "At this table the pot holds no fatigue dice."])]
    spread = "Nobody is hit by a second throw until all have been hit." * rules.stew_spreads
    points: Chapter = (
        "Points from the stew",
        [
            "One white d6 stands for the party. Each overburdened character adds one, so does each "
            "suit of heavy armour, and hardships add more. Every 1 is a point for someone.",
            "Each sentry adds a white d4, and every 1 is a point for a sentry. Four sentries make "
            "a full alert: their dice stay out, and the throw costs exactly one point instead.",
            f"Points go to different people where they can, heaviest load first. {spread}".strip(),
            Ruling(
                "A hardship starts at one die, and a full alert's point falls on a sentry. Being "
                "overburdened weighs more than armour. A tie goes to whoever is furthest from "
                "collapse, then by lot. The GM may move any point."
            ),
        ],
    )
    return [pot, points]
