import subprocess
import sys
from pathlib import Path

import pytest

from wayworn.app.receive.reading import read_anything
from wayworn.errors import WaywornError
from wayworn.formats.files import MOST_BYTES

SAMPLES = Path(__file__).parents[2] / "importers"
ACTOR = (SAMPLES / "actors" / "ose.json").read_bytes()
LIST = "name,price\nCrème,5 sp\n"


@pytest.mark.parametrize("name", ["a.json", "a.csv", "A.TXT", ""])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf", b"\r\n\r\n"])
def test_what_a_file_holds_decides_its_kind(name, mark):
    assert read_anything(mark + ACTOR, name).name == "Gudrún"
    assert read_anything(mark + LIST.encode(), name).foods[0].price == 50


@pytest.mark.parametrize(
    "title",
    [
        "Wayworn pantry",
        '\ufeff"Wayworn, foods"',
        "\nWAYWORN",
        "[draft]",
        "Foods for Wayworn",
        '"wayworn"',
    ],
)
def test_a_food_list_may_have_any_title(title):
    assert read_anything(f"{title}\n{LIST}".encode(), "a.csv").foods[0].name == "Crème"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "is empty"),
        (b"Dear diary", "not a Wayworn file or code, a Foundry actor or a food list"),
        (b'{"name": "a package"}', "not a Wayworn file"),
        (b'// mine\n{\n"wayworn": "kit",\n"name":\n"Moor"}', "cut short or damaged"),
        (b"[1, 2]", "not a Wayworn file"),
        (ACTOR[:100], "cut short or damaged at line 4"),
        (b'{"a":' * 100_000, "nested"),
        (b'{"a":' + b"9" * 10_000 + b"}", "too long a number"),
        (b"\x81\x8d\xff", "not text in Unicode or a Western European encoding"),
        (b"PK\x03\x04....xl/workbook.xml", "a workbook. Save a food list .* as CSV"),
        (b"\x89PNG\r\n", "a picture"),
        (b"name,price\nHam,lots", "Line 2 .* price"),
        (b"https://example.org/wayworn/\n", '"Get the app" code.* Show code'),
    ],
    ids=range(13),
)
def test_anything_else_is_refused_in_one_line_that_names_the_file_and_the_cause(content, message):
    with pytest.raises(WaywornError, match=f"^my file: .*{message}[^\n]*$"):
        read_anything(content, "my\nfile")


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "a PDF"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1\xff", "a HEIC photo"),
        (b"PK\x03\x04\x14\0actor.json\xff", "a zip archive"),
        (b"PK\x03\x04\x14\0word/document.xml", "a word processor"),
        (b"RIFF\n\0\0\0WEBP", "a picture"),
        (bytes(range(256)), "not text"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_spreadsheet_is_named_and_not_told_to_be_csv(content, kind):
    with pytest.raises(WaywornError, match=kind) as refusal:
        read_anything(content, "")
    assert "CSV" not in str(refusal.value)


def test_json_may_be_pasted_in_a_code_fence():
    assert read_anything(f"```json\n{ACTOR.decode()}\n```\n", "").name == "Gudrún"


def listed(name):
    return read_anything((SAMPLES / "lists" / name).read_bytes(), name)


@pytest.mark.parametrize("name", ["excel-ansi.csv", "excel-unicode.txt"])
def test_excels_own_files_are_read(name):
    foods = [(food.name, food.price, food.ration) for food in listed(name).foods]
    assert foods == [("Road biscuit", 50, True), ("Crème brûlée", 10, False)]


def test_a_dash_weighs_nothing_and_a_tenth_of_a_copper_is_one():
    assert [food.weight for food in listed("dash-weight.csv").foods] == [1, 0]
    cheap = listed("sub-copper.csv")
    assert [food.price for food in cheap.foods] == [2, 1]
    assert cheap.notes == ("Line 3: the price of Dried pea is rounded to 1 cp.",)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "name",
    ["Pâté", "Jalapeño", "Weißwurst", "Smørrebrød", "Ranger’s pie", "Œufs", "½ loaf", "Þorri"],
)
def test_one_accented_word_reads_the_same_in_each_encoding(name, encoding):
    assert read_anything(f"Name;Price\r\n{name};2".encode(encoding), "").foods[0].name == name
    assert read_anything(ACTOR.decode().encode(encoding), "").name == "Gudrún"


@pytest.mark.parametrize("name", ["Борщ", "味噌汁", "🍞🔥☠✓→", "½—“”×•…€£", "ÉÇßøéÇÉåñ×Жё"])
def test_sound_utf_8_is_kept_however_odd_it_looks(name):
    text = f"name\n{name * 3}"
    assert read_anything(text.encode(), "") == read_anything(text, "")


def test_the_decoding_library_is_not_loaded_at_launch():
    check = "import sys, wayworn.ui.main; sys.exit('charset_normalizer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize(("size", "limit"), [(MOST_BYTES, "200 MB"), (20_000_000, "over 20 MB")])
def test_a_file_past_a_limit_is_refused_unread(size, limit):
    with pytest.raises(WaywornError, match=limit):
        read_anything(ACTOR.ljust(size + 1), "big")
