from analyst.ui import traps
from analyst.ui.shell import screen

with screen("Guardrail traps") as visit:
    traps.draw(visit)
