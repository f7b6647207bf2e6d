from analyst.ui.frame.shell import screen
from analyst.ui.screens.ask.screen import draw

with screen("Ask") as visit:
    draw(visit)
