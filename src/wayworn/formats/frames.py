"""A code's bytes as text that fits QR's alphanumeric mode, whole or in numbered frames.

    WAYWORN2:<body>.               WAYWORN2:<number>/<total>/<tag>:<part of the body>.

The body is Base32, of the bytes and their CRC-32.
"""

import base64
import re
import zlib

from wayworn.errors import Newer, WaywornError

VERSION = 2
# All that QR version 20 holds at level M.
MOST_IN_A_STILL = 970
IN_A_FRAME = 480
MOST_FRAMES = 4_000
CODES_AT_ONCE = 8

_START = re.compile(r"WAYWORN([0-9]{1,4}):")
_NUMBERED = re.compile(r"([0-9]{1,4})/([0-9]{1,4})/([A-Z2-7]{4}):(.*)")
# What wrapping, quoting and saving add to a code: all but visible ASCII, and the mark of a reply.
_ADDED = re.compile(r"[^!-=?-~]+")
# A copy of the app may be at any address.
_LINK = re.compile(r"\s*https?://[^\s,;]+\s*", re.IGNORECASE)


class NotOurs(WaywornError):
    """Neither a Wayworn code nor a Wayworn file."""

    def __init__(self, message: str = "That is not a Wayworn code or file.") -> None:
        super().__init__(message)


class ALink(NotOurs):
    """People scan the Get the app code in place of a table's."""

    def __init__(self) -> None:
        super().__init__(
            'That is not a Wayworn code but a link, like the "Get the app" code, which only opens '
            "the app. On the other device choose Sync, then Show code, and scan that one."
        )


def check_version(version: int, what: str) -> None:
    if version > VERSION:
        raise Newer(what)
    if version < 1:
        raise WaywornError(f"This {what} is damaged: there is no version {version}.")


def to_text(payload: bytes) -> str:
    body = base64.b32encode(payload + zlib.crc32(payload).to_bytes(4)).decode().rstrip("=")
    return f"WAYWORN{VERSION}:{body}."


def split(text: str) -> tuple[str, ...]:
    if len(text) <= MOST_IN_A_STILL:
        return (text,)
    start, body = text.removesuffix(".").split(":")
    total = -(-len(body) // IN_A_FRAME)
    size = -(-len(body) // total)
    # The checksum is at the end of the body, so that tells one code's frames from another's.
    tag = body[-5:-1]
    return tuple(
        f"{start}:{index + 1}/{total}/{tag}:{body[index * size : (index + 1) * size]}."
        for index in range(total)
    )


def from_text(text: str) -> tuple[int, bytes]:
    """The format and the bytes of a code or all of its frames, however wrapped or cased."""
    collector = Collector()
    if not (whole := collector.add(text)):
        raise WaywornError(
            f"That is only {collector.have} of this code's {collector.total} frames."
        )
    version, body = whole.removeprefix("WAYWORN").removesuffix(".").split(":", 1)
    if stray := re.search("[^A-Z2-7]", body):
        raise WaywornError(f'This code is mistyped: it cannot hold "{stray[0]}".')
    # Base32 can end on 2, 4, 5 or 7 characters of a group of 8.
    data = b"" if len(body) % 8 in (1, 3, 6) else base64.b32decode(body + "=" * (-len(body) % 8))
    if len(data) < 5 or zlib.crc32(data[:-4]).to_bytes(4) != data[-4:]:
        raise WaywornError("This code is cut short or mistyped: its checksum does not match.")
    return int(version), data[:-4]


class Collector:
    """Gathers frames in any order, and keeps its place in the last few codes that it has seen."""

    def __init__(self) -> None:
        self.total = 0
        self._parts: dict[int, str] = {}
        self._begun: dict[tuple[str, int], dict[int, str]] = {}

    @property
    def have(self) -> int:
        return len(self._parts)

    def add(self, text: str) -> str | None:
        """The whole code, once there is one."""
        pieces = _START.split(_ADDED.sub("", text).upper())[1:]
        if not pieces:
            raise (ALink if _LINK.fullmatch(text) else NotOurs)()
        if len(pieces) > 4 * MOST_FRAMES or len(text) > 4 * MOST_FRAMES * IN_A_FRAME:
            raise WaywornError(f"This code is too long: the limit is {MOST_FRAMES:,} frames.")
        wholes = set()
        for version, piece in zip(pieces[::2], pieces[1::2], strict=True):
            check_version(int(version), "code")
            body = piece.partition(".")[0]
            frame = _NUMBERED.fullmatch(body)
            if whole := self._add_frame(*frame.groups()) if frame else body or "A":
                wholes.add(f"WAYWORN{version}:{whole}.")
        if len(wholes) > 1:
            raise WaywornError("That holds more than one code. Give them one at a time.")
        return wholes.pop() if wholes else None

    def _add_frame(self, number: str, total: str, tag: str, part: str) -> str:
        if not 1 <= int(number) <= int(total) <= MOST_FRAMES:
            raise WaywornError(f"This code is damaged: there is no frame {number} of {total}.")
        self.total = int(total)
        self._parts = self._begun.pop((tag, self.total), {})
        self._begun = dict(
            [*self._begun.items(), ((tag, self.total), self._parts)][-CODES_AT_ONCE:]
        )
        self._parts[int(number)] = part
        if self.have < self.total:
            return ""
        whole = "".join(part for _, part in sorted(self._parts.items()))
        del self._begun[tag, self.total]
        self.total, self._parts = 0, {}
        return whole
