"""Long work, done in parts so that the screen can paint between them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

# Given how much is done, from 0 to 1.
Progress = Callable[[float], Awaitable[None]]

IN_A_PART = 500


async def in_parts(
    items: Iterable[T], total: int, progress: Progress | None
) -> AsyncIterator[list[T]]:
    rest, done = iter(items), 0
    while part := list(islice(rest, IN_A_PART)):
        yield part
        done += len(part)
        if progress:
            await progress(min(1, done / total))
