import asyncio
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from tests.support.dice import ones
from wayworn.app.reports import paper, story
from wayworn.app.shelf import Shelf
from wayworn.app.starters import sample_table
from wayworn.device.memory import MemoryStore
from wayworn.table import fold
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.house import RuleChanged
from wayworn.table.changes.party import Edited, Noted
from wayworn.table.changes.track import Tired
from wayworn.table.play import camp, moves

BROM, TAM, KESTREL = 1, 3, 11
HOUR_MS = 3_600_000
MARKUP = [
    "**B**",
    "<img src=x>",
    "[a](http://b.c)",
    "# h",
    "- x",
    "1. x",
    "`c`",
    "a_b_c",
    "&amp;",
    "x\\",
]


def events(table, *moves_made):
    made = []
    for changes in moves_made:
        made.append(tuple(fold.steps(table, changes(table) if callable(changes) else changes)))
        table = made[-1][-1].after
    return made, table


def an_evening():
    return events(
        sample_table("vigil"),
        [ClockMoved()],
        [Tired(BROM, 2), Noted("An encounter", secret=True)],
        [ClockMoved(30)],
        lambda table: [moves.eat(table, BROM, "hunk of cheese")],
    )


def test_the_recap_tells_the_evening_and_keeps_the_gms_secrets():
    assert story.recap(*an_evening()).splitlines()[:9] == [
        "# The Barrow Road",
        "",
        "## Day 1",
        "",
        "- 09:10 Brom drops to -2",
        "- 09:40 Brom eats Hunk of cheese, now -1",
        "",
        "## The party on Day 1, 09:40",
        "",
    ]


def test_secret_tracks_are_in_neither_the_recap_nor_the_printed_sheet():
    told, table = events(
        sample_table("desperation"), [RuleChanged("secret", True)], [Tired(KESTREL, 5)]
    )
    assert story.recap(told, table) == "# The Sunken Stair\n"
    assert "<i>×" not in paper.party_sheet(table)
    assert paper.party_sheet(RuleChanged("secret", False).apply(table)).count("<i>×") == 5


@pytest.mark.parametrize("name", MARKUP)
def test_a_name_stays_text_in_markdown(name):
    told, table = events(sample_table("vigil"), [Edited(BROM, "name", name)], [Tired(BROM)])
    tokens = MarkdownIt().parse(story.recap(told, replace(table, name=name)))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text"}
    assert {name, f"09:00 {name} drops to -1", f"{name}: -1"} <= {each.content for each in inline}


def test_a_name_stays_text_on_paper():
    table = replace(Edited(BROM, "name", "<script>").apply(sample_table("vigil")), name="<script>")
    assert paper.party_sheet(table).count("&lt;script&gt;") == 3
    assert "<script>" not in paper.party_sheet(table)


def test_a_lane_steps_with_fatigue_and_marks_meals_and_rests():
    told, table = an_evening()
    night, table = events(table, lambda now: camp.night(now, camp.Plan(), ones))
    brom = story.lanes([*told, *night], table)[BROM]
    assert brom.fatigue[:7] == [
        (540, 0),
        (550, 0),
        (550, 2),
        (580, 2),
        (580, 1),
        (1060, 1),
        (1060, 0),
    ]
    assert (brom.meals, brom.rests) == ([580, 1060], [1060])


def test_the_evening_starts_after_the_last_long_silence_and_filters_page_back():
    async def play():
        wall = [1000 * HOUR_MS]
        shelf = await Shelf.open(MemoryStore(), now=lambda: wall[0])
        opened = await shelf.create(sample_table("vigil"))
        await opened.commit(lambda _: [Tired(TAM)])
        wall[0] += 7 * HOUR_MS
        for _ in range(45):
            await opened.commit(lambda _: [ClockMoved()])
        assert len(await story.evening(opened)) == 45
        found, more = await story.journal_page(opened, None, story.matching("Fatigue", TAM))
        assert ([each.line for each in found], more) == (["Tam drops to -1"], None)
        sizes, more = [], None
        while not sizes or more:
            found, more = await story.journal_page(opened, more, story.matching("Everything", None))
            sizes.append(len(found))
        assert sizes == [20, 20, 7]

    asyncio.run(play())
