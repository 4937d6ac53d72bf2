"""QR codes read by zbar."""

import asyncio
import io

from PIL import Image, ImageOps

from wayworn.device.decoder import DecoderUnavailable
from wayworn.errors import WaywornError

MOST_PIXELS = 64_000_000
# zbar reads a full-size photo more slowly, and no better.
LONGEST_SIDE = 2400
NO_ZBAR = "Codes cannot be scanned here: the zbar library would not load. Use a file or text."


class ZbarDecoder:
    async def decode(self, picture: bytes) -> list[str]:
        return await asyncio.to_thread(_read, picture)


def _read(picture: bytes) -> list[str]:
    grey = _grey(picture)
    # Grain, and a screen's own pixels, can hide a code that is plain at half the size.
    found = _codes(grey) or _codes(grey.reduce(2))
    return list(dict.fromkeys(found))


def _codes(grey: Image.Image) -> list[str]:
    # Loaded late, so that a device without zbar can still open its tables and sync by file.
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError, AttributeError) as fault:
        # It is missing, is built for another processor, or lacks a function.
        raise DecoderUnavailable(NO_ZBAR) from fault
    symbols = pyzbar.decode(grey, symbols=[pyzbar.ZBarSymbol.QRCODE])
    return [symbol.data.decode(errors="replace") for symbol in symbols]


def _grey(picture: bytes) -> Image.Image:
    too_large = WaywornError(f"That picture is over {MOST_PIXELS // 1_000_000} megapixels.")
    try:
        with Image.open(io.BytesIO(picture), formats=["JPEG", "PNG"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            if not image.has_transparency_data:
                return ImageOps.grayscale(image)
            paper = Image.new("RGBA", image.size, "white")
            return ImageOps.grayscale(Image.alpha_composite(paper, image.convert("RGBA")))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise WaywornError("That is not a whole JPEG or PNG picture.") from None
