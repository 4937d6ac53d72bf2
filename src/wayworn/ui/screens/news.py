"""What a preview must not let pass unseen, kept beside its Apply."""

import re
from collections.abc import Iterable

import flet as ft

from wayworn.table import fold
from wayworn.ui.widgets.layout import Item, column, loud

MOST_LINES, LONGEST = 4, 200


def over_apply(taken: Iterable[fold.Step], dock: Item) -> ft.Control:
    news, _ = fold.told(taken)
    lines = [re.sub("^No (ration|water)", lambda found: found[0].upper(), line) for line in news]
    shown = [line if len(line) <= LONGEST else f"{line[:LONGEST]}…" for line in lines[:MOST_LINES]]
    more = [f"And {len(lines) - MOST_LINES} more"] * (len(lines) > MOST_LINES)
    return column(loud([*shown, *more]), dock, gap=6)
