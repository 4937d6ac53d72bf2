"""Measures the built PWA in Chromium, side by side with stock Flet, and prints a Markdown table."""

import argparse
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench import footprint, length, speed
from tests.bench.rig import Rig

# The first two time nothing, so the long campaign is played beside them.
UNTIMED = (footprint.size, footprint.memory)
TIMED = (speed.launch, speed.taps, speed.screens, length.play, length.backup, length.commands)
NEED_A_LONG_CAMPAIGN = (speed.launch, length.play, length.backup, length.commands)
GROUPS = {group.__name__: group for group in UNTIMED + TIMED}


def amount(value, unit):
    return "" if value is None else f"{value:,.{2 if unit == 'MB' and value < 100 else 0}f} {unit}"


def line(row):
    figure = row.value / row.against if row.against else row.value
    cells = [row.measure, amount(row.value, row.unit), amount(row.against, row.unit)]
    cells.append(f"{figure:.2f}" if row.against else "")
    if row.target is None:
        cells += ["", ""]
    else:
        cells += [f"{row.target:g}", "met" if figure <= row.target else "**missed**"]
    return f"| {' | '.join(cells)} |"


def measure(rig, groups):
    rig.start_growing(6, 500)
    if set(groups) & set(NEED_A_LONG_CAMPAIGN):
        rig.start_growing(6, 50_000)
    for group in groups:
        if group in TIMED:
            rig.finish_growing()
        began = time.monotonic()
        yield from group(rig)
        print(f"({group.__name__} took {time.monotonic() - began:.0f} s)", file=sys.stderr)


def main():
    parser = argparse.ArgumentParser("python3 tasks.py bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of: {' '.join(GROUPS)}")
    names = parser.parse_args().groups or GROUPS
    if unknown := set(names) - GROUPS.keys():
        parser.error(f"no such group: {' '.join(unknown)}")
    print("| Measure | Wayworn | Against | Ratio | At most | Result |")
    print("|---|--:|--:|--:|--:|---|", flush=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        Rig(playwright, Path(folder)) as rig,
    ):
        for row in measure(rig, [group for name, group in GROUPS.items() if name in names]):
            print(line(row), flush=True)
        browser = f"Chromium {rig.stock.context.browser.version}"
    print(
        f"\n{browser}, headless; {platform.system()}, {os.cpu_count()} {platform.machine()} cores."
    )


if __name__ == "__main__":
    main()
