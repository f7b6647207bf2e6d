from analyst.ui.frame.shell import screen
from analyst.ui.screens.explore.screen import draw

with screen("Explore") as visit:
    draw(visit)
