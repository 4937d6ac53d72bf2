"""Long work, done in parts so that the screen can paint, and a tap be heard, between them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from itertools import islice
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

# Given how much is done, from 0 to 1.
Progress = Callable[[float], Awaitable[None]]

IN_A_PART = 200
PROGRESS_SECONDS = 0.25


class Pace:
    """For what is done now and then during long work: unless told otherwise, showing progress."""

    def __init__(self, seconds: float = 0) -> None:
        self._seconds, self._last = seconds or PROGRESS_SECONDS, monotonic()

    def is_due(self) -> bool:
        if is_due := (now := monotonic()) - self._last > self._seconds:
            self._last = now
        return is_due


async def in_parts(
    items: Iterable[T], total: int, progress: Progress | None, size: int = IN_A_PART
) -> AsyncIterator[list[T]]:
    rest, done = iter(items), 0
    while part := list(islice(rest, size)):
        yield part
        done += len(part)
        if progress and total > size:
            await progress(min(1, done / total))


async def in_slices(total: int, progress: Progress | None) -> AsyncIterator[slice]:
    async for places in in_parts(range(total), total, progress):
        yield slice(places[0], places[-1] + 1)


async def gathered(items: Iterable[T], total: int, progress: Progress | None) -> list[T]:
    return [item async for part in in_parts(items, total, progress) for item in part]


def stages(progress: Progress | None, count: int) -> list[Progress | None]:
    """For each of so many pieces of work, done one after another."""

    def stage(whole: Progress, number: int) -> Progress:
        return lambda done: whole((number + done) / count)

    return [progress and stage(progress, number) for number in range(count)]
