import asyncio
import io
import sys

import pytest
from PIL import Image, ImageFilter

from tests.device import contract
from wayworn.device.native.decoder import ZbarDecoder
from wayworn.errors import WaywornError

TEXT = "WAYWORN " * 80


def code(text, side):
    return Image.open(io.BytesIO(contract.png(text))).convert("RGB").resize((side, side))


def decoded(image, kind="JPEG"):
    picture = io.BytesIO()
    image.save(picture, kind)
    return asyncio.run(ZbarDecoder().decode(picture.getvalue()))


@pytest.mark.parametrize("check", contract.DECODER)
def test_the_contract(check):
    asyncio.run(check(ZbarDecoder()))


@pytest.mark.parametrize("size", [(1280, 720), (4032, 3024)])
def test_a_tilted_and_blurred_camera_frame_is_read(size):
    frame = Image.new("RGB", size, "grey")
    tilted = code(TEXT, size[1] * 2 // 3).rotate(12, Image.BICUBIC, expand=True, fillcolor="grey")
    frame.paste(tilted, (size[0] // 4, 40))
    assert decoded(frame.filter(ImageFilter.GaussianBlur(1))) == [TEXT]


def test_two_phones_in_one_frame_are_both_read():
    frame = Image.new("RGB", (900, 400), "white")
    frame.paste(code("FIRST", 300), (50, 50))
    frame.paste(code("SECOND", 300), (500, 50))
    assert sorted(decoded(frame)) == ["FIRST", "SECOND"]


def test_other_kinds_of_picture_are_refused():
    with pytest.raises(WaywornError, match="JPEG or PNG"):
        decoded(code("A GIF", 200), "GIF")


def test_a_huge_picture_is_refused_before_it_is_unpacked():
    with pytest.raises(WaywornError, match="64 megapixels"):
        decoded(Image.new("1", (9000, 8000)), "PNG")


def test_a_missing_zbar_is_said_plainly(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyzbar", None)
    with pytest.raises(WaywornError, match="zbar library would not load"):
        decoded(code("UNREAD", 200))
