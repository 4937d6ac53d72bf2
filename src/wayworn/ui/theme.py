"""Embers on ink, or ink on parchment. Controls name a role, so the client can switch themes."""

from dataclasses import replace
from functools import cache

import flet as ft

from wayworn.rules.pot import Colour

BODY, DISPLAY = "Body", "Display"
TOUCH = 48

TEXT = ft.Colors.ON_SURFACE
MUTED = ft.Colors.ON_SURFACE_VARIANT
GROUND = ft.Colors.SURFACE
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


# By Material's name for each role: in the dark, and in the light.
ROLES = {
    "surface": ("#16120F", "#F6EEDF"),
    "surface_container": ("#241D18", "#FFFBF2"),
    "surface_container_highest secondary_container": ("#382D24", "#EADCC3"),
    "on_surface on_primary_container on_secondary_container on_error_container": (
        "#F6EEDF",
        "#2A2018",
    ),
    "on_surface_variant": ("#C4B49C", "#5F5040"),
    "outline": ("#8A7863", "#8A7863"),
    "primary": ("#F2A03D", "#934500"),
    "on_primary on_error": ("#24150A", "#FFFBF2"),
    "primary_container": ("#452B12", "#FADFB8"),
    "error": ("#FF9A88", "#A32414"),
    "error_container": ("#4A1C15", "#FBDCD3"),
    "tertiary": ("#9CCB86", "#38631F"),
}
DARK, LIGHT = range(2)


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
def theme(mode: int, still: bool) -> ft.Theme:
    colours = {role: pair[mode] for roles, pair in ROLES.items() for role in roles.split()}
    ink = colours["on_surface"]
    body = ft.TextStyle(size=16, height=1.3, letter_spacing=0, color=ink, font_family=BODY)
    return ft.Theme(
        font_family=BODY,
        visual_density=ft.VisualDensity.STANDARD,
        scaffold_bgcolor=colours["surface"],
        color_scheme=ft.ColorScheme(**colours),
        text_theme=ft.TextTheme(body_medium=body),
        filled_button_theme=ft.FilledButtonTheme(style=_button_style(14, still)),
        text_button_theme=ft.TextButtonTheme(style=_button_style(10, still)),
        icon_button_theme=ft.IconButtonTheme(style=replace(_button_style(12, still), padding=12)),
    )


def dress(page: ft.Page, mode: str, reduced_motion: bool) -> None:
    """`mode` is "system", "dark" or "light"."""
    page.theme, page.dark_theme = theme(LIGHT, reduced_motion), theme(DARK, reduced_motion)
    page.theme_mode = ft.ThemeMode(mode)
    # A launch would fade in from Flutter's own theme, laying out every text again in each frame.
    page.theme_animation_style = ft.AnimationStyle.no_animation()
