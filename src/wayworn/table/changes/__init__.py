"""Every kind of change, under the name that it has in stored records."""

from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import ClockMoved, PotPut, PotTaken, Thrown
from wayworn.table.changes.party import Edited, Joined, Noted, RuleChanged, TableEdited
from wayworn.table.changes.supplies import (
    Ate,
    Bought,
    FoodRemoved,
    FoodSaved,
    Gave,
    PurseChanged,
    Stocked,
)
from wayworn.table.changes.track import Fell, Recovered, Rested, Spared, Tired, TrackSet
from wayworn.table.changes.trials import SleepTested, TaskEnded, TaskTried

__all__ = [
    "KINDS",
    "Ate",
    "Bought",
    "Change",
    "ClockMoved",
    "Edited",
    "Fell",
    "FoodRemoved",
    "FoodSaved",
    "Gave",
    "Joined",
    "Noted",
    "PotPut",
    "PotTaken",
    "PurseChanged",
    "Recovered",
    "Rested",
    "RuleChanged",
    "SleepTested",
    "Spared",
    "Stocked",
    "TableEdited",
    "TaskEnded",
    "TaskTried",
    "Thrown",
    "Tired",
    "TrackSet",
]

# Part of the formats: add to the end, and never rename or reorder.
KINDS: dict[str, type[Change]] = {
    "tired": Tired,
    "recovered": Recovered,
    "ate": Ate,
    "rested": Rested,
    "track set": TrackSet,
    "sleep tested": SleepTested,
    "task tried": TaskTried,
    "task ended": TaskEnded,
    "fell": Fell,
    "spared": Spared,
    "joined": Joined,
    "edited": Edited,
    "bought": Bought,
    "stocked": Stocked,
    "gave": Gave,
    "purse changed": PurseChanged,
    "food saved": FoodSaved,
    "food removed": FoodRemoved,
    "noted": Noted,
    "clock moved": ClockMoved,
    "thrown": Thrown,
    "pot put": PotPut,
    "pot taken": PotTaken,
    "rule changed": RuleChanged,
    "table edited": TableEdited,
}
