from fractions import Fraction

import pytest

from wayworn.rules import words


@pytest.mark.parametrize(
    ("say", "value", "said"),
    [
        (words.coins, 0, "0 cp"),
        (words.coins, 50, "5 sp"),
        (words.coins, 123_405, "1,234 gp 5 cp"),
        (words.day_and_time, 1505, "Day 2, 01:05"),
        (words.duration, 1, "1 minute"),
        (words.duration, 90, "1 h 30 min"),
        (words.duration, 1440, "24 hours"),
        (words.duration, 4320, "3 days"),
        (words.listed, ["Brom"], "Brom"),
        (words.listed, ["Brom", "Tam", "Pell"], "Brom, Tam and Pell"),
        (words.pounds, 0.1 + 0.2, "0.3 lb"),
        (words.percent, Fraction(1, 8), "13%"),
        (words.percent, Fraction(1, 1000), "<1%"),
        (words.percent, Fraction(999, 1000), ">99%"),
        (words.percent, Fraction(1), "100%"),
    ],
)
def test_numbers_are_said_as_at_the_table(say, value, said):
    assert say(value) == said
