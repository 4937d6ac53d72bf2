"""Every difference between two tables, with its old and new values, in the words of a preview."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import takewhile
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from wayworn.app.open_table import OpenTable
from wayworn.rules.clock import is_time
from wayworn.rules.fields import Called, Option, mark_on, options_of
from wayworn.rules.food import Food
from wayworn.rules.places import Place
from wayworn.rules.sheet import sheet_options
from wayworn.rules.words import coins, counted, day_and_time, listed, pounds
from wayworn.table import secrecy
from wayworn.table.changes.rations import NEED_WORDS
from wayworn.table.state import PARTY, Character, Table

T = TypeVar("T")
Money = Callable[[int], str]
MOST_LINES = 60


class Difference(NamedTuple):
    what: str
    # None where it was not there before, or is not afterwards.
    old: str | None
    new: str | None
    comes: str = "is added"
    goes: str = "is removed"

    @property
    def line(self) -> str:
        if self.old is None or self.new is None:
            return f"{self.what} {self.goes if self.new is None else self.comes}"
        return f"{self.what} goes from {self.old} to {self.new}"


def shortened(items: Sequence[T], tell: Callable[[T], str] = str) -> list[str]:
    """The last few, in words."""
    earlier = [f"{counted(len(items) - MOST_LINES, 'earlier line')}, and then:"]
    return earlier * (len(items) > MOST_LINES) + [*filter(None, map(tell, items[-MOST_LINES:]))]


def summary(table: Table) -> tuple[str, ...]:
    names = [each.name for each in table.roster]
    party = listed(names) if len(names) <= 12 else counted(len(names), "character")
    return f"{table.rules.title} rules. {day_and_time(table.clock)}", party or "No characters yet"


def differences(before: Table, after: Table) -> list[str]:
    return [each.line for each in compared(before, after)]


def against_copy(here: OpenTable, table: Table, latest: int) -> tuple[list[str], list[str]]:
    """The lines and the warnings for a saved copy, whose journal ends at `latest`."""
    warnings = [f"This replaces {here.table.name} as it is on this device. Undo takes that back."]
    if latest < here.head.latest and here.table != table:
        warnings.insert(0, f"This copy of {table.name} is older than the one on this device.")
    return shortened(differences(here.table, table)), warnings


def differences_for_players(before: Table, after: Table) -> list[str]:
    """Where either table keeps its tracks secret, a difference in them would be only the veil's."""
    old, new = (secrecy.table_for_players(t).with_pot(place=Place()) for t in (before, after))
    return [each.line for each in compared(old, new, not (old.hides_tracks or new.hides_tracks))]


def compared(before: Table, after: Table, tracks: bool = True) -> Iterator[Difference]:
    were, are = ({each.id: each for each in table.characters} for table in (before, after))
    for who, character in (were | are).items():
        if who not in were or who not in are:
            yield _either(character.name, who in are, "joins the party", "leaves the table")
        elif were[who] != character:
            yield from _character(before, after, were[who], character, tracks)
    yield from _pack(before, after, PARTY)
    yield from _items(before.foods, after.foods, "key", "the pantry", after.rules.money)
    yield from _items(before.pot.ingredients, after.pot.ingredients, "id name", "the pot")
    yield from _prep(before, after)
    if type(before.rules) is type(after.rules):
        yield from _fields("The rule ", before.rules, after.rules)
    yield from _changed("The game", before.rules.title, after.rules.title)
    yield from _changed("The table's name", before.name, after.name)
    yield from _text("The GM's notes: the text", before.notes, after.notes)
    yield from _changed("The clock", day_and_time(before.clock), day_and_time(after.clock))


def _prep(before: Table, after: Table) -> Iterator[Difference]:
    were, are = ([replace(p, name=p.title) for p in t.prepared] for t in (before, after))
    yield from _items(were, are, "name", "the places")
    yield from _changed("The party's place", before.pot.place.title, after.pot.place.title)
    had, has = ({each.name: each.text for each in table.lists} for table in (before, after))
    for name in had | has:
        if name in had and name in has:
            yield from _text(f"The list {name}", had[name], has[name])
        else:
            yield _either(name, name in has, "is added to the lists", "leaves the lists")
    lights = ("darkness" if each.pot.dark else "light" for each in (before, after))
    yield from _changed("The party", next(lights), next(lights))


def _text(what: str, old: str, new: str) -> Iterator[Difference]:
    """A long text is shown from a little before where it first differs."""
    if old != new:
        start = max(0, sum(takewhile(bool, map(str.__eq__, old, new))) - 20)
        old, new = ("\N{HORIZONTAL ELLIPSIS}" * (start > 0) + each[start:] for each in (old, new))
        yield Difference(what, _shown(old), _shown(new))


def _changed(what: str, old: str, new: str) -> Iterator[Difference]:
    if old != new:
        yield Difference(what, old, new)


def _either(what: str, is_new: bool, comes: str, goes: str) -> Difference:
    return Difference(what, None if is_new else "", "" if is_new else None, comes, goes)


def _character(
    before: Table, after: Table, was: Character, now: Character, tracks: bool
) -> Iterator[Difference]:
    owner = f"{now.name}'s "
    if tracks or before.rules.is_down(was.track) != after.rules.is_down(now.track):
        old = before.standing(now.id) if tracks or before.rules.is_down(was.track) else "alive"
        new = after.standing(now.id) if tracks or after.rules.is_down(now.track) else "alive"
        yield from _changed(now.name, old, new)
        if tracks and type(was.track) is type(now.track):
            told = after.rules.point_fields if old != new else ()
            yield from _fields(owner, was.track, now.track, told)
    options, old_values = sheet_options(), was.sheet.values
    for name, value in now.sheet.values.items():
        label = _label(name, options.get(name))
        yield from _changed(owner + label, _shown(old_values.get(name)), _shown(value))
    for need, word in NEED_WORDS.items():
        days = (each.days(need).on for each in (was, now))
        old, new = (f"day {day}" if day >= 0 else "none" for day in days)
        yield from _changed(f"{owner}last {word}", old, new)
    yield from _pack(before, after, now.id)
    yield from _changed(f"{owner}purse", *map(after.rules.money, (was.purse, now.purse)))


def _pack(before: Table, after: Table, owner: int) -> Iterator[Difference]:
    had, has = ({each.food: each.count for each in t.pack_of(owner)} for t in (before, after))
    for key in sorted(had | has):
        what = f"{after.called(owner)}'s stock of {(after if key in has else before).called(key)}"
        yield from _changed(what, f"{had.get(key, 0):,}", f"{has.get(key, 0):,}")


def _items(
    before: Sequence[Any], after: Sequence[Any], key: str, where: str, money: Money = coins
) -> Iterator[Difference]:
    had, has = ({attrgetter(*key.split())(e): e for e in items} for items in (before, after))
    for id, item in (had | has).items() if before != after else ():
        if id in had and id in has:
            yield from _fields(f"{item.name}: ", had[id], item, money=money)
        else:
            added = f"is added to {where}"
            if isinstance(item, Food):
                # So that a misread cell is seen before it is taken.
                added += f" ({money(item.price)}, {round(item.weight, 2):g} lb)"
            yield _either(item.name, id in has, added, f"leaves {where}")


def _fields(
    start: str, was: Any, now: Any, but: Sequence[str] = (), money: Money = coins
) -> Iterator[Difference]:
    for field in fields(now) if was != now else ():
        called = mark_on(field.type, Called)
        if called and not called.label:
            continue
        label = _label(called.label if called else field.name, options_of(now).get(field.name))
        old, new = getattr(was, field.name), getattr(now, field.name)
        if old != new and field.name not in but:
            show = {"price": money, "weight": pounds}.get(field.name, _shown)
            old, new = (
                day_and_time(v) if is_time(field.type) and v is not None else show(v)
                for v in (old, new)
            )
            yield Difference(start + label, old, new)


def _label(name: str, option: Option | None) -> str:
    label = (
        option.label.replace(" {}", "")
        if option and not option.hours_ago
        else name.replace("_", " ")
    )
    return f"“{label[0].upper()}{label[1:]}”"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return (
            listed([_shown(getattr(each, "name", each)) for each in value if each != ""]) or "none"
        )
    if isinstance(value, str) and value:
        text = " ".join(value.split())
        return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"
    return "none" if value in (None, "") else str(value)
