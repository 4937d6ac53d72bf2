import os
import subprocess
import sys
from pathlib import Path

import pytest

from wayworn.bundle.files import write_folder
from wayworn.bundle.web import archives, slimming

ROOT = Path(__file__).parents[3]


def drawn(**environment):
    done = subprocess.run(
        [sys.executable, "-m", "tests.bundle.web.drawing"],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    *screens, refusals, source = done.stdout.splitlines()
    return screens, refusals, Path(source)


@pytest.fixture(scope="module")
def slimmed(tmp_path_factory):
    """A folder that holds Flet as the web app has it."""
    sources = slimming.edited(archives.stdlib_sources() | archives.library_sources())
    flet = {path: source for path, source in sources.items() if path.startswith("flet/")}
    write_folder(folder := tmp_path_factory.mktemp("flet"), flet)
    return folder


def test_the_screen_tests_pass_on_the_slimmed_flet(slimmed):
    command = [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", "tests/ui"]
    environment = os.environ | {"PYTHONPATH": str(slimmed)}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:]


def test_the_slimmed_flet_draws_and_refuses_the_same_as_stock(slimmed):
    stock_screens, stock_refusals, _ = drawn()
    screens, refusals, source = drawn(PYTHONPATH=str(slimmed))
    assert source.is_relative_to(slimmed)
    assert "Brom: fatigue 1" in screens[1]
    pairs = enumerate(zip(screens, stock_screens, strict=True))
    assert [step for step, (ours, theirs) in pairs if ours != theirs] == []
    assert refusals == stock_refusals
    assert "opacity" in refusals
