"""Small tables, and dice that fall as told."""

from wayworn.rules.food import Food, Stack
from wayworn.table.changes.track import falls_between
from wayworn.table.fold import attempt, sentence, steps
from wayworn.table.state import Character, Table

FOODS = (
    Food("hamper", "Hamper", restores=2, weight=5, price=160, ration=True),
    Food("pie", "Pie", restores=3, weight=0.5, price=90),
    Food("rations", "Rations", weight=2, price=50, ration=True),
)


def pack(**counts):
    return tuple(Stack(food, count) for food, count in sorted(counts.items()))


def table_of(rules, *sheets, carrying=(), purse=0, **track):
    """Characters are numbered from 1, and it is 08:00 on the first day."""
    fresh = rules.fresh(480)
    characters = tuple(
        Character(
            who,
            rules.sheet_type.of({"name": sheet} if isinstance(sheet, str) else sheet.values),
            type(fresh)(**vars(fresh) | track),
            carrying,
            purse,
        )
        for who, sheet in enumerate(sheets, 1)
    )
    return Table("Test", rules, 480, characters, FOODS)


def dice(*faces):
    left = list(faces)
    return lambda sides: left.pop(0)


def play(table, *changes):
    return attempt(table, changes)


def with_falls(table, changes, roll):
    return [*changes, *falls_between(table, attempt(table, changes), roll)]


def told(table, *changes):
    return sentence(steps(table, changes))


def fatigue(table):
    return [character.track.fatigue for character in table.characters]
