import random
import re

import pytest

from wayworn.errors import WaywornError
from wayworn.rules.lists import parse
from wayworn.rules.readings import Reading, read, with_details

FOUR = ("Rats", "2d6 skeletons", "A ghoul, hungry", "3 bats")


def lines(form, results=FOUR):
    return "\n".join(form.format(n=n, text=text) for n, text in enumerate(results, 1))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n\n"])
@pytest.mark.parametrize(
    "text",
    [
        *map(lines, ("{text}", "- {text}", "• {text}", "* {text}", "1. {text}", "{n}. {text}")),
        *map(lines, ("{n}) {text}", "{n}\t{text}", "{n}: {text}", "{n} {text}", "{n} - {text}")),
        *map(lines, ("0{n}\t{text}\t\t", '{n},"{text}"', "- **{n}.** {text}", "({n}) {text}")),
        "\ufeff" + lines("{n}.\xa0{text}"),
        "# The crypt\n" + lines("{text}"),
        "The crypt\n=====\n" + lines("{text}"),
        "In the crypt:\n" + lines("{text}"),
        "Crypt encounters\n" + lines("{text}"),
        "The crypt (d4)\n" + lines("{text}"),
        "The crypt\n" + lines("- {text}"),
        "The crypt\nd4\tEncounter\n" + lines("{n}\t{text}"),
        "## Crypt\n| d4 | Encounter |\n|:--|---|\n" + lines("| {n} | {text} |"),
        "| Encounter |\n|---|\n" + lines("| {text} |"),
        "d4 | What\n-- | ---\n" + lines("{n} | {text}"),
        "1. Rats\n2. 2d6\n   skeletons\n3. A ghoul,\nhungry\n4. 3 bats",
        "d4\tFoe\td4\tFoe\n1\tRats\t3\tA ghoul, hungry\n2\t2d6 skeletons\t4\t3 bats",
    ],
)
def test_however_it_was_pasted_it_is_the_same_list(text, end):
    found = parse(text.replace("\n", end))
    assert (found.dice, tuple(map(found.at, range(1, 5)))) == ("d4", FOUR)


@pytest.mark.parametrize(
    ("text", "dice", "total", "result"),
    [
        ("1-7 Rats\n8 Bats", "d8", 7, "Rats"),
        ("2-5 Rats\n6–8 Bats\n9-12 Cats", "2d6", 6, "Bats"),
        ("3-17. Rats\n18. Bats", "3d6", 18, "Bats"),
        ("01–15 Rats\n16-95 Bats\n96-00 Cats", "d100", 100, "Cats"),
        ("01-99 Rats\n00 Cats", "d100", 100, "Cats"),
        ("00-49 Rats\n50-99 Bats", "d100-1", 0, "Rats"),
        ("1-8 Rats\n9-0 Bats", "d10", 10, "Bats"),
        ("Roll d12+d8\n2-10 Rats\n11-20 Bats", "d12+d8", 20, "Bats"),
        ("2d4\n" + "\n".join("abcdefg"), "2d4", 8, "g"),
        ("\n".join(f"{t}1-{t}6 Row {t}" for t in range(1, 7)), "d66", 34, "Row 3"),
        ("3 goblins\n2 orcs\n1 troll", "d3", 1, "3 goblins"),
        ("1-6 goblins\n2-8 orcs\n1-3 trolls", "d3", 2, "2-8 orcs"),
        ("Goblins (2d4)\nOrcs (1d6)\nWolves (1d6)", "d3", 1, "Goblins (2d4)"),
        ("A long table\nOrcs\nWolves", "d3", 1, "A long table"),
        ("No encounters\nOrcs\nWolves", "d3", 1, "No encounters"),
        ("2d6 goblins\n1d4 orcs\n1 ogre\n3 wolves", "d4", 4, "3 wolves"),
        ("1-6 goblins\n2-8 orcs\n3-18 kobolds", "d3", 3, "3-18 kobolds"),
        ("1, 2, 3: Rats\n4 to 6: Bats\n* Only at night", "d6", 3, "Rats"),
        ("1 – 3 Rats\n4 – 5 Bats\n6 – Cats", "d6", 5, "Bats"),
        ("1\nRats\n2\nBats", "d2", 2, "Bats"),
        ("2 or less Hostile\n3-11 Wary\n12 or more Kind", "2d6", 2, "Hostile"),
        ("d6 rats\nBats\nCats", "d3", 1, "d6 rats"),
        ("The crypt\n\nRats\nBats\nCats", "d3", 1, "Rats"),
        ("Only this", "d1", 1, "Only this"),
        ("\n".join(f"Thing {n}" for n in range(1000)), "d1000", 1000, "Thing 999"),
    ],
)
def test_the_numbers_give_the_dice_unless_a_header_names_them(text, dice, total, result):
    assert (parse(text).dice, parse(text).at(total)) == (dice, result)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. Rats\n2. Bats\n4. Cats", "Line 3 leaves a gap: nothing has 3."),
        ("1 Rats\n2 Bats\n4 Cats", "Line 3 leaves a gap: nothing has 3."),
        ("1-2 Rats\n4-6 Cats", "Line 2 leaves a gap: nothing has 3."),
        ("1-3 Rats\n3-6 Cats", "Line 2 overlaps line 1: both have 3."),
        ("Crypt\n\n1-3: Rats\n3-6: Cats", "Line 4 overlaps line 3: both have 3."),
        ("d8\n1-3: Rats\n4-6: Cats", "Line 3 leaves a gap: d8 can roll 7."),
        ("d6\n1-3: Rats\n4-8: Cats", "Line 3 has 8, which d6 cannot roll."),
        ("1. Rats\n5-2. Bats\n6. Cats", "Line 2 runs backwards, from 5 to 2."),
        ("1. Rats\nBats\n2. Cats", "Line 2 has no number"),
        ("1. Rats\n2.\n3. Cats", "Line 2 has a number, but no result."),
        ("3. Rats\n4. Bats\n5. Cats", "Line 1 starts at 3"),
        ("Crypt (d6)\nRats\nBats\nCats", "Line 1 names d6, which needs 6 results, not 3."),
        ("Rats\n" + "x" * 301, "Line 2 is longer than 300 characters."),
        ("1. Rats\n2. " + "x" * 900, "Line 2 is longer than 300 characters."),
        (" \n", "The list is empty."),
        ("Rats\n" * 1001, "at most 1,000 lines"),
        ("x" * 10_000_000, "at most 1,000 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_list_is_refused_by_its_line(text, message):
    with pytest.raises(WaywornError, match=re.escape(message)):
        parse(text)


def test_any_text_is_a_list_with_a_result_for_every_total_or_a_clear_refusal():
    draw, read_as_lists = random.Random(0), 0
    parts = [*"12360-–.)|\t d#*:", "00", "2d6", "d66", "0d0", "Rats", "---", "\n", "\n", "\n"]
    for _ in range(5000):
        try:
            found = parse("".join(draw.choices(parts, k=draw.randint(1, 14))))
        except WaywornError:
            continue
        read_as_lists += 1
        assert {found.at(total) for total in found.handful.totals} == set(found.results)
        assert read("", found, lambda die: die.sides).text
    assert read_as_lists > 1000


def casting(*faces):
    left = list(faces)
    return lambda die: left.pop(0)


@pytest.mark.parametrize(
    ("line", "faces", "text"),
    [
        ("2d6 skeletons", (3, 4), "7 skeletons"),
        ("1d4+1 bandits and D6 dogs", (2, 5), "3 bandits and 5 dogs"),
        ("A chest of 3d6 x 10gp", (1, 2, 3), "A chest of 60gp"),
        ("1d2 ogres (dmg 1d10), 2d6 fire damage", (2,), "2 ogres (dmg 1d10), 2d6 fire damage"),
        ("1d3 - 1 guards in room D, by the 2nd door", (3,), "2 guards in room D, by the 2nd door"),
    ],
)
def test_dice_in_a_result_are_rolled(line, faces, text):
    assert read("", parse(line), casting(1, *faces)).text == text


def test_an_encounter_has_its_distance_surprise_and_reaction():
    met = Reading("An encounter")
    assert with_details(met, False, casting(3, 4, 2, 3, 1, 1)).details == (
        "70 feet away. The party is surprised. Reaction 2: attacks"
    )
    assert with_details(met, True, casting(1, 2, 3, 4, 3, 1, 5, 6)).details == (
        "100 yards away. They are surprised. Reaction 11: civil"
    )


FELL_FOLK = "d6,Encounter\n1-3,2d4 wolves\n4-5,A tinker\n6,Nothing"


@pytest.mark.parametrize(
    "text",
    [
        "\n".join('"' + line.replace(",", '","') + '"' for line in FELL_FOLK.splitlines()),
        '"1-3";"2d4 wolves"\n"4-5";"A tinker"\n"6";"Nothing"',
        FELL_FOLK.replace("\n", ",\n") + ",",
        FELL_FOLK.replace("\n", "\n,\n"),
        "Encounter,d6\n2d4 wolves,1-3\nA tinker,4-5\nNothing,6",
        "Encounter\td6\n2d4 wolves\t1-3\nA tinker\t4-5\nNothing\t6",
        FELL_FOLK.replace("4-5,A tinker", "\x1b[32m4-5,A tinker\x1b[0m"),
    ],
    ids=["quoted", "no header", "end commas", "empty rows", "roll last", "cells", "coloured"],
)
def test_a_table_reads_the_same_however_a_spreadsheet_wrote_it(text):
    found = parse(text)
    assert (found.dice, found.starts) == ("d6", (1, 4, 6))
    assert found.results == ("2d4 wolves", "A tinker", "Nothing")


def test_a_column_of_how_many_appear_is_not_taken_for_the_roll():
    assert parse("Wolves\td4\nBats\t1\nRats\t2").results == ("Wolves, d4", "Bats, 1", "Rats, 2")
