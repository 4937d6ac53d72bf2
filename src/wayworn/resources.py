"""The files under assets/, wherever this copy of Wayworn keeps them."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path


def checkout() -> Path | None:
    """The repository's root, unless this is a packed copy, which has assets/ inside the package."""
    return None if (files("wayworn") / "assets").is_dir() else Path(__file__).parents[2]


def asset(*parts: str) -> Traversable:
    """Read the result and let it go: on the web it holds a file open, which no snapshot keeps."""
    return (checkout() or files("wayworn")).joinpath("assets", *parts)
