"""What Chromium's fake camera sees: one frame in a file, which it reads again for every frame."""

import io
from dataclasses import dataclass

from PIL import Image, ImageFilter, ImageOps
from pyzbar import pyzbar

SIZE = (1280, 720)
_HEADER = b"YUV4MPEG2 W%d H%d F30:1 Ip A1:1 C420jpeg\nFRAME\n" % SIZE
_NO_COLOUR = bytes([128]) * (SIZE[0] * SIZE[1] // 2)


@dataclass(frozen=True)
class Hand:
    """How a screen is held: turned by degrees, leaning back by a share, blurred by pixels."""

    turn: float
    lean: float
    blur: float

    def hold(self, frame):
        (width, height), far = frame.size, self.lean * frame.width / 2
        corners = (-far, 0, 0, height, width, height, width + far, 0)
        smooth = {"resample": Image.Resampling.BILINEAR, "fillcolor": 90}
        # Further off, so that no corner is turned out of the frame.
        frame = ImageOps.pad(ImageOps.expand(frame, height // 10, 90), SIZE, color=90)
        frame = frame.transform(SIZE, Image.Transform.QUAD, corners, **smooth)
        frame = frame.rotate(self.turn, **smooth).filter(ImageFilter.GaussianBlur(self.blur))
        # A screen's black and white reach a camera as greys.
        return frame.point(lambda level: 40 + level * 2 // 3)


class Camera:
    def __init__(self, path):
        self.path = path
        path.touch()
        self.cover()

    def cover(self):
        self._write(Image.new("L", SIZE, 90))

    def show(self, png, hand=None):
        """Hold a picture up, aiming at its QR code, if it has one, as a person would."""
        picture = Image.open(io.BytesIO(png)).convert("L")
        for code in pyzbar.decode(picture, [pyzbar.ZBarSymbol.QRCODE])[:1]:
            left, top, width, height = code.rect
            room = width // 6
            picture = picture.crop(
                (left - room, top - room, left + width + room, top + height + room)
            )
        frame = ImageOps.pad(picture, SIZE, color=90)
        self._write(hand.hold(frame) if hand else frame)

    def _write(self, frame):
        # In place, since a running camera has the file open.
        with self.path.open("r+b") as file:
            file.write(_HEADER + frame.tobytes() + _NO_COLOUR)
