"""Doubtful records and sure pairs, in a preview and on the GM's own screen."""

import re

from tests.ui.driver import Driver, joined, sample, walk

ADD = "Add fatigue to Brom"


async def marked(wait, points, minutes_later):
    """Both sides mark Brom's points, and the GM is about to scan."""
    gm = await sample(width=1180, secure=True)
    phone = await joined(gm, "Brom")
    wait(5)
    await gm.tap(*[ADD] * points)
    wait(minutes_later)
    await phone.tap(*[ADD] * points)
    return gm, phone


async def taken_in_a_round(gm, phone):
    await gm.tap("Sync")
    await gm.sight(*await phone.code())
    await gm.tap("Done")


def picked(driver):
    found = (each for _, button in driver.buttons() for each in walk(button))
    return [each.label for each in found if getattr(each, "selected", False)]


def fatigue(gm):
    return gm.app.table.characters[0].track.fatigue


async def test_a_question_shows_both_records_and_both_results_and_picks_neither(wait):
    gm, phone = await marked(wait, 1, 40)
    await taken_in_a_round(gm, phone)
    assert "Brom: fatigue 1" in gm.text
    await gm.tap("Answer")
    assert re.search(r"The GM, .*\d\d:\d\d: Brom \+1\nBrom's phone, .*\d\d:\d\d: Brom \+1", gm.text)
    assert re.search(r"Count once\nBrom.*-1\nCount both\nBrom.*-2", gm.text)
    assert picked(gm) == []


async def test_an_answer_counts_and_can_be_undone_even_after_a_restart(wait):
    gm, phone = await marked(wait, 1, 40)
    await taken_in_a_round(gm, phone)
    gm = await Driver(gm.store).open()
    await gm.tap("Answer", "Count both")
    assert "Brom: fatigue 2" in gm.text
    assert "Answer" not in dict(gm.buttons())
    await gm.tap("Undo")
    assert "Brom: fatigue 1" in gm.text
    await gm.tap("Answer", "Count once")
    assert "Brom: fatigue 1" in gm.text
    assert "Answer" not in dict(gm.buttons())


async def test_a_preview_warns_of_a_collapse_and_follows_the_answer(wait):
    gm, phone = await marked(wait, 3, 40)
    await gm.receive_code_of(phone)
    assert picked(gm) == []
    once, both = gm.text.split("Count once")[1].split("Count both")
    assert "collapse" not in once
    assert "collapse" in both
    await gm.tap("Count both")
    assert picked(gm) == ["Count both"]
    assert "collapse" in gm.text.split("Count once")[0]
    assert "counted once" not in gm.text
    await gm.tap("Apply")
    assert "Confirm collapse" in gm.text


async def test_a_question_never_blocks_a_preview(wait):
    gm, phone = await marked(wait, 1, 40)
    await gm.receive_code_of(phone)
    await gm.tap("Apply")
    assert "Brom: fatigue 1" in gm.text
    assert "Answer" in dict(gm.buttons())


async def test_alike_records_share_a_question_that_can_be_answered_one_by_one(wait):
    gm, phone = await marked(wait, 3, 40)
    await taken_in_a_round(gm, phone)
    assert "1 question" in gm.text
    await gm.tap("Answer", "Answer one by one")
    await gm.tap(re.compile("^Count once: "))
    assert (fatigue(gm), gm.app.opened.questions) == (3, 1)
    await gm.tap(re.compile("^Count once: "), "Count both")
    assert gm.app.opened.questions == 0
    assert "Confirm collapse" in gm.text


async def test_a_sure_pair_is_listed_after_the_round_and_split_in_one_tap(wait):
    gm, phone = await marked(wait, 1, 2)
    await taken_in_a_round(gm, phone)
    assert (fatigue(gm), gm.app.opened.questions) == (1, 0)
    await gm.tap("See what came in", "Split, to count both: Brom +1")
    assert fatigue(gm) == 2
    await gm.tap("Undo")
    assert fatigue(gm) == 1
    assert "Split, to count both: Brom +1" in dict(gm.buttons())


async def test_the_phones_journal_marks_what_waits_and_then_what_did_not_count(wait):
    gm, phone = await marked(wait, 1, 40)
    await taken_in_a_round(gm, phone)
    await phone.receive_code_of(gm)
    await phone.tap("Apply")
    assert "Waiting for the GM's answer: 1 change" in phone.text
    await phone.tap("Journal")
    assert "Not counted yet" in phone.text
    await gm.tap("Answer", "Count once")
    await phone.receive_code_of(gm)
    await phone.tap("Apply", "Journal")
    assert "Not counted yet" not in phone.text
    assert "not counted. The GM says that it was counted already." in phone.text


async def test_an_answer_in_the_scanners_preview_outlasts_turning_the_tablet(wait):
    gm, phone = await marked(wait, 1, 40)
    await gm.tap("Sync", "Scan code")
    await gm.sight(*await phone.code())
    await gm.tap("Count both")
    gm.session.apply_page_patch({"width": 820, "height": 1180})
    gm.page.on_resize()
    await gm.settle()
    assert picked(gm) == ["Count both"]
    await gm.tap("Apply")
    assert fatigue(gm) == 2
