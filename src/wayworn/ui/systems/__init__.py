"""A panel for each rule system."""

from wayworn.rules.system import BaseTrack, System
from wayworn.ui.systems.desperation import DesperationPanel
from wayworn.ui.systems.panel import Panel
from wayworn.ui.systems.sleepless import SleeplessPanel
from wayworn.ui.systems.vigil import VigilPanel

PANELS: dict[str, Panel] = {
    "vigil": VigilPanel(),
    "desperation": DesperationPanel(),
    "sleepless": SleeplessPanel(),
}


def panel_for(rules: System[BaseTrack]) -> Panel:
    return PANELS[rules.key]
