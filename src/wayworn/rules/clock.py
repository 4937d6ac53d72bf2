"""Game time, counted in minutes from the first midnight."""

TURN = 10
HOUR = 60
DAY = 24 * HOUR


def turns_until(then: int, now: int) -> int:
    return max(0, -((now - then) // TURN))
