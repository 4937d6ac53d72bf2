"""A store that lasts as long as the process: for reading a rescue file, and for tests."""

from bisect import bisect_left, insort
from collections.abc import Mapping, Sequence

from wayworn.device.store import KeyRange


class MemoryStore:
    def __init__(self, records: Mapping[str, str] | None = None) -> None:
        self.records = dict(records or {})
        self._keys = sorted(self.records)

    async def claim(self) -> None:
        """Nobody else can reach it."""

    async def get(self, key: str) -> str | None:
        return self.records.get(key)

    async def scan(
        self, keys: KeyRange, *, limit: int | None = None, reverse: bool = False
    ) -> list[tuple[str, str]]:
        places = range(len(self._keys))[self._between(keys)][:: -1 if reverse else 1][:limit]
        return [(self._keys[place], self.records[self._keys[place]]) for place in places]

    async def write(self, puts: Mapping[str, str], drops: Sequence[KeyRange] = ()) -> None:
        for keys in drops:
            for key in self._keys[self._between(keys)]:
                del self.records[key]
            del self._keys[self._between(keys)]
        for key in sorted(key for key in puts if key not in self.records):
            insort(self._keys, key)
        self.records.update(puts)

    def _between(self, keys: KeyRange) -> slice:
        return slice(bisect_left(self._keys, keys[0]), bisect_left(self._keys, keys[1]))
