"""How often the preselected pairing loses or doubles a happening.

    python -m tests.bench.pairing [EVENINGS]

An evening is four hours of Desperation, with a round of scans at the start, the middle and the end.
The GM calls happenings at random times and records them. The player marks each one along, or not,
by habit, and has happenings of their own that the GM does not record. Every default is accepted.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

from tests.support.devices import BROM, HOUR, Room, party, sync
from wayworn.merge import pairing
from wayworn.rules.food import Stack
from wayworn.rules.rest import Rest
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import Rested, Tired

EVENING = 4 * HOUR
FOODS = ("dried figs", "melon", "seed cake")
HABITS = {"always": 1.0, "half the time": 0.5, "never": 0.0}
# An evening's happenings for one character: those that the GM calls, and the player's own.
PACES = {"usual": (6, 3), "busy": (12, 6)}


def happening(dice, own):
    """It is the GM who calls a rest, and mostly the player who tries again or eats."""
    kind = dice.choices(
        ("point", "retry", "roll", "meal", "rest"), (1, 3, 2, 4, 0) if own else (5, 1, 1, 1, 2)
    )
    return {
        "point": Tired(BROM),
        "retry": Tired(BROM, 1, "retry"),
        "roll": Tired(BROM, dice.randint(1, 8), "desperation", 8),
        "meal": Ate(BROM, dice.choice(FOODS), 1),
        "rest": Rested(BROM, Rest(dice.choice(("short", "short", "long")))),
    }[kind[0]]


def marked_along(change, dice):
    """Half the time a player just taps plus, once for each point."""
    if isinstance(change, Tired) and dice.random() < 0.5:
        return [Tired(BROM)] * change.points
    return [change]


def play(seed, habit, pace):
    """How many points, meals and rests there were, and how many were lost and doubled."""
    room, dice, table = Room(seed), random.Random(seed), party("desperation", deadly=False)
    table = table.with_character(BROM, pack=tuple(Stack(food, 99) for food in FOODS))
    foods = tuple(food for food in table.foods if food.key in FOODS)
    gm = room.host(replace(table, characters=table.characters[:1], foods=foods, party_pack=()))
    phone, start = room.guest(gm), room.time
    truth, script = [], [(EVENING // 2, None, None), (EVENING + HOUR, None, None)]
    for own in [False] * pace[0] + [True] * pace[1]:
        time, change = dice.randrange(60, EVENING), happening(dice, own)
        truth.append(change)
        script.append((time, phone if own else gm, change))
        # From half a minute before the GM to three minutes after, but before any scan.
        lag, marks = round(dice.triangular(-30, 180, 10)), marked_along(change, dice)
        if dice.random() < habit and not own:
            early = time < EVENING // 2
            when = min(time + lag, EVENING // 2 - 1) if early else max(time + lag, EVENING // 2 + 1)
            script += [(when, phone, mark) for mark in marks]
    for time, device, change in sorted(script, key=lambda line: line[0]):
        room.time = start + time
        if device:
            device.do(change)
        else:
            sync(gm, phone)
    off = tally(step.change for record in gm.history() for step in record.done)
    off.subtract(tally(truth))
    return tally(truth).total(), (-off).total(), (+off).total()


def tally(changes):
    counts = Counter()
    for change in changes:
        counts[type(change)] += change.units
    return counts


def shares(evenings, habit, pace):
    results = [play(seed, habit, pace) for seed in range(evenings)]
    total, lost, doubled = map(sum, zip(*results, strict=True))
    return f"{lost / total:.2%} / {doubled / total:.2%}"


def main(evenings):
    print("| pace | the player marks along | lost / doubled | by the earliest match alone |")
    print("|---|---|---|---|")
    for pace_name, pace in PACES.items():
        for habit_name, habit in HABITS.items():
            ours = shares(evenings, habit, pace)
            with patch.object(pairing, "_likeliest", lambda mine, alike, placed: alike):
                plain = shares(evenings, habit, pace)
            print(f"| {pace_name} | {habit_name} | {ours} | {plain} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
