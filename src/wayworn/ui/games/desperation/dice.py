"""The two dice of the track, and a desperate act's die with its points running onto them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import flet as ft
import flet.canvas as cv

from wayworn.errors import WaywornError
from wayworn.games.desperation.rules import MOST_FATIGUE, Desperation, Track
from wayworn.table.changes.track import Tired, TrackSet
from wayworn.table.fold import Step
from wayworn.table.state import typed
from wayworn.ui import theme
from wayworn.ui.app import App, part
from wayworn.ui.widgets.buttons import picture_button
from wayworn.ui.widgets.dice import (
    MIDDLE,
    die_shapes,
    face_marks,
    fill,
    outline,
    stroke,
    tumbling,
    use_tumbles,
)
from wayworn.ui.widgets.layout import Item, card, centred, flow
from wayworn.ui.widgets.text import announced, display, spoken, strong

RUN = ft.Animation(700, ft.AnimationCurve.EASE_IN_OUT)
# Room for the word under a die.
AROUND = 8
COLOURS = {"fatigue": theme.EMBER, "exhaustion": theme.DANGER}


def track_die(name: str, face: int, size: float) -> ft.Control:
    """An empty one is only the place where it will lie."""
    shapes = [outline(6, AROUND, size, fill(COLOURS[name]) if face else stroke(theme.LINE, 1.5))]
    if face:
        shapes.append(face_marks(6, face, AROUND, size, theme.ON_EMBER))
    style = ft.TextStyle(size=max(10, size / 6), color=theme.MUTED, font_family=theme.BODY)
    shapes.append(
        cv.Text(
            AROUND + size / 2, size * 1.02 + (style.size or 0) * 0.6, name, style, alignment=MIDDLE
        )
    )
    return cv.Canvas(shapes, width=size + 2 * AROUND, height=size + (style.size or 0) * 1.4)


def two_dice(track: Track, size: float) -> ft.Control:
    dice = (
        track_die("fatigue", track.fatigue, size),
        track_die("exhaustion", track.exhaustion, size),
    )
    return ft.Row([*dice], spacing=0, tight=True)


def dice_to_set(app: App, who: int, name: str, track: Track, size: float) -> ft.Control:
    def ask() -> None:
        if track.dead:
            raise WaywornError(f"{name} is dead. Their sheet can bring them back.")
        most = typed(app.table.rules, Desperation).fatal_at(track)
        levels = (
            (str(n), partial(app.record, TrackSet(who, "exhaustion", n))) for n in range(most)
        )
        app.ask(f"Set {name}'s exhaustion to", *levels)

    exhaustion = track_die("exhaustion", track.exhaustion, size)
    dice = (
        spoken(f"{name}: fatigue {track.fatigue}", track_die("fatigue", track.fatigue, size)),
        picture_button(f"{name}: exhaustion {track.exhaustion}", ask, exhaustion),
    )
    return ft.Row([*dice], spacing=0, tight=True)


def risky_faces(sides: int, outcomes: Sequence[tuple[Fraction, Fraction]]) -> ft.Control:
    """Each face of the die, by whether it exhausts and whether it kills."""

    def face(number: int, exhausts: Fraction, kills: Fraction) -> ft.Control:
        colour = theme.DIE_COLOURS["red" if kills else "amber" if exhausts else "white"]
        die = cv.Canvas(die_shapes(sides, number, 56, colour), width=56, height=56)
        word = ft.Text("kills" if kills else "exhausts" if exhausts else "tires", size=12)
        return ft.Column([die, word], spacing=2, horizontal_alignment=ft.CrossAxisAlignment.CENTER)

    faces = flow(*(face(n, *each) for n, each in enumerate(outcomes, 1)), centred=True)
    return card(ft.Semantics(content=faces, exclude_semantics=True))


def last_act(app: App, who: int | None = None) -> Item:
    for step in app.opened.just_done:
        if isinstance(paid := step.change, Tired) and paid.die and who in (None, paid.who):
            return _act(paid, step, app.hides_tracks, key=str(app.opened.head.entries))  # type: ignore[call-arg]
    return None


@part
def _act(paid: Tired, step: Step, hidden: bool) -> ft.Control:
    turns, name = use_tumbles(paid), step.after.name_of(paid.who)
    was, now = (typed(t.character(paid.who).track, Track) for t in (step.before, step.after))
    first = min(paid.points, MOST_FATIGUE - was.fatigue)
    shares = {"fatigue": first, "exhaustion": paid.points - first}
    has_run = bool(turns) or ft.context.page.data.layout.is_still

    def landing(place: int, kind: str) -> ft.Control:
        points = ft.Container(
            display(f"+{shares[kind]}" if shares[kind] else "", 20, COLOURS[kind]),
            width=66,
            alignment=MIDDLE,
            offset=(0, 0) if has_run else (-1.4 - place, 1.4),
            animate_offset=RUN,
        )
        return ft.Column([points, track_die(kind, getattr(now, kind), 52)], spacing=0, tight=True)

    die = tumbling(die_shapes(paid.die, paid.points, 72, theme.DIE_COLOURS["violet"]), 72, turns)
    dice = (
        [] if hidden else [ft.Icon(ft.Icons.EAST, color=theme.MUTED), *map(landing, (0, 1), shares)]
    )
    onto = " and ".join(f"{count} onto {kind}" for kind, count in shares.items() if count)
    told = f"{name}'s d{paid.die} shows {paid.points}" + f": {onto}" * (not hidden)
    picture = ft.Row([die, *dice], spacing=6, tight=True)
    return card(
        centred(ft.Semantics(content=picture, exclude_semantics=True)),
        announced(centred(strong(told))),
        gap=6,
        padding=10,
    )
