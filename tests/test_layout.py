"""A line of code knows its room. import-linter checks the layers, and this the rest."""

import re
import sys
from pathlib import Path

import pytest

import wayworn
from tests.support.devices import BROM, Room, party, run
from wayworn.app import receive
from wayworn.formats import codec, codes
from wayworn.games import SYSTEMS
from wayworn.storage.volume import wall_clock
from wayworn.table.changes.base import Change, kind
from wayworn.table.changes.track import Tired

SOURCE = Path(wayworn.__file__).parent
MODULES = {
    path.relative_to(SOURCE).as_posix(): path.read_text("utf-8") for path in SOURCE.rglob("*.py")
}
ARCHITECTURE = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text("utf-8")


def mentioning(pattern):
    return {name for name, text in MODULES.items() if re.search(pattern, text)}


def test_no_folder_holds_more_than_16_modules():
    assert max(len(list((SOURCE / name).parent.glob("*.py"))) for name in MODULES) <= 16


@pytest.mark.parametrize("game", SYSTEMS)
def test_a_game_is_named_only_in_its_folders_the_registries_the_importers_and_the_migrations(game):
    own = (f"games/{game}/", f"ui/games/{game}/", "importers/", "formats/migrations/")
    elsewhere = {name for name in mentioning(f"(?i){game}") if not name.startswith(own)}
    assert elsewhere == {"games/__init__.py", "ui/games/__init__.py"}


def test_one_module_of_the_screens_reaches_into_flet():
    private = mentioning(r"from flet\.|_Session__|handle_invoke_method")
    assert {name for name in private if not name.startswith("bundle/")} == {"ui/flet_internals.py"}


def test_only_the_gate_veils_a_table_or_asks_whether_a_change_is_secret():
    assert mentioning(r"\.veiled\(|kind\.secret") == {"table/secrecy.py"}


def test_every_change_that_can_be_made_has_declared_its_kind():
    found = [Change]
    for each in found:
        found += [sub for sub in each.__subclasses__() if sub.__module__.startswith("wayworn.")]
    assert {each for each in found if not each.__abstractmethods__} == set(codec.KINDS.values())


def test_a_change_that_says_that_it_pairs_must_say_how():
    with pytest.raises(TypeError, match="must be Pairable"):

        @kind(99, "sighed", by="anyone", pairs="in minutes", secret="never", topic="Story")
        class Sighed(Change):
            pass


def modules_run(work):
    found = set()

    def note(frame, event, _):
        if event == "call" and (path := Path(frame.f_code.co_filename)).is_relative_to(SOURCE):
            found.add(path.relative_to(SOURCE).as_posix())

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return found


def modules_named(heading):
    section = ARCHITECTURE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return set(re.findall(r"`([\w/]+\.py)`", section))


class TestTheWalksOnTheArchitecturePage:
    @pytest.fixture
    def evening(self):
        room = Room()
        room.time = wall_clock() // 1000
        gm = room.host(party())
        phone = room.guest(gm)
        gm.shelf.catalogue.now = wall_clock
        phone.do(Tired(BROM))
        gm.scan(phone)
        return gm, phone

    def test_a_tap_runs_in_ten_modules(self, evening):
        modules = modules_run(lambda: evening[0].do(Tired(BROM))) - {"device/memory.py"}
        assert modules == modules_named("A tap")
        # The tenth is the device's store.
        assert len(modules) <= 9

    def test_a_scanned_code_is_followed_in_the_modules_that_it_names(self, evening):
        gm, phone = evening
        gm.do(Tired(BROM))
        phone.do(Tired(BROM))
        text = phone.code()

        def scan():
            plan = run(receive.preview(gm.shelf, gm.open, codes.from_text(text), True))
            run(receive.apply(gm.shelf, plan))

        # Bounds, plurals, the code's own fields and the device's store: nothing goes on from these.
        leaves = ("rules/", "formats/messages.py", "device/")
        modules = {name for name in modules_run(scan) if not name.startswith(leaves)}
        assert modules == modules_named("A scanned code") | modules_named("A tap") - {
            "app/open_table.py"
        }
        assert len(modules) <= 21
