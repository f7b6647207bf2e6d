from analyst.ui.scorecard.screen import draw
from analyst.ui.shell import screen

with screen("Scorecard") as visit:
    draw(visit)
