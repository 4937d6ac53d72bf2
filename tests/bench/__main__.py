"""Measures the built PWA in Chromium, side by side with stock Flet, and prints a Markdown table."""

import argparse
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench import features, footprint, length, speed, trimming
from tests.bench.rig import Rig

AGAINST_STOCK = (
    speed.launch,
    speed.taps,
    speed.screens,
    features.games,
    features.long_work,
    features.skip,
    trimming.trimming,
)
AGAINST_ITSELF = (length.play, length.backup, length.commands)
GROUPS = {
    group.__name__: group
    for group in (*AGAINST_STOCK, *AGAINST_ITSELF, footprint.size, footprint.memory)
}
HEADING = """| Measure | Wayworn | Against | Ratio | Range | At most | Result |
|---|--:|--:|--:|--:|--:|---|"""


def amount(value, unit):
    return (
        ""
        if value is None
        else f"{value:,.{2 if unit == 'MB' and value < 100 else int(0 < value < 20)}f} {unit}"
    )


def line(row):
    figure = row.value / row.against if row.against else row.value
    cells = [row.measure, amount(row.value, row.unit), amount(row.against, row.unit)]
    cells.append(f"{figure:.2f}" if row.against else "")
    ends = getattr(row.value, "range", ()) if row.against else ()
    cells.append("–".join(f"{end / row.against:.2f}" for end in ends))
    if row.target is None:
        cells += ["", ""]
    else:
        cells += [f"{row.target:g}", "met" if figure <= row.target else "**missed**"]
    return f"| {' | '.join(cells)} |"


def pace():
    """A fixed piece of work. A shared machine's speed changes, which stock's button hides."""
    began, kept = time.perf_counter(), {}
    for number in range(1_500_000):
        kept[number % 5000] = number, str(number)
    return (time.perf_counter() - began) * 1000


def measure(rig, groups):
    """Whatever does not need a quiet machine fills the memory test's long wait."""
    rows = {}

    def take(group, *arguments):
        if group in groups and group not in rows:
            began, before = time.monotonic(), pace()
            rows[group] = []
            for row in group(rig, *arguments):
                rows[group].append(row)
                print(line(row), file=sys.stderr)
            paces = f"the machine's pace was {before:.0f} ms before and {pace():.0f} ms after"
            print(f"{group.__name__}: {time.monotonic() - began:.0f} s; {paces}", file=sys.stderr)

    def take_all(some):
        rig.finish_growing()
        for group in some:
            take(group)

    rig.start_growing(6, 500)
    if set(groups) & {speed.launch, *AGAINST_ITSELF}:
        rig.start_growing(6, 50_000)
    unhurried = (footprint.size, *AGAINST_ITSELF)
    take(footprint.memory, lambda: take_all(unhurried))
    take_all(unhurried + AGAINST_STOCK)
    return [row for group in groups for row in rows[group]]


def main():
    parser = argparse.ArgumentParser("python3 tasks.py bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of: {' '.join(GROUPS)}")
    names = parser.parse_args().groups or GROUPS
    if unknown := set(names) - GROUPS.keys():
        parser.error(f"no such group: {' '.join(unknown)}")
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        Rig(playwright, Path(folder)) as rig,
    ):
        rows = measure(rig, [group for name, group in GROUPS.items() if name in names])
        browser = f"Chromium {rig.stock.context.browser.version}"
    print(HEADING, *map(line, rows), sep="\n")
    print(
        f"\n{browser}, headless; {platform.system()}, {os.cpu_count()} {platform.machine()} cores."
    )


if __name__ == "__main__":
    main()
