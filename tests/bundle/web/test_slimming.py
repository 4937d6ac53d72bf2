import os
import subprocess
import sys
from pathlib import Path

from wayworn.bundle.files import write_folder
from wayworn.bundle.web import archives, slimming


def drawn(**environment):
    done = subprocess.run(
        [sys.executable, "-m", "tests.bundle.web.drawing"],
        cwd=Path(__file__).parents[3],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    *screens, refusals, source = done.stdout.splitlines()
    return screens, refusals, Path(source)


def test_the_slimmed_flet_draws_and_refuses_the_same_as_stock(tmp_path):
    sources = slimming.edited(archives.stdlib_sources() | archives.library_sources())
    flet = {path: source for path, source in sources.items() if path.startswith("flet/")}
    write_folder(tmp_path, flet | slimming.stripped(flet))
    stock_screens, stock_refusals, _ = drawn()
    screens, refusals, source = drawn(PYTHONPATH=str(tmp_path))
    assert source.is_relative_to(tmp_path)
    assert "Brom: fatigue 1" in screens[1]
    pairs = enumerate(zip(screens, stock_screens, strict=True))
    assert [step for step, (ours, theirs) in pairs if ours != theirs] == []
    assert refusals == stock_refusals
    assert "opacity" in refusals
