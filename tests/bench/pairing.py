"""How often an evening ends wrong, and how often the GM is asked; and the cost of a long merge.

python -m tests.bench.pairing [EVENINGS FOR EACH GAME]
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

from tests.support.devices import BROM, HOUR, Room, party
from tests.support.evenings import ROWS, measure
from wayworn.games import SYSTEMS
from wayworn.table.changes.track import Recovered, Tired


def long_merge(changes, lag):
    """The seconds to preview and apply so many changes that the GM also marked."""
    room = Room()
    gm = room.host(party("desperation"))
    phone, marks = room.guest(gm), [Tired(BROM), Recovered(BROM)] * (changes // 2)
    for device in (gm, phone):
        for change in marks:
            room.wait(20)
            device.do(change)
        room.wait(lag - 20 * changes)
    room.wait(20 * changes + HOUR)
    code, start = phone.code(), time.perf_counter()
    gm.restart().scan(code)
    return time.perf_counter() - start


def main(evenings):
    print("| changes | marked at once | marked a day late |\n|---|---|---|")
    for changes in (200, 2_000):
        prompt, late = (long_merge(changes, lag) for lag in (5, 24 * HOUR))
        print(f"| {changes:,} | {prompt:.2f} s | {late:.2f} s |")
    print(
        "\n| players | the GM | ends wrong | in food or coin | questions |\n|---|---|---|---|---|"
    )
    total, games = evenings * len(SYSTEMS), list(SYSTEMS)
    with ProcessPoolExecutor() as pool:
        jobs = {
            n: [pool.submit(measure, game, h, evenings) for game in games] for n, h in ROWS.items()
        }
        for name, row in jobs.items():
            wrong, goods, asked = map(sum, zip(*(job.result() for job in row), strict=True))
            print(
                f"| {name} | {wrong / total:.1%} | {goods / total:.1%} | {asked / total:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
