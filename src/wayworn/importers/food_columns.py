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
# As in "Cost per day", which is still the cost of one.
PER = rf"(?i)\b(?:per (?!(?:\d+|{cells.BULK})\b)\w+|each\b)"
OTHER_TIMES = re.compile(r"(?:h|hr|hour|turn|round|s|sec|second|day)s?")
UNIT_HEADINGS = ("unit", "units", "coin", "currency", "denomination")
EXAMPLES = {"restores": "2", "minutes": "5", "weight": "0.5 or 8 oz", "price": "50 or 5 sp"}
DASHES = ("-", "--", "---", "–", "—", "―", "−", "‒")
YES = ("yes", "y", "true", "1", "x", "✓", "✔", "✔\ufe0f", "☑", "✅", "ration")
NO = ("no", "n", "false", "0", "✗", "✘", "☐", "❌", *DASHES)
NOTHING = {
    "restores": ("none", "nil", "nothing", "no", *DASHES),
    "weight": ("none", "nil", "nothing", "negligible", "neg", "weightless", *DASHES),
    "price": ("free", "nil", "nothing"),
}
NOT_GIVEN = ("", "n/a", "na", "?", "none", "null", "unknown", "tbd", *DASHES)


@dataclass(frozen=True)
class Cell:
    value: bool | int | float | str
    is_rounded: bool = False


@dataclass(frozen=True)
class Column:
    field: str
    index: int
    # The unit of a number that names none, as in a heading "Price (gp)".
    unit: str = ""
    # What the table calls its only coin.
    coins: Sequence[str] = ()
    # Of a price spread over several columns: the others, each with its coin or else naming one.
    beside: tuple[tuple[int, str], ...] = ()

    def text_in(self, row: Sequence[str]) -> str:
        own = row[self.index]
        if any(coin for _, coin in self.beside):
            parts = ((row[index], coin) for index, coin in (*self.beside, (self.index, self.unit)))
            return " ".join(f"{text} {coin}" for text, coin in parts if text not in NOT_GIVEN)
        coins = (row[index] for index, _ in self.beside if row[index].casefold() in cells.COPPER)
        return " ".join((own, *coins)) if own[-1:].isdecimal() else own

    @property
    def units(self) -> cells.Units:
        return UNITS.get(self.field, {})

    def read(self, text: str, marks: Sequence[str]) -> Cell | None:
        """None if the cell says nothing."""
        word = text.casefold().rstrip(".*")
        if self.field == "ration" and word in YES + NO:
            return Cell(word in YES)
        if word in NOTHING.get(self.field, ()):
            return Cell(0.0 if self.field == "weight" else 0)
        if word in NOT_GIVEN:
            return None
        if self.field == "ration":
            raise WaywornError(f"ration must be yes or no, not {quoted(text)}")
        if self.field == "use":
            if word not in (uses := get_args(Use)):
                raise WaywornError(f"used as must be one of {', '.join(uses)}, not {quoted(text)}")
            return Cell(word)
        number = self._amount(text, marks)
        if self.field == "weight":
            return Cell(float(number))
        return Cell(cells.whole_coins(number), number.denominator != 1)

    def _amount(self, text: str, marks: Sequence[str]) -> Fraction:
        if self.unit and self.unit not in self.units:
            raise WaywornError(f"{self.field} cannot be measured in {quoted(self.unit)}")
        bare, plain = self.units.get(self.unit, Fraction(1)), cells.in_copper(text, self.coins)
        found = (cells.amount(plain, mark, self.units, bare) for mark in marks)
        readings = sorted({reading for reading in found if reading is not None})
        if not readings:
            example = EXAMPLES[self.field]
            raise WaywornError(f"{self.field} must be an amount like {example}, not {quoted(text)}")
        fitting = [reading for reading in readings if not self._fault(reading)]
        if not fitting:
            raise WaywornError(f"{self.field} {self._fault(readings[0])}, not {quoted(text)}")
        if self.field == "price" and bare == 1 and not re.search("[a-z]", plain.replace("cp", "")):
            # "1.200" is far likelier to be 1,200 coins than a coin and a fifth.
            fitting = [reading for reading in fitting if reading.denominator == 1] or fitting
        if len(fitting) > 1:
            raise WaywornError(
                f"{self.field} {quoted(text)} could hold a decimal mark or a thousands mark: "
                "write it without a thousands mark, and with at most two decimals"
            )
        return fitting[0]

    def _fault(self, reading: Fraction) -> str:
        if self.field not in ("weight", "price") and reading.denominator != 1:
            return "must be a whole number"
        span = options_of(Food)[self.field].span
        return span.fault(float(reading)) if span else ""


def columns_of(row: Sequence[str], coins: Sequence[str]) -> list[Column]:
    """The columns that this row names, if it could be the header. The name comes first."""
    columns = []
    for field, headings in HEADINGS.items():
        own = coins if field == "price" else ()
        named = [
            (headings.index(words), index, unit)
            for index, cell in enumerate(row)
            for words, unit in _splits(cells.in_copper(cell, own), field)
            if words in headings
        ]
        if named:
            column = Column(field, *min(named)[1:], own)
            columns.append(_with_coin_columns(column, row) if field == "price" else column)
        elif field == "name":
            break
    return columns


def _with_coin_columns(price: Column, header: Sequence[str]) -> Column:
    """As in GP, SP, CP; or Cost, Unit."""
    words = {index: " ".join(_words(cell)) for index, cell in enumerate(header)}
    if (own := words.pop(price.index)) in cells.COPPER:
        coins = tuple((index, word) for index, word in words.items() if word in cells.COPPER)
        return replace(price, unit=own, beside=coins)
    return replace(price, beside=tuple((at, "") for at in words if words[at] in UNIT_HEADINGS))


def with_units(columns: Sequence[Column], row: Sequence[str]) -> list[Column] | None:
    """The columns with this row's units, if it is a row of units under the header."""
    words = [" ".join(_words(cells.in_copper(row[c.index], c.coins))) for c in columns]
    if row[columns[0].index] not in ("", *DASHES) or any(re.search(r"\d", word) for word in words):
        return None
    return [
        replace(column, unit=word) if word and column.field in ("weight", "price") else column
        for column, word in zip(columns, words, strict=True)
    ]


def _words(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+", cell[:100].casefold())


def _splits(cell: str, field: str) -> list[tuple[str, str]]:
    """A heading as it stands, or as words and a unit: "price_gp", "Weight in kg", "Cost (gp)"."""
    label, _, remark = cell.replace("[", "(").partition("(")
    words, units = _words(re.sub(PER, "", label)), UNITS.get(field, {})
    # An unknown unit of weight or coin is kept, to be refused rather than misread.
    aside = [word for word in _words(re.sub(PER, "", remark)) if word not in ("in", "each")]
    is_measured = field in ("weight", "price") or any(map(OTHER_TIMES.fullmatch, aside))
    unknown = " ".join(aside) * is_measured
    if field == "price" and "per" in (everything := [*words, *aside]):
        # A price for many is refused too.
        at = everything.index("per")
        return [(" ".join(words[:at]), " ".join(everything[at:]))]
    splits = [(" ".join(words), next((word for word in aside if word in units), unknown))]
    if words and words[-1] in units:
        splits.append((" ".join(words[:-1]).removesuffix(" in"), words[-1]))
    return splits
