"""Words and foods that a code gives by their place in these lists. Any other is spelled out.

The lists belong to the format, not to today's starter pantry: they only ever grow at the end.
"""

from wayworn.formats.migrations.format_1.pantry import PANTRY

WORDS = (
    *("load", "sentry", "march", "retry", "exertion", "rough", "fire", "bed", "long", "short"),
    *("nap", "name", "away", "retired", "overburdened", "heavy_armour", "fatigue", "major"),
    *("light", "amber", "hireling", "beast", "water", "treasure"),
)
FOODS = (
    *PANTRY,
    {"key": "torch", "name": "Torch", "weight": 1.0, "price": 1, "use": "torch"},
    {"key": "flask of oil", "name": "Flask of oil", "weight": 1.0, "price": 10, "use": "oil"},
    {"key": "water", "name": "Water", "minutes": 1, "weight": 8.0, "use": "water"},
)
# For deflate to refer back to: a table's own foods are named much like these.
DICTIONARY = b"".join(f"{food['name']}".encode() + b"\xfe" for food in PANTRY)
