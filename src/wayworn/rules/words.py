"""How numbers are said at the table."""

from collections.abc import Sequence
from fractions import Fraction

from wayworn.rules.clock import DAY, HOUR


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def time_of_day(minute: int) -> str:
    return f"{minute % DAY // HOUR:02}:{minute % HOUR:02}"


def day_and_time(minute: int) -> str:
    return f"Day {minute // DAY + 1}, {time_of_day(minute)}"


def duration(minutes: int) -> str:
    if minutes and minutes % DAY == 0 and minutes > DAY:
        return counted(minutes // DAY, "day")
    hours, rest = divmod(minutes, HOUR)
    if hours and rest:
        return f"{hours} h {rest} min"
    return counted(hours, "hour") if hours else counted(rest, "minute")


def coins(copper: int) -> str:
    parts = ((copper // 100, "gp"), (copper // 10 % 10, "sp"), (copper % 10, "cp"))
    return " ".join(f"{count:,} {coin}" for count, coin in parts if count) or "0 cp"


def pounds(weight: float) -> str:
    return f"{round(weight, 2):g} lb"


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to a certainty that it is not."""
    whole = int(chance * 100 + Fraction(1, 2))
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"
