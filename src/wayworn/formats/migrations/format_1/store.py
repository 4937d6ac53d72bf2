"""A format 1 store's records, a group at a time. Keys are given without the group's prefix.

A record that cannot be read is left as it is, for the store to set aside and report.
"""

import json
from bisect import bisect_left, insort
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from typing import Any

from wayworn.errors import WaywornError
from wayworn.formats.migrations.format_1 import upgrade
from wayworn.formats.migrations.format_1.shapes import MISFITS, Data, filled

ENTRIES, CHECKPOINTS, ACTIONS = "entry/", "check1/", "action/"
HEADS = ("head", "head.spare")


def _read(records: Mapping[str, str], start: str | tuple[str, ...], shape: str) -> dict[str, Data]:
    found = {}
    for key in sorted(key for key in records if key.startswith(start)):
        with suppress(WaywornError, ValueError, RecursionError):
            found[key] = filled(json.loads(records[key]), shape)
    return found


def _each(found: Mapping[str, Data], upgraded: Callable[[Data], Data]) -> dict[str, Data]:
    return {key: upgraded(record) for key, record in found.items()}


def sent_events(records: Mapping[str, str]) -> dict[str, Data]:
    return _each(_read(records, "", "Event"), upgrade.event)


def volume(records: Mapping[str, str]) -> dict[str, Data]:
    """Empty if the volume is plainly of a later format. Every record keeps its key."""
    heads, moments = _read(records, HEADS, "Head"), _read(records, CHECKPOINTS, "Moment")
    if not heads and any('"outcomes":' in text for text in records.values()):
        return {}
    journal = _Journal(_read(records, ENTRIES, "Entry"), moments)
    upgraded = _each(heads, _head) | _each(moments, upgrade.checkpoint) | journal.entries
    if not (head := next(iter(heads.values()), None)):
        # It will not open, but a rescue can work out a head from the rest.
        return upgraded
    actions = _read(records, ACTIONS, "Action")
    undos, redos = range(head["done"], 0, -1), range(head["done"] + 1, head["redoable"] + 1)
    for depths, side in ((undos, "before"), (redos, "after")):
        walk = journal.copy()
        for depth in depths:
            # Undo stops at a step that is damaged.
            if not (action := actions.get(key := f"{ACTIONS}{depth:09}")):
                break
            ties = _ties(action[side]["ties"], head) if action[side]["ties"] else {}
            told = {"line": action["line"], "seq": action["seq"]}
            upgraded[key] = told | ties | walk.marked(action[side]["marks"])
    return upgraded


def _head(old: Data) -> Data:
    made = old["outbox"]["made"]
    outbox = {"made": made, "acknowledged": old["outbox"]["acknowledged"]}
    outbox["count"] = sum(own["taken"] for own in made)
    kept = {name: value for name, value in old.items() if name != "ties"}
    return kept | {"outbox": outbox} | _ties(old["ties"], old)


def _ties(ties: Data, head: Data) -> Data:
    """Sequence numbers had no gaps, so they give how many of a guest's events its host had."""
    taken = {phone["writer"]: phone["taken"] for phone in ties["phones"]}
    counted = sum(min(own["taken"], taken.get(own["writer"], 0)) for own in head["outbox"]["made"])
    more = {"counted": counted, "lead": head["outbox"]["offset"], "skew": 0}
    return {"phones": ties["phones"], "link": ties["link"] and ties["link"] | more}


class _Journal:
    """A volume's entries, folded as format 1 folded them whenever an undo marked some."""

    def __init__(self, old: dict[str, Data], moments: Mapping[str, Data]) -> None:
        self._old = old
        self.entries: dict[str, Data] = {}
        # The keys of the entries that count, and the table after each.
        self._live: list[str] = []
        self._after: dict[str, Any] = {}
        # A checkpoint stands, even if an entry before it has since been lost.
        tables = {ENTRIES + k.removeprefix(CHECKPOINTS): m["table"] for k, m in moments.items()}
        table = None
        for key in sorted(old | tables):
            if key in old:
                table = self._decide(key, table)
            table = tables.get(key, table)
            if key not in old or self._counts(key):
                self._live.append(key)
            if self._live:
                self._after[self._live[-1]] = table

    def copy(self) -> "_Journal":
        twin = copy(self)
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    def _counts(self, key: str) -> bool:
        entry = self._old[key]
        return not entry["void"] and bool(entry["changes"] or entry["start"])

    def _decide(self, key: str, table: Any) -> Any:
        with suppress(*MISFITS):
            self.entries[key], table = upgrade.decided(self._old[key], table)
        return table

    def marked(self, marks: list[Data]) -> Data:
        """Takes one step of Undo or Redo, and gives what format 2 stores for it."""
        marked = {k: mark for mark in marks if (k := ENTRIES + mark["key"]) in self.entries}
        flips, swaps = [], []
        for key, mark in marked.items():
            counted = self._counts(key)
            self._old[key] = self._old[key] | {"void": mark["void"], "cuts": mark["cuts"]}
            if counted and not self._counts(key):
                del self._live[bisect_left(self._live, key)]
            elif self._counts(key) and not counted:
                insort(self._live, key)
        first = bisect_left(self._live, min(marked, default="~"))
        table = self._after[self._live[first - 1]] if first else None
        for key in sorted(k for k in {*self._live[first:], *marked} if k in self.entries):
            was, void = self.entries[key], self._old[key]["void"]
            if void:
                self.entries[key] = was | {"void": True}
            else:
                table = self._after[key] = self._decide(key, table)
            if self.entries[key] | {"void": was["void"]} != was:
                swaps.append(self.entries[key])
            elif void != was["void"]:
                flips.append(key.removeprefix(ENTRIES))
        return {"flips": flips, "swaps": swaps}
