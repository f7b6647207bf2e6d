from analyst.ui.briefing.screen import draw
from analyst.ui.shell import screen

with screen("Briefing") as visit:
    draw(visit)
