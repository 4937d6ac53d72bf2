from itertools import product

import pytest

from wayworn.ui import theme


def luminance(colour):
    channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(a, b):
    dim, bright = sorted((luminance(a), luminance(b)))
    return (bright + 0.05) / (dim + 0.05)


@pytest.mark.parametrize("mode", [theme.DARK, theme.LIGHT], ids=["dark", "light"])
def test_every_ink_meets_wcag_aa_on_every_ground(mode):
    p = theme.theme(mode, False).color_scheme
    inks = (p.on_surface, p.on_surface_variant, p.primary, p.error, p.tertiary)
    grounds = (p.surface, p.surface_container, p.surface_container_highest)
    grounds += (p.primary_container, p.error_container)
    pairs = [*product(inks, grounds), (p.on_primary, p.primary), (p.on_error, p.error)]
    pairs += [(theme.DIE_INK, colour) for colour in theme.DIE_COLOURS.values()]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
    assert min(contrast(p.outline, p.surface_container), contrast(p.outline, p.surface)) >= 3
