from analyst.ui.frame.shell import screen
from analyst.ui.screens.reports.screen import draw

with screen("Reports") as visit:
    draw(visit)
