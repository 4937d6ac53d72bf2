"""How long each frame of a looping code is shown, so that a slow reader finishes too."""

from collections.abc import Callable, Iterator
from itertools import count

from wayworn.app.sending import REFRESH_LOOP_SECONDS

QUICK_SECONDS = 0.25
# A reader that manages one frame a second cannot miss a frame that stays this long.
SLOW_SECONDS = 1.1
SLOW_EVERY = 12
LONGEST_PAUSE_SECONDS = 0.5
# Its multiples spread evenly and never repeat, so no reader stays in step with the pauses.
GOLDEN_RATIO = (1 + 5**0.5) / 2


def laps(total: int, age: Callable[[], float]) -> Iterator[list[float]]:
    """Each lap's seconds for each frame, until `age` says that the code is due for renewal."""
    quick, slow = [QUICK_SECONDS] * total, [SLOW_SECONDS] * total
    longest_quick = sum(quick) + LONGEST_PAUSE_SECONDS
    yield quick
    for lap in count(2):
        left = REFRESH_LOOP_SECONDS - age()
        if left < -longest_quick:
            # The device has slept.
            return
        if left < longest_quick + sum(slow):
            # Renewal makes every reader start again, so those that have begun get to finish.
            yield slow
            return
        if lap % SLOW_EVERY == 0 and left >= 2 * sum(slow):
            yield slow
        else:
            pause = lap * GOLDEN_RATIO % 1 * LONGEST_PAUSE_SECONDS
            yield [QUICK_SECONDS + pause, *quick[1:]]
