from analyst.ui.frame.shell import screen
from analyst.ui.screens import tour

with screen("Tour") as visit:
    tour.draw(visit)
