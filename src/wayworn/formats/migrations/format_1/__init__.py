"""Format 1, as release 0.1.0 wrote it: its shapes, its codes, its rules and its store."""

from wayworn.formats.migrations.format_1.codes import DICTIONARY, code
from wayworn.formats.migrations.format_1.store import sent_events, volume
from wayworn.formats.migrations.format_1.upgrade import Journal, cover, party, player

__all__ = ["DICTIONARY", "Journal", "code", "cover", "party", "player", "sent_events", "volume"]
