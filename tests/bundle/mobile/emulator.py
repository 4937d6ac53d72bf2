"""Installs an APK on the device that adb sees, and fails unless the first screen appears.

python3 tests/bundle/mobile/emulator.py APK FOLDER_FOR_THE_SCREENSHOT_AND_LOG
"""

import subprocess
import sys
import time
from pathlib import Path

PACKAGE = "org.wayworn.app"
FIRST_SCREEN = "Run a table"
LOOKS, SECONDS_BETWEEN = 40, 5
# As `dumpsys package` names them.
UNWANTED = ("ALLOW_BACKUP", "_EXTERNAL_STORAGE", "RECORD_AUDIO", "permission.INTERNET")


def adb(*words, check=True):
    return subprocess.run(["adb", *words], stdout=subprocess.PIPE, check=check, timeout=300).stdout


def first_screen_appears():
    for _ in range(LOOKS):
        # Flutter's words are in the accessibility tree. A dump fails while the screen is moving.
        tree = adb("exec-out", "uiautomator", "dump", "/dev/tty", check=False)
        if FIRST_SCREEN.encode() in tree:
            return True
        time.sleep(SECONDS_BETWEEN)
    return False


def main(apk, folder):
    adb("install", apk)
    adb("shell", "am", "start", "-n", f"{PACKAGE}/.MainActivity")
    appeared = first_screen_appears()
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "screen.png").write_bytes(adb("exec-out", "screencap", "-p"))
    Path(folder, "logcat.txt").write_bytes(adb("logcat", "-d"))
    if not appeared:
        sys.exit(f'"{FIRST_SCREEN}" never appeared. The screen and the log are in {folder}.')
    installed = adb("shell", "dumpsys", "package", PACKAGE).decode(errors="replace")
    if found := [each for each in UNWANTED if each in installed]:
        sys.exit(f"The installed app has what should be off: {', '.join(found)}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
