"""What a preview must not let pass unseen, kept beside its Apply."""

import re
from collections.abc import Iterable

import flet as ft

from wayworn.table import fold
from wayworn.ui.widgets.layout import Item, column, loud


def over_apply(taken: Iterable[fold.Step], dock: Item) -> ft.Control:
    news, _ = fold.told(taken)
    lines = [re.sub("^No (ration|water)", lambda found: found[0].upper(), line) for line in news]
    return column(loud([line[:200] for line in lines[:3]]), dock, gap=6)
