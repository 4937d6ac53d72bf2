"""Excel's own files and its copied cells, in the built app."""

from pathlib import Path

LISTS = Path(__file__).parents[1] / "importers" / "lists"


def test_excels_files_and_pasted_cells_are_read(site, device):
    gm = device(site.url).open()
    for name in ("Try the sample party", "More", "Pantry"):
        gm.tap(name)
    ansi, unicode = (
        (LISTS / name).read_bytes() for name in ("excel-ansi.csv", "excel-unicode.txt")
    )
    for content in (ansi, unicode, "name\nCrème brûlée".encode("utf-8-sig")):
        gm.upload("Import a food list", "foods.csv", content)
        gm.see("Crème brûlée is added to the pantry")
        gm.tap("Cancel")
    gm.tap("Paste cells")
    gm.type("The cells", "Name\tPrice\nBog tea\t2 sp\n")
    gm.tap("Read it")
    gm.see("Bog tea is added to the pantry")
    assert gm.errors == []
