"""A sleep test, as it is recorded."""

from collections.abc import Hashable
from typing import Annotated

from wayworn.games.sleepless.d100 import Result, Test, resolve
from wayworn.games.sleepless.rules import Severity, Track, after_sleep_test
from wayworn.rules.fields import Count, Span, Wire
from wayworn.table.changes.base import Likeness, Pairable, kind
from wayworn.table.changes.track import TrackMark, check_upright
from wayworn.table.state import Character, Table, typed


@kind(23, "sleep tested", by="anyone", pairs="in minutes", secret="with tracks", topic="Fatigue")
class SleepTested(TrackMark):
    # As the device that recorded it had them: the full rests so far, and the tests since the last.
    rests: Annotated[Count, Wire(4)]
    number: Annotated[Count, Wire(5)]
    target: Annotated[int, Span(-20_000, 1_000), Wire(6)]
    roll: Annotated[int, Span(1, 100), Wire(7)]
    advantage: Annotated[int, Span(-1, 1), Wire(2, 0)] = 0
    # What a failure brings.
    severity: Annotated[Severity, Wire(3, "minor")] = "minor"
    # Taken when none was due.
    extra: Annotated[bool, Wire(8, False)] = False

    @property
    def result(self) -> Result:
        return resolve(self.target, self.roll, self.advantage)

    def track_after(self, table: Table, character: Character) -> Track:
        track = typed(character.track, Track)
        check_upright(table, character, "takes no tests")
        return after_sleep_test(track, None if self.result.passed else self.severity, self.extra)

    def deed(self, table: Table) -> str:
        result = self.result
        verb = "passes" if result.passed else "fails"
        working = f"{result.roll:02} against {self.target}, {result.signed_sl} SL"
        which = "an extra sleep test" if self.extra else f"sleep test {self.number}"
        return f"{verb} {which} ({working})"

    @property
    def thing(self) -> Hashable:
        return SleepTested, self.result.passed or self.severity

    @property
    def signature(self) -> Hashable:
        return self.roll

    def likeness(self, other: Pairable, by_host: bool) -> Likeness:
        if not isinstance(other, SleepTested):
            return ""
        return "same" if other.thing == self.thing else "rival"


def take_sleep_test(
    who: int, track: Track, test: Test, roll: int, severity: Severity, extra: bool = False
) -> SleepTested:
    number = track.tests + 1
    return SleepTested(who, track.rests, number, test.target, roll, test.advantage, severity, extra)
