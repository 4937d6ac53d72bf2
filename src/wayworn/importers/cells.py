"""Names and amounts, as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

Units = Mapping[str, Fraction]


def _units(*sizes: tuple[str, int | str]) -> Units:
    return {name: Fraction(size) for names, size in sizes for name in names.split()}


COPPER = _units(
    ("cp c copper coppers", 1),
    ("sp s silver", 10),
    ("ep electrum", 50),
    ("gp g gold", 100),
    ("pp platinum", 1000),
)
POUNDS = _units(
    ("lb lbs pound pounds", 1),
    ("oz ounce ounces", "1/16"),
    ("kg kgs kilo kilos kilogram kilograms", "2.20462"),
    ("g gram grams", "0.00220462"),
)
MINUTES = _units(("m min mins minute minutes", 1))
POINTS = _units(("pt pts point points fatigue", 1))

COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff]")
# An amount and its unit, if it has one. Several add up, as in "1 gp 5 sp".
TERM = re.compile(r"(-?[\d.,][\d.,'’/ ]*(?:e-\d{1,3}|e\+?\d{1,2})?) ?(?:([a-z]+)\.?,?)? ?")
FRACTION = re.compile(r"(?:(\d+) )?(\d+)/([1-9]\d*)")
LONGEST_AMOUNT = 60
_UNIT = "|".join((*COPPER, *POUNDS, *MINUTES))
# A price for one of these is not the price of one.
BULK = "dozen|doz|pair|score|gross|ten|hundred|thousand|week|wk|tenday|fortnight|month|year"
# What price lists put round an amount without changing it, and what stands for each.
WORDING = {
    r"[*†‡]+$": "",
    rf"(?<=[\d ])\(({_UNIT})\.?\)$": r"\1",
    rf"(?<=.)\((?!.*(?:\d|\b(?:{_UNIT}|{BULK})\b))[^()]*\)$": "",
    rf"(?:\beach|\bea\.?|\bapiece|(?:\bper |/ ?)(?!.*\b(?:{BULK})\b)[a-z][a-z .]*)$": "",
    r"^(?:[~≈]|about|approx\.?|ca\.)": "",
    r"\b([csegp])\. ?p\b|(?<=\d)([csegp])\. ?p\b": r"\1\2p",
    r"(?<=[a-z]) (?:pieces?|coins?)\b": "",
    r"(?<=[a-z.]),? (?:and|&|\+) ": " ",
    r"^([a-z]+)\.? ?([\d.,]+)$": r"\2 \1",
    r"^(?:an?|one) (?=[a-z]+\.?$)": "1 ",
    r"^half (?:an? )?(?=[a-z]+\.?$)": "1/2 ",
}


def tidy(text: str) -> str:
    """One line, with accents composed and nothing unseen in it."""
    seen = UNSEEN.sub(" ", COLOUR_CODE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", seen).split())


def quoted(text: str) -> str:
    line = tidy(text[:200])
    return f'"{line[:40]}…"' if len(line) > 40 else f'"{line}"'


def in_copper(text: str, coins: Iterable[str]) -> str:
    """A table's only coin is its smallest, so it is read as copper is, one or many."""
    for coin in filter(None, map(tidy, coins)):
        stem = re.escape(re.sub("(?i)(?<=..)s$", "", coin))
        text = re.sub(rf"(?i)(?<![^\W\d_]){stem}(?:e?s)?(?![^\W\d_])", " cp ", text)
    return text.strip()


def amount(text: str, mark: str, units: Units, bare: Fraction) -> Fraction | None:
    """What the text says if `mark` is the decimal mark. A number with no unit counts `bare`."""
    if len(text) > LONGEST_AMOUNT:
        return None
    # Folding would join a footnote's number, or a fraction, to the number before it.
    spaced = re.sub("([¼-¾⅐-⅞])", r" \1", re.sub("[¹²³⁴-⁹]+$", "", text))
    plain = tidy(unicodedata.normalize("NFKC", spaced)).replace("⁄", "/").casefold()
    for wording, meaning in WORDING.items():
        plain = re.sub(wording, meaning, plain).strip()
    terms = list(TERM.finditer(plain))
    if not terms or "".join(term[0] for term in terms) != plain:
        return None
    if terms[1:] and any(term[1].startswith("-") for term in terms):
        return None
    total = Fraction(0)
    for term in terms:
        number = _number(term[1].strip(), mark)
        size = units.get(term[2]) if term[2] else bare if len(terms) == 1 else None
        if number is None or size is None:
            return None
        total += number * size
    return total


def whole_coins(price: Fraction | float) -> int:
    """To the nearest, but what costs anything is never free."""
    return max(int(price + Fraction(1, 2)), int(price > 0))


def _number(text: str, mark: str) -> Fraction | None:
    if parts := FRACTION.fullmatch(text):
        return int(parts[1] or 0) + Fraction(int(parts[2]), int(parts[3]))
    between = "[ '’,]" if mark == "." else "[ '’.]"
    whole = rf"[1-9]\d{{0,2}}(?:{between}\d{{3}})+|\d+"
    if not re.fullmatch(rf"-?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[-+]?\d+)?", text):
        return None
    return Fraction(re.sub(between, "", text).replace(",", "."))


def decimal_marks(texts: Iterable[str], separator: str) -> Sequence[str]:
    """The marks that a file may be using, going by the numbers that can be read only one way."""
    shown: set[str] = set()
    for text in texts:
        for digits in re.findall(r"\d[\d.,]*\d", text[:LONGEST_AMOUNT]):
            marks = [mark for mark in ".," if _number(digits, mark) is not None]
            shown.update(marks if len(marks) == 1 else ())
    if len(shown) == 1:
        return list(shown)
    # Spreadsheets separate fields by commas only where the decimal mark is a point.
    return "." if separator == "," and not shown else ".,"
