"""Telling water from food by its name, and how much of it there is."""

import re
from fractions import Fraction

from wayworn.importers.cells import amount

# A gallon, which weighs what a day's water does in a pack.
PINTS_A_DAY = 8
_VESSEL = r"(?:skin|flask|bottle|canteen|jug|gourd|barrel|cask|keg|ration|pint|quart|gallon|day)s?"
SKIN = re.compile(r"\bwater[ -]?skins?\b", re.IGNORECASE)
# Not "holy water", "water chestnuts" or "rations and water".
_WATER = re.compile(
    r"(?!.*\b(?:(?:un)?holy|blessed)\b)"
    r"(?:(?:(?:fresh|clean|drinking|pure|purified|spring|bottled) )*"
    r"water(?:$|[,:]| ?[(\[]| -|[ -]\d)"
    rf"|(?!.*\band water).*\bwater[ -]?{_VESSEL}\b"
    rf"|.*\b(?:{_VESSEL}|lit(?:re|er)s?)(?:,| of| \() ?"
    r"(?:fresh |clean |drinking )?water(?! [a-z])\b"
    r"|canteens?(?:$| \())",
    re.IGNORECASE,
)
_PINTS = {"pint": 1, "quart": 2, "litre": 2, "liter": 2, "ml": 0.002, "gallon": 8, "gal": 8}
_PINTS["day"] = PINTS_A_DAY
_MEASURE = re.compile(rf"(?:(half|[\d½¼¾][\d.,/½¼¾ ]*)[ -]?|\b)({'|'.join(_PINTS)})s?\b")
_PINTS_IN = {"skin": 4, "flask": 1, "bottle": 1.5, "canteen": 2, "jug": 8}


def is_water(name: str) -> bool:
    return bool(_WATER.match(name))


def pints_in(name: str) -> float:
    """In one of these. One that names no measure or vessel is taken for a day's worth."""
    words = name.casefold()
    if re.search(r"\bempty\b", words):
        return 0
    if measure := _MEASURE.search(words):
        text = (measure[1] or "1").replace("half", "1/2")
        found = (amount(text, mark, {}, Fraction(1)) for mark in ".,")
        return float(next((each for each in found if each is not None), 1)) * _PINTS[measure[2]]
    return next((pints for vessel, pints in _PINTS_IN.items() if vessel in words), PINTS_A_DAY)
