"""Format 2's own frozen campaign, with all that format 1 could not hold."""

import json
from pathlib import Path

import pytest

from tests.support.devices import Room
from tests.support.expedition_sample import spelled_out, view
from wayworn.app.receive.reading import read
from wayworn.table.changes.base import KINDS

SAMPLES = Path(__file__).parents[1] / "samples" / "format-2"
EXPECTED = json.loads((SAMPLES / "expedition-expected.json").read_bytes())


def sample(part):
    return (SAMPLES / f"expedition-{part}").read_bytes()


def as_far_as(wanted, found):
    """What was found, without any field that a later format has added."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {key: as_far_as(wanted[key], found[key]) for key in wanted if key in found}
    if isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        return [*map(as_far_as, wanted, found)]
    return found


def device(records=None):
    room = Room()
    room.time = EXPECTED["time"]
    return room.device(records)


def test_it_holds_every_kind_of_change_that_format_2_added_and_a_digest():
    journals = (EXPECTED[side]["journal"] for side in ("host", "phone"))
    held = {kind for journal in journals for _, _, kinds in journal for kind in kinds}
    assert held >= {name for name, each in KINDS.items() if 26 <= each.kind.number <= 39}
    assert any("/bulk/" in key for key in json.loads(sample("store.json"))["records"])
    assert (EXPECTED["host"]["questions"], EXPECTED["phone"]["unsent"]) == (1, 1)


@pytest.mark.parametrize(("side", "part"), [("host", "store.json"), ("phone", "phone-store.json")])
@pytest.mark.parametrize("checkpoints", [True, False])
def test_a_store_opens_to_its_table_journal_and_undo(side, part, checkpoints):
    stored = json.loads(sample(part))["records"]
    opened = device({k: v for k, v in stored.items() if checkpoints or "/check" not in k})
    assert as_far_as(EXPECTED[side], view(opened)) == EXPECTED[side]
    assert not opened.open.notices


@pytest.mark.parametrize("part", ["backup.json", "store.json"])
def test_a_file_restores_it_without_asking_any_rule(part, monkeypatch):
    for kind in KINDS.values():
        monkeypatch.setattr(kind, "apply", lambda self, table: table)
    (new := device()).scan(sample(part))
    wanted, found = EXPECTED["host"], view(new.restart())
    assert as_far_as(wanted["table"], found["table"]) == wanted["table"]
    assert (found["journal"][1:], found["questions"]) == (wanted["journal"], 1)


@pytest.mark.parametrize("kind", ["party", "player", "kit"])
@pytest.mark.parametrize("form", ["txt", "json"])
def test_a_code_reads_as_it_was_made(kind, form):
    found = spelled_out(read(sample(f"{kind}.{form}")))
    assert as_far_as(EXPECTED[kind], found) == EXPECTED[kind]
