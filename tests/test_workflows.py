import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

WORKFLOWS = sorted((Path(__file__).parents[1] / ".github" / "workflows").glob("*.yml"))


def actionlint(*paths):
    found = shutil.which("actionlint") or shutil.which("actionlint", path=f"{sys.prefix}/tools/bin")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("actionlint is not installed")
    return subprocess.run([found, *paths], capture_output=True, text=True)


def test_the_workflows_are_clean_under_actionlint():
    assert [path.stem for path in WORKFLOWS] == ["mobile", "pages", "tests"]
    done = actionlint(*WORKFLOWS)
    assert (done.returncode, done.stdout) == (0, "")


def test_actionlint_would_notice_a_mistake(tmp_path):
    broken = tmp_path / "pages.yml"
    broken.write_text(WORKFLOWS[1].read_text().replace("steps.pages.", "steps.page."))
    assert 'property "page" is not defined' in actionlint(broken).stdout
