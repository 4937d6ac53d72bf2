"""A few of the benchmark's evenings. `tests.bench.pairing` plays enough for its figures."""

import pytest

from tests.support.evenings import ROWS, measure
from wayworn.games import SYSTEMS

PROMPT, NEVER, MIXED, *_ = ROWS.values()


@pytest.mark.parametrize("system", SYSTEMS)
def test_prompt_players_cause_no_question_and_no_wrong_count(system):
    assert measure(system, PROMPT, 3) == (0, 0, 0)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("habits", [NEVER, MIXED])
def test_no_evening_ends_wrong_if_the_gm_records_every_call(system, habits):
    assert measure(system, habits, 4)[:2] == (0, 0)
