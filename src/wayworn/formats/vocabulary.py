"""Words and foods that a code gives by their place in these lists. Any other is spelled out.

The lists belong to the format, not to today's starter pantry: they only ever grow at the end.
"""

from wayworn.formats.migrations.format_1.pantry import PANTRY

WORDS = (
    *("load", "sentry", "march", "retry", "exertion", "rough", "fire", "bed", "long", "short"),
    *("nap", "name", "away", "retired", "overburdened", "heavy_armour", "fatigue", "major"),
    *("light", "amber", "hireling", "beast", "water", "treasure"),
)
_FAR_FUTURE = (
    ("Ration bar", 0, 3, 0.5, 4, True),
    ("Tinned protein", 0, 10, 1.5, 3, True),
    ("Shift-line gruel", 0, 10, 3.0, 1, True),
    ("Trooper's day pack", 1, 10, 2.0, 18, True),
    ("Vat loaf", 0, 5, 1.0, 1, False),
    ("Salted sump eel", 0, 6, 0.5, 3, False),
    ("Boiled chicory", 1, 5, 0.5, 2, False),
    ("Black brew", 1, 3, 0.5, 6, False),
    ("Bitter chew", 1, 1, 0.05, 9, False),
    ("Wake tabs", 1, 1, 0.05, 25, False),
    ("Sentry's needle", 1, 1, 0.1, 60, False),
    ("Pipe-still gin", 1, 2, 1.0, 5, False),
    ("Furnace rum", 1, 2, 1.0, 14, False),
    ("Spire brandy", 1, 2, 1.0, 300, False),
    ("Real orange", 1, 4, 0.5, 450, False),
)
_COLUMNS = ("key", "name", "restores", "minutes", "weight", "price", "ration")
FOODS = (
    *PANTRY,
    *(dict(zip(_COLUMNS, (row[0].lower(), *row), strict=True)) for row in _FAR_FUTURE),
    {"key": "torch", "name": "Torch", "weight": 1.0, "price": 1, "use": "torch"},
    {"key": "flask of oil", "name": "Flask of oil", "weight": 1.0, "price": 10, "use": "oil"},
    {"key": "water", "name": "Water", "minutes": 1, "weight": 8.0, "use": "water"},
)
# For deflate to refer back to: a table's own foods are named much like these.
DICTIONARY = b"".join(f"{food['name']}".encode() + b"\xfe" for food in PANTRY)
