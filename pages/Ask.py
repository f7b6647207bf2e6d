from analyst.ui.ask.screen import draw
from analyst.ui.shell import screen

with screen("Ask") as visit:
    draw(visit)
