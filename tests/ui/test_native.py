"""What iOS, Android and their plugins are documented to do, met through the real screens."""

import sys

import pytest

from tests.ui.driver import Driver, sample
from tests.ui.native import NativeDriver, PlatformException
from wayworn.formats import qr

HEIC = b"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"


def refuse(_):
    raise PlatformException("No room")


async def showing_its_code():
    ipad = await NativeDriver("ios", 1024).open()
    await ipad.tap("Try the sample party", "Sync", "Show code")
    return ipad


async def scanning(platform="android"):
    phone = await NativeDriver(platform).open()
    await phone.tap("Join a table")
    return phone


async def party_picture():
    [text] = await (await sample()).code()
    return qr.png(text)


async def test_an_ipad_shares_a_file_that_a_phone_can_join_by():
    ipad = await showing_its_code()
    await ipad.tap("Send as a file")
    assert "stumbled" not in ipad.text and not ipad.plugins.saved
    [file] = ipad.plugins.shared.items()
    phone = await Driver().open()
    await phone.pick_file(*file)
    await phone.tap("Apply", "Play Tam")


async def test_the_file_is_saved_if_the_share_sheet_will_not_open():
    ipad = await showing_its_code()
    ipad.plugins.share_files = refuse
    await ipad.tap("Send as a file")
    [name] = ipad.plugins.saved
    assert name.endswith("party.json") and "stumbled" not in ipad.text


async def test_a_device_that_neither_shares_nor_saves_says_so():
    ipad = await showing_its_code()
    ipad.plugins.share_files = ipad.plugins.save_file = refuse
    await ipad.tap("Send as a file")
    assert "would not save" in ipad.text and "No room" in ipad.text


async def test_an_iphones_photo_comes_in_a_format_that_can_be_read():
    picture = await party_picture()
    phone = await scanning("ios")
    # file_picker asks Photos for a compatible format only if it is to compress.
    content = picture if phone.button("Use a photo").action.compression_quality else HEIC
    file = {"id": 0, "name": "IMG_0001", "size": len(content), "bytes": content}
    await phone.session.dispatch_event(phone.app.photo_picker._i, "result", {"files": [file]})
    await phone.settle()
    await phone.tap("Apply", "Play Tam")


async def test_android_is_not_asked_to_compress_a_photo():
    assert (await scanning()).button("Use a photo").action.compression_quality == 0


@pytest.mark.parametrize("fault", [ImportError, OSError, AttributeError])
async def test_a_zbar_that_will_not_load_stops_the_scan_and_says_so(monkeypatch, fault):
    def load():
        raise fault("libzbar")

    for name in [name for name in sys.modules if name.partition(".")[0] == "pyzbar"]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setattr("pyzbar.zbar_library.load", load)
    phone = await scanning()
    await phone.film(qr.png("ANY"))
    await phone.until(lambda: "zbar library would not load" in phone.text)
    assert phone.camera is None


async def test_broken_camera_frames_are_passed_over(monkeypatch):
    picture = await party_picture()
    phone = await scanning()
    decoder, tried = phone.app.device.decoder, []
    decode = decoder.decode
    monkeypatch.setattr(decoder, "decode", lambda frame: tried.append(frame) or decode(frame))
    for frame in (b"", picture[:100], picture):
        await phone.film(frame)
        await phone.until(lambda frame=frame: frame in tried)
    await phone.until(lambda: "Apply" in phone.text)


async def test_large_text_gives_a_tablet_the_layout_that_it_gets_on_the_web():
    large, normal = [(await sample(width=1024, text_scale=scale)).text for scale in (2, 1)]
    assert large != normal
    ipad = await NativeDriver("ios", 1024).open()
    await ipad.tap("Try the sample party")
    await ipad.set_text_scale(2)
    assert ipad.text == large
    await ipad.set_text_scale(1)
    assert ipad.text == normal
