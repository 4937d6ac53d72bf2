"""Material's icon font, cut down to the icons that the app can show."""

import io
import re

from wayworn.bundle.files import fingerprint, read_folder, write_folder
from wayworn.bundle.tools import cache_folder, exclusively
from wayworn.bundle.web.archives import package_folder

# Flutter puts these on the toolbar of a text selection.
_FLUTTERS_OWN = ("MORE_VERT", "ARROW_BACK")


def icon_font(whole: bytes) -> bytes:
    """Keeps any icon whose name follows a dot in the screens' source."""
    screens = b"".join(read_folder(package_folder("wayworn") / "ui", ("*.py",)).values())
    names = {*re.findall(r"\.([A-Z][A-Z0-9_]+)\b", screens.decode()), *_FLUTTERS_OWN}
    path = cache_folder() / f"icons-{fingerprint(dict.fromkeys(names, b'') | {'': whole})}.otf"
    with exclusively("icons"):
        if not path.exists():
            write_folder(path.parent, {path.name: _subset(whole, names)})
        return path.read_bytes()


def _subset(whole: bytes, names: set[str]) -> bytes:
    # Imported here, so that a build with nothing to do stays quick.
    from fontTools.subset import Subsetter
    from fontTools.ttLib import TTFont

    font, subsetter = TTFont(io.BytesIO(whole), recalcTimestamp=False), Subsetter()
    subsetter.populate(
        unicodes=[
            point
            for point, glyph in font.getBestCmap().items()
            if glyph.removesuffix("_baseline").upper() in names
        ]
    )
    subsetter.subset(font)
    font.save(kept := io.BytesIO())
    return kept.getvalue()
