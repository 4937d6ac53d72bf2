"""The columns of a food list: what each may be called, and how its cells are read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import get_args

from wayworn.errors import WaywornError
from wayworn.importers import cells
from wayworn.importers.cells import quoted
from wayworn.rules.fields import options_of
from wayworn.rules.food import Food, Use

# For each field of a food, the headings that name it, surest first.
HEADINGS = {
    "name": ("name", "food name", "item name", "food", "foods", "food item", "item", "dish"),
    "restores": ("restores", "restore", "restored", "fatigue restored", "restores fatigue",
                 "fatigue", "fatigue removed", "recovers", "recovery"),
    "minutes": ("minutes", "minutes to eat", "mins", "min", "time to eat", "eating time", "time"),
    "weight": ("weight", "wt", "mass", "lb", "lbs", "pounds"),
    "price": ("price", "cost", "value", "cp", "copper"),
    "ration": ("ration", "rations", "is ration", "daily ration", "a day s ration"),
    "use": ("used as",),
}  # fmt: skip
UNITS = {
    "restores": cells.POINTS,
    "minutes": cells.MINUTES,
    "weight": cells.POUNDS,
    "price": cells.COPPER,
}
EXAMPLES = {"restores": "2", "minutes": "5", "weight": "0.5 or 8 oz", "price": "50 or 5 sp"}
YES = ("yes", "y", "true", "1", "x", "✓", "ration")
NO = ("no", "n", "false", "0", "-", "")


@dataclass(frozen=True)
class Column:
    field: str
    index: int
    # The unit of a number that names none, as in a heading "Price (gp)".
    unit: str = ""

    @property
    def units(self) -> cells.Units:
        return UNITS.get(self.field, {})

    def read(self, text: str, marks: Sequence[str]) -> bool | int | float | str:
        if self.field == "use":
            if text.casefold() not in (uses := get_args(Use)):
                raise WaywornError(f"used as must be one of {', '.join(uses)}, not {quoted(text)}")
            return text.casefold()
        if self.field == "ration":
            if text.casefold() not in YES + NO:
                raise WaywornError(f"ration must be yes or no, not {quoted(text)}")
            return text.casefold() in YES
        if self.unit and self.unit not in self.units:
            raise WaywornError(f"{self.field} cannot be measured in {quoted(self.unit)}")
        bare = self.units.get(self.unit, Fraction(1))
        found = (cells.amount(text, mark, self.units, bare) for mark in marks)
        readings = sorted({reading for reading in found if reading is not None})
        if not readings:
            example = EXAMPLES[self.field]
            raise WaywornError(f"{self.field} must be an amount like {example}, not {quoted(text)}")
        fitting = [reading for reading in readings if not self._fault(reading)]
        if not fitting:
            raise WaywornError(f"{self.field} {self._fault(readings[0])}, not {quoted(text)}")
        if len(fitting) > 1:
            raise WaywornError(
                f"{self.field} {quoted(text)} could hold a decimal mark or a thousands mark: "
                "write it without a thousands mark, and with at most two decimals"
            )
        return float(fitting[0]) if self.field == "weight" else int(fitting[0])

    def _fault(self, reading: Fraction) -> str:
        if self.field != "weight" and reading.denominator != 1:
            return f"must be a whole number{' of copper' if self.field == 'price' else ''}"
        span = options_of(Food)[self.field].span
        return span.fault(float(reading)) if span else ""


def columns_of(row: Sequence[str]) -> list[Column]:
    """The columns that this row names, if it could be the header. The name comes first."""
    columns = []
    for field, headings in HEADINGS.items():
        named = [
            (headings.index(words), index, unit)
            for index, cell in enumerate(row)
            for words, unit in _splits(cell, field)
            if words in headings
        ]
        if named:
            columns.append(Column(field, *min(named)[1:]))
        elif field == "name":
            break
    return columns


def with_units(columns: Sequence[Column], row: Sequence[str]) -> list[Column] | None:
    """The columns with this row's units, if it is a row of units under the header."""
    words = [" ".join(_words(row[column.index])) for column in columns]
    if words[0] or any(re.search(r"\d", word) for word in words):
        return None
    return [
        replace(column, unit=word) if word and column.field in ("weight", "price") else column
        for column, word in zip(columns, words, strict=True)
    ]


def _words(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+", cell[:100].casefold())


def _splits(cell: str, field: str) -> list[tuple[str, str]]:
    """A heading as it stands, or as words and a unit: "price_gp", "Weight in kg", "Cost (gp)"."""
    label, _, remark = cell.partition("(")
    words, units = _words(label), UNITS.get(field, {})
    # An unknown unit of weight or coin is kept, to be refused rather than misread.
    aside = [word for word in _words(remark) if word not in ("in", "each")]
    unknown = " ".join(aside) if field in ("weight", "price") else ""
    splits = [(" ".join(words), next((word for word in aside if word in units), unknown))]
    if words and words[-1] in units:
        splits.append((" ".join(words[:-1]).removesuffix(" in"), words[-1]))
    return splits
