"""QR codes read by zxing, in a worker of its own."""

import json
from typing import Any

from pyodide.ffi import JsException, to_js

from wayworn.errors import WaywornError

_JPEG_OR_PNG = (b"\xff\xd8\xff", b"\x89PNG")
_NOT_A_PICTURE = "That is not a whole JPEG or PNG picture."


class WebDecoder:
    def __init__(self, bridge: Any) -> None:
        self._bridge = bridge

    async def decode(self, picture: bytes) -> list[str]:
        if not picture.startswith(_JPEG_OR_PNG):
            raise WaywornError(_NOT_A_PICTURE)
        return await self._read("readPicture", to_js(picture))

    async def decode_preview(self) -> list[str]:
        """The codes in the next frame of the camera preview that is on the page."""
        return await self._read("readPreview")

    async def _read(self, *request: object) -> list[str]:
        try:
            codes: list[str] | None = json.loads(await self._bridge.ask(*request))
        except JsException as error:
            raise WaywornError("The code reader failed. Reload the app and try again.") from error
        if codes is None:
            raise WaywornError(_NOT_A_PICTURE)
        return codes
