from analyst.ui.frame.shell import screen
from analyst.ui.screens.anomalies.screen import draw

with screen("Anomalies") as visit:
    draw(visit)
