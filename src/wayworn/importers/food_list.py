"""Food lists as CSV, in and out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from wayworn.errors import WaywornError
from wayworn.importers.cells import decimal_marks, quoted, tidy
from wayworn.importers.food_columns import HEADINGS, Column, columns_of, with_units
from wayworn.importers.pantry import by_any_name, name_key, new_food
from wayworn.rules.fields import options_of
from wayworn.rules.food import MOST_FOODS, Food, food_key
from wayworn.rules.words import listed
from wayworn.table.changes.base import Change
from wayworn.table.changes.supplies import FoodSaved
from wayworn.table.fold import attempt
from wayworn.table.state import Table

MOST_CHARACTERS = 4_000_000
MOST_COLUMNS = 200
HEADER_WITHIN = 50
TOTALS = r"(grand |sub-?)?totals?:?|sum"
# A name that a spreadsheet would run, or that would be read back as a totals row, is written
# behind an apostrophe. One that already has apostrophes there gains another.
GUARDED = re.compile(rf"'*([=+\-@＝＋－＠].*|{TOTALS})", re.IGNORECASE)

Row = tuple[int, list[str]]


class NoHeader(WaywornError):
    """The text may not be a food list at all."""


@dataclass(frozen=True)
class FoodList:
    # Only the fields that each row fills in, so that a list of prices changes only prices.
    rows: tuple[Mapping[str, Any], ...]
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, foods: Iterable[Food]) -> "FoodList":
        named = {name_key(food.name): food for food in foods}.values()
        return cls(tuple({name: getattr(f, name) for name in options_of(Food)} for f in named))

    @property
    def foods(self) -> tuple[Food, ...]:
        return tuple(Food(food_key(row["name"]), **row) for row in self.rows)

    def changes_for(self, table: Table) -> list[Change]:
        listed_here = {name_key(row["name"]) for row in self.rows}
        # A food that the list has under its present name is not also matched by its first.
        pantry = {
            key: food
            for key, food in by_any_name(table.foods).items()
            if key == name_key(food.name) or name_key(food.name) not in listed_here
        }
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


def read_food_list(text: str) -> FoodList:
    if len(text) > MOST_CHARACTERS:
        raise WaywornError(f"A food list holds at most {MOST_CHARACTERS:,} characters.")
    lines = io.StringIO(text, newline=None).readlines()
    separator, start, header, columns = _find_header(lines)
    rows = list(islice(_rows(lines, separator, start, header), 2 * MOST_FOODS))
    if rows and (measured := with_units(columns, rows[0][1])):
        columns, rows = measured, rows[1:]
    if len(rows) > MOST_FOODS + HEADER_WITHIN:
        raise _too_many()
    marks = decimal_marks((row[c.index] for _, row in rows for c in columns[1:]), separator)

    used = {column.index for column in columns}
    unused = [quoted(cell) for index, cell in enumerate(header) if cell and index not in used]
    notes = [f"Columns left out: {listed(unused)}."] if unused else []
    found: dict[str, tuple[int, dict[str, Any]]] = {}
    for line, row in rows:
        name = row[columns[0].index]
        if re.fullmatch(TOTALS, name, re.IGNORECASE) or (len(columns) > 1 and _alone(row, name)):
            notes.append(f"Line {line} is not a food, and is left out: {quoted(name)}.")
            continue
        try:
            fields = _fields(row, columns, marks)
        except WaywornError as fault:
            raise WaywornError(f"Line {line}: {str(fault).removesuffix('.')}.") from None
        first, earlier = found.setdefault(name_key(fields["name"]), (line, fields))
        if {**earlier, "name": ""} != {**fields, "name": ""}:
            raise WaywornError(f"Line {line}: {quoted(name)} is also on line {first}, and differs.")
        if blank := [column.field for column in columns if column.field not in fields]:
            notes.append(f"Line {line} gives no {listed(blank)} for {fields['name']}.")
    if not found:
        raise WaywornError(f"There are no foods under the header on line {start}.")
    if len(found) > MOST_FOODS:
        raise _too_many()
    return FoodList(tuple(fields for _, fields in found.values()), tuple(notes))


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


def _find_header(lines: Sequence[str]) -> tuple[str, int, list[str], list[Column]]:
    """The separator, line and cells of the early row that names the most columns."""
    candidates = []
    for separator in ",;\t":
        reader = csv.reader(lines[:HEADER_WITHIN], delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for row in reader:
                header = [tidy(cell) for cell in row[:MOST_COLUMNS]]
                if columns := columns_of(header):
                    candidates.append((separator, reader.line_num, header, columns))
    if not candidates:
        raise NoHeader('A food list needs a header row with a "name" column.')
    return max(candidates, key=lambda found: (len(found[3]), len(found[2])))


def _rows(lines: Sequence[str], separator: str, start: int, header: list[str]) -> Iterator[Row]:
    """Each row that holds anything, as wide as the header, with the line that it starts on."""
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    line, width = start + 1, len(header)
    try:
        for raw in reader:
            row = [tidy(cell) for cell in raw] if any(raw) else []
            if any(row[width:]):
                raise WaywornError(
                    f"Line {line} has more cells than the header. "
                    f"Put quotes round any value that holds {separator!r}."
                )
            if any(row) and row != header:
                yield line, row + [""] * (width - len(row))
            line = start + reader.line_num + 1
    except csv.Error as fault:
        raise WaywornError(f"Line {line} has a stray quote or too long a cell: {fault}.") from None


def _fields(row: Sequence[str], columns: Sequence[Column], marks: Sequence[str]) -> dict[str, Any]:
    name = row[columns[0].index]
    name = name.removeprefix("'") if GUARDED.fullmatch(name) else name
    options_of(Food)["name"].check(name)
    given = [column for column in columns[1:] if row[column.index] or column.field == "ration"]
    return {"name": name, **{each.field: each.read(row[each.index], marks) for each in given}}
