"""Text as a picture of a QR code."""

import io
from functools import lru_cache

import segno

QUIET_ZONE = 4
PIXELS_A_MODULE = 4


def symbol(text: str) -> segno.QRCode:
    # Trying all eight masks takes most of the time, and compressed bytes suit any of them.
    return segno.make_qr(text, error="M", mask=2, boost_error=False)


@lru_cache(maxsize=64)
def png(text: str) -> bytes:
    picture = io.BytesIO()
    symbol(text).save(
        picture, kind="png", scale=PIXELS_A_MODULE, border=QUIET_ZONE, compresslevel=1
    )
    return picture.getvalue()
