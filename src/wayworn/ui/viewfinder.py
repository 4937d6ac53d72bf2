"""The camera's view, read for QR codes for as long as it is on screen."""

import asyncio
import itertools
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any, Protocol, runtime_checkable

import flet as ft
import flet_camera as fc

from wayworn.device import Device
from wayworn.device.decoder import Decoder, DecoderUnavailable
from wayworn.errors import WaywornError
from wayworn.ui.flet_internals import forgive_late_answers

NEEDS_HTTPS = "The camera needs an https address."
NO_CAMERA = "No camera was found on this device."
REFUSED = "Wayworn was refused the camera. You can allow it in this device's settings."
UNAVAILABLE = "The camera would not start. Another app may be using it."

_LENSES = "wayworn.lenses"
_showings = itertools.count(2)

OnCodes = Callable[[list[str]], Awaitable[None]]


@runtime_checkable
class PreviewDecoder(Protocol):
    """A decoder that can see the preview itself, which saves taking a picture of it."""

    async def decode_preview(self) -> list[str]: ...


@ft.component
def Viewfinder(
    device: Device, on_codes: OnCodes, on_trouble: Callable[[str], None], front: bool = False
) -> ft.Control:
    """`on_codes` hears of every frame, with or without a code in it."""
    page = ft.context.page
    # Zero while hidden, and new on each return: a frozen app hears of both at once.
    showing, set_showing = ft.use_state(1)

    def follow_lifecycle() -> Callable[[], None]:
        earlier = page.on_app_lifecycle_state_change

        def changed(event: ft.AppLifecycleStateChangeEvent) -> None:
            # Losing focus is not enough: the permission prompt itself takes it.
            if event.state == ft.AppLifecycleState.HIDE:
                set_showing(lambda _: 0)
            elif event.state == ft.AppLifecycleState.SHOW:
                set_showing(lambda _: next(_showings))

        page.on_app_lifecycle_state_change = changed
        return lambda: setattr(page, "on_app_lifecycle_state_change", earlier)

    retried: list[int] = ft.use_memo(list, [])

    def troubled(cause: str) -> None:
        # A camera that is still being released may refuse once.
        if cause == UNAVAILABLE and not retried:
            retried.append(showing)
            set_showing(next(_showings))
        else:
            on_trouble(cause)

    _use_while_mounted(follow_lifecycle)
    # Removing the camera control is what releases the camera.
    lens = _Lens(device, on_codes, troubled, front, key=f"{showing} {front}") if showing else None  # type: ignore[call-arg]
    return ft.Container(lens, expand=True, bgcolor=ft.Colors.BLACK, alignment=ft.Alignment.CENTER)


def _use_while_mounted(begin: Callable[[], Callable[[], object]]) -> None:
    """Flet forgets a clean-up that an effect returned as soon as the component renders again."""
    end: Any = ft.use_ref()
    ft.use_effect(lambda: setattr(end, "current", begin()), [], lambda: end.current())


@ft.component
def _Lens(
    device: Device, on_codes: OnCodes, on_trouble: Callable[[str], None], front: bool
) -> ft.Control:
    frames: asyncio.Queue[bytes] = ft.use_memo(lambda: asyncio.Queue(maxsize=1), [])

    def keep_newest(event: fc.CameraImageEvent) -> None:
        if frames.full():
            frames.get_nowait()
        frames.put_nowait(event.bytes)

    # With no key, Flutter would keep the last camera's widget, which no longer answers.
    key = ft.use_memo(lambda: f"camera {next(_showings)}", [])
    camera: fc.Camera = ft.use_memo(
        lambda: fc.Camera(key=key, expand=True, on_stream_image=keep_newest), []
    )
    latest: Any = ft.use_ref()
    latest.current = on_codes, on_trouble

    async def scan() -> None:
        async with aclosing(_readings(device, camera, frames, front)) as readings:
            while True:
                try:
                    codes = await anext(readings)
                except (WaywornError, RuntimeError) as error:
                    latest.current[1](_in_plain_words(error))
                    return
                # A good code often closes the scanner, which must not cut its handling short.
                await asyncio.shield(latest.current[0](codes))

    _use_while_mounted(lambda: asyncio.create_task(scan()).cancel)
    return camera


async def _readings(
    device: Device, camera: fc.Camera, frames: asyncio.Queue[bytes], front: bool
) -> AsyncGenerator[list[str], None]:
    if not device.shell.surroundings.secure:
        raise WaywornError(NEEDS_HTTPS)
    forgive_late_answers(camera.page)
    await camera.initialize(
        await _lens(camera, front),
        fc.ResolutionPreset.HIGH,
        enable_audio=False,
        image_format_group=fc.ImageFormatGroup.JPEG,
    )
    while isinstance(device.decoder, PreviewDecoder):
        yield await device.decoder.decode_preview()
    next_picture: Callable[[], Awaitable[bytes]] = camera.take_picture
    if await camera.supports_image_streaming():
        await camera.start_image_stream()  # type: ignore[no-untyped-call]
        next_picture = frames.get
    while True:
        yield await _codes_in(device.decoder, await next_picture())


async def _codes_in(decoder: Decoder, picture: bytes) -> list[str]:
    try:
        return await decoder.decode(picture)
    except DecoderUnavailable:
        raise
    except WaywornError:
        # A camera that is still waking gives empty or broken frames.
        return []


async def _lens(camera: fc.Camera, front: bool) -> fc.CameraDescription:
    # A browser opens every camera in turn to list them, so that is done once.
    remembered = camera.page.session.store
    if not remembered.contains_key(_LENSES):
        if not (found := await camera.get_available_cameras()):
            raise WaywornError(NO_CAMERA)
        remembered.set(_LENSES, found)
    lenses: list[fc.CameraDescription] = remembered.get(_LENSES)
    facing = fc.CameraLensDirection.FRONT if front else fc.CameraLensDirection.BACK
    # The main lens comes before those that cannot focus on a phone's screen.
    special = (fc.CameraLensType.TELEPHOTO, fc.CameraLensType.ULTRA_WIDE)
    ranked = sorted(lenses, key=lambda each: (each.lens_type in special, each.name))
    # Where a browser does not say which way they face, flipping still changes the camera.
    return next((each for each in ranked if each.lens_direction == facing), ranked[-front])


def _in_plain_words(error: Exception) -> str:
    if isinstance(error, WaywornError):
        return str(error)
    if "AccessDenied" in str(error) or "AccessRestricted" in str(error):
        return REFUSED
    return NO_CAMERA if "NotFound" in str(error) else UNAVAILABLE
