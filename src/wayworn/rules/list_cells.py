"""A list copied from a spreadsheet or a CSV file, as rows of tabs that start with their numbers."""

import csv
import re

from wayworn.rules.dice import Handful

_DICE = re.compile(r"(?i)\d*d[\d%]+")
_ROLL = re.compile(r"(?i)roll|(?:roll )?\d*d[\d%]+")
_RANGE = re.compile(r"(\d{1,4})(?: ?[-–—] ?(\d{1,4}))?")
_ALL_QUOTED = re.compile(r'"(?:[^"]|"")*"(?:[,;]"(?:[^"]|"")*")+')

Typed = list[tuple[int, str]]


def as_tabbed(typed: Typed) -> Typed:
    """Anything that is not plainly a table is left alone, since results hold commas too."""
    typed = [(number, line) for number, line in typed if line.strip(",; \t")]
    is_quoted = all(_ALL_QUOTED.fullmatch(line) for _, line in typed)
    for separator in "\t,;":
        rows = _rows(typed, separator)
        if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
            continue
        at = next((n for n in range(1, len(rows[0])) if _is_the_roll([r[n] for r in rows])), 0)
        if at or (separator != "\t" and (is_quoted or _ROLL.fullmatch(rows[0][0]))):
            return [
                (number, "\t".join([row[at], *row[:at], *row[at + 1 :]]))
                for (number, _), row in zip(typed, rows, strict=True)
            ]
    return typed


def _rows(typed: Typed, separator: str) -> list[list[str]]:
    try:
        read = (next(csv.reader([line], delimiter=separator, strict=True)) for _, line in typed)
        return [[cell.strip() for cell in row] for row in read]
    except csv.Error:
        return []


def _is_the_roll(column: list[str]) -> bool:
    """Headed by dice, with each of their totals under it in order. Others hold how many appear."""
    handful = Handful.named_in(column[0]) if _DICE.fullmatch(column[0]) else None
    if not handful:
        return False
    wanted = handful.totals[0]
    for cell in column[1:]:
        if not (found := _RANGE.fullmatch(cell)) or int(found[1]) != wanted:
            return False
        wanted = (int(last := found[2] or found[1]) or 10 ** len(last)) + 1
    return wanted == handful.totals[-1] + 1
