"""Food lists as CSV, in and out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from wayworn.errors import WaywornError
from wayworn.games import SYSTEMS
from wayworn.importers.cells import decimal_marks, quoted, tidy
from wayworn.importers.food_columns import HEADINGS, Column, columns_of, with_units
from wayworn.importers.pantry import name_key, new_food
from wayworn.rules.fields import options_of
from wayworn.rules.food import MOST_FOODS, Food, food_key
from wayworn.rules.words import coins, listed
from wayworn.table.changes.base import Change
from wayworn.table.changes.supplies import FoodSaved
from wayworn.table.fold import attempt
from wayworn.table.state import Table

MOST_CHARACTERS = 4_000_000
MOST_COLUMNS = 200
HEADER_WITHIN = 50
# A preview has only so many lines, so further bad rows share one.
MOST_EXPLAINED = 40
TOTALS = r"(grand |sub-?)?totals?:?|sum"
# A name that a spreadsheet would run, or that would be read back as a totals row, is written
# behind an apostrophe. One that already has apostrophes there gains another.
GUARDED = re.compile(rf"'*([=+\-@＝＋－＠].*|{TOTALS})", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    # As many as the header has.
    cells: list[str]
    # Why they could not be told apart.
    fault: str = ""


class NoHeader(WaywornError):
    """The text may not be a food list at all."""


@dataclass(frozen=True)
class FoodList:
    # Only the fields that each row fills in, so that a list of prices changes only prices.
    rows: tuple[Mapping[str, Any], ...]
    notes: tuple[str, ...] = ()
    # Its file was in a local code page, which was taken to be the Western one.
    is_western: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, foods: Iterable[Food]) -> "FoodList":
        named = {name_key(food.name): food for food in foods}.values()
        return cls(tuple({name: getattr(f, name) for name in options_of(Food)} for f in named))

    @property
    def foods(self) -> tuple[Food, ...]:
        return tuple(Food(food_key(row["name"]), **row) for row in self.rows)

    def changes_for(self, table: Table) -> list[Change]:
        pantry = {name_key(food.name): food for food in table.foods}
        taken = {food.key for food in table.foods}
        changes: list[Change] = []
        for row, food in zip(self.rows, self.foods, strict=True):
            if known := pantry.get(name_key(food.name)):
                if (updated := replace(known, **{**row, "name": known.name})) != known:
                    changes.append(FoodSaved(updated))
            else:
                food = new_food(food, taken)
                taken.add(food.key)
                changes.append(FoodSaved(food))
        attempt(table, changes)
        return changes


def read_food_list(text: str, coin: str | None = None) -> FoodList:
    """`coin` is the table's only coin, if it has one. With no table, it is any game's usual one."""
    if len(text) > MOST_CHARACTERS:
        raise WaywornError(f"A food list holds at most {MOST_CHARACTERS:,} characters.")
    own_coins = [rules().only_coin for rules in SYSTEMS.values()] if coin is None else [coin]
    lines = io.StringIO(text, newline=None).readlines()
    separator, start, header, columns = _find_header(lines, own_coins)
    rows = list(islice(_rows(lines, separator, start, header), 2 * MOST_FOODS))
    if rows and not rows[0].fault and (measured := with_units(columns, rows[0].cells)):
        columns, rows = measured, rows[1:]
    if len(rows) > MOST_FOODS + HEADER_WITHIN:
        raise _too_many()
    numbers = (row.cells[c.index] for row in rows if not row.fault for c in columns[1:])
    marks = decimal_marks(numbers, separator)

    used = {c.index for c in columns} | {index for c in columns for index, _ in c.beside}
    unused = [quoted(cell) for index, cell in enumerate(header) if cell and index not in used]
    notes = [f"Columns left out: {listed(unused)}."] if unused else []
    found: dict[str, tuple[int, dict[str, Any]]] = {}
    faults: list[tuple[str, str]] = []
    for row in rows:
        name = row.cells[columns[0].index]
        is_alone = len(columns) > 1 and not row.fault and _alone(row.cells, name)
        if is_alone or re.fullmatch(TOTALS, name, re.IGNORECASE):
            notes.append(f"Line {row.line} is not a food, and is left out: {quoted(name)}.")
            continue
        try:
            fields, remarks = _fields(row, columns, marks, coin or "")
            first, earlier = found.setdefault(name_key(fields["name"]), (row.line, fields))
            if {**earlier, "name": ""} != {**fields, "name": ""}:
                raise WaywornError(f"it is also on line {first}, and differs")
            notes += remarks
        except WaywornError as fault:
            which = f"Line {row.line}" + f" ({quoted(name)})" * bool(name)
            faults.append((which, str(fault).removesuffix(".")))
    if not found:
        why = "No food could be read. {}: {}.".format(*faults[0]) if faults else ""
        raise WaywornError(why or f"There are no foods under the header on line {start}.")
    if len(found) > MOST_FOODS:
        raise _too_many()
    return FoodList(tuple(fields for _, fields in found.values()), (*_left_out(faults), *notes))


def _left_out(faults: Sequence[tuple[str, str]]) -> Iterator[str]:
    yield from (f"{which} is left out: {why}." for which, why in faults[:MOST_EXPLAINED])
    if others := [which for which, _ in faults[MOST_EXPLAINED:]]:
        yield f"These cannot be read either, and are left out: {', '.join(others)}."


def foods_csv(foods: Sequence[Food]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    # The last column is only for a pantry that holds more than food.
    width = len(HEADINGS) - all(food.use == "food" for food in foods)
    writer.writerow([names[0] for names in HEADINGS.values()][:width])
    for food in foods:
        name = tidy(food.name)
        guard = "'" if GUARDED.fullmatch(name) else ""
        numbers = food.restores, food.minutes, food.weight, food.price
        writer.writerow([guard + name, *numbers, "yes" if food.ration else "no", food.use][:width])
    # Without a byte-order mark, Excel takes the file for a local encoding.
    return sheet.getvalue().encode("utf-8-sig")


def _too_many() -> WaywornError:
    return WaywornError(f"A food list holds at most {MOST_FOODS:,} foods.")


def _alone(row: Sequence[str], name: str) -> bool:
    return bool(name) and sum(map(bool, row)) == 1


def _find_header(
    lines: Sequence[str], own_coins: Sequence[str]
) -> tuple[str, int, list[str], list[Column]]:
    """The separator, line and cells of the early row that names the most columns."""
    candidates = []
    for separator in ",;\t|":
        reader = csv.reader(lines[:HEADER_WITHIN], delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for row in reader:
                header = [tidy(cell) for cell in row[:MOST_COLUMNS]]
                if columns := columns_of(header, own_coins):
                    candidates.append((separator, reader.line_num, header, columns))
    if not candidates:
        raise NoHeader('A food list needs a header row with a "name" column.')
    return max(candidates, key=lambda found: (len(found[3]), len(found[2])))


def _rows(lines: Sequence[str], separator: str, start: int, header: list[str]) -> Iterator[Row]:
    """Each row that holds anything, with the line that it starts on."""
    width = len(header)
    for line, raw, fault in _records(lines, separator, start):
        row = [tidy(cell) for cell in raw] if any(raw) else []
        if any("\n" in cell and "\t" in cell for cell in raw):
            fault = "it has a stray quote, which takes in the lines under it"
        if any(row[width:]):
            fault = fault or (
                "it has more cells than the header. "
                f"Put quotes round any value that holds {separator!r}"
            )
        if any(cell.strip("-:") for cell in row) and row != header:
            yield Row(line, row + [""] * (width - len(row)), fault)


def _records(
    lines: Sequence[str], separator: str, start: int
) -> Iterator[tuple[int, list[str], str]]:
    """A stray quote spoils only its own line: reading starts again under it."""
    at = start
    while at < len(lines):
        rest = map(lines.__getitem__, range(start := at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for raw in reader:
                yield at + 1, raw, ""
                at = start + reader.line_num
        except csv.Error:
            raw = lines[at].split(separator)
            # Copied cells keep their own quotes as they are, as in: "Best" ale.
            is_plain = all(cell.count('"') % 2 == 0 for cell in raw)
            at += 1
            yield at, raw, "" if is_plain else "it has a stray quote"


def _fields(
    row: Row, columns: Sequence[Column], marks: Sequence[str], coin: str
) -> tuple[dict[str, Any], list[str]]:
    """What the row gives, and what should be said of it."""
    if row.fault:
        raise WaywornError(row.fault)
    name = row.cells[columns[0].index]
    name = name.removeprefix("'") if GUARDED.fullmatch(name) else name
    options_of(Food)["name"].check(name)
    fields: dict[str, Any] = {"name": name}
    notes = []
    for column in columns[1:]:
        if cell := column.read(column.text_in(row.cells), marks):
            fields[column.field] = cell.value
            if cell.is_rounded:
                price = f"{cell.value:,} {coin}" if coin else coins(int(cell.value))
                notes.append(f"Line {row.line}: the price of {name} is rounded to {price}.")
    # Many lists mark only their rations, so a blank there is not worth a note.
    if blank := [c.field for c in columns if c.field not in fields and c.field != "ration"]:
        notes.append(f"Line {row.line} gives no {' or '.join(blank)} for {name}.")
    return fields, notes
