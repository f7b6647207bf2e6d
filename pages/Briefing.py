from analyst.ui.frame.shell import screen
from analyst.ui.screens.briefing.screen import draw

with screen("Briefing") as visit:
    draw(visit)
