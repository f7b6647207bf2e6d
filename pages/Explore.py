from analyst.ui.explore.screen import draw
from analyst.ui.shell import screen

with screen("Explore") as visit:
    draw(visit)
