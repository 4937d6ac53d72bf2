"""Words and foods that a code gives by their place in these lists. Any other is spelled out.

The lists belong to the format, not to today's starter pantry: they only ever grow at the end.
"""

from wayworn.formats.migrations.format_1.pantry import PANTRY

WORDS = (
    *("load", "sentry", "march", "retry", "exertion", "rough", "fire", "bed", "long", "short"),
    *("nap", "name", "away", "retired", "overburdened", "heavy_armour", "fatigue", "major"),
)
FOODS = PANTRY
# For deflate to refer back to: a table's own foods are named much like these.
DICTIONARY = b"".join(f"{food['name']}".encode() + b"\xfe" for food in PANTRY)
