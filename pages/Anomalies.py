from analyst.ui.anomalies.screen import draw
from analyst.ui.shell import screen

with screen("Anomalies") as visit:
    draw(visit)
