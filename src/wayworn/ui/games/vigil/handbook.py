"""The rules of Vigil in our own words, as this table plays them."""

from wayworn.games.vigil.rules import Vigil
from wayworn.rules.words import counted
from wayworn.ui.games.panel import Chapter, Paragraphs, Ruling


def handbook(rules: Vigil) -> list[Chapter]:
    notice = {
        "under Wisdom": "a d20 at or under Wisdom, less the penalty",
        "x-in-6": f"{rules.notice_in_six}-in-6, less the penalty",
        "against a DC": f"a d20 plus their bonus, less the penalty, against DC {rules.notice_dc}",
    }[rules.notice_roll]
    fights = (
        "In a fight it slows your initiative, and touches nothing else."
        if rules.initiative == "individual"
        else "With group initiative, it does nothing in a fight."
    )
    cold = " Without the day's ration, a fire is no help."
    cold *= rules.camp_rations and rules.fire_needs_ration
    food = (
        "Between two sleeps, one restoring food takes off a point. A second counts only if the GM "
        "says so."
        if rules.food_restores
        else "Food takes off no fatigue at this table."
    )
    track: Paragraphs = [
        "Each point takes you a step along 0, -1, -2, -3. The tough have a spare box or two that "
        "fill first. A point past -3 knocks you out for 1d6 turns.",
        Ruling("While out you stay at -3, add no dice, take no points and leave your post."),
        "The penalty dulls long concentration and watchfulness when no danger is at hand, and may "
        f"call for a roll where you would not otherwise need one. {fights}",
        Ruling(f"Initiative is rolled on a d{rules.initiative_die}."),
        "At -3, the GM may ask for a save to stay awake whenever you are idle.",
        Ruling("It is a d20, less the penalty, against your save number. A doze restores nothing."),
    ]
    sentries: Paragraphs = [
        "Somewhere dangerous, at least one of you keeps watch. When there is something to notice, "
        "every sentry rolls in secret. One success shows the clue, but not what it means. On full "
        "alert nothing is missed.",
        Ruling(f"The roll is {notice}."),
    ]
    nights: Paragraphs = [
        "A night's sleep takes off 1, or 2 by a fire or in a real bed. Night watches and forced "
        "marches are tiring.",
        Ruling(
            f"Standing any of a night's four shifts costs {counted(rules.watch_points, 'point')}, "
            f"and a day's forced march {counted(rules.march_points, 'point')}. The watch is set "
            "against the sleep before the track moves. Stand all four and you do not sleep."
        ),
        Ruling(f"A fire and a bed do not add up.{cold}"),
        Ruling(food),
    ]
    credit = [
        "Vigil follows fatigue rules published at weavingstories.co.uk, which build on Arnold K's "
        "encounter stew. The light and spell dice are Wayworn's own."
    ]
    return [("The track", track), ("Sentries", sentries), ("Nights", nights), ("Credit", credit)]
