"""The files under assets/, wherever this copy of Wayworn keeps them."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

# A wheel, the web bundle and a staged mobile project carry assets/ inside the package.
_PACKED = files("wayworn") / "assets"
_ROOT = _PACKED if _PACKED.is_dir() else Path(__file__).parents[2] / "assets"


def asset(*parts: str) -> Traversable:
    return _ROOT.joinpath(*parts)
