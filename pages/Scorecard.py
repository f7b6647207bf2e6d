from analyst.ui import scorecard
from analyst.ui.shell import screen

with screen("Scorecard") as visit:
    scorecard.draw(visit)
