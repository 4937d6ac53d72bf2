"""The baseline: one button on Flet's own unmodified client and worker, its libraries as source."""

import shutil
from pathlib import Path

import flet as ft
from flet_web import patch_font_manifest_json, patch_index_html

from wayworn.bundle.files import matches, under, zipped
from wayworn.bundle.web import archives, client

# The server lets a browser keep whatever has a hash in its path, so later launches are warm.
PATH = "/stock-000000000000/"
# Stock Flet asks a CDN for Rive at every start, and a benchmark should ask nobody for anything.
_OWN_ORIGIN = "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'"
OPEN_TO_SCREEN_READERS = """
addEventListener("flutter-first-frame", () =>
    document.querySelector("flt-semantics-placeholder")?.click());
"""


def build(out):
    shutil.copytree(client.stock_folder(), out)
    index = out / "index.html"
    patch_index_html(
        str(index),
        base_href=PATH,
        pyodide=True,
        pyodide_script_path="main.py",
        route_url_strategy=ft.RouteUrlStrategy.HASH,
        no_cdn=True,
    )
    patch_font_manifest_json(str(out / "assets" / "FontManifest.json"))
    settings = (
        f'<meta http-equiv="Content-Security-Policy" content="{_OWN_ORIGIN}">'
        '<script>flet.pyodideUrl = "./pyodide/pyodide.mjs";'
        'flet.appPackageUrl = "app.zip";</script>'
    )
    index.write_text(index.read_text().replace("</head>", settings + "</head>"))
    needed = ("flet/*", "msgpack/*", "repath.py", "six.py")
    sources = {p: text for p, text in archives.library_sources().items() if matches(p, needed)}
    program = Path(__file__).with_name("stock_app.py").read_bytes()
    (out / "app.zip").write_bytes(zipped(under("__pypackages__/", sources) | {"main.py": program}))
