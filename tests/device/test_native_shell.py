"""Flet's real services, with a stand-in for the Flutter client that answers them."""

import asyncio
from types import SimpleNamespace

import flet as ft
import pytest
from flet.controls.services.semantics_service import AccessibilityFeatures

from tests.device import contract
from wayworn.device.native.shell import FletShell

FEATURES = dict.fromkeys(AccessibilityFeatures.__dataclass_fields__, False)


@pytest.fixture
def phone(monkeypatch):
    page = SimpleNamespace(web=False, platform=ft.PagePlatform.ANDROID, width=390, overlay=[])
    phone = SimpleNamespace(page=page, calls=[], answer=None, shell=FletShell(page))

    async def invoke(service, method, arguments=None, timeout=None):
        phone.calls.append((f"{type(service).__name__}.{method}", arguments))
        if phone.answer is RuntimeError:
            raise RuntimeError("Not on this phone")
        return phone.answer

    monkeypatch.setattr(ft.Service, "page", page)
    monkeypatch.setattr(ft.Service, "_invoke_method", invoke)
    return phone


@pytest.mark.parametrize("check", contract.SHELL)
def test_the_contract_on_a_phone_that_refuses_everything(check, phone):
    phone.answer = RuntimeError
    asyncio.run(check(phone.shell))


def test_the_wake_lock_and_haptics_reach_the_phone(phone):
    for call in (phone.shell.keep_awake(True), phone.shell.buzz(), phone.shell.keep_awake(False)):
        asyncio.run(call)
    called = [name for name, _ in phone.calls]
    assert called == ["Wakelock.enable", "HapticFeedback.medium_impact", "Wakelock.disable"]


@pytest.mark.parametrize(("path", "saved"), [("/Download/a.json", True), (None, False)])
def test_a_cancelled_save_is_not_reported_as_done(phone, path, saved):
    phone.answer = path
    assert asyncio.run(phone.shell.save_file("a.json", b"{}", "application/json")) is saved
    [(name, sent)] = phone.calls
    assert (name, sent["file_name"], sent["src_bytes"]) == ("FilePicker.save_file", "a.json", b"{}")


@pytest.mark.parametrize(("status", "shared"), [("success", True), ("dismissed", False)])
def test_a_dismissed_share_is_not_reported_as_done(phone, status, shared):
    phone.answer = {"status": status, "raw": ""}
    assert asyncio.run(phone.shell.share_file("a.json", b"{}", "application/json")) is shared
    [(_, sent)] = phone.calls
    assert sent["files"] == [ft.ShareFile(None, b"{}", "application/json", "a.json")]


def test_a_file_is_saved_where_there_is_no_share_sheet(phone):
    phone.page.web = True
    assert asyncio.run(phone.shell.share_file("a.json", b"{}", "application/json"))
    assert [name for name, _ in phone.calls] == ["FilePicker.save_file"]


def test_a_page_to_print_goes_to_the_share_sheet(phone):
    phone.answer = {"status": "success", "raw": ""}
    asyncio.run(phone.shell.print_page("<p>Ζωή</p>"))
    [file] = phone.calls[0][1]["files"]
    assert (file.data.decode(), file.mime_type) == ("<p>Ζωή</p>", "text/html")


@pytest.mark.parametrize("setting", ["reduce_motion", "disable_animations"])
def test_reduced_motion_is_reported_to_watchers(phone, setting):
    seen = []
    phone.shell.watch(lambda: seen.append(phone.shell.surroundings.reduced_motion))
    phone.answer = FEATURES | {setting: True}
    phone.page.run_task = lambda task: asyncio.run(task())
    phone.shell.ready()
    assert seen == [True]
