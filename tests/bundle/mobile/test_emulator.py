"""The workflow's check of the APK, against a stand-in for adb."""

import tomllib
from pathlib import Path

import pytest

from tests.bundle.mobile import emulator
from wayworn.bundle.mobile.settings import pyproject

ROOT = Path(__file__).parents[3]
MOVING = "ERROR: could not get idle state."
WELCOME = '<hierarchy><node content-desc="Run a table&#10;Be the GM" /></hierarchy>'
RECOVERY = '<hierarchy><node content-desc="Wayworn has stumbled" /></hierarchy>'
SOUND = "flags=[ HAS_CODE ]\nrequested permissions:\n  android.permission.CAMERA"


@pytest.fixture
def check(monkeypatch, tmp_path):
    def run(*screens, package=SOUND):
        screens, done = list(screens), []

        def adb(*words, check=True):
            done.append(" ".join(words))
            if "uiautomator" in words:
                assert done[:2] == [
                    "install a.apk",
                    f"shell am start -n {bundle_id}/.MainActivity",
                ]
                return (screens.pop(0) if screens[1:] else screens[0]).encode()
            return (package if "dumpsys" in words else done[-1]).encode()

        bundle_id = tomllib.loads(pyproject(1))["tool"]["flet"]["bundle_id"]
        monkeypatch.setattr(emulator, "adb", adb)
        monkeypatch.setattr(emulator, "SECONDS_BETWEEN", 0)
        emulator.main("a.apk", tmp_path)

    return run


def test_a_first_screen_that_comes_late_passes(check, tmp_path):
    check(MOVING, "<hierarchy />", WELCOME)
    assert "screencap" in (tmp_path / "screen.png").read_text()


def test_the_recovery_page_fails_and_leaves_the_log(check, tmp_path):
    with pytest.raises(SystemExit, match="never appeared"):
        check(MOVING, RECOVERY)
    assert "logcat" in (tmp_path / "logcat.txt").read_text()


@pytest.mark.parametrize("extra", ["ALLOW_BACKUP", "android.permission.WRITE_EXTERNAL_STORAGE"])
def test_backup_or_storage_in_the_installed_app_fails(check, extra):
    with pytest.raises(SystemExit, match="should be off"):
        check(WELCOME, package=f"{SOUND} {extra}")


def test_the_phone_workflow_runs_the_check():
    script = Path(emulator.__file__).relative_to(ROOT).as_posix()
    assert f"script: python3 {script} " in (ROOT / ".github/workflows/mobile.yml").read_text()
