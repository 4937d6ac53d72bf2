"""The `wayworn` command. Each subcommand imports only what it needs, so that it starts quickly."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from wayworn.errors import WaywornError

# A browser keeps its tables by address, so the port never changes by itself.
PORT = 8642
MOBILE_TARGETS = {
    "apk": "an Android package",
    "aab": "an Android bundle for Google Play",
    "ipa": "an iOS app",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="wayworn",
        description="An offline fatigue tracker for tabletop role-playing groups. "
        "With no command, builds the web app, serves it and opens it.",
    )
    parser.add_argument("--port", type=_port, default=PORT, help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--lan", action="store_true", help="serve the table's Wi-Fi too")
    parser.add_argument("--cert", type=Path, metavar="FILE", help="a PEM certificate, for https")
    parser.add_argument("--key", type=Path, metavar="FILE", help="the certificate's private key")
    commands = parser.add_subparsers(dest="command", title="commands")

    show = commands.add_parser("show", help="print what a file or a saved code holds")
    show.add_argument("file", type=Path, metavar="FILE")
    show.add_argument("--json", action="store_true", help="print JSON")

    build = commands.add_parser("build", help="build the app for the web, Android or iOS")
    targets = build.add_subparsers(dest="target", title="targets", required=True)
    web = targets.add_parser("web", help="a static, installable site")
    web.add_argument("--out", type=Path, metavar="DIR", help="default: build/web")
    web.add_argument("--base-url", metavar="/PATH/", help="the path that it will be served from")
    for name, product in MOBILE_TARGETS.items():
        mobile = targets.add_parser(
            name, help=product, epilog="Other options go to `flet build`.", allow_abbrev=False
        )
        mobile.add_argument("--out", type=Path, metavar="DIR", help=f"default: build/{name}")
        mobile.add_argument("--stage-only", action="store_true", help="stop before Flutter")
    return parser


def _build(options: argparse.Namespace, extra: Sequence[str]) -> int:
    from wayworn.bundle.tools import build_folder

    out = options.out or build_folder() / options.target
    if options.target in MOBILE_TARGETS:
        from wayworn.bundle.mobile.project import build

        return build(options.target, out, options.stage_only, extra)
    from wayworn.bundle.web import site

    site.build(out, options.base_url)
    print(f"Built the web app in {out}")
    return 0


def _run(options: argparse.Namespace, extra: Sequence[str]) -> int:
    if options.command == "build":
        return _build(options, extra)
    if options.command == "show":
        from wayworn.app.reports.show import show

        print(show(options.file, options.json))
    else:
        from wayworn.bundle.serving.host import host

        host(options.port, options.lan, options.cert, options.key, not options.no_browser)
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options, extra = parser.parse_known_args(arguments)
    if extra and getattr(options, "target", None) not in MOBILE_TARGETS:
        parser.error(f"unrecognised arguments: {' '.join(extra)}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names come in every script, whatever the system's own encoding can hold.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(options, extra)
    except WaywornError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        return 130
    print("wayworn:", " ".join(message.splitlines()), file=sys.stderr)
    return 1
