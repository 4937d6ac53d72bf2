"""Released formats, read into today's. Each is frozen: it imports none of today's rules or classes.

A migration takes plain JSON data of its format, and gives that of today's.
"""

from wayworn.formats.migrations import format_1
from wayworn.formats.migrations.format_1.shapes import MISFITS

__all__ = ["FORMATS", "MISFITS"]

FORMATS = {1: format_1}
