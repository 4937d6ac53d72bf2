from pathlib import Path

import pytest

from wayworn.app.receive.reading import MOST_BYTES, read_anything
from wayworn.errors import WaywornError

ACTOR = (Path(__file__).parents[2] / "importers" / "actors" / "ose.json").read_bytes()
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
        (b"[1, 2]", "not a Wayworn file"),
        (ACTOR[:100], "cut short or damaged at line 4"),
        (b'{"a":' * 100_000, "nested"),
        (b'{"a":' + b"9" * 10_000 + b"}", "too long a number"),
        (LIST.encode("cp1252"), 'Line 2 is not UTF-8 text. .* as "CSV UTF-8"'),
        (b"PK\x03\x04....", "a workbook"),
        (b"\x89PNG\r\n", "a picture"),
        (b"name,price\nHam,lots", "Line 2: price"),
    ],
    ids=range(11),
)
def test_anything_else_is_refused_in_one_line_that_names_the_file_and_the_cause(content, message):
    with pytest.raises(WaywornError, match=f"^my file: .*{message}[^\n]*$"):
        read_anything(content, "my\nfile")


@pytest.mark.parametrize(("size", "limit"), [(MOST_BYTES, "200 MB"), (20_000_000, "over 20 MB")])
def test_a_file_past_a_limit_is_refused_unread(size, limit):
    with pytest.raises(WaywornError, match=limit):
        read_anything(ACTOR.ljust(size + 1), "big")
