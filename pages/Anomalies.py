from analyst.ui import anomalies
from analyst.ui.shell import screen

with screen("Anomalies") as visit:
    anomalies.draw(visit)
