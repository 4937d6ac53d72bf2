import asyncio
import inspect
import random
import time

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Tests of the screens are coroutines."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    asyncio.run(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    """Loads the app's dice. Past those faces every die shows its highest, and ids are seeded."""
    faces, ids = [], random.Random(0)

    def below(sides):
        return ids.randrange(sides) if sides > 1000 else (faces.pop(0) if faces else sides) - 1

    monkeypatch.setattr("secrets.randbelow", below)
    return lambda *more: faces.extend(more)


@pytest.fixture
def wait(monkeypatch):
    """Moves every device's wall clock on, by minutes."""
    real, passed = time.time_ns, []
    monkeypatch.setattr(time, "time_ns", lambda: real() + sum(passed) * 60 * 10**9)
    return passed.append
