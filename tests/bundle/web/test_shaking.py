from wayworn.bundle.web.shaking import reachable

AVAILABLE = {
    "box/__init__.py": b"from .lid import open_up",
    "box/lid.py": b"from . import (\n    hinge,\n    latch as catch,\n)\nimport far, near.by",
    "box/hinge.py": b"def creak():\n    import oil, pdb",
    "box/latch.py": b"",
    "box/spare.py": b"",
    "far.py": b"",
    "near/__init__.py": b"",
    "near/by.py": b"from ..far import away",
    "oil.py": b"",
    "pdb.py": b"",
    "flet/__init__.py": b"if TYPE_CHECKING:\n    from flet.controls.core.row import Row",
    "flet/controls/core/row.py": b"",
    "flet/controls/core/text.py": b"",
}


def test_imports_are_followed_in_all_their_forms():
    assert reachable({"app.py": b"import box"}, AVAILABLE) == {
        *("box/__init__.py", "box/lid.py", "box/hinge.py", "box/latch.py"),
        *("far.py", "near/__init__.py", "near/by.py", "oil.py"),
    }


def test_a_module_that_is_usually_left_out_ships_when_imported_outright():
    assert reachable({"app.py": b"import pdb"}, AVAILABLE) == {"pdb.py"}


def test_only_the_flet_controls_that_are_named_ship():
    found = reachable({"app.py": b"import flet as ft\nft.Text('Hello')"}, AVAILABLE)
    assert found == {"flet/__init__.py", "flet/controls/core/text.py"}
