import re

import flet as ft
from fontTools.ttLib import TTFont

from wayworn.bundle.files import read_folder
from wayworn.bundle.web.archives import package_folder


def test_the_font_has_every_icon_that_the_app_names_and_few_others(bundle):
    source = b"".join(read_folder(package_folder("wayworn"), ("*.py",)).values()).decode()
    named = {
        name for name in re.findall(r"(?i:icons)\.([A-Z]\w+)", source) if hasattr(ft.Icons, name)
    }
    (path,) = bundle.glob("flutter-*/assets/fonts/MaterialIcons-Regular.otf")
    kept = {
        glyph.removesuffix("_baseline").upper() for glyph in TTFont(path).getBestCmap().values()
    }
    assert {"CASINO", "TOGGLE_OFF_OUTLINED", "QR_CODE_2"} <= named <= kept
    assert len(kept) < 2 * len(named)
