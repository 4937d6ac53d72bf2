"""What Chromium's fake camera sees: one frame in a file, which it reads again for every frame."""

import io

from PIL import Image, ImageOps
from pyzbar import pyzbar

SIZE = (1280, 720)
_HEADER = b"YUV4MPEG2 W%d H%d F30:1 Ip A1:1 C420jpeg\nFRAME\n" % SIZE
_NO_COLOUR = bytes([128]) * (SIZE[0] * SIZE[1] // 2)


class Camera:
    def __init__(self, path):
        self.path = path
        path.touch()
        self.cover()

    def cover(self):
        self._write(Image.new("L", SIZE, 90))

    def show(self, png):
        """Hold a picture up, aiming at its QR code, if it has one, as a person would."""
        picture = Image.open(io.BytesIO(png)).convert("L")
        for code in pyzbar.decode(picture, [pyzbar.ZBarSymbol.QRCODE])[:1]:
            left, top, width, height = code.rect
            room = width // 6
            picture = picture.crop(
                (left - room, top - room, left + width + room, top + height + room)
            )
        self._write(ImageOps.pad(picture, SIZE, color=90))

    def _write(self, frame):
        # In place, since a running camera has the file open.
        with self.path.open("r+b") as file:
            file.write(_HEADER + frame.tobytes() + _NO_COLOUR)
