import asyncio
import inspect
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


@pytest.fixture
def wait(monkeypatch):
    """Moves every device's wall clock on, by minutes."""
    real, passed = time.time_ns, []
    monkeypatch.setattr(time, "time_ns", lambda: real() + sum(passed) * 60 * 10**9)
    return passed.append
