"""Reading QR codes out of pictures."""

from typing import Protocol


class Decoder(Protocol):
    async def decode(self, picture: bytes) -> list[str]:
        """The text of every QR code in a JPEG or PNG. Anything else raises WaywornError."""
