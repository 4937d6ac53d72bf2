"""Embers on ink, or ink on parchment. Controls name a role, so the client can switch themes."""

from dataclasses import dataclass, replace
from functools import cache

import flet as ft

from wayworn.rules.pot import Colour

BODY, DISPLAY = "Body", "Display"
TOUCH = 48

TEXT = ft.Colors.ON_SURFACE
MUTED = ft.Colors.ON_SURFACE_VARIANT
CARD = ft.Colors.SURFACE_CONTAINER
RAISED = ft.Colors.SURFACE_CONTAINER_HIGHEST
LINE = ft.Colors.OUTLINE
EMBER = ft.Colors.PRIMARY
ON_EMBER = ft.Colors.ON_PRIMARY
GLOW = ft.Colors.PRIMARY_CONTAINER
DANGER = ft.Colors.ERROR
DANGER_GLOW = ft.Colors.ERROR_CONTAINER
MOSS = ft.Colors.TERTIARY

# Dice are the same in any light.
DIE_INK = "#1E1712"
DIE_COLOURS: dict[Colour, str] = {
    "white": "#F7F1E4",
    "red": "#F08472",
    "amber": "#F6B94F",
    "green": "#9CCB86",
    "blue": "#8DBBEA",
    "violet": "#C4A5EE",
}


@dataclass(frozen=True)
class Palette:
    ground: str
    card: str
    raised: str
    text: str
    muted: str
    line: str
    ember: str
    on_ember: str
    glow: str
    danger: str
    danger_glow: str
    moss: str


DARK = Palette(
    ground="#16120F",
    card="#241D18",
    raised="#382D24",
    text="#F6EEDF",
    muted="#C4B49C",
    line="#8A7863",
    ember="#F2A03D",
    on_ember="#24150A",
    glow="#452B12",
    danger="#FF9A88",
    danger_glow="#4A1C15",
    moss="#9CCB86",
)
LIGHT = Palette(
    ground="#F6EEDF",
    card="#FFFBF2",
    raised="#EADCC3",
    text="#2A2018",
    muted="#5F5040",
    line="#8A7863",
    ember="#934500",
    on_ember="#FFFBF2",
    glow="#FADFB8",
    danger="#A32414",
    danger_glow="#FBDCD3",
    moss="#38631F",
)


def focus_ring(edge: str | None = None) -> dict[ft.ControlState, ft.BorderSide]:
    """Shows a keyboard's place, which Material's own faint wash barely does."""
    usual = ft.BorderSide(1.5, edge) if edge else ft.BorderSide.none()
    return {ft.ControlState.FOCUSED: ft.BorderSide(2, MUTED), ft.ControlState.DEFAULT: usual}


def _button_style(across: int, still: bool) -> ft.ButtonStyle:
    return ft.ButtonStyle(
        padding=ft.Padding.symmetric(vertical=14, horizontal=across),
        shape=ft.RoundedRectangleBorder(radius=12),
        text_style=ft.TextStyle(
            size=16, height=1.25, weight=ft.FontWeight.BOLD, font_family=BODY, letter_spacing=0
        ),
        animation_duration=0,
        side=focus_ring(),
        # The ripple is the only thing in the app that moves by itself.
        overlay_color=ft.Colors.TRANSPARENT if still else None,
    )


@cache
def theme(palette: Palette, still: bool) -> ft.Theme:
    return ft.Theme(
        font_family=BODY,
        visual_density=ft.VisualDensity.STANDARD,
        scaffold_bgcolor=palette.ground,
        color_scheme=ft.ColorScheme(
            surface=palette.ground,
            surface_container=palette.card,
            surface_container_highest=palette.raised,
            on_surface=palette.text,
            on_surface_variant=palette.muted,
            outline=palette.line,
            primary=palette.ember,
            on_primary=palette.on_ember,
            primary_container=palette.glow,
            on_primary_container=palette.text,
            secondary_container=palette.raised,
            on_secondary_container=palette.text,
            tertiary=palette.moss,
            error=palette.danger,
            on_error=palette.on_ember,
            error_container=palette.danger_glow,
            on_error_container=palette.text,
        ),
        text_theme=ft.TextTheme(
            body_medium=ft.TextStyle(
                size=16, height=1.3, letter_spacing=0, color=palette.text, font_family=BODY
            )
        ),
        filled_button_theme=ft.FilledButtonTheme(style=_button_style(14, still)),
        text_button_theme=ft.TextButtonTheme(style=_button_style(10, still)),
        icon_button_theme=ft.IconButtonTheme(style=replace(_button_style(12, still), padding=12)),
    )


def dress(page: ft.Page, mode: str, reduced_motion: bool) -> None:
    """`mode` is "system", "dark" or "light"."""
    page.theme, page.dark_theme = theme(LIGHT, reduced_motion), theme(DARK, reduced_motion)
    page.theme_mode = ft.ThemeMode(mode)
