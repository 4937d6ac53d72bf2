"""The store in IndexedDB; the transactions themselves are in assets/web/store.js."""

import json
import secrets
from collections.abc import Awaitable, Mapping, Sequence
from typing import Any

from pyodide.ffi import JsException

from wayworn.device.store import KeyRange, StoreError, Superseded


async def _finished(request: Awaitable[Any]) -> Any:
    try:
        return await request
    except JsException as error:
        if error.name == "QuotaExceededError":
            raise StoreError("This device's storage is full.") from error
        raise StoreError(f"The browser's storage is failing ({error.name}).") from error


async def _written(request: Awaitable[bool]) -> None:
    if not await _finished(request):
        raise Superseded("Wayworn is open in another tab or window.")


class WebStore:
    def __init__(self, records: Any) -> None:
        self._records = records
        self._token = secrets.token_hex(16)

    async def claim(self) -> None:
        await _finished(self._records.claim(self._token))

    async def get(self, key: str) -> str | None:
        record: str | None = await _finished(self._records.get(key))
        return record

    async def scan(
        self, keys: KeyRange, *, limit: int | None = None, reverse: bool = False
    ) -> list[tuple[str, str]]:
        found = await _finished(self._records.scan(*keys, limit, reverse))
        return [(key, record) for key, record in json.loads(found)]

    def write(self, puts: Mapping[str, str], drops: Sequence[KeyRange] = ()) -> Awaitable[None]:
        batch = json.dumps({"puts": list(puts.items()), "drops": list(drops)})
        return _written(self._records.write(self._token, batch))
