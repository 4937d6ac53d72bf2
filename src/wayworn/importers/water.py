"""Telling water from food by its name, and how much of it there is."""

import re

# A gallon, which weighs what a day's water does in a pack.
PINTS_A_DAY = 8
_VESSEL = r"(?:skin|flask|bottle|canteen|jug|gourd|barrel|cask|keg|ration|pint|quart|gallon|day)s?"
SKIN = re.compile(r"\bwater[ -]?skins?\b", re.IGNORECASE)
# Not "holy water", "water chestnuts" or "rations and water".
_WATER = re.compile(
    rf"(?:(?:fresh|clean|drinking|pure|purified|spring|bottled) )*water(?:$|[,:]| ?[(\[-]| \d)"
    rf"|(?!.*(?:holy|\band) water).*\bwater[ -]?{_VESSEL}\b"
    rf"|.*\b(?:{_VESSEL}|lit(?:re|er)s?)(?:,| of| \() ?"
    r"(?:fresh |clean |drinking )?water(?! [a-z])\b"
    r"|canteens?(?:$| \()",
    re.IGNORECASE,
)
_PINTS = {"pint": 1, "quart": 2, "litre": 2, "liter": 2, "gallon": 8, "gal": 8, "day": PINTS_A_DAY}
_MEASURE = re.compile(
    rf"(?:\b(\d{{1,3}}(?:\.\d+)?)[ -]?|\b)({'|'.join(_PINTS)})s?\b", re.IGNORECASE
)
_PINTS_IN = {"skin": 4, "flask": 1, "bottle": 1.5, "canteen": 2, "jug": 8}


def is_water(name: str) -> bool:
    return bool(_WATER.match(name))


def pints_in(name: str) -> float:
    """In one of these. One that names no measure or vessel is taken for a day's worth."""
    words = name.casefold()
    if re.search(r"\bempty\b", words):
        return 0
    if measure := _MEASURE.search(words):
        return float(measure[1] or 1) * _PINTS[measure[2]]
    return next((pints for vessel, pints in _PINTS_IN.items() if vessel in words), PINTS_A_DAY)
