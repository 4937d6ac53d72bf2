"""Every use that the screens make of Flet's private API. Check each when Flet is upgraded."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import flet as ft
import msgpack
from flet.components.component import Renderer
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

_ENCODE = configure_encode_object_for_msgpack(ft.BaseControl)  # type: ignore[no-untyped-call]


def watch_drawing(page: ft.Page, fail: Callable[[BaseException], None]) -> None:
    """One exception while drawing ends Flet's update task, silently and for good."""

    def ended(task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (failure := task.exception()):
            fail(failure)

    vars(page.session)["_Session__updates_task"].add_done_callback(ended)


def forgive_late_answers(page: ft.Page) -> None:
    """Flet stops reading messages altogether if a control answers after it has been removed."""
    session = page.session

    def deliver(*answer: Any) -> None:
        with suppress(RuntimeError):
            type(session).handle_invoke_method_results(session, *answer)

    session.handle_invoke_method_results = deliver  # type: ignore[method-assign,assignment]


class _NoClient(Connection):
    def send_message(self, message: object) -> None:
        # Flet notes what a client holds as it packs it, and would draw nothing otherwise.
        msgpack.packb(message, default=_ENCODE)


def unseen_session(width: int) -> Session:
    """A session with no client, whose page becomes the current one."""
    connection = _NoClient()  # type: ignore[no-untyped-call]
    connection.pubsubhub = PubSubHub()
    session = Session(connection)
    _context_page.set(session.page)
    session.apply_page_patch({"width": width})
    connection.send_message(session.get_page_patch())  # type: ignore[no-untyped-call]
    return session


def draw_once(page: ft.Page, component: Callable[..., ft.Control], *args: object) -> None:
    page.views[0].controls = Renderer().render(component, *args)  # type: ignore[no-untyped-call]
    page.update()
