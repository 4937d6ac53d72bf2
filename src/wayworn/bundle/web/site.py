"""Builds the PWA: a folder of static files.

Everything but the page, its manifest and the service worker has its content's hash in its address,
so no cache can ever mix two releases.
"""

import base64
import hashlib
import json
import os
import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from string import Template

from wayworn.bundle import vendor
from wayworn.bundle.files import Files, fingerprint, matches, read_folder, under, write_folder
from wayworn.bundle.tools import exclusively
from wayworn.bundle.web import archives, client
from wayworn.errors import WaywornError

DESCRIPTION = "An offline fatigue tracker for tabletop role-playing groups"
_CONTENTS = "wayworn-files.txt"
_FETCHED_WHEN_NEEDED = ("fonts-*", "icons/*-512.png", "icons/maskable-*", "licences.txt")
_INK = "#16120F"


def build(out: Path, base_url: str | None = None, extra: Mapping[str, bytes] | None = None) -> None:
    """Without `base_url` the app runs from any address. `extra` adds to or replaces its Python."""
    base = _base_element(base_url)
    if (out / "index.html").exists() and not (out / _CONTENTS).exists():
        raise WaywornError(f"{out} already holds another site. Choose another folder.")
    out.mkdir(parents=True, exist_ok=True)
    site = _site(base, extra or {})
    with exclusively("publish"):
        _publish(out, site)


def _base_element(base_url: str | None) -> str:
    if base_url is None:
        return ""
    parts = [part for part in base_url.split("/") if part]
    if not all(re.fullmatch(r"[^\\:?#\"<>&]+", part) and part.strip(".") for part in parts):
        raise WaywornError(f"The base URL must be a path such as /wayworn/, not {base_url!r}.")
    return f'<base href="{"/".join(["", *parts, ""])}">'


def _site(base: str, extra: Mapping[str, bytes]) -> Files:
    with ThreadPoolExecutor() as pool:
        python = pool.submit(archives.archives, extra)
        made = vendor.ensure()
    site: Files = {}

    def add_folder(name: str, files: Files) -> str:
        prefix = f"{name}-{fingerprint(files)}/"
        site.update(under(prefix, files))
        return prefix

    def add_file(name: str, content: bytes) -> str:
        path = name.replace(".", f"-{fingerprint({name: content})}.")
        site[path] = content
        return path

    with exclusively("vendor"):
        fonts, fallback = read_folder(made / "fonts"), read_folder(made / "fallback")
        loose = read_folder(made, leave=("*/*",))
    paths = {
        "flutter": add_folder("flutter", client.flutter(fonts)),
        "pyodide": add_folder("pyodide", client.pyodide()),
        "fallbackFonts": add_folder("fonts", fallback),
        **{name: add_file(f"{name}.zip", content) for name, content in python.result().items()},
        "worker": add_file("worker.js", loose["worker.js"]),
        "decoder": add_file("decoder.js", loose["decoder.js"]),
        "zxing": add_file("zxing.wasm", loose["zxing.wasm"]),
    }
    paths["bodyFont"] = paths["flutter"] + "assets/fonts/Body-Regular.ttf"
    site |= under("icons/", read_folder(vendor.asset_path("icons"), ("*.svg", "*-[0-9]*.png")))
    site["licences.txt"] = client.licences() + b"\n\n" + loose["licences.txt"]
    site["manifest.json"] = _manifest()
    site["index.html"] = _page(base, paths, loose["page.js"], site["icons/icon.svg"])
    site["sw.js"] = _release(site, paths) + loose["sw.js"]
    return site


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _page(base: str, paths: dict[str, str], script: bytes, icon: bytes) -> bytes:
    release = {"id": fingerprint(dict.fromkeys(paths.values(), b"")), **paths}
    page = Template(vendor.asset_path("web", "index.html").read_text(encoding="utf-8"))
    return page.substitute(
        base=base,
        description=DESCRIPTION,
        icon=icon.decode(),
        release=json.dumps(release),
        script=script.decode(),
        script_hash=_integrity(script),
    ).encode()


def _manifest() -> bytes:
    icons = [
        {"src": f"icons/{purpose}-{side}.png", "sizes": f"{side}x{side}", "purpose": purpose}
        for purpose in ("any", "maskable")
        for side in (192, 512)
    ]
    manifest = {
        "name": "Wayworn",
        "short_name": "Wayworn",
        "description": DESCRIPTION,
        "start_url": "./",
        "display": "standalone",
        "background_color": _INK,
        "theme_color": _INK,
        "icons": icons,
    }
    return json.dumps(manifest).encode()


def _release(site: Files, paths: dict[str, str]) -> bytes:
    """What the service worker must have in its cache before it may serve this release."""
    renderers = {
        paths["flutter"] + name: renderer
        for renderer, names in client.RENDERERS.items()
        for name in names
    }
    files = [
        {
            "url": url,
            # With a revision the HTTP cache is passed over, so a damaged copy there is no obstacle.
            "revision": fingerprint({url: content}),
            "integrity": _integrity(content),
            "size": len(content),
            "renderer": renderers.get(url),
        }
        for url, content in site.items()
        if not matches(url, _FETCHED_WHEN_NEEDED)
    ]
    release = {"files": files, "fallbackFonts": paths["fallbackFonts"]}
    return f"self.RELEASE = {json.dumps(release)};\n".encode()


def _publish(out: Path, site: Files) -> None:
    """Put the site in place, then remove what only an earlier build wrote, and nothing else."""
    contents = out / _CONTENTS
    earlier = set(contents.read_text().splitlines()) if contents.exists() else set()
    contents.write_text("\n".join(sorted(earlier | site.keys())))
    write_folder(out, site)
    for name in earlier - site.keys():
        path = (out / name).resolve()
        if path.is_relative_to(out.resolve()) and path.is_file():
            path.unlink()
            with suppress(OSError):
                os.removedirs(path.parent)
    contents.write_text("\n".join(sorted(site)))
