"""A GM's lists to roll on, read from text as it was pasted."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from wayworn.errors import WaywornError
from wayworn.rules.dice import NOTATION, Handful
from wayworn.rules.fields import UNPRINTABLE, Ask, Name, Span, Wire
from wayworn.rules.list_cells import as_tabbed
from wayworn.rules.words import counted

MOST_LISTS = 200
MOST_RESULTS = 1_000
LONGEST_RESULT = 300
LONGEST_TEXT = 320_000

_RULED = re.compile(r"[|:\s]*[-=_*]{3}[-=_*|:\s]*|\|[-:|\s]*-[-:|\s]*")
_BULLET = re.compile(r"[-*+•·–—▪◦‣●]\s+|[•▪◦‣●]")
_RANGE = (
    r"(\d{1,4})(?:(?:\s?[-–—−‑]\s?| to |(?:, \d{1,4})*, (?=\d+[:.\t]))(\d{1,4})"
    r"|\+| or (?:less|more|lower|higher))?"
)
# A number is plainly a line's own if one of these follows it. After a space it may be a count.
_MARKED = r"\s*(?:\t|[.):](?!\d+ )|[,;](?!\d{3})| [-–—] |  |$)"
_NUMBERED = re.compile(rf"[(\[]?{_RANGE}\]?(?:({_MARKED})|\s)(.*)")
_A_TITLE = re.compile(
    r"(?i).*:|(?!no |an? ).*\b(encounters|table|list|results|wandering monsters)\b(\W+\d*d\d+\W*)?"
    r"|(roll )?\d*d[\d%]+([\s:]+(encounter|weather|event|hazard)s?)?"
)
_ENDS_IN_DICE = re.compile(r"\(\d*d[\d%]+[-+\d]*\)$")


@dataclass(frozen=True)
class NamedList:
    """Kept as it was typed, so that it can be edited as such."""

    name: Annotated[Name, Wire(1), Ask("Name")]
    text: Annotated[str, Span(1, LONGEST_TEXT, multiline=True), Wire(2)]


@dataclass(frozen=True)
class RollList:
    handful: Handful
    # The lowest total of each result, in order.
    starts: tuple[int, ...]
    results: tuple[str, ...]
    title: str = ""

    @property
    def dice(self) -> str:
        return str(self.handful)

    def chance(self, holds: Callable[[str], bool]) -> Fraction:
        """Of a result for which this holds."""
        if all(map(holds, self.results)):
            return Fraction(1)
        ways = self.handful.ways
        return Fraction(sum(ways[total] for total in ways if holds(self.at(total))), ways.total())

    def at(self, total: int) -> str:
        if total not in self.handful.totals:
            raise WaywornError(f"{self.dice} cannot roll {total}.")
        return self.results[bisect_right(self.starts, total) - 1]


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    is_heading: bool = False
    is_bulleted: bool = False
    is_indented: bool = False
    # If it starts with a number or a range: those, what follows, and whether a mark parts them.
    low: int | None = None
    high: int = 0
    rest: str = ""
    is_marked: bool = False

    def fault(self, what: str) -> WaywornError:
        return WaywornError(f"Line {self.number:,} {what}.")


def tidied(text: str) -> str:
    """With one kind of line end, and nothing in it that cannot be seen."""
    lines = re.sub("[\ufeff\u200b]|\x1b\\[[0-9;]*m", "", text).replace("\xa0", " ").splitlines()
    return "\n".join("\t".join(UNPRINTABLE.sub(" ", c) for c in e.split("\t")) for e in lines)


@lru_cache(maxsize=16)
def parse(text: str) -> RollList:
    """Raises a WaywornError that names the line at fault."""
    too_many = WaywornError(f"A list holds at most {MOST_RESULTS:,} lines.")
    if len(text) > LONGEST_TEXT:
        raise WaywornError(
            f"A list holds at most {MOST_RESULTS:,} lines, and {LONGEST_TEXT:,} characters."
        )
    typed = [(n, line) for n, line in enumerate(tidied(text).split("\n"), 1) if line.strip()]
    if len(typed) > 3 * MOST_RESULTS:
        raise too_many
    lines = list(_lines(as_tabbed(typed)))
    headings, body = _numbered(lines) if _is_numbered(lines) else _bare(lines)
    if len(body) > MOST_RESULTS:
        raise too_many
    if not body:
        raise WaywornError("The list is empty. Give it one result a line.")
    named = next((each for each in reversed(headings) if Handful.named_in(each.text)), None)
    handful = Handful.named_in(named.text) if named else None
    if body[0].low is None:
        handful = handful or Handful((len(body),))
        if named and len(handful.totals) != len(body):
            wanted = counted(len(handful.totals), "result")
            raise named.fault(f"names {handful}, which needs {wanted}, not {len(body):,}")
        body = [
            replace(line, low=total, high=total, rest=line.text)
            for line, total in zip(body, handful.totals, strict=True)
        ]
    body.sort(key=lambda line: line.low or 0)
    handful = _fitted(body, handful)
    return RollList(
        handful, tuple(line.low or 0 for line in body), tuple(map(_result, body)), _title(headings)
    )


def _lines(typed: Sequence[tuple[int, str]]) -> Iterator[_Line]:
    columns = 0
    # Where a dash parts a number from its result, "4 - 3 bats" is no range.
    dashed = [m[1] for _, line in typed if (m := re.match(r"\s*\d+ [-–—] (\S)", line))]
    is_dashed = 2 * sum(map(str.isdecimal, dashed)) <= len(dashed)
    for place, (number, line) in enumerate(typed):
        text = line.strip().replace("**", "").replace("__", "")
        if _RULED.fullmatch(line.strip()[:200]) or text.startswith("```"):
            continue
        below = typed[place + 1][1].strip()[:200] if place + 1 < len(typed) else ""
        is_heading = text.startswith("#") or (place < 4 and bool(_RULED.fullmatch(below)))
        bullet = _BULLET.match(text)
        text = text[bullet.end() :] if bullet else text.lstrip("# ")
        cells = [cell.strip() for cell in re.split(r"\t|(?<!\\)\|", text.strip("|"))]
        # A book's table is often set in two halves, side by side.
        if len(cells) > 3 and cells[0] == cells[len(cells) // 2] and not cells[0].isdecimal():
            columns = columns or len(cells) // 2
        for half in (cells[:columns], cells[columns:]) if columns else (cells,):
            if any(half):
                plain = "\t".join(filter(None, half)).replace("\\|", "|")
                plain = re.sub(r"^(\d+) [-–—] ", r"\1\t", plain) if is_dashed else plain
                found = _Line(number, plain, is_heading, bool(bullet), line[0].isspace())
                yield found if is_heading and not plain[0].isdecimal() else _with_range(found)


def _with_range(line: _Line) -> _Line:
    if not (found := _NUMBERED.fullmatch(line.text[: 3 * LONGEST_RESULT])):
        return line
    first, last = found[1], found[2] or found[1]
    # On percentile dice 00 is 100, and on a d10 0 is 10.
    high = int(last) or 10 ** len(last)
    low = int(first) if found[2] else high
    return replace(line, low=low, high=high, rest=found[4], is_marked=found[3] is not None)


def _is_numbered(lines: Sequence[_Line]) -> bool:
    first = next((n for n, line in enumerate(lines) if line.low is not None), len(lines))
    numbered = [line for line in lines if line.low is not None]
    if not numbered or 2 * len(numbered) < len(lines) - min(first, 3):
        return False
    if any(line.is_marked for line in numbered):
        return True
    # "2 orcs" and "1-6 goblins" may be counts, so those have to run in order to be numbers.
    steps = [(b.low or 0) - a.high for a, b in pairwise(numbered)]
    rises = all((a.low or 0) < (b.low or 0) for a, b in pairwise(numbered))
    has_a_slip = rises and 3 * len(numbered) > 2 * len(lines) and sum(n < 1 for n in steps) < 2
    return bool(steps) and (has_a_slip or 2 * steps.count(1) >= len(steps))


def _numbered(lines: Sequence[_Line]) -> tuple[list[_Line], list[_Line]]:
    headings: list[_Line] = []
    body: list[_Line] = []
    last = max(line.number for line in lines if line.low is not None)
    for line in lines:
        if line.low is not None:
            body.append(line)
        elif not body:
            headings.append(line)
        elif line.number > last and (line.is_bulleted or re.match("(?i)[*†]|note", line.text)):
            # A footnote.
            break
        elif line.is_indented or line.text[0].islower() or not body[-1].rest:
            # A page wrapped it.
            body[-1] = replace(body[-1], rest=f"{body[-1].rest} {line.text}")
        elif not (line.is_heading or any(line.text == each.text for each in headings)):
            raise line.fault("has no number, and the lines above it do")
    if len(body) > 1 and all((line.low, line.high) == (1, 1) for line in body):
        # Markdown lets every item be numbered 1.
        return headings, [_Line(line.number, line.rest) for line in body]
    if body[0].low != 0 and (body[0].high, body[-1].high) in ((100, 99), (10, 9)):
        # It counts from nothing.
        body[0] = replace(body[0], low=0, high=0)
    return headings, body


def _bare(lines: Sequence[_Line]) -> tuple[list[_Line], list[_Line]]:
    bulleted = next((n for n, line in enumerate(lines[:4]) if line.is_bulleted), 0)
    above = max([bulleted, *(n + 1 for n, line in enumerate(lines[:4]) if line.is_heading)])
    if len(lines) > above + 2:
        first, second, third = lines[above : above + 3]
        stands_apart = second.number - first.number > third.number - second.number
        # "Goblins (2d4)" is a result, among others like it.
        with_dice = [line for line in lines[above:] if _ENDS_IN_DICE.search(line.text[-20:])]
        is_worded_so = _A_TITLE.fullmatch(first.text[:LONGEST_RESULT]) or with_dice == [first]
        above += not first.is_bulleted and bool(is_worded_so or (stands_apart and not above))
    results = (line for line in lines[above:] if not line.is_heading)
    return list(lines[:above]), [replace(line, low=None) for line in results]


def _fitted(body: Sequence[_Line], named: Handful | None) -> Handful:
    """The dice that give each line's numbers, and no others."""
    low, high = body[0].low or 0, max(line.high for line in body)
    handful = named or Handful.spanning(low, high)
    if handful and low == 0 and handful.totals == range(1, high + 2):
        handful = replace(handful, bonus=-1)
    if not handful:
        raise body[0].fault(f"starts at {low}, and no dice give {low} to {high}")
    totals, place = handful.totals, 0
    for earlier, line in zip((None, *body), body, strict=False):
        start = line.low or 0
        if line.high < start:
            raise line.fault(f"runs backwards, from {start} to {line.high}")
        if earlier and start <= earlier.high:
            later, other = sorted((line, earlier), key=lambda each: -each.number)
            raise later.fault(f"overlaps line {other.number:,}: both have {start}")
        if stray := [total for total in (start, line.high) if total not in totals]:
            raise line.fault(f"has {stray[0]}, which {handful} cannot roll")
        if start != totals[place]:
            raise line.fault(f"leaves a gap: nothing has {totals[place]}")
        place = totals.index(line.high) + 1
    if place < len(totals):
        raise body[-1].fault(f"leaves a gap: {handful} can roll {totals[place]}")
    return handful


def _result(line: _Line) -> str:
    cells = (" ".join(cell.split()) for cell in line.rest.split("\t"))
    # A dash may follow the number, and a spreadsheet quotes a cell that holds a comma.
    text = re.sub(r'^[-–—] (.*)|^"([^"]*)"$', r"\1\2", ", ".join(filter(None, cells)))
    if not text:
        raise line.fault("has a number, but no result")
    if len(text) > LONGEST_RESULT:
        raise line.fault(f"is longer than {LONGEST_RESULT} characters")
    return text


def _title(headings: Sequence[_Line]) -> str:
    if not headings or "\t" in headings[0].text:
        return ""
    return " ".join(NOTATION.sub("", headings[0].text).replace("()", "").split()).strip(":,- ")[:60]
