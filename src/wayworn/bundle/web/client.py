"""The parts of Flet's prebuilt web client that the app uses."""

import json
from importlib import metadata
from pathlib import Path

from wayworn.bundle.files import Files, matches, read_folder, under
from wayworn.bundle.web.archives import package_folder
from wayworn.bundle.web.icons import icon_font

# A browser runs, and caches, one of these.
RENDERERS = {
    "skwasm": ("main.dart.wasm", "main.dart.mjs", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "canvaskit": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
}
_COMMON = (
    "flutter.js",
    "assets/AssetManifest.bin.json",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
)
_CREDITED = (
    "wayworn",
    "attrs",
    "cattrs",
    "charset-normalizer",
    "flet-camera",
    "msgpack",
    "segno",
    "typing-extensions",
)
_ICONS = "assets/fonts/MaterialIcons-Regular.otf"
# As WOFF2 they would be smaller, but Flutter would unpack each of them on every launch.
_BODY = {"Body-Regular.ttf": 400, "Body-Bold.ttf": 700}
_FAMILIES = {
    "MaterialIcons": {"MaterialIcons-Regular.otf": 400},
    "Body": _BODY,
    # Flutter's default family, which it would fetch if it were not given one.
    "Roboto": _BODY,
    "Display": {"Display-Bold.ttf": 700},
}


def stock_folder() -> Path:
    return package_folder("flet_web") / "web"


def flutter(fonts: Files) -> Files:
    names = (*_COMMON, *RENDERERS["skwasm"], *RENDERERS["canvaskit"])
    manifest = [
        {
            "family": family,
            "fonts": [
                {"asset": f"fonts/{file}", "weight": weight} for file, weight in faces.items()
            ],
        }
        for family, faces in _FAMILIES.items()
    ]
    return {
        **read_folder(stock_folder(), names),
        **under("assets/fonts/", fonts),
        _ICONS: icon_font((stock_folder() / _ICONS).read_bytes()),
        "assets/FontManifest.json": json.dumps(manifest).encode(),
    }


def pyodide() -> Files:
    folder = stock_folder() / "pyodide"
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    # The app brings its own packages and installs none.
    empty_lock = json.dumps({"info": lock["info"], "packages": {}}).encode()
    return read_folder(folder, ("pyodide.mjs", "pyodide.asm.*")) | {"pyodide-lock.json": empty_lock}


def licences() -> bytes:
    """Wayworn's notice, the licences that its Python libraries come with, and Flutter's."""
    texts = [
        f"{name}\n\n".encode() + file.read_binary()
        for name in _CREDITED
        for file in metadata.files(name) or ()
        if matches(file.name, ("LICEN*", "COPYING*", "NOTICE*"))
    ]
    return b"\n\n".join([*texts, (stock_folder() / "assets" / "NOTICES").read_bytes()])
