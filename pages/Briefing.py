from analyst.ui import briefing
from analyst.ui.shell import screen

with screen("Briefing") as visit:
    briefing.draw(visit)
