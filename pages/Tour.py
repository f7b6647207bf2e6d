from analyst.ui import tour
from analyst.ui.shell import screen

with screen("Tour") as visit:
    tour.draw(visit)
