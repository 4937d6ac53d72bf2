"""Cells and links that are pasted or scanned."""

import pytest

from tests.ui.driver import Driver, sample
from wayworn.table.changes.house import RuleChanged

ADDRESS = "https://example.org/wayworn/"
CELLS = "Name\tPrice\tWeight\r\nBog tea\t2 sp\t—\r\nEel\tvaries\t1\r\n"


@pytest.mark.parametrize(
    ("taps", "field"),
    [
        (("More", "Pantry", "Paste cells"), "The cells"),
        (("Sync", "Scan code", "Paste a code"), "The code"),
    ],
)
async def test_pasted_cells_are_previewed_and_added(taps, field):
    gm = await sample()
    await gm.tap(*taps)
    await gm.type(field, CELLS)
    await gm.tap("Read it")
    assert 'Line 3 ("Eel") is left out' in gm.text
    await gm.tap("Apply")
    prices = {food.name: food.price for food in gm.app.table.foods}
    assert (prices["Bog tea"], "Eel" in prices) == (20, False)


async def test_the_preview_names_every_bad_row_of_a_long_list():
    gm = await sample()
    rows = "".join(f"Dish {number},varies\n" for number in range(200))
    await gm.pick_file("inn.csv", f"name,price\nBog tea,2\n{rows}".encode())
    assert all(f'"Dish {number}"' in gm.text for number in range(200))


async def test_a_price_may_be_in_the_open_tables_own_coin():
    gm = await sample("Sleepless sample")
    await gm.app.opened.commit(lambda _: [RuleChanged("coin", "chits")])
    await gm.pick_file("canteen.csv", b"name,price\nBog tea,5 chits")
    await gm.tap("Apply")
    assert gm.app.table.food("bog tea").price == 5


class Sees:
    async def decode(self, picture):
        return [picture.decode()]


@pytest.mark.parametrize("way", ["scanned", "photographed", "pasted"])
async def test_the_get_the_app_code_is_named_with_the_code_to_scan_instead(way):
    phone = await Driver(secure=True).open()
    await phone.tap("Join a table")
    if way == "scanned":
        await phone.sight(ADDRESS)
    elif way == "photographed":
        object.__setattr__(phone.app.device, "decoder", Sees())
        files = [{"id": 0, "name": "a.jpg", "size": 1, "bytes": ADDRESS.encode()}]
        await phone.session.dispatch_event(phone.app.photo_picker._i, "result", {"files": files})
        await phone.settle()
    else:
        await phone.tap("Paste a code")
        await phone.type("The code", ADDRESS)
        await phone.tap("Read it")
    assert '"Get the app" code' in phone.text and "Sync, then Show code" in phone.text
