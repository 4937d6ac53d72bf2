"""The staged project's pyproject.toml."""

import json
from importlib import metadata

MARK = "# Written by `wayworn build`, which overwrites it."
BACKGROUND = "#16120F"
# Pure Python, so the versions that were tested here run on a phone too.
PINNED = ("attrs", "cattrs", "charset-normalizer", "flet", "flet-camera", "segno")
# Compiled, so they come in whichever versions Flet has built for phones.
COMPILED = ("msgpack>=1.1", "pillow>=10.1", "pyzbar>=0.1.9")


def pyproject(build_number: int) -> str:
    about = metadata.metadata("wayworn")
    pinned = [f"{name}=={metadata.version(name)}" for name in PINNED]
    return f"""{MARK}

[project]
name = "wayworn"
version = "{about["Version"]}"
description = {json.dumps(about["Summary"])}
requires-python = "{about["Requires-Python"]}"
dependencies = {json.dumps(pinned)}

[tool.flet]
product = "Wayworn"
company = "Wayworn"
copyright = "The Wayworn contributors"
org = "org.wayworn"
bundle_id = "org.wayworn.app"
build_number = {build_number}
permissions = ["camera"]
icon_background = "{BACKGROUND}"

[tool.flet.app]
path = "app"
module = "main"

[tool.flet.splash]
color = "{BACKGROUND}"
dark_color = "{BACKGROUND}"

[tool.flet.android]
dependencies = {json.dumps(COMPILED)}

[tool.flet.android.permission]
"android.permission.INTERNET" = false
"android.permission.ACCESS_NETWORK_STATE" = false
"android.permission.RECORD_AUDIO" = false
# The camera plugin asks for the first, which implies the second. The pickers need neither.
"android.permission.WRITE_EXTERNAL_STORAGE" = false
"android.permission.READ_EXTERNAL_STORAGE" = false

# Automatic backup would copy the tables to a cloud, and could put an older store back.
[tool.flet.android.manifest_application]
allowBackup = "false"

[tool.flet.ios]
dependencies = {json.dumps(COMPILED)}

[tool.flet.ios.info]
NSCameraUsageDescription = "Wayworn scans the QR codes on your table's other screens."
NSPhotoLibraryUsageDescription = "Wayworn reads a QR code from a picture that you choose."
# Apple rejects an app that has the camera plugin and not this key, even with audio off.
NSMicrophoneUsageDescription = "Wayworn never records sound. It uses the camera only for QR codes."
"""
