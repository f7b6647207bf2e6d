from analyst.ui.frame.shell import screen
from analyst.ui.screens.scorecard.screen import draw

with screen("Scorecard") as visit:
    draw(visit)
