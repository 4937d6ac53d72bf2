"""Deciding what a change leads to, and carrying that out.

A change is decided once, by the rules of the day, and its outcome is stored with it. Carrying an
outcome out asks no rule, so mending a rule rewrites no journal.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Annotated, Any

from wayworn.errors import WaywornError
from wayworn.rules.fields import Count, Name, NameOrNone, Span, Wire
from wayworn.rules.food import MOST_COPPER, MOST_FOODS, Fed, FoodKey
from wayworn.rules.places import Place
from wayworn.rules.pot import Ingredients
from wayworn.rules.readings import Reading
from wayworn.rules.rest import March
from wayworn.rules.sheet import Sheet
from wayworn.rules.system import BaseTrack, Rules
from wayworn.rules.words import counted, duration, listed
from wayworn.table import state
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import ClockMoved, endings
from wayworn.table.changes.rations import DaysFare, tell_fare
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import Rested, Tired, by_standing, tell_points, undecided
from wayworn.table.state import COIN, PARTY, Character, Refused, Table, upserted

# The parts that an outcome gives whole, under the names that they have in a table and its pot.
OF_THE_TABLE = ("name", "rules", "clock", "notes", "camp", "march")
OF_THE_POT = (
    "ingredients",
    "turns_since_throw",
    "hit_lately",
    "place",
    "turn",
    "dark",
    "bearer",
    "met",
)
OF_A_CHARACTER = ("sheet", "track", "fed", "watered", "slept_alone")
# The parts that it gives item by item, with the names of any that are gone.
BY_NAME = {"places": "gone_places", "lists": "gone_lists"}

Names = Annotated[tuple[NameOrNone, ...], Span(0, 200)]


@dataclass(frozen=True)
class Holding:
    # A food's key, or COIN.
    good: Annotated[str, Span(0, 180), Wire(1, COIN)]
    amount: Annotated[int, Span(0, MOST_COPPER), Wire(2)]


@dataclass(frozen=True)
class Share:
    """What became of one character, or of the party pack. None is no change."""

    who: Annotated[state.Owner, Wire(1)]
    sheet: Annotated[Sheet | None, Wire(2, None)] = None
    track: Annotated[BaseTrack | None, Wire(3, None)] = None
    holds: Annotated[tuple[Holding, ...], Span(0, 2 * MOST_FOODS + 1), Wire(4, ())] = ()
    fed: Annotated[Fed | None, Wire(5, None)] = None
    watered: Annotated[Fed | None, Wire(6, None)] = None
    slept_alone: Annotated[state.Clock | None, Wire(7, None)] = None


@dataclass(frozen=True)
class Outcome:
    """What a change led to: why it was refused, or the new value of each part that it altered."""

    refusal: Annotated[str, Span(0, 20_000), Wire(1, "")] = ""
    shares: Annotated[tuple[Share, ...], Span(0, state.MOST_CHARACTERS + 1), Wire(2, ())] = ()
    foods: Annotated[state.Foods, Wire(3, ())] = ()
    dropped: Annotated[tuple[FoodKey, ...], Span(0, MOST_FOODS), Wire(4, ())] = ()
    name: Annotated[Name | None, Wire(5, None)] = None
    rules: Annotated[Rules | None, Wire(6, None)] = None
    clock: Annotated[state.Clock | None, Wire(7, None)] = None
    notes: Annotated[state.Notes | None, Wire(8, None)] = None
    ingredients: Annotated[Ingredients | None, Wire(9, None)] = None
    turns_since_throw: Annotated[Count | None, Wire(10, None)] = None
    hit_lately: Annotated[state.Characters | None, Wire(11, None)] = None
    place: Annotated[Place | None, Wire(12, None)] = None
    turn: Annotated[Count | None, Wire(13, None)] = None
    dark: Annotated[bool | None, Wire(14, None)] = None
    bearer: Annotated[state.Owner | None, Wire(15, None)] = None
    camp: Annotated[state.Camp | None, Wire(16, None)] = None
    march: Annotated[March | None, Wire(17, None)] = None
    places: Annotated[state.Places, Wire(18, ())] = ()
    gone_places: Annotated[Names, Wire(19, ())] = ()
    lists: Annotated[state.Lists, Wire(20, ())] = ()
    gone_lists: Annotated[Names, Wire(21, ())] = ()
    met: Annotated[Reading | None, Wire(22, None)] = None


@dataclass(frozen=True)
class Step:
    """A change, with the table before and after it."""

    change: Change
    before: Table
    after: Table
    # Why the change does not apply. Empty if it did.
    refusal: str = ""

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.refusal) if self.refusal else outcome_between(self.before, self.after)

    @property
    def line(self) -> str:
        if self.refusal:
            return f"Not counted: {self.refusal.removesuffix('.')}"
        try:
            return self.change.tell(self.before, self.after)
        except (WaywornError, KeyError, TypeError):
            # Only an edited file pairs a change with an outcome that is not its own.
            return "A change"


def decide(table: Table, change: Change) -> Step:
    """Never raises: a change that does not apply changes nothing, and says why."""
    try:
        return Step(change, table, change.apply(table))
    except WaywornError as refusal:
        return Step(change, table, table, str(refusal))


def steps(table: Table, changes: Iterable[Change]) -> Iterator[Step]:
    for change in changes:
        yield (step := decide(table, change))
        table = step.after


def attempt(table: Table, changes: Iterable[Change]) -> Table:
    """For changes not yet recorded: all of them apply, or the first refusal is raised."""
    for change in changes:
        table = change.apply(table)
    return table


def outcome_between(before: Table, after: Table) -> Outcome:
    parts = _altered(before, after, OF_THE_TABLE) | _altered(before.pot, after.pot, OF_THE_POT)
    if before.foods is not after.foods:
        had, kept = set(before.foods), {food.key for food in after.foods}
        parts["foods"] = tuple(food for food in after.foods if food not in had)
        parts["dropped"] = tuple(food.key for food in before.foods if food.key not in kept)
    for part, gone in BY_NAME.items():
        if (old := getattr(before, part)) is not (new := getattr(after, part)):
            names = {each.name for each in new}
            parts[part] = tuple(each for each in new if each not in old)
            parts[gone] = tuple(each.name for each in old if each.name not in names)
    shares = [
        Share(now.id, **_altered(was, now, OF_A_CHARACTER), holds=_holds(was, now))
        for now in after.changed_since(before)
        if now != (was := before.find(now.id))
    ]
    if before.party_pack != after.party_pack:
        shares.append(Share(PARTY, holds=_holds(before, after)))
    return Outcome(shares=tuple(shares), **parts)


def _altered(before: object, after: object, names: Sequence[str]) -> dict[str, Any]:
    old, new = vars(before) if before else {}, vars(after)
    if old is new:
        return {}
    return {n: new[n] for n in names if new[n] is not (was := old.get(n)) and new[n] != was}


def _holds(*owners: Character | Table | None) -> tuple[Holding, ...]:
    def amounts(owner: Character | Table | None) -> dict[str, int]:
        if isinstance(owner, Character):
            return {COIN: owner.purse} | {stack.food: stack.count for stack in owner.pack}
        return {stack.food: stack.count for stack in owner.party_pack} if owner else {}

    was, now = map(amounts, owners)
    moved = (good for good in sorted(was | now) if was.get(good, 0) != now.get(good, 0))
    return tuple(Holding(good, now.get(good, 0)) for good in moved)


def carry_out(table: Table, change: Change, outcome: Outcome) -> Step:
    """Never raises. An outcome fails to fit only where an entry before it was lost or edited."""
    try:
        return Step(change, table, _carried(table, outcome), outcome.refusal)
    except WaywornError as misfit:
        return Step(change, table, table, str(misfit))


def _carried(table: Table, outcome: Outcome) -> Table:
    if outcome.refusal:
        return table
    if outcome.rules and type(outcome.rules) is not type(table.rules):
        raise Refused("That belongs to another rule system.")
    if parts := _given(outcome, OF_THE_POT):
        table = table.with_pot(**parts)
    if parts := _given(outcome, OF_THE_TABLE):
        table = table.with_parts(**parts)
    for part, gone in BY_NAME.items():
        if (new := getattr(outcome, part)) or getattr(outcome, gone):
            names = {*getattr(outcome, gone), *(each.name for each in new)}
            others = (each for each in getattr(table, part) if each.name not in names)
            parts = {part: state.by_name((*others, *new))}
            table = replace(table, **parts)
    for food in outcome.foods:
        table = replace(table, foods=upserted(table.foods, food, lambda each: each.key))
    for share in outcome.shares:
        if share.sheet and share.track and share.who and not table.find(share.who):
            newcomer = Character(share.who, share.sheet, share.track)
            table = replace(table, characters=(*table.characters, newcomer))
        if parts := _given(share, OF_A_CHARACTER):
            table = table.with_character(share.who, **parts)
            table.check_game(table.character(share.who))
        for each in share.holds:
            by = each.amount - table.amount_of(share.who, each.good)
            table = table.with_more(share.who, each.good, by)
    for key in outcome.dropped:
        table = table.without_food(key)
    return table


def _given(parts: object, names: Sequence[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(parts, name)) is not None}


def sentence(taken: Iterable[Step]) -> str:
    return ". ".join(chain(*told(taken)))


def told(taken: Iterable[Step]) -> tuple[list[str], list[str]]:
    """The news and the routine of one tap. Points, rests and meals are told for all at once."""
    if not (taken := list(taken)):
        return [], []
    done, before, after = [s for s in taken if not s.refusal], taken[0].before, taken[-1].after
    points = [step.change for step in done if isinstance(step.change, Tired)]
    days = [(s.change, s.before, s.after) for s in done if isinstance(s.change, DaysFare)]
    is_party_rest = sum(isinstance(step.change, Rested) for step in done) > 1
    news, routine = list[str](), list(_party_rest(done) if is_party_rest else ())
    for step in taken:
        change = step.change
        if step.refusal:
            routine.append(step.line)
            continue
        if isinstance(change, DaysFare) or (is_party_rest and isinstance(change, Ate | Rested)):
            continue
        if isinstance(change, Tired):
            routine.append(tell_points(points, step.before, after))
            points = []
            continue
        is_night = is_party_rest and isinstance(change, ClockMoved)
        lines = endings(step.before, step.after) if is_night else [step.line]
        (news if change.is_news(step.before, step.after) else routine).extend(lines)
    unfed, eaten = tell_fare(days) if days else ([], [])
    return [*filter(None, (*news, *_pushed(before, after), *unfed))], [
        *filter(None, routine),
        *eaten,
    ]


def _pushed(before: Table, after: Table) -> Iterator[str]:
    at_brink = after.rules.at_brink
    were = {each.id for each in before.characters if at_brink(each.track)}
    names = [e.name for e in after.characters if at_brink(e.track) and e.id not in were]
    if names and not after.hides_tracks:
        yield f"{listed(names)} {'are' if names[1:] else 'is'} pushed to {after.rules.fall_word}"


def _party_rest(done: Sequence[Step]) -> Iterator[str]:
    """A night, or a month of them, would be too long to read out change by change."""
    before, after = done[0].before, done[-1].after
    rests = [step.change for step in done if isinstance(step.change, Rested)]
    elapsed = after.clock - before.clock
    length = f" for {duration(elapsed)}" if elapsed > 0 else ""
    sleepers = dict.fromkeys(each.who for each in rests)
    if any(each.rest.cut_short for each in rests):
        yield f"Camp ends after {duration(elapsed)}, too soon to restore anything"
    elif len(sleepers) >= len(after.present):
        yield f"The party rests{length}"
    else:
        yield f"{listed([after.name_of(who) for who in sleepers])} rest{length}"
    if not after.hides_tracks:
        yield f"Now: {by_standing(after, sleepers)}"
    if watch := dict.fromkeys(after.name_of(each.who) for each in rests if each.rest.shifts):
        yield f"{listed([*watch])} kept watch"
    if meals := sum(isinstance(step.change, Ate) for step in done):
        yield f"{counted(meals, 'meal')} eaten"
    yield from (undecided(after, who) for who in sleepers if undecided(before, who))
