"""The web side of each device protocol, inside the real worker."""

import io

import pytest
import segno
from PIL import Image

from tests.device import contract

PRELUDE = """
import contract
from wayworn.device.web.store import WebStore
from wayworn.ui.main import device
"""


def by_name(checks):
    return pytest.mark.parametrize("check", [check.__name__ for check in checks])


@by_name(contract.STORE)
def test_the_store_keeps_the_contract(probe, check):
    probe.python(PRELUDE)
    probe.python(f"""
        async def open_store():
            return WebStore(device.store._records)

        await device.store.claim()
        await device.store.write({{}}, [contract.EVERYTHING])
        await contract.{check}(open_store)
    """)


@by_name(contract.DECODER)
def test_the_decoder_keeps_the_contract(probe, check):
    probe.python(f"{PRELUDE}await contract.{check}(device.decoder)")


@by_name(contract.SHELL)
def test_the_shell_keeps_the_contract(probe, check):
    probe.python(f"{PRELUDE}await contract.{check}(device.shell)")


def test_a_tilted_code_in_a_twelve_megapixel_photo_is_read(probe):
    text = "WAYWORN " * 100
    code = Image.open(io.BytesIO(contract.png(text))).convert("L").resize((1400, 1400))
    photo, jpeg = Image.new("L", (4032, 3024), 70), io.BytesIO()
    photo.paste(code.rotate(17, Image.BICUBIC, expand=True, fillcolor=70), (900, 500))
    photo.save(jpeg, "JPEG", quality=60)
    assert segno.make_qr(text, error="M").version >= 18
    decode = f"await device.decoder.decode(bytes.fromhex('{jpeg.getvalue().hex()}'))"
    assert probe.python(PRELUDE + decode) == [text]


def test_a_saved_file_has_its_name_and_bytes(probe):
    assert probe.download("Save") == ("note.txt", "Zoë".encode())
    probe.see("Saved: True")


def test_a_page_to_print_runs_no_script(probe):
    html = "<h1>Party</h1><script>parent.document.title = 'changed'</script>"
    title = probe.page.title()
    probe.python(f"{PRELUDE}await device.shell.print_page({html!r})")
    assert probe.page.frame_locator("#paper").locator("h1").text_content() == "Party"
    assert probe.page.title() == title


def test_reduced_motion_and_text_size_are_followed_as_they_change(probe):
    before = probe.control("Count").bounding_box()["y"]
    probe.page.emulate_media(reduced_motion="reduce")
    probe.page.evaluate("document.documentElement.style.fontSize = '200%'")
    read = (
        PRELUDE + "around = device.shell.surroundings\n[around.reduced_motion, around.text_scale]"
    )
    probe.until(lambda: probe.python(read) == [True, 2])
    probe.until(lambda: probe.control("Count").bounding_box()["y"] > 1.5 * before)
    probe.page.evaluate("document.documentElement.style.fontSize = ''")


def test_chromium_finds_the_app_installable(probe):
    session = probe.context.new_cdp_session(probe.page)
    assert session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    probe.until(lambda: probe.python(PRELUDE + "device.shell.surroundings.install") == "prompt")


# Safari on an iPhone, where the tap's permission has lapsed by the time Python answers.
IPHONE = """
const fix = (name, value) => Object.defineProperty(navigator, name, { value });
fix("vendor", "Apple Computer, Inc.");
fix("maxTouchPoints", 5);
fix("userActivation", { isActive: false });
fix("canShare", () => true);
fix("share", async ({ files }) => {
    if (event?.type !== "click") throw new DOMException("No gesture", "NotAllowedError");
    window.shared = [files[0].name, await files[0].text()];
});
"""


def test_an_iphone_is_asked_for_a_fresh_tap_to_save_a_file(device, probe_site):
    agent = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile"
    phone = device(probe_site.url, user_agent=agent, has_touch=True, is_mobile=True).launch()
    phone.context.add_init_script(IPHONE)
    phone.open()
    assert phone.python(PRELUDE + "device.shell.surroundings.install") in ("ios", "prompt")
    dialog = phone.page.get_by_role("dialog")
    phone.control("Save").tap()
    dialog.get_by_text("Cancel").tap()
    phone.see("Saved: False")
    phone.control("Save").tap()
    dialog.get_by_role("button", name="Save").tap()
    phone.see("Saved: True")
    assert phone.page.evaluate("shared") == ["note.txt", "Zoë"]
