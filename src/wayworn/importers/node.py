"""Reading another program's JSON, where any part may be absent."""

from dataclasses import dataclass

from wayworn.errors import WaywornError
from wayworn.importers.cells import quoted, tidy

MOST_ITEMS = 10_000
LARGEST = 1e12


class Misfit(WaywornError):
    """One odd value, which costs the actor only what depends on it."""


@dataclass(frozen=True)
class Node:
    """A value and the path to it, so that a fault can say where it is."""

    value: object
    path: str = ""

    def __getitem__(self, dotted: str) -> "Node":
        value = self.value
        for key in dotted.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{dotted}".lstrip("."))

    def __or__(self, other: "Node") -> "Node":
        return self if self.given else other

    @property
    def given(self) -> bool:
        return self.value not in (None, "")

    @property
    def system(self) -> "Node":
        """Old files call it `data`."""
        return self["system"] if self["system"].given or not self["data"].given else self["data"]

    @property
    def inner(self) -> "Node":
        """Many a field is a bare value in one release and `{"value": ...}` in the next."""
        return self["value"] if isinstance(self.value, dict) else self

    @property
    def text(self) -> str:
        return tidy(self.value[:1000]) if isinstance(self.value, str) else ""

    @property
    def word(self) -> str:
        """Text that names a kind of thing, in whichever case it was typed."""
        return self.text.casefold()

    @property
    def flag(self) -> bool:
        if self.word in ("true", "false"):
            return self.word == "true"
        if self.given and self.value not in (True, False):
            raise self.misfit("true or false")
        return bool(self.value)

    @property
    def each(self) -> list["Node"]:
        if not self.given:
            return []
        if not isinstance(self.value, list):
            raise self.misfit("a list")
        if len(self.value) > MOST_ITEMS:
            raise WaywornError(f"The actor's {self.path} holds over {MOST_ITEMS:,} entries.")
        return [Node(value, f"{self.path}[{index}]") for index, value in enumerate(self.value)]

    def number(self, default: float = 0) -> float:
        """Old sheets kept numbers as the text that was typed."""
        if not self.given:
            return float(default)
        if isinstance(self.value, list | dict | bool):
            raise self.misfit("a number")
        try:
            number = float(str(self.value))
        except ValueError:
            raise self.misfit("a number") from None
        if not abs(number) < LARGEST:
            raise self.misfit("a number")
        return number

    def whole(self, default: int = 0) -> int:
        number = self.number(default)
        if number % 1:
            raise self.misfit("a whole number")
        return int(number)

    def misfit(self, wanted: str) -> Misfit:
        shown = "that" if isinstance(self.value, list | dict) else quoted(str(self.value))
        return Misfit(f"{self.path} must be {wanted}, not {shown}")
