"""Reading QR codes out of pictures."""

from typing import Protocol

from wayworn.errors import WaywornError


class DecoderUnavailable(WaywornError):
    """The fault is not in the picture, so the next one would fail too."""


class Decoder(Protocol):
    async def decode(self, picture: bytes) -> list[str]:
        """The text of every QR code in a JPEG or PNG. Anything else raises WaywornError."""
