"""The watch rota and meals that leave the party freshest, and how long recovery will take."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wayworn.rules.clock import DAY
from wayworn.rules.food import Food
from wayworn.rules.rest import NIGHT, SHIFTS, Rest
from wayworn.rules.system import BaseTrack
from wayworn.table.changes.rations import owes, ration_for
from wayworn.table.fold import attempt
from wayworn.table.play import camp
from wayworn.table.state import Character, Table

# Compared in order: total wear, wear piled on one person, coin eaten, shifts piled on one person.
Cost = tuple[int, ...]


def wear(table: Table, character: Character, track: BaseTrack) -> int:
    """Points short of fresh, exhaustion included."""
    room = table.rules.room
    return room(character.sheet, table.rules.fresh(0)) - room(character.sheet, track)


def _morning(table: Table, character: Character, rest: Rest, treat: Food | None) -> int:
    rules, track = table.rules, character.track
    if treat:
        track = rules.eat(track, rules.restores(track, treat), treat.ration)
    if owes(table, character.id, table.today) and not (treat and treat.ration):
        has_one = ration_for(table, character.id)
        track = rules.eat(track, 0, True) if has_one else rules.go_without(character.sheet, track)
    return wear(table, character, rules.rest(character.sheet, track, rest, table.clock + NIGHT))


def _best_night(table: Table, character: Character, rest: Rest) -> tuple[Cost, str]:
    """Only their own treats are proposed: rations are for other nights, and shares need asking."""
    foods = (table.food(stack.food) for stack in character.pack)
    nights = []
    for treat in (None, *(food for food in foods if food.restores and not food.ration)):
        worn = _morning(table, character, rest, treat)
        cost = (worn, worn**2, treat.price + 1 if treat else 0, rest.shifts**2)
        nights.append((cost, treat.key if treat else ""))
    return min(nights)


def _standing(plan: camp.Plan, who: int, shifts: int) -> Rest:
    return replace(plan, rota=tuple((who,) * (n < shifts) for n in range(SHIFTS))).rest_of(who)


def freshest(table: Table, plan: camp.Plan) -> camp.Plan:
    """The plan with the best rota that covers every shift, and the treats that help."""
    upright = {each.id for each in table.upright}
    # For each number of shifts covered so far: the least cost, and the rota and treats behind it.
    best: dict[int, tuple[Cost, tuple[int, ...], dict[int, str]]] = {0: ((0, 0, 0, 0), (), {})}
    for character in table.present:
        who, before, best = character.id, best, {}
        for shifts in range(SHIFTS + 1 if who in upright else 1):
            cost, treat = _best_night(table, character, _standing(plan, who, shifts))
            for covered, (so_far, rota, treats) in before.items():
                total = tuple(a + b for a, b in zip(so_far, cost, strict=True))
                now = covered + shifts
                if now <= SHIFTS and (now not in best or total < best[now][0]):
                    best[now] = total, (*rota, *[who] * shifts), {**treats, who: treat}
    _, rota, treats = best[max(best)]
    watches = tuple(rota[n : n + 1] for n in range(SHIFTS))
    return replace(plan, rota=watches, treats={k: v for k, v in treats.items() if v})


def recovering(table: Table, plan: camp.Plan) -> Iterator[bool]:
    """Whether all are fresh on each morning, until they are or it is plain that they never will be.

    The plan is kept to every night, on the rations in hand.
    """
    table = attempt(table, camp.remember(table, plan))
    for _ in range(camp.MOST_DAYS):
        # The lights do not matter here, so every die shows 1.
        table = attempt(table, camp.night(table, plan, lambda sides: 1, DAY))
        yield (is_fresh := not any(wear(table, each, each.track) for each in table.present))
        if is_fresh or any(table.rules.at_brink(each.track) for each in table.present):
            return
        plan = replace(plan, treats={})


def nights_to_recover(mornings: Sequence[bool]) -> int | None:
    """None for never."""
    return len(mornings) if any(mornings) else None
