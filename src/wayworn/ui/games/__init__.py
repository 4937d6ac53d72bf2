"""The games on the screens, a folder each. This is their registry."""

from wayworn.rules.system import Rules
from wayworn.ui.games.desperation.panel import DesperationPanel
from wayworn.ui.games.ladder.panel import LadderPanel
from wayworn.ui.games.panel import Panel
from wayworn.ui.games.sleepless.panel import SleeplessPanel
from wayworn.ui.games.vigil.panel import VigilPanel

PANELS: dict[str, Panel] = {
    "vigil": VigilPanel(),
    "desperation": DesperationPanel(),
    "sleepless": SleeplessPanel(),
    "ladder": LadderPanel(),
}


def panel_for(rules: Rules) -> Panel:
    return PANELS[rules.key]
