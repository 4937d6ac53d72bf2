"""The Get the app code, which people scan in place of a table's."""

import re

from wayworn.formats.frames import Collector, NotOurs

# A copy of the app may be at any address, so every bare link gets this answer.
_LINK = re.compile(r"\s*https?://[^\s,;]+\s*", re.IGNORECASE)


def refuse_a_link(text: str) -> None:
    """For text that has turned out to be no code."""
    if _LINK.fullmatch(text):
        raise NotOurs(
            'That is not a Wayworn code but a link, like the "Get the app" code, which only opens '
            "the app. On the other device choose Sync, then Show code, and scan that one."
        )


class LinkWiseCollector(Collector):
    def add(self, text: str) -> str | None:
        try:
            return super().add(text)
        except NotOurs:
            refuse_a_link(text)
            raise
