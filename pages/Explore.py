from analyst.ui import explore
from analyst.ui.shell import screen

with screen("Explore") as visit:
    explore.draw(visit)
